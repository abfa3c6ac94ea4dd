export const fsmStateSchema = {
  /** Index of the innermost current state among all machines' states; 0 for none. */
  state: 'u16',
  decideEvery: 'u16',
} as const

/** State that few agents ever have. */
export const fsmExtraSchema = {
  pausedAt: 'i32',
  /** Suspended states; see `systems/agent/state-stack.ts`. */
  stack: 'list',
  /** Steering settings that a state has overridden; see `systems/agent/switches.ts`. */
  overridden: 'list',
} as const

/** What is kept for the current state at one depth of nesting. */
export interface DepthColumns {
  /** The tick of entry, moved forward by any time spent suspended or paused. */
  entered: Int32Array
  /** Behaviours that this state switched on or off. */
  owned: Int32Array
  /** One per timed row: its delay in ticks plus one, or 0 if not drawn yet. */
  [timer: `timer${number}`]: Int32Array
}
