import type { CheckedLevel } from '../../components/level.js'
import { Storeys } from './floors/storeys.js'

/** For each compiled level, what has been worked out from it. */
const SHARED = /* @__PURE__ */ new WeakMap<object, Map<unknown, unknown>>()

/** Whether a level has been compiled, so that it is frozen and what is worked out from it is shared. */
export function isCompiled(level: object): boolean {
  return SHARED.has(level)
}

function frozen(value: object): object {
  for (const part of Object.values(value) as unknown[])
    if (typeof part === 'object' && part && !ArrayBuffer.isView(part)) frozen(part)
  return Object.freeze(value)
}

/** For a checked level that nobody else holds. */
export function markCompiled(level: CheckedLevel): CheckedLevel {
  if (!isCompiled(level)) SHARED.set(frozen(level), new Map())
  return level
}

/** What `create` returns. For a compiled level it is called once for each key, and all who ask get the same. */
export function sharedBy<Value>(level: CheckedLevel, key: unknown, create: () => Value): Value {
  const shared = SHARED.get(level)
  if (shared && !shared.has(key)) shared.set(key, create())
  return shared ? (shared.get(key) as Value) : create()
}

/** Works out where a level's floors have ground, and where they join. For a compiled level that is done only once. */
export function storeysOf(level: CheckedLevel): Storeys {
  return sharedBy(level, Storeys, () => new Storeys(level))
}
