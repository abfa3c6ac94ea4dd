export const steeringSchema = {
  /** The result of the steering system. */
  forceX: 'f32',
  forceY: 'f32',
  /** The velocity that this force leads to by the end of the tick. */
  wantedX: 'f32',
  wantedY: 'f32',
  /** The current state's if it has one, else `ownMaxSpeed`. */
  maxSpeed: 'f32',
  ownMaxSpeed: 'f32',
  /** The top speed in force: `maxSpeed`, scaled by `speedScale` and by zones. The steering system writes it. */
  speedLimit: 'f32',
  /** The current state's if it has one, else `ownMaxForce` or more. */
  maxForce: 'f32',
  ownMaxForce: 'f32',
  /** The speed that a default `ownMaxForce` was chosen for. At a higher one the force rises in proportion. 0 if it was given. */
  ratedSpeed: 'f32',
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
export const intentSchema = { x: 'f32', y: 'f32', distance: 'f32' } as const

/** Settings that few agents have. `speedScale` counts only with `Flag.SpeedScaled`. */
export const modifiersSchema = { speedScale: 'f32', rightOfWay: 'f32' } as const

/** What is left of an agent's impulses, and the velocity that it should have if nothing has stopped it since. */
export const knockSchema = { x: 'f32', y: 'f32', expectedX: 'f32', expectedY: 'f32' } as const

/** Where an idle agent stood before it stepped aside, where it was in the last tick, and the tick at which it stops minding. */
export const returnPointSchema = { x: 'f32', y: 'f32', lastX: 'f32', lastY: 'f32', until: 'i32' } as const

/** The direction that a solid agent wants to go in this tick, an `Aim`, where its goal is, and whether it was hindered in the last tick. */
export const aimSchema = { x: 'f32', y: 'f32', goalX: 'f32', goalY: 'f32', kind: 'u8', jostled: 'u8' } as const

/** An agent's part in a jam. All times are ticks. */
export const jamSchema = {
  /** When its group, and when it itself, was first held up; 0 without a claim. */
  since: 'i32',
  ownSince: 'i32',
  claimUntil: 'i32',
  /** Whom it is giving way to, in which direction, and until when it moves and then stands. */
  yieldsTo: 'ref',
  awayX: 'f32',
  awayY: 'f32',
  moveUntil: 'i32',
  waitUntil: 'i32',
} as const

/**
 * The behaviours whose bits in `Steering.active` a snapshot holds as they are, in the order of those bits. The list is
 * part of that format, so it never grows.
 */
export const FIXED_BEHAVIORS = [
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

/** Every built-in behaviour, in the order of its bit. Of equal priorities the earlier is served first, so a new one goes last. */
export const BEHAVIOR_NAMES = [...FIXED_BEHAVIORS, 'keepDistance'] as const

/** The name of a built-in steering behaviour, as `steer.off` and `steer.isOn` take it. */
export type BehaviorName = (typeof BEHAVIOR_NAMES)[number]
