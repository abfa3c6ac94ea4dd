import type { Container } from 'pixi.js'
import type { Ai } from '../../components/ai.js'
import type { Ref } from '../../components/columns.js'
import { checkKeys, checkNumber, refuse } from '../../systems/checks.js'
import { type Drawing, type ParticleSettings, type SpriteSettings, startDrawing } from '../../systems/render/index.js'
import { Agent, createHandle } from '../parts/agent.js'
import { simulationOf } from '../simulation/face.js'

/**
 * Draws each agent with a sprite of your own. `sprite` makes one, `update` changes it in each frame, `release`
 * disposes of it, and `rotate: false` keeps it from turning with the heading.
 */
export type SpriteOptions<Sprite extends Container> = SpriteSettings<Sprite, Agent>
/**
 * Draws all agents as one batch of particles that share a `texture`. `paint` can change each particle in every frame.
 */
export type ParticleOptions = ParticleSettings<Agent>

/** Give `sprite` for a sprite of your own for each agent; without it, all are drawn as one batch of particles. */
export type RendererOptions<Sprite extends Container> = (
  | SpriteOptions<Sprite>
  | (ParticleOptions & {
      /** Leave it out to have particles. */
      sprite?: undefined
    })
) & {
  /** Draw a plain picture of the level under the agents. Default false. */
  level?: boolean
}

/** The picture of a world's agents in Pixi, as `createRenderer` returns it. `renderSystem` brings it up to date. */
export interface Renderer<Sprite extends Container = Container> {
  /** What it has added to the stage. */
  readonly container: Container
  /** Set it to draw one floor alone. */
  floor: number | undefined
  /** The sprite that `sprite` made for an agent, or undefined if it has none. */
  spriteOf(ref: Ref): Sprite | undefined
  /** Takes what it has drawn off the stage, and frees it. */
  destroy(): void
}

/** Sets up drawing into a container of the host's, in world units. */
export function createRenderer<Sprite extends Container = Container>(
  ai: Ai,
  stage: Container,
  options: RendererOptions<Sprite> = {},
): Renderer<Sprite> {
  const simulation = simulationOf(ai)
  if (typeof stage?.addChild !== 'function') refuse('The stage', 'a PixiJS Container', stage)
  checkKeys('The options of createRenderer', options, [
    'level',
    ...(options.sprite ? ['sprite', 'update', 'release', 'rotate'] : ['texture', 'radiusPixels', 'paint', 'sprite']),
  ])
  const borrowed = createHandle(simulation)
  const scene = {
    agents: simulation.agents,
    space: options.level ? simulation.space : undefined,
    ownHandle: (entity: number): Agent => createHandle(simulation, entity),
    borrowHandle(entity: number): Agent {
      borrowed.pointAt(entity)
      return borrowed
    },
  }
  return startDrawing(scene, stage, options)
}

/** Adds, places and removes sprites. Call it once a frame, with the `fraction` that `advance` returned. */
export function renderSystem(renderer: Renderer, fraction = 1): void {
  if (!(renderer as Partial<Drawing<Container>> | undefined)?.draw)
    refuse('The renderer', 'the result of createRenderer', renderer)
  ;(renderer as Drawing<Container>).draw(checkNumber('fraction', fraction, 0, 1))
}
