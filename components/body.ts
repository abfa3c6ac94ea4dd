/** A column that a host may own. Prowl rereads it from its component on every call. */
export type HostColumn = Float32Array | Float64Array | number[]

/** The shape of Position (world units) and Velocity (world units a second). */
export interface VectorColumns {
  x: HostColumn
  y: HostColumn
}

export interface Point {
  x: number
  y: number
}

/** Position, Velocity and Heading when Prowl owns them. Heading is a unit vector. */
export const vectorSchema = { x: 'f32', y: 'f32' } as const

/** What every agent has, whichever systems it uses. */
export const bodySchema = {
  ref: 'ref',
  kind: 'i32',
  radius: 'f32',
  flags: 'i32',
  random: 'i32',
} as const

export const carriedSchema = { by: 'ref' } as const

/** Bits of `Body.flags`. They are saved, so a bit never changes its meaning. */
export const enum Flag {
  Steers = 1,
  Thinks = 2,
  Senses = 4,
  Solid = 8,
  /** The machine's initial state has been entered. */
  Started = 16,
  Paused = 32,
  /** Something other than the velocity chose the heading in this tick. */
  HeadingSet = 64,
  /** Position or velocity is not finite, and that has been reported. */
  Invalid = 128,
  Arrived = 256,
  Stuck = 512,
  /** Touched or swerved round something since steering last ran. */
  Hindered = 1024,
  BlendsBySum = 2048,
  Carried = 4096,
  Alert = 8192,
  TurnLimited = 16384,
}

/** Beyond this, squared distances overflow float32. A NaN fails the same comparison. */
export const LARGEST_COORDINATE = 1e18
