import 'pixi.js/unsafe-eval'
import { Application, Container, Graphics, isWebGLSupported } from 'pixi.js'
import { Viewport } from 'pixi-viewport'
import type { Point, Rectangle } from '../index.js'
import {
  createOverlays,
  createRenderer,
  type OverlayName,
  type Overlays,
  type Renderer,
  renderSystem,
} from '../pixi/index.js'
import type { Run } from '../scenarios/index.js'
import { type Atlas, drawAtlas, RADIUS_PIXELS } from './art/atlas.js'
import type { Theme } from './art/theme.js'

/** What is drawn for one run. */
interface Scene {
  readonly run: Run
  readonly theme: Theme
  readonly root: Container
  readonly atlas: Atlas | undefined
  readonly below: Graphics
  readonly above: Graphics
  readonly renderer: Renderer
  readonly overlays: Overlays
}

/** The picture and its camera. Without WebGL, PixiJS draws on a plain canvas. */
export class Stage {
  readonly app = new Application()
  viewport!: Viewport
  private scene: Scene | undefined
  /** True until the user moves the camera, so that a new window size fits the level again. */
  private fitted = true

  async start(host: HTMLElement, onClick: (point: Point) => void): Promise<void> {
    const preference = isWebGLSupported() ? 'webgl' : 'canvas'
    await this.app.init({
      preference,
      antialias: true,
      autoStart: false,
      autoDensity: true,
      resolution: devicePixelRatio,
      background: '#10151d',
    })
    host.prepend(this.app.canvas)
    const { renderer, stage, ticker } = this.app
    this.viewport = stage.addChild(new Viewport({ events: renderer.events, ticker, passiveWheel: false, threshold: 6 }))
    this.viewport.drag().pinch().wheel().clampZoom({ minScale: 0.002, maxScale: 400 })
    this.viewport.interactiveChildren = false
    this.viewport
      .on('clicked', ({ world }) => onClick({ x: world.x, y: world.y }))
      .on('moved', () => (this.fitted = false))
    const resize = (): void => {
      const { center } = this.viewport
      renderer.resize(host.clientWidth, host.clientHeight, devicePixelRatio)
      this.viewport.resize(host.clientWidth, host.clientHeight)
      if (this.fitted) this.fit()
      else this.viewport.moveCenter(center)
      this.draw(1)
    }
    new ResizeObserver(resize).observe(host)
    resize()
  }

  get view(): Rectangle {
    const { x, y, width, height } = this.viewport.getVisibleBounds()
    return { x, y, width, height }
  }

  get overlays(): Overlays | undefined {
    return this.scene?.overlays
  }

  show(run: Run, theme: Theme, shown: readonly OverlayName[]): void {
    const old = this.scene
    old?.renderer.destroy()
    old?.overlays.destroy()
    old?.root.destroy({ children: true })
    old?.atlas?.destroy()
    const root = this.viewport.addChild(new Container())
    const scenery = root.addChild(new Graphics())
    theme.scenery?.(scenery, run.ai)
    const below = root.addChild(new Graphics())
    const atlas = theme.creatures && drawAtlas(theme.creatures)
    const look = atlas && { texture: atlas.frames[0][0], radiusPixels: RADIUS_PIXELS }
    const renderer = createRenderer(run.ai, root, {
      ...look,
      level: !theme.scenery,
      paint: atlas && ((particle, agent) => theme.paint?.(particle, agent, atlas.frames)),
    })
    const above = root.addChild(new Graphics())
    this.scene = { run, theme, root, atlas, below, above, renderer, overlays: createOverlays(run.ai, root, shown) }
    if (JSON.stringify(old?.run.ai.level.bounds) !== JSON.stringify(run.ai.level.bounds)) this.fit()
  }

  fit(): void {
    const bounds = this.scene?.run.ai.level.bounds
    this.fitted = true
    if (!bounds) return
    this.viewport.setZoom(
      0.96 * Math.min(this.viewport.screenWidth / bounds.width, this.viewport.screenHeight / bounds.height),
    )
    this.viewport.moveCenter(bounds.x + bounds.width / 2, bounds.y + bounds.height / 2)
  }

  zoom(factor: number): void {
    this.fitted = false
    this.viewport.setZoom(this.viewport.scale.x * factor, true)
  }

  centreOn({ x, y }: Point): void {
    this.fitted = false
    this.viewport.moveCenter(x, y)
  }

  draw(fraction: number): void {
    if (!this.scene) return
    const { run, theme, below, above, renderer, overlays } = this.scene
    // The page has its own loop, so the viewport's ticker never runs; without this it would take no clicks.
    this.viewport.update(0)
    theme.animate?.({
      ai: run.ai,
      below: below.clear(),
      above: above.clear(),
      view: this.view,
      seconds: (run.ai.tick + fraction - 1) / run.ai.tickRate,
      fraction,
    })
    renderSystem(renderer, fraction)
    overlays.draw(fraction, this.view)
    this.app.render()
  }
}
