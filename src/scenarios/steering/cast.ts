import { addEntity } from 'bitecs'
import type { Level } from '../../index.js'
import {
  agent,
  type Agent,
  type AgentSettings,
  type Ai,
  attach,
  directionOf,
  listAgents,
  type Obstacle,
  type Point,
  random,
} from '../../index.js'
import { boundsOf, inset, randomSpot } from '../support.js'

/** Stars show the behaviour. Extras are what it is aimed at. */
export const STAR = 1
export const EXTRA = 2

export const STAGE = { x: 0, y: 0, width: 900, height: 600 }
export const CENTRE = { x: 450, y: 300 }

export interface Scene {
  obstacles?: readonly Obstacle[]
  floors?: Pick<Level, 'grounds' | 'joins'>
  /** A line to draw, which the scene is about. */
  line?: readonly Point[]
  setup(ai: Ai): void
  /** Called for each star in each tick, to keep the scene going. */
  direct?(a: Agent): void
}

export function isTime(a: Agent, seconds: number): boolean {
  return a.ai.tick % (seconds * a.ai.tickRate) === 0
}

export function somewhere(ai: Ai): Point {
  return randomSpot(ai, inset(boundsOf(ai), Math.min(60, boundsOf(ai).height / 4)), 16)
}

export function star(ai: Ai, settings: AgentSettings = {}): Agent {
  const heading = directionOf(random(ai) * 2 * Math.PI)
  const steering = {
    maxSpeed: 140,
    maxForce: 400,
    ...settings.steering,
    always: { keepInBounds: true, ...settings.steering?.always },
  }
  return agent(
    ai,
    attach(ai, addEntity(ai.world), { ...somewhere(ai), heading, kind: STAR, radius: 10, ...settings, steering }),
  )
}

export function stars(ai: Ai, number: number, settings?: AgentSettings): Agent[] {
  return Array.from({ length: number }, () => star(ai, settings))
}

export function extra(ai: Ai, maxSpeed = 80): Agent {
  return star(ai, {
    kind: EXTRA,
    radius: 13,
    steering: {
      maxSpeed,
      maxForce: 160,
      always: { wander: { turnRate: 0.5 }, avoidObstacles: 1.6, keepInBounds: true },
    },
  })
}

export function everyStar(ai: Ai): Agent[] {
  return listAgents(ai, STAR).map((ref) => agent(ai, ref))
}
