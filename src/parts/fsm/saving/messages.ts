import type { Place } from '../../../../components/body.js'
import type { NumberColumn, Ref } from '../../../../components/columns.js'
import { fail } from '../../../../systems/checks.js'
import { NO_SCOPE } from '../../../../systems/core/index.js'
import { hashName } from '../../../../systems/math/index.js'
import type { Messaging } from '../../../../systems/messaging/index.js'
import { PendingMessage } from '../../../../systems/messaging/index.js'
import { Draft } from '../../../snapshots/changes/draft.js'
import { refuseMissing, Renames } from '../../../snapshots/changes/renames.js'
import { MESSAGE_SECTION, MessageValue } from '../../../snapshots/saved-names.js'
import { type Contents, type Header, type Section, sectionOf } from '../../../snapshots/sections.js'

/** The id, x and y of each message that has a point. */
export const POINTS_SECTION = 'messages.points'
/** The id and the floor of each of those whose point has one. */
const FLOORS_SECTION = 'messages.floors'
/** The id of each message that answers an order. */
const ANSWERS_SECTION = 'messages.answers'

type Message = Pick<
  PendingMessage,
  'id' | 'due' | 'type' | 'from' | 'to' | 'ref' | 'value' | 'point' | 'isAnswer' | 'scope' | 'suspendedBy' | 'held'
>

export function clearMessages({ queue }: Messaging): void {
  for (const message of queue.listAll()) queue.remove(message)
}

export function addMessages({ queue }: Messaging, messages: readonly Message[]): void {
  for (const { id, due, type, from, to, ref, value, point, isAnswer, scope, suspendedBy, held } of messages)
    queue.add(
      Object.assign(queue.take(), { id, due, type, from, to, ref, value, point, isAnswer, scope, suspendedBy, held }),
    )
}

export function packMessages({ types, scopes }: Messaging, messages: readonly Message[]): Section[] {
  const typeKeys = types.map(hashName)
  const values = messages.flatMap(({ id, due, type, from, to, ref, value, scope, suspendedBy, held }) => {
    return [id, due, typeKeys[type], from, to, ref, value, scopes.keyOf(scope), suspendedBy, +held]
  })
  const points = messages.flatMap(({ id, point }) => (point ? [id, point.x, point.y] : []))
  const answers = messages.flatMap(({ id, isAnswer }) => (isAnswer ? id : []))
  return [
    sectionOf(MESSAGE_SECTION, 'f64', values),
    sectionOf(POINTS_SECTION, 'f64', points),
    sectionOf(ANSWERS_SECTION, 'f64', answers),
    sectionOf(
      FLOORS_SECTION,
      'f64',
      messages.flatMap(({ id, point }) => (point?.floor === undefined ? [] : [id, point.floor])),
    ),
  ]
}

/** Checks the saved messages against the saved agents, and returns the function that puts them in an empty queue. */
export function planMessages(messaging: Messaging, sections: Contents['sections'], refs: NumberColumn): () => void {
  const { types, scopes } = messaging
  const [values, places] = [MESSAGE_SECTION, POINTS_SECTION].map(
    (name) => sections.get(name)?.values ?? new Float64Array(0),
  )
  const answers = new Set(sections.get(ANSWERS_SECTION)?.values)
  const points = new Map<number, Place>()
  for (let at = 0; at < places.length; at += 3) points.set(places[at], { x: places[at + 1], y: places[at + 2] })
  const floors = sections.get(FLOORS_SECTION)?.values ?? []
  for (let at = 0; at < floors.length; at += 2) Object.assign(points.get(floors[at]) ?? {}, { floor: floors[at + 1] })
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
    return {
      id,
      due: due | 0,
      type,
      ...ends,
      value,
      point: points.get(id),
      isAnswer: answers.has(id),
      scope,
      suspendedBy: suspendedBy | 0,
      held: held > 0,
    }
  })
  return () => addMessages(messaging, messages)
}

export function fitMessages(types: readonly string[], { messages }: Header, draft: Draft, renames: Renames): void {
  const section = draft.sections.get(MESSAGE_SECTION)
  const moves = new Map(
    messages
      .map((name) => [name, renames.translate('message', name, (other) => types.includes(other))] as const)
      .filter(([name, renamed]) => renamed !== name || !types.includes(name))
      .map((move) => [hashName(move[0]), move]),
  )
  if (!section || moves.size === 0) return
  const kept: number[] = []
  for (let at = 0; at < section.values.length; at += MessageValue.Count) {
    const message = [...section.values.subarray(at, at + MessageValue.Count)]
    const [name, renamed] = moves.get(message[MessageValue.Type]) ?? []
    if (name !== undefined && renamed === undefined) continue
    if (renamed !== undefined && !types.includes(renamed)) refuseMissing('message', `message:${name}`, renamed)
    if (renamed !== undefined) message[MessageValue.Type] = hashName(renamed)
    kept.push(...message)
  }
  draft.sections.set(MESSAGE_SECTION, sectionOf(MESSAGE_SECTION, 'f64', kept))
}
