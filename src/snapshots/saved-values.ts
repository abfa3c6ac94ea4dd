import type { NumberColumn, Ref } from '../../components/columns.js'
import { NONE } from '../../components/columns.js'
import { hashName } from '../../systems/math/index.js'
import { LEVEL_SECTION, MESSAGE_SECTION, MessageValue, ORIGIN_LEVEL_SECTION, STATE_SECTION } from './saved-names.js'
import type { Contents, Section } from './sections.js'
import { rowsOf, unpackLists } from './sections.js'
import { decodeJson } from './text.js'

/** What a snapshot holds of one field: a number, a list of them, or something that has been given its names. */
export type SavedValue = number | string | boolean | undefined | readonly (number | object)[] | object

/** A field's value for each Ref, with `NONE` for the world. Where there is none, it is blank. */
export type Field = Map<Ref, SavedValue>

function namesByKey(names: readonly string[]): Map<number, string> {
  return new Map(names.map((name) => [hashName(name), name]))
}

function readMessages({ header }: Contents, { values }: Section): Field {
  const types = namesByKey(header.messages)
  const field = new Map<Ref, object[]>()
  for (let at = 0; at < values.length; at += MessageValue.Count) {
    const [id, due, type, from, to, ref, value, scope, suspendedBy, held] = values.subarray(at, at + MessageValue.Count)
    if (!field.has(to as Ref)) field.set(to as Ref, [])
    field.get(to as Ref)?.push({
      type: types.get(type),
      from,
      due,
      ref,
      value,
      id,
      ...(scope && { scope }),
      ...(suspendedBy && { suspendedBy }),
      ...(held && { held }),
    })
  }
  return field
}

function readSection(contents: Contents, section: Section, refs: NumberColumn): Field {
  const { name, type, values } = section
  const isOfWorld = /^(world[.:]|messages\.)/.test(name)
  const owners = (isOfWorld ? [NONE] : [...refs]) as Ref[]
  const states = name === STATE_SECTION ? namesByKey(contents.header.states) : undefined
  const width = values.length / owners.length
  const lists = type === 'list' ? unpackLists(section, owners.length) : undefined
  const valueAt = (row: number): SavedValue => {
    if (lists) return lists[row]
    if (width === 1) return states ? states.get(values[row]) : values[row]
    const own = [...values.subarray(row * width, (row + 1) * width)]
    return own.every((value) => Object.is(value, 0)) ? undefined : own
  }
  return name === MESSAGE_SECTION
    ? readMessages(contents, section)
    : new Map(owners.map((ref, row) => [ref, valueAt(row)]))
}

/** All of a snapshot that the future depends on, by field. */
export function readFields(contents: Contents): Map<string, Field> {
  const refs = rowsOf(contents.sections.get('Body.ref'), contents.header.agents)
  const fields = new Map<string, Field>([['agent', new Map([...refs].map((ref) => [ref as Ref, true]))]])
  for (const setting of ['tickRate', 'memorySlots'] as const)
    fields.set(`world.${setting}`, new Map([[NONE, contents.header[setting]]]))
  for (const [name, section] of contents.sections) {
    if (name === LEVEL_SECTION)
      for (const [key, value] of Object.entries(decodeJson(section.values as Uint8Array) as object))
        fields.set(`level.${key}`, new Map([[NONE, value as SavedValue]]))
    else if (name !== ORIGIN_LEVEL_SECTION) fields.set(name, readSection(contents, section, refs))
  }
  return fields
}
