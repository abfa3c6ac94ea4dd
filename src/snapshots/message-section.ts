import type { NumberColumn, Ref } from '../../components/columns.js'
import { fail } from '../../systems/checks.js'
import { NO_SCOPE } from '../../systems/core/index.js'
import { hashName } from '../../systems/math/index.js'
import type { Messaging } from '../../systems/messaging/index.js'
import { type Section, sectionOf } from './sections.js'

export const MESSAGE_SECTION = 'messages'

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

export function packMessages({ queue, types, scopes }: Messaging): Section {
  const typeKeys = types.map(hashName)
  const values = queue.listAll().flatMap(({ id, due, type, from, to, ref, value, scope, suspendedBy, held }) => {
    const scopeKey = scope === NO_SCOPE ? 0 : scopes.declared[scope].key
    return [id, due, typeKeys[type], from, to, ref, value, scopeKey, suspendedBy, +held]
  })
  return sectionOf(MESSAGE_SECTION, 'f64', values)
}

/** Checks the saved messages against the saved agents, and returns the function that puts them in an empty queue. */
export function planMessages(
  { queue, types, scopes }: Messaging,
  section: Section | undefined,
  refs: NumberColumn,
): () => void {
  const values = section?.values ?? new Float64Array(0)
  const living = new Set(values.length > 0 ? refs : [])
  const typeKeys = types.map(hashName)
  const scopeKeys = scopes.declared.map(({ key }) => key)
  const messages = Array.from({ length: Math.ceil(values.length / MessageValue.Count) }, (_, index) => {
    const [id, due, typeKey, from, to, ref, value, scopeKey, suspendedBy, held] = values.subarray(
      index * MessageValue.Count,
    )
    const type = typeKeys.indexOf(typeKey)
    const scope = scopeKeys.indexOf(scopeKey)
    const tied = scopeKey === 0 || (scope !== NO_SCOPE && living.has(from))
    if (!(id > 0 && due >= 0 && suspendedBy >= 0 && held >= 0 && type >= 0 && living.has(to) && tied))
      fail('a message is malformed.')
    // Whole numbers are made integers again, or V8 would store these fields as fractions from now on.
    const ends = { from: (from | 0) as Ref, to: (to | 0) as Ref, ref: (ref | 0) as Ref }
    return { id, due: due | 0, type, ...ends, value, scope, suspendedBy: suspendedBy | 0, held: held > 0 }
  })
  return () => {
    for (const message of messages) queue.add(Object.assign(queue.take(), message))
  }
}
