import { FIXED_BEHAVIORS } from '../../components/steering.js'

/* Names and layouts of the format that both migrations and parts go by. */

export const STATE_SECTION = 'FSMState.state'

export const MESSAGE_SECTION = 'messages'
export const LEVEL_SECTION = 'level'
/** It is there for starting the scenario again, so it is neither hashed nor restored. */
export const ORIGIN_LEVEL_SECTION = 'origin.level'

/** Where a message's values are in the section. Its type and scope are hashes of their names, and no scope is 0. */
export const enum MessageValue {
  Id,
  Due,
  Type,
  From,
  To,
  Ref,
  Value,
  Scope,
  SuspendedBy,
  Held,
  Count,
}

/*
 * A behaviour's bit depends on where `extensions` lists it, which must not show in a save or a hash. So a mask is saved
 * as one section with the fixed bits, and for each other behaviour one that is named `mask@store`, with 0 or 1.
 */

export const FIXED_BITS = (1 << FIXED_BEHAVIORS.length) - 1

export function nameOfOwnedMask(scope: string): string {
  return `scope:${scope}.behaviors`
}

export function nameOfSwitch(mask: string, store: string): string {
  return `${mask}@${store}`
}

/** A timed row: its destination, its guard, and its delay if that is written as numbers. */
export type SavedTimer = [destination: string | null, guard: string | null, after: number | number[] | null]

/** What a save notes of a state, so that the next build can tell what has changed. A function is saved as null. */
export interface SavedTable {
  maxSpeed?: number | null
  maxForce?: number | null
  timers?: SavedTimer[]
}
