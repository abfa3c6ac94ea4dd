import { Flag, Others } from '../../../components/flags.js'
import type { Scope } from '../../core/index.js'
import type { Bank, InstalledBehavior, Steerers, Switchboard } from '../steering.js'

/* The bits that say which behaviours steer an agent now. */

export function isOn({ bank, bit }: Pick<InstalledBehavior, 'bank' | 'bit'>, entity: number): boolean {
  return (bank.columns.active[entity] & bit) !== 0
}

/** Whether its strength is a raw gain, and not a weight. */
export function isRaw({ bank, bit }: Pick<InstalledBehavior, 'bank' | 'bit'>, entity: number): boolean {
  return (bank.columns.raw[entity] & bit) !== 0
}

export function hasAvoidance({ Steering, banks, others }: Switchboard, entity: number): boolean {
  return ((Steering.active[entity] & banks[0].avoiding) | (others.kinds[entity] & Others.Avoid)) !== 0
}

/** Whether it has anything on that does more than avoid. */
export function hasDrive({ Steering, banks, others }: Switchboard, entity: number): boolean {
  return ((Steering.active[entity] & ~banks[0].avoiding) | (others.kinds[entity] & Others.Drive)) !== 0
}

/** Whether a scope has switched a behaviour on or off since it was opened. */
export function hasSwitched({ bank, bit }: InstalledBehavior, entity: number, scope: Scope): boolean {
  return (bank.owned[scope].bits[entity] & bit) !== 0
}

/** Brings `others` up to date after a change to the switches. */
export function sumUpOthers({ banks, others }: Switchboard, entity: number): void {
  let kinds = 0
  for (let index = 1; index < banks.length; index++) {
    const { columns, avoiding, roaming } = banks[index]
    if (columns.active[entity] & avoiding) kinds |= Others.Avoid
    if (columns.active[entity] & ~avoiding) kinds |= Others.Drive
    if (columns.active[entity] & roaming) kinds |= Others.Roam
  }
  others.kinds[entity] = kinds
}

/** Makes the next tick measure progress afresh. */
export function resetProgress({ Body, progress }: Steerers, entity: number): void {
  Body.flags[entity] &= ~(Flag.Arrived | Flag.Stuck)
  if (progress.rows === 0) return
  progress.columns.closest[entity] = 0
  progress.columns.idleTicks[entity] = 0
}

export function setBits(switches: Switchboard, entity: number, { bank, bit }: InstalledBehavior, raw: boolean): void {
  const { columns } = bank
  columns.active[entity] |= bit
  columns.raw[entity] = raw ? columns.raw[entity] | bit : columns.raw[entity] & ~bit
  sumUpOthers(switches, entity)
}

export function clearBits(switches: Switchboard, entity: number, bank: Bank, bits: number): void {
  const wereOn = bank.columns.active[entity] & bits
  bank.columns.active[entity] &= ~bits
  bank.columns.raw[entity] &= ~bits
  sumUpOthers(switches, entity)
  if (wereOn & bank.withGoal) resetProgress(switches, entity)
}
