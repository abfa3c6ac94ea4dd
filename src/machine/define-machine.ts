import type { Schema } from '../../components/columns.js'
import { SIGNALS } from '../../components/messages.js'
import {
  checkKeys,
  checkList,
  checkNumber,
  checkObject,
  checkOneOf,
  checkOptional,
  checkSchema,
  checkType,
  checkUnique,
  fail,
  refuse,
} from '../../systems/checks.js'
import type { Delay, Machine, Naming, Row, State, Table } from '../../systems/fsm/index.js'
import { hashName } from '../../systems/math/index.js'
import type { MachineDefinition, StateNames } from './definition.js'

/** The definition as a JavaScript user may have written it. */
interface LooseRow extends Partial<Pick<Row, 'when' | 'after' | 'run' | 'reenter'>> {
  to?: string
  push?: string
  pop?: unknown
  choose?: readonly LooseOption[]
}

interface LooseOption extends LooseRow {
  score: string
  cooldown?: number
}

interface LooseState extends Partial<Pick<State, 'enter' | 'update' | 'exit' | 'resume' | 'maxSpeed' | 'maxForce'>> {
  transitions?: readonly LooseRow[]
  on?: Record<string, LooseRow | readonly LooseRow[]>
  initial?: string
  states?: Record<string, LooseState>
}

interface Builder {
  readonly label: string
  readonly guards: Record<string, Row['guard']>
  readonly scores: Record<string, NonNullable<Row['scoring']>['rate']>
  readonly messages: readonly string[]
  readonly states: State[]
  readonly definitions: Map<State, LooseState>
  readonly rows: Row[]
}

const GLOBAL_KEYS = ['enter', 'update', 'transitions', 'on']
const STATE_KEYS = [...GLOBAL_KEYS, 'exit', 'resume', 'maxSpeed', 'maxForce', 'initial', 'states']
const CONDITION_KEYS = ['when', 'run']
const DESTINATION_KEYS = ['to', 'push', 'pop', 'reenter']

function whereIs(builder: Builder, name: string): string {
  return `${builder.label}, ${name ? `state "${name}"` : 'global'}`
}

function addState(builder: Builder, name: string, definition: LooseState, parent?: State): State {
  const where = whereIs(builder, name)
  const { enter, update, exit, resume, maxSpeed = parent?.maxSpeed, maxForce = parent?.maxForce } = definition
  for (const [key, hook] of Object.entries({ enter, update, exit, resume }))
    checkOptional(`${where}: ${key}`, hook, 'function')
  for (const [key, limit] of Object.entries({ maxSpeed, maxForce }))
    if (limit !== undefined && typeof limit !== 'function') checkNumber(`${where}: ${key}`, limit, 0)
  const path = [...(parent?.path ?? [])]
  const depth = parent ? path.length : -1
  const state: State = {
    name,
    index: builder.states.length,
    depth,
    parent,
    path,
    initial: undefined,
    consulted: [],
    enter,
    update,
    exit,
    resume,
    maxSpeed,
    maxForce,
    rows: [],
    handlers: new Map(),
  }
  if (parent) {
    path.push(state)
    builder.states.push(state)
  }
  builder.definitions.set(state, definition)
  if (parent && definition.states === undefined && definition.initial === undefined) return state

  const place = parent ? where : builder.label
  const children = definition.states as Record<string, LooseState>
  checkObject(`${place}: states`, children)
  checkOneOf(`${place}: initial`, definition.initial, Object.keys(children))
  for (const [key, child] of Object.entries(children)) {
    if (key === '' || key.includes('.')) refuse(`${place}: a state's name`, 'text without a dot', key)
    const childName = name ? `${name}.${key}` : key
    checkKeys(whereIs(builder, childName), child, STATE_KEYS)
    const added = addState(builder, childName, child, state)
    if (key === definition.initial) state.initial = added
  }
  return state
}

