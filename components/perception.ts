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

/** It counts only with the flag `Veiled`. */
export const stealthSchema = { visibility: 'f32' } as const

/** The kinds that an agent does not hear. */
export const deafnessSchema = { deafTo: 'i32' } as const

export const MOST_MEMORY_SLOTS = 64

/** `rates` has kinds and a rate for each, and `meters` a Ref and a level. Without `isSet`, the rates of attention count. */
export const suspicionSchema = { isSet: 'bool', rate: 'f32', decayRate: 'f32', rates: 'list', meters: 'list' } as const
