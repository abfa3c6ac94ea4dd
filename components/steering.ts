export const steeringSchema = {
  /** The result of the steering system. */
  forceX: 'f32',
  forceY: 'f32',
  /** The limit in force: the current state's if it has one, else `ownMaxSpeed`. */
  maxSpeed: 'f32',
  ownMaxSpeed: 'f32',
  maxForce: 'f32',
  mass: 'f32',
  /** Radians a second; 0 for no limit. */
  maxTurnRate: 'f32',
  neighborRadius: 'f32',
  neighborKinds: 'i32',
  /** One bit per behaviour that is on. */
  active: 'i32',
  /** One bit per behaviour whose strength is a raw gain and not a weight. */
  raw: 'i32',
} as const

/** How close an agent has come to its goal, and for how many ticks it has come no closer. */
export const progressSchema = { closest: 'f32', idleTicks: 'u16' } as const

/** Whether a behaviour has named a velocity in this tick. */
export const leadingSchema = { led: 'u8' } as const

/** The velocity that the behaviours asked for in this tick, and the distance to where it leads. */
export const intentSchema = { x: 'f64', y: 'f64', distance: 'f32' } as const

/**
 * The behaviours with a fixed bit in `Steering.active`, in the order of their bits. The first ten of a world's custom
 * behaviours take the bits that follow. The list is part of the snapshot format, so it never grows.
 */
export const BEHAVIOR_NAMES = [
  'seek',
  'flee',
  'arrive',
  'pursue',
  'evade',
  'wander',
  'hide',
  'separate',
  'align',
  'cohere',
  'followPath',
  'stayOnPath',
  'interpose',
  'offsetPursuit',
  'joinFormation',
  'followFlow',
  'face',
  'matchVelocity',
  'avoidObstacles',
  'avoidWalls',
  'avoidAgents',
  'keepInBounds',
] as const

export type BehaviorName = (typeof BEHAVIOR_NAMES)[number]
