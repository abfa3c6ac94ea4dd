export const perceptionSchema = {
  range: 'f32',
  /** Cosine of half the field of view. */
  coneCosine: 'f32',
  watches: 'i32',
  /** Kinds of which the last look found somebody. */
  seenKinds: 'i32',
  /** The nearest of them all, which spares most calls of `nearestSeen` a search. */
  nearest: 'ref',
  hearing: 'f32',
  memoryTicks: 'i32',
  /** Whose memory is never evicted. */
  target: 'ref',
  notices: 'u8',
  senseEvery: 'u16',
} as const

/** Each agent has `memorySlots` values in a row of each column. */
export const memorySchema = {
  who: 'ref',
  x: 'f32',
  y: 'f32',
  tick: 'i32',
  strength: 'f32',
  /** Bits of `Slot`; 0 for an empty slot. */
  marks: 'u8',
} as const

export const enum Slot {
  Sight = 1,
  Sound = 2,
  /** Seen by the latest look. */
  InView = 4,
  /** The nearest of its kind in the latest look, and so safe from eviction. */
  Nearest = 8,
  /** In view before the look that is under way. */
  WasInView = 16,
}

export const attentionSchema = {
  level: 'f32',
  sightRate: 'f32',
  soundGain: 'f32',
  decayRate: 'f32',
  alertAbove: 'f32',
  calmBelow: 'f32',
  angryAbove: 'f32',
  angryTicks: 'i32',
  angryUntil: 'i32',
} as const

/** A target in view stays in view out to this multiple of the range. */
export const KEEP_RANGE_FACTOR = 1.1
