/** A column that a host may own. Prowl rereads it from its component on every call. */
export type HostColumn = Float32Array | Float64Array | number[]

/** The shape of Position (world units) and Velocity (world units a second). */
export interface VectorColumns {
  /** The x of each vector, by entity id. */
  x: HostColumn
  /** The y of each vector, by entity id. */
  y: HostColumn
}

/** A position in world units, or a vector such as a velocity or a direction. */
export interface Point {
  /** The coordinate that grows to the right on a screen. */
  x: number
  /** The coordinate that grows downwards on a screen. */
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

/** What is known of an agent that its host moves by Position alone. */
export const measuredSchema = {
  /** Where it was last seen to move to, how many ticks ago, and how fast that move was. */
  x: 'f32',
  y: 'f32',
  stillTicks: 'u16',
  lastSpeed: 'f32',
  velocityX: 'f32',
  velocityY: 'f32',
} as const

export const carriedSchema = { by: 'ref' } as const

/** Beyond this, squared distances overflow float32. A NaN fails the same comparison. */
export const LARGEST_COORDINATE = 1e18

/** A point on a floor. Without one, it is on the floor of whoever asks, and for the host on floor 0. */
export interface Place extends Point {
  /** The number of its floor. Default: that of whoever asks, and for the host 0. */
  floor?: number
}
