import { agent, type Agent, type Ai, defineExtension, NONE, type Ref } from '../../index.js'

export const BLUE = 1
export const RED = 2

export const FULL_HEALTH = 100
export const SIGHT = 260

export const battle = defineExtension({
  name: 'battle',
  /** `struckAt` and `struck` are its latest blow and whom that hit. Its post is the place that it is to hold. */
  agentData: {
    health: 'f32',
    fullHealth: 'f32',
    isArcher: 'bool',
    hasOrders: 'bool',
    struckAt: 'i32',
    struck: 'ref',
    postX: 'f32',
    postY: 'f32',
  },
  worldData: {
    blueWins: 'i32',
    redWins: 'i32',
    kills: 'i32',
    sightingsShared: 'i32',
    blueWonLast: 'bool',
    overAt: 'i32',
    /** The place that the blue squad was sent to, when that was, and the tick until which it holds it. */
    orderX: 'f32',
    orderY: 'f32',
    orderedAt: 'i32',
    holdsUntil: 'i32',
  },
})

export function foeOf(a: Agent): number {
  return a.kind ^ (BLUE | RED)
}

/** From 0 to 1. */
export function healthOf(ai: Ai, ref: Ref): number {
  const { health, fullHealth } = battle.agents(ai)
  const { entity } = agent(ai, ref)
  return health[entity] / fullHealth[entity]
}

/** The enemy in view that is nearest and weakest. */
export function pickVictim(a: Agent): Ref {
  return a.best(SIGHT, foeOf(a), (other) =>
    a.sees(other) ? -a.distanceTo(other) - 80 * healthOf(a.ai, other) : -Infinity,
  )
}

/** Hurts another, and knocks it back at some speed. The dead are removed at the end of the tick. */
export function strike(a: Agent, ref: Ref, damage: number, knock: number): void {
  if (ref === NONE) return
  const { health, struckAt, struck } = battle.agents(a.ai)
  const victim = agent(a.ai, ref)
  const scale = knock / (a.distanceTo(ref) + 1)
  health[victim.entity] -= damage * (0.7 + 0.6 * a.random())
  struckAt[a.entity] = a.ai.tick
  struck[a.entity] = ref
  victim.impulse({ x: (victim.x - a.x) * scale, y: (victim.y - a.y) * scale })
  victim.remember({ who: a.self, x: a.x, y: a.y })
}

/** Tells the squad within earshot where its nearest enemy is. */
export function shareSighting(a: Agent): void {
  const sighting = a.lastKnown(a.nearestSeen())
  for (const friend of a.near(SIGHT, a.kind))
    if (agent(a.ai, friend).remember(sighting)) battle.world(a.ai).sightingsShared++
}