/** A row names a sibling of its state, or any state by its dotted name. */
function findTarget(builder: Builder, where: string, source: State, name: string): State {
  const names = builder.states.map((state) => state.name)
  const sibling = names.indexOf(`${source.parent?.name ?? ''}.${name}`)
  return builder.states[sibling >= 0 ? sibling : names.indexOf(checkOneOf(where, name, names))]
}

function describeDelay(where: string, after: Delay): string {
  if (typeof after === 'function') return 'after a computed time'
  if (!Array.isArray(after)) return `after ${checkNumber(where, after, 0)} s`
  if (after.length !== 2) refuse(where, 'seconds, [min, max] or a function', after)
  return `after ${checkNumber(`${where}[0]`, after[0], 0)} to ${checkNumber(`${where}[1]`, after[1], after[0] as number)} s`
}

/** A `choose` row becomes one row for each option. Returns the first. */
function addRow(builder: Builder, source: State, definition: LooseRow, message?: string): Row {
  const where = `${whereIs(builder, source.name)}, ${message === undefined ? `row ${source.rows.length + 1}` : `on ${message}`}`
  const keys =
    definition?.choose === undefined ? [...CONDITION_KEYS, ...DESTINATION_KEYS] : [...CONDITION_KEYS, 'choose']
  checkKeys(where, definition, message === undefined && source.parent ? [...keys, 'after'] : keys)
  if (definition.choose === undefined) return addOneRow(builder, source, where, definition, message)
  const choice: Row[] = []
  for (const option of checkList(`${where}: choose`, definition.choose, 1)) {
    const place = `${where}, option ${choice.length + 1}`
    checkKeys(place, option, ['score', 'cooldown', 'run', ...DESTINATION_KEYS])
    const name = checkOneOf(`${place}: score (the name of a score)`, option.score, Object.keys(builder.scores))
    const scoring = {
      name,
      key: hashName(name),
      rate: builder.scores[name],
      cooldown: checkNumber(`${place}: cooldown`, option.cooldown ?? 0, 0),
    }
    if (definition.run && option.run) fail(`${place} has a run, and so has its row. Keep one of them.`)
    choice.push(addOneRow(builder, source, place, { ...definition, ...option }, message, choice, scoring))
  }
  return choice[0]
}

function addOneRow(
  builder: Builder,
  source: State,
  where: string,
  definition: LooseRow,
  message: string | undefined,
  choice?: Row[],
  scoring?: Row['scoring'],
): Row {
  const { when, after, run, reenter } = definition
  if (when !== undefined) checkOneOf(`${where}: when (the name of a guard)`, when, Object.keys(builder.guards))
  checkOptional(`${where}: run`, run, 'function')
  if (definition.pop !== undefined) checkOneOf(`${where}: pop`, definition.pop, [true])
  const actions = (['to', 'push', 'pop'] as const).filter((key) => definition[key] !== undefined)
  if (actions.length > 1 || (actions.length === 0 && (message === undefined || choice)))
    fail(`${where} needs exactly one of to, push and pop.`)
  const action = actions.length > 0 ? actions[0] : 'stay'
  const targetName = definition.to ?? definition.push
  checkOptional(`${where}: reenter`, reenter, 'boolean')
  if (reenter !== undefined && targetName === undefined) fail(`${where}: reenter needs a destination, in to or push.`)
  const causes = [
    message !== undefined && `on ${message}`,
    after !== undefined && describeDelay(`${where}: after`, after),
    when !== undefined && `when ${when}`,
    scoring && `by score ${scoring.name}`,
    scoring?.cooldown && `cooldown ${scoring.cooldown} s`,
  ]
  const row: Row = {
    index: builder.rows.length,
    source,
    message,
    when,
    guard: when === undefined ? undefined : builder.guards[when],
    after,
    timer: after === undefined ? undefined : `timer${source.rows.filter((other) => other.timer).length}`,
    run,
    action,
    target: targetName === undefined ? undefined : findTarget(builder, `${where}: ${action}`, source, targetName),
    reenter,
    choice,
    scoring,
    reason: causes.filter(Boolean).join(', ') || 'always',
  }
  builder.rows.push(row)
  return row
}

