export const fsmStateSchema = {
  /** Index of the innermost current state among all machines' states; 0 for none. */
  state: 'u16',
  decideEvery: 'u16',
} as const

/** State that few agents ever have. */
export const interruptionSchema = {
  pausedAt: 'i32',
  /** Suspended states; see `systems/fsm/state-stack.ts`. */
  stack: 'list',
} as const

/** The clocks of the current state at one depth of nesting. */
export interface StateClocks {
  /** The tick of entry, moved forward by any time spent suspended or paused. */
  entered: Int32Array
  /** One per timed row: its delay in ticks plus one, or 0 if not drawn yet. */
  [timer: `timer${number}`]: Int32Array
}

/** When each option with a cooldown was last chosen. */
export const choicesSchema = { chosen: 'list' } as const
