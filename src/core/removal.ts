import { clearRow, type Ref } from '../../components/columns.js'
import { Link } from '../../components/mailbox.js'
import type { Runtime } from '../runtime.js'
import { lettersOf } from './letters.js'
import { emit, endLetter } from './post.js'
import { strikeOff } from './roster.js'

/**
 * Ends an agent at once, so that its entity id can be reused in the same tick. It runs inside
 * bitECS's removal observer, which may fire twice, and so it calls no hook of the user's.
 */
export function release(runtime: Runtime, entity: number, keepBody: boolean): void {
  const ref = runtime.Body.ref[entity] as Ref | undefined
  if (!ref) return
  for (const letter of lettersOf(runtime, Link.Inbox, entity)) endLetter(runtime, letter, 'dropped')
  for (const letter of lettersOf(runtime, Link.Scoped, entity)) endLetter(runtime, letter, 'cancelled')
  emit(runtime, { type: 'removed', tick: runtime.tick, agent: ref, entity })
  strikeOff(runtime, entity)
  if (runtime.actor === entity) runtime.actor = 0
  for (const store of runtime.stores) {
    const isBody = store.name === 'Position' || store.name === 'Velocity'
    if (!store.single && store.rows > 0 && !(keepBody && isBody)) clearRow(store, entity)
  }
}