function addRows(builder: Builder, state: State, { transitions = [], on = {} }: LooseState): void {
  const where = whereIs(builder, state.name)
  for (const row of checkList(`${where}: transitions`, transitions)) state.rows.push(addRow(builder, state, row))
  checkKeys(`${where}: on`, on, [...builder.messages, ...SIGNALS])
  for (const [message, rows] of Object.entries(on))
    state.handlers.set(
      message,
      [rows].flat().map((row) => addRow(builder, state, row, message)),
    )
}

function checkNaming(label: string, data: Schema, { valueNames = {}, namedBy, describe }: Partial<Naming>): Naming {
  checkKeys(`${label}: valueNames`, valueNames, Object.keys(data))
  for (const [field, names] of Object.entries(valueNames)) {
    checkObject(`${label}: valueNames.${field}`, names)
    for (const name in names) checkNumber(`${label}: valueNames.${field}.${name}`, names[name])
  }
  if (namedBy !== undefined) checkOneOf(`${label}: namedBy (a field in valueNames)`, namedBy, Object.keys(valueNames))
  checkOptional(`${label}: describe`, describe, 'function')
  return { valueNames, namedBy, describe }
}

/** Checks a machine and resolves its names. Only its rows change state, so a diagram drawn from it is complete. */
export function defineMachine<
  Tree,
  const Data extends Schema = Record<never, never>,
  const MessageType extends string = never,
  Guard extends string = never,
  Whole = unknown,
  Top extends string = string,
  Inner extends string = string,
  Score extends string = never,
>(
  definition: MachineDefinition<Data, MessageType, Guard, Tree, Whole, Top, Inner, Score>,
): Machine<Data, StateNames<Tree>, MessageType> {
  checkKeys('The machine', definition, [
    'name',
    'initial',
    'messages',
    'data',
    'guards',
    'scores',
    'global',
    'states',
    'valueNames',
    'namedBy',
    'describe',
  ])
  const { name, initial, messages = [], data = {}, guards = {}, scores = {}, global = {}, states } = definition
  checkType("The machine's name", name, 'string')
  const label = `Machine "${name}"`
  for (const message of checkList(`${label}: messages`, messages))
    checkType(`${label}: a message type`, message, 'string')
  checkUnique(`messages of machine "${name}"`, messages)
  checkSchema(`${label}: data`, data)
  for (const [group, functions] of Object.entries({ guards, scores })) {
    checkObject(`${label}: ${group}`, functions)
    for (const [key, each] of Object.entries(functions)) checkType(`${label}: ${group}.${key}`, each, 'function')
  }
  checkKeys(`${label}: global`, global, GLOBAL_KEYS)

  const builder: Builder = { label, guards, scores, messages, states: [], definitions: new Map(), rows: [] }
  const root = addState(builder, '', { ...global, initial, states } as LooseState)
  for (const [state, stateDefinition] of builder.definitions) addRows(builder, state, stateDefinition)
  for (const state of builder.states)
    state.consulted.push(...[root, ...state.path].filter(({ update, rows }) => update || rows.length > 0))
  const table: Table = {
    global: root,
    states: builder.states,
    rows: builder.rows,
    handled: new Set(builder.rows.flatMap((row) => row.message ?? [])),
    sightGuards: builder.rows.flatMap(({ guard, when }) => (guard?.sight && when) ?? []),
    naming: checkNaming(label, data, definition as Partial<Naming>),
    origin: new Error(),
  }
  const machine = {
    name,
    data: { ...data } as Data,
    messages: [...messages],
    states: builder.states.map((state) => state.name as StateNames<Tree>),
  }
  return Object.defineProperty(machine, 'table', { value: table })
}
