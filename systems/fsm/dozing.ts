import { hasComputedLimit, type State } from './machine.js'

/** When an agent in some state has certainly nothing to do, in terms of the kinds that it sees. */
export interface Doze {
  /** It must see none of these, */
  readonly wakingKinds: number
  /** and one of these, unless `needsNone` is 1. */
  readonly neededKinds: number
  readonly needsNone: number
}

const NEVER: Doze = { wakingKinds: 0, neededKinds: 0, needsNone: 0 }

/** Only a state whose every row is guarded by sight alone, and that calls no hook in each tick, can doze. */
export function dozeOf(state: State): Doze {
  const { initial, consulted } = state
  if (initial || hasComputedLimit(state) || consulted.some(({ update }) => update)) return NEVER
  const doze = { wakingKinds: 0, neededKinds: -1, needsNone: 1 }
  for (const { guard, timer } of consulted.flatMap(({ rows }) => rows)) {
    if (!guard?.sight || timer) return NEVER
    if (guard.sight.isSeen) doze.wakingKinds |= guard.sight.kinds
    else {
      doze.neededKinds &= guard.sight.kinds
      doze.needsNone = 0
    }
  }
  return doze
}

/** Without a branch, since the processor could not predict one. */
export function isDozing({ wakingKinds, neededKinds, needsNone }: Doze, seenKinds: number): boolean {
  return (+((seenKinds & wakingKinds) === 0) & (+((seenKinds & neededKinds) !== 0) | needsNone)) !== 0
}
