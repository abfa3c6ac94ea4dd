// What the manual's live scenes are made with. The manual draws the level, the agents, their cones and their paths.
import { addEntity, createWorld } from 'bitecs'
import {
  type Agent,
  agent,
  type AgentOptions,
  type Ai,
  type AiOptions,
  attach,
  createAi,
  type Obstacle,
  type Point,
} from 'prowl-ecs'
import { navigation } from 'prowl-ecs/navigation'

export interface Scene {
  readonly ai: Ai
  /** Called before each tick. */
  tick?(): void
  /** Draws over the agents, in the world's units. */
  draw?(pen: CanvasRenderingContext2D): void
  /** A line under the picture. */
  caption?(): string
  /** Called with the place of a click. */
  click?(place: Point): void
  /** It starts again after so long, unless it has been clicked. Default 20. */
  readonly seconds?: number
}

/** Kinds are drawn in these colours. */
export const BLUE = 1
export const RED = 2
export const GOLD = 4
export const GREEN = 8

export const BOUNDS = { x: 0, y: 0, width: 480, height: 220 }

/** A world of the usual size that can navigate. */
export function createStage({ level, extensions = [], ...options }: AiOptions = {}): Ai {
  return createAi(createWorld(), {
    ...options,
    level: { bounds: BOUNDS, ...level },
    extensions: [navigation(), ...extensions],
  })
}

export function spawn(ai: Ai, x: number, y: number, options: AgentOptions = {}): Agent {
  return agent(ai, attach(ai, addEntity(ai.world), { x, y, radius: 7, steering: { maxSpeed: 70 }, ...options }))
}

export function cornersOf(x: number, y: number, width: number, height: number): [number, number][] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]
}

export function block(x: number, y: number, width: number, height: number): Obstacle {
  return { shape: 'polygon', points: cornersOf(x, y, width, height) }
}
