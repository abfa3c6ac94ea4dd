import type { Ref } from '../../components/columns.js'
import { NONE } from '../../components/columns.js'
import { USER_STORE } from './changes/fit-data.js'
import { decodeSnapshot, unlessDamaged } from './format.js'
import type { SavedValue } from './saved-values.js'
import { readFields } from './saved-values.js'

/** One value that two snapshots disagree on. */
export interface Difference {
  /** `NONE` for what belongs to the whole world. */
  readonly ref: Ref
  /** Such as `Position.x`, `FSMState.state` or `Body.random`. It is `agent`, with true and false, for one that only one of them has. */
  readonly field: string
  /** The field's value in the first snapshot. */
  readonly first: SavedValue
  /** The field's value in the second snapshot. */
  readonly second: SavedValue
}

/** Causes come before what follows from them. A field that fits none of these comes last. */
const LIKELY_CAUSES = [
  /^world\.(tick|tickRate|memorySlots|seed)$/,
  /^agent$/,
  USER_STORE,
  /^FSMState\./,
  /^(Body|world)\.random$/,
  /^(level\.|messages)/,
  /^behavior:/,
  /^(Position|Velocity)\./,
]

function rankOf(field: string): number {
  return (
    (LIKELY_CAUSES.findIndex((pattern) => pattern.test(field)) + LIKELY_CAUSES.length + 1) % (LIKELY_CAUSES.length + 1)
  )
}

/** A column that is all zeros is left out of a snapshot, so a missing value is the blank of the other's kind. */
function orBlank(value: SavedValue, other: SavedValue): SavedValue {
  if (value !== undefined) return value
  return Array.isArray(other) ? [] : typeof other === 'number' ? 0 : typeof other === 'boolean' ? false : undefined
}

function isSame(first: unknown, second: unknown): boolean {
  if (typeof first !== 'object' || typeof second !== 'object' || !first || !second) return Object.is(first, second)
  const [ours, theirs] = [Object.entries(first), Object.entries(second)]
  return (
    ours.length === theirs.length &&
    ours.every(([key, value], at) => key === theirs[at][0] && isSame(value, theirs[at][1]))
  )
}

/** Of two of a level's lists, the items that only one has. If they differ only in order, the whole lists. */
function narrow(first: SavedValue, second: SavedValue): SavedValue[] {
  if (!Array.isArray(first) || !Array.isArray(second)) return [first, second]
  const lacking = (items: readonly object[], others: readonly object[]): object[] => {
    const known = new Set(others.map((item) => JSON.stringify(item)))
    return items.filter((item) => !known.has(JSON.stringify(item)))
  }
  const own = [lacking(first, second), lacking(second, first)]
  return own.flat().length > 0 ? own : [first, second]
}

/** Every value that differs between two snapshots, the likeliest causes first.  */
export function diffSnapshots(first: Uint8Array | ArrayBuffer, second: Uint8Array | ArrayBuffer): Difference[] {
  const [ours, theirs] = [first, second]
    .map(decodeSnapshot)
    .map((contents) => unlessDamaged(() => readFields(contents)))
  const isInBoth = (ref: Ref): boolean =>
    ref === NONE || [ours, theirs].every((fields) => fields.get('agent')?.has(ref))
  const differences: Difference[] = []
  for (const field of new Set([...ours.keys(), ...theirs.keys()])) {
    const [one, other] = [ours.get(field), theirs.get(field)]
    for (const ref of new Set([...(one?.keys() ?? []), ...(other?.keys() ?? [])])) {
      const values = [orBlank(one?.get(ref), other?.get(ref)), orBlank(other?.get(ref), one?.get(ref))]
      if (isSame(values[0], values[1]) || !(field === 'agent' || isInBoth(ref))) continue
      const shown = field.startsWith('level.') ? narrow(values[0], values[1]) : values
      differences.push({ ref, field, first: shown[0], second: shown[1] })
    }
  }
  const ranks = new Map(differences.map(({ field }) => [field, 0]))
  for (const field of ranks.keys()) ranks.set(field, rankOf(field))
  return differences.sort(
    (one, other) => (ranks.get(one.field) as number) - (ranks.get(other.field) as number) || one.ref - other.ref,
  )
}
