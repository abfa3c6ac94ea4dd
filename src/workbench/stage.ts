import { Application, Container, Graphics, isWebGLSupported, type Texture } from 'pixi.js'
import 'pixi.js/unsafe-eval'
import { fail } from '../../systems/checks.js'
import { drawClosedDoors, traceShape } from '../../systems/render/index.js'
import { type Agent, agent, type Ai, listAgents, NONE, type Point, type Rectangle, type Ref } from '../index.js'
import { boxOf, pointsOf } from '../levels/shapes.js'
import {
  createOverlays,
  createRenderer,
  type OverlayName,
  type Overlays,
  OVERLAYS,
  type Renderer,
  renderSystem,
} from '../pixi/index.js'
import type { Run } from '../runs/run.js'
import { simulationOf } from '../simulation/face.js'
import { type Atlas, drawAtlas, poseOf, RADIUS_PIXELS } from './atlas.js'
import type { View } from './view.js'
import { Viewport } from './viewport.js'

/** What is drawn for one run. */
interface Scene extends Record<'scenery' | 'doors' | 'below' | 'above', Graphics> {
  readonly ai: Ai
  readonly view: View
  readonly root: Container
  readonly atlas: Atlas | undefined
  readonly renderer: Renderer
  readonly overlays: Overlays
  /** What tells whether the camera still suits the next run. */
  readonly framing: string
  drawnLevel?: object
  drawnFloor?: number
}

/** A level with no bounds is shown with this many radii round whatever is in it. */
const MARGIN_RADII = 25
/** Closed doors are drawn over a view's own scenery in every frame, so there is a limit to them. */
const MOST_DOORS = 2000
const DOOR_PIXELS = 4

function extentOf(ai: Ai): Rectangle | undefined {
  if (ai.level.bounds) return ai.level.bounds
  const ground = simulationOf(ai).space.terrain.storeys.rings.flatMap(({ points }) => points)
  if (ai.level.surface) return boxOf(ground)
  const agents = listAgents(ai).map((ref) => agent(ai, ref))
  const corners = agents.flatMap(({ x, y, radius }) =>
    [-1, 1].map((side) => [x + side * MARGIN_RADII * radius, y + side * MARGIN_RADII * radius] as const),
  )
  const points = [...corners, ...ai.level.obstacles.flatMap(pointsOf), ...ground]
  return points.length > 0 ? boxOf(points) : undefined
}

function createAgentRenderer(ai: Ai, root: Container, view: View, atlas: Atlas | undefined): Renderer {
  let painted: Agent
  const pose = (creature: number, pace?: number): Texture =>
    poseOf(
      atlas?.frames[creature] ?? fail(`The view has no creature at place ${creature}. Add one to creatures.`),
      painted,
      pace,
    )
  return createRenderer(ai, root, {
    ...(atlas && { texture: atlas.frames[0][0], radiusPixels: RADIUS_PIXELS }),
    level: !view.scenery,
    paint: view.paint && ((particle, handle) => view.paint?.(particle, (painted = handle), pose)),
  })
}

/** The picture and its camera. Without WebGL, PixiJS draws on a plain canvas. */
export class Stage {
  readonly app = new Application()
  viewport!: Viewport
  /** The floor that is shown, in a world that has floors. */
  floor: number | undefined = undefined
  private scene: Scene | undefined
  /** True until the user moves the camera, so that a new window size fits the level again. */
  private fitted = true
  private observer: ResizeObserver | undefined

  async start(host: HTMLElement, onClick: (point: Point, isByFinger: boolean) => void): Promise<void> {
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
      .on('clicked', ({ world, event }) =>
        onClick({ x: world.x, y: world.y }, (event as { pointerType?: string }).pointerType === 'touch'),
      )
      .on('moved', () => (this.fitted = false))
    const resize = (): void => {
      const { center } = this.viewport
      renderer.resize(host.clientWidth, host.clientHeight, devicePixelRatio)
      this.viewport.resize(host.clientWidth, host.clientHeight)
      if (this.fitted) this.fit()
      else this.viewport.moveCenter(center)
      this.viewport.update(0)
      this.app.render()
    }
    this.observer = new ResizeObserver(resize)
    this.observer.observe(host)
    resize()
  }

  get view(): Rectangle {
    const { x, y, width, height } = this.viewport.getVisibleBounds()
    return { x, y, width, height }
  }

  /** The camera stays where it is for another run of the same scenario on a level of the same size. */
  show({ ai, scenario }: Run, view: View): void {
    const atlas = view.creatures?.length ? drawAtlas(view.creatures) : undefined
    const before = this.scene?.framing
    this.clear()
    const root = this.viewport.addChild(new Container())
    const [scenery, doors, below] = [0, 1, 2].map(() => root.addChild(new Graphics()))
    const renderer = createAgentRenderer(ai, root, view, atlas)
    const above = root.addChild(new Graphics())
    const framing = JSON.stringify([scenario.name, ai.level.bounds])
    this.scene = {
      ai,
      view,
      root,
      atlas,
      scenery,
      doors,
      below,
      above,
      renderer,
      overlays: createOverlays(ai, root, []),
      framing,
    }
    if (framing !== before) this.fit()
  }

  fit(): void {
    const bounds = this.scene && (this.scene.view.camera?.(this.scene.ai) ?? extentOf(this.scene.ai))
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

  /** `shown` has the names of built-in overlays, and the titles of the view's own. */
  draw(fraction: number, shown: readonly string[], selected: Ref = NONE): void {
    if (!this.scene) return
    const { ai, view, below, above, renderer, overlays } = this.scene
    if (this.fitted && view.camera) this.fit()
    // The page has its own loop, so the viewport's ticker never runs; without this it would take no clicks.
    this.viewport.update(0)
    const seconds = (ai.tick + fraction - 1) / ai.tickRate
    const frame = {
      ai,
      floor: this.floor,
      below: below.clear(),
      above: above.clear(),
      view: this.view,
      pixel: 1 / this.viewport.scale.x,
      seconds,
      fraction,
    }
    overlays.selected = selected
    renderer.floor = overlays.floor = this.floor
    overlays.shown.clear()
    for (const name of shown) if (Object.hasOwn(OVERLAYS, name)) overlays.shown.add(name as OverlayName)
    try {
      renderSystem(renderer, fraction)
      overlays.draw(fraction, this.view)
      if (view.scenery) this.drawScenery(this.scene)
      view.animate?.(frame)
      for (const own of view.overlays ?? []) if (typeof own !== 'string' && shown.includes(own.title)) own.draw(frame)
    } finally {
      this.app.render()
    }
  }

  destroy(): void {
    this.observer?.disconnect()
    this.clear()
    this.app.destroy({ removeView: true }, { children: true })
  }

  private drawScenery(scene: Scene): void {
    const { ai, view, scenery: pen, doors } = scene
    if (ai.level.doors.length > 0 && ai.level.doors.length <= MOST_DOORS)
      drawClosedDoors(
        doors,
        ai.level,
        simulationOf(ai).space.saved.openDoors[0],
        this.floor,
        DOOR_PIXELS / this.viewport.scale.x,
      )
    if (scene.drawnLevel === ai.level && scene.drawnFloor === this.floor) return
    scene.drawnFloor = this.floor
    scene.drawnLevel = ai.level
    pen.clear()
    view.scenery?.({ ai, floor: this.floor, pen, trace: (shape) => traceShape(pen, shape) })
  }

  private clear(): void {
    const { scene } = this
    this.scene = undefined
    scene?.renderer.destroy()
    scene?.overlays.destroy()
    scene?.root.destroy({ children: true })
    scene?.atlas?.destroy()
  }
}
