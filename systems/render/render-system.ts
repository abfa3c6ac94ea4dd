import { Container, Graphics } from 'pixi.js'
import type { Ref } from '../../components/columns.js'
import { checkKeys, checkNumber, refuse } from '../checks.js'
import { type Ai, runtimeOf } from '../runtime.js'
import { drawLevel } from './level.js'
import { ParticleLayer, type ParticleOptions } from './particles.js'
import { SpriteLayer, type SpriteOptions } from './sprites.js'

/** Give `sprite` for a sprite of your own for each agent; without it, all are drawn as one batch of particles. */
export type RendererOptions<Sprite extends Container> = (
  SpriteOptions<Sprite> | (ParticleOptions & { sprite?: undefined })
) & {
  /** Draw a plain picture of the level under the agents. Default false. */
  level?: boolean
}

export interface Renderer<Sprite extends Container = Container> {
  /** What it has added to the stage. */
  readonly container: Container
  spriteOf(ref: Ref): Sprite | undefined
  destroy(): void
}

interface Drawable {
  draw(fraction: number): void
}

/** Sets up drawing into a container of the host's, in world units. */
export function createRenderer<Sprite extends Container = Container>(
  ai: Ai,
  stage: Container,
  options: RendererOptions<Sprite> = {},
): Renderer<Sprite> {
  const runtime = runtimeOf(ai)
  if (typeof stage?.addChild !== 'function') refuse('The stage', 'a PixiJS Container', stage)
  checkKeys('The options of createRenderer', options, [
    'level',
    ...(options.sprite ? ['sprite', 'update', 'release', 'rotate'] : ['texture', 'radiusPixels', 'paint', 'sprite']),
  ])
  const container = stage.addChild(new Container())
  const scenery = options.level ? container.addChild(new Graphics()) : undefined
  const doors = options.level ? container.addChild(new Graphics()) : undefined
  const layer = options.sprite
    ? new SpriteLayer(runtime, container, options)
    : new ParticleLayer(runtime, container, options)
  let drawnLevel: unknown
  let drawnDoors: unknown
  const renderer: Renderer<Sprite> & Drawable = {
    container,
    spriteOf: (ref) => layer.spriteOf(ref),
    draw(fraction) {
      const [openDoors = []] = runtime.clock.openDoors
      if (scenery && drawnLevel !== ai.level) drawLevel(scenery, (drawnLevel = ai.level))
      if (doors && ai.level.doors.length > 0 && drawnDoors !== openDoors) {
        drawnDoors = openDoors
        doors.clear()
        ai.level.doors.forEach(
          ({ points }, door) =>
            openDoors[door] || doors.poly(points.flat(), false).stroke({ color: 0xe69f00, pixelLine: true }),
        )
      }
      layer.draw(fraction)
    },
    destroy() {
      layer.destroy()
      container.destroy({ children: true })
    },
  }
  return renderer
}

/** Adds, places and removes sprites. Call it once a frame, with the `fraction` that `advance` returned. */
export function renderSystem(renderer: Renderer, fraction = 1): void {
  if (!(renderer as Partial<Drawable> | undefined)?.draw)
    refuse('The renderer', 'the result of createRenderer', renderer)
  ;(renderer as Renderer & Drawable).draw(checkNumber('fraction', fraction, 0, 1))
}
