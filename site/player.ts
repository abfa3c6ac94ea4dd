// Runs one live scene in its place on a page.
import { advance, destroyAi, step } from 'prowl-ecs'
import { BOUNDS, type Scene } from '../examples/scenes/scene.js'
import { paint } from './paint.js'

/** With reduced motion, a scene stands still this many seconds in, until it is asked to play. */
const STILL_SECONDS = 2
const USUAL_SECONDS = 20

export class Player {
  private scene: Scene
  private readonly canvas = document.createElement('canvas')
  private readonly caption = document.createElement('output')
  private readonly toggle = document.createElement('button')
  private isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches
  private isInView = true
  private wasClicked = false
  private lastFrame: number | undefined

  /** `onStart` is called with each run of the scene. */
  constructor(
    private readonly figure: HTMLElement,
    private readonly start: () => Scene,
    private readonly onStart?: (scene: Scene) => void,
  ) {
    const again = Object.assign(document.createElement('button'), {
      textContent: 'Start again',
      onclick: () => this.restart(),
    })
    const bar = document.createElement('figcaption')
    bar.append(this.toggle, again, this.caption)
    figure.replaceChildren(this.canvas, bar)
    this.canvas.role = 'img'
    this.canvas.ariaLabel = `A live scene: ${figure.dataset.name}`
    this.canvas.onclick = (event) => this.click(event)
    this.toggle.onclick = () => this.play(!this.isPlaying)
    this.scene = start()
    onStart?.(this.scene)
    while (!this.isPlaying && this.scene.ai.tick < STILL_SECONDS * this.scene.ai.tickRate) this.step()
    new IntersectionObserver((entries) => {
      this.isInView = entries[entries.length - 1].isIntersecting
      this.play(this.isPlaying)
    }).observe(figure)
  }

  private get bounds(): typeof BOUNDS {
    return this.scene.ai.level.bounds ?? BOUNDS
  }

  private play(isPlaying: boolean): void {
    this.isPlaying = isPlaying
    this.toggle.textContent = isPlaying ? 'Stop' : 'Run'
    if (this.lastFrame === undefined) this.frame(performance.now())
  }

  private step(): void {
    this.scene.tick?.()
    step(this.scene.ai)
  }

  private restart(): void {
    const { ai } = this.scene
    this.scene = this.start()
    this.onStart?.(this.scene)
    this.wasClicked = false
    destroyAi(ai)
    this.draw()
  }

  private click({ offsetX, offsetY }: MouseEvent): void {
    const { x, y, width } = this.bounds
    const scale = width / this.canvas.clientWidth
    this.scene.click?.({ x: x + offsetX * scale, y: y + offsetY * scale })
    this.wasClicked = Boolean(this.scene.click)
    this.play(true)
  }

  private frame(now: number): void {
    const { ai, seconds = USUAL_SECONDS } = this.scene
    const isRunning = this.isPlaying && this.isInView
    if (isRunning) advance(ai, Math.max(now - (this.lastFrame ?? now), 0) / 1000, { step: () => this.step() })
    if (ai.tick > seconds * ai.tickRate && !this.wasClicked) this.restart()
    this.draw()
    this.lastFrame = isRunning ? now : undefined
    if (isRunning) requestAnimationFrame((next) => this.frame(next))
  }

  private draw(): void {
    const { canvas, scene, bounds } = this
    const scale = (canvas.clientWidth * devicePixelRatio) / bounds.width
    Object.assign(canvas, { width: bounds.width * scale, height: bounds.height * scale })
    const pen = canvas.getContext('2d') as CanvasRenderingContext2D
    pen.setTransform(scale, 0, 0, scale, -bounds.x * scale, -bounds.y * scale)
    paint(pen, scene.ai)
    scene.draw?.(pen)
    this.caption.value = scene.caption?.() ?? ''
    this.figure.dataset.tick = String(scene.ai.tick)
  }
}
