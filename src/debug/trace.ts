import type { Ai } from '../../components/ai.js'
import type { Ref } from '../../components/columns.js'
import type { AiEvent, MessageEvent, TransitionEvent } from '../../components/events.js'
import { checkInteger, checkKeys, checkKinds, checkOneOf, checkOptional, checkRef } from '../../systems/checks.js'
import { findEntity } from '../../systems/core/index.js'
import { type Data, describeAgent, type Fsm, installedStateOf, nameOfAgent } from '../../systems/fsm/index.js'
import { createHandle } from '../parts/agent.js'
import { simulationOf } from '../simulation/face.js'
import { describeData, describeScore } from './data.js'
import { machinesOf } from './machines.js'

interface Timed {
  /** Seconds. */
  readonly time: number
}

/** `exitData` is from just before the old state's `exit`, and `entryData` from just after the new one's `enter`. Both have the values' names and all that the machine's `describe` adds, and `name` is by its `namedBy`. */
export type TraceEntry = Timed &
  (
    | (TransitionEvent & {
        /** What the agent is called, by its machine's `namedBy`. */
        readonly name?: string
        /** The machine's data just before the old state's `exit`. */
        readonly exitData: Data
        /** The machine's data just after the new state's `enter`. */
        readonly entryData: Data
      })
    | MessageEvent
  )

/** An entry is kept if it passes every filter. A message passes if its sender or its recipient does. */
export interface TraceOptions {
  /** Keep only the entries of the machine that has this name. Default: all. */
  machine?: string
  /** Keep only the entries of agents of these kinds, as bits. Default: all. */
  kind?: number
  /** Keep only the entries of this agent. Default: all. */
  agent?: Ref
  /** A state that is left or entered, or a parent of one. */
  state?: string
  /** How many of the latest entries are kept. Default 10,000. */
  limit?: number
  /** Called with each entry as it happens. It must only read. */
  onEntry?: (entry: TraceEntry) => void
}

/** A record of transitions and messages, as `startTrace` returns it. */
export interface Trace {
  /** Oldest first. After a restore, those that were undone are gone. */
  entries(): TraceEntry[]
  /** Stops watching. What has been gathered can still be read. */
  stop(): void
}

/** What the filters need to know of an agent at one moment. */
interface Subject {
  readonly ref: number
  readonly kind: number
  readonly machine: string | undefined
  readonly state: string
}

function subjectOf(fsm: Fsm, ref: number): Subject {
  const entity = findEntity(fsm.roster, ref)
  const installed = installedStateOf(fsm, entity)
  return {
    ref,
    kind: fsm.Body.kind[entity],
    machine: installed?.machine.definition.name,
    state: installed?.state.name ?? '',
  }
}

function checkOptions(
  fsm: Fsm,
  extensions: readonly { name: string; actions?: readonly string[] }[],
  options: TraceOptions,
): void {
  checkKeys('The trace options', options, ['machine', 'kind', 'agent', 'state', 'limit', 'onEntry'])
  const trees = extensions.flatMap(({ name, actions }) => (actions ? { name, states: actions } : []))
  const machines = [...fsm.machines.map(({ definition }) => definition), ...trees]
  if (options.machine !== undefined)
    checkOneOf(
      'The machine to trace',
      options.machine,
      machines.map((machine) => machine.name),
    )
  if (options.state !== undefined)
    checkOneOf(
      'The state to trace',
      options.state,
      machines.flatMap((machine) => machine.states),
    )
  if (options.kind !== undefined) checkKinds('The kind to trace', options.kind)
  if (options.agent !== undefined) checkRef('The agent to trace', options.agent)
  checkOptional('onEntry', options.onEntry, 'function')
}

/** Records transitions and messages. It never changes the run, and costs nothing until it is started. */
export function startTrace(ai: Ai, options: TraceOptions = {}): Trace {
  const simulation = simulationOf(ai)
  const { events, definitions } = simulation
  const fsm = machinesOf(simulation)
  const describe = (entity: number): Data => describeAgent(fsm, entity, createHandle(simulation, entity))
  checkOptions(fsm, definitions.extensions, options)
  const limit = checkInteger('limit', options.limit ?? 10_000, 0)
  const passes = ({ ref, kind, machine, state }: Subject): boolean =>
    (options.agent === undefined || ref === options.agent) &&
    (options.kind === undefined || (kind & options.kind) !== 0) &&
    (options.machine === undefined || machine === options.machine) &&
    (options.state === undefined || `${state}.`.startsWith(`${options.state}.`))
  let ring: TraceEntry[] = []
  let oldest = 0
  let before: { subject: Subject; data: Data } | undefined
  const entries = (): TraceEntry[] => [...ring.slice(oldest), ...ring.slice(0, oldest)]

  function toEntry(event: AiEvent): TraceEntry | undefined {
    const time = event.tick / fsm.clock.tickRate
    if (event.type === 'message')
      return [event.agent, event.from].some((ref) => passes(subjectOf(fsm, ref))) ? { time, ...event } : undefined
    if (event.type !== 'transition') return undefined
    const left = event.from !== '' && event.to !== '' && before?.subject.ref === event.agent ? before : undefined
    if (
      !(left && passes(left.subject)) &&
      !passes({ ...subjectOf(fsm, event.agent), machine: event.machine, state: event.to || event.from })
    )
      return undefined
    const entity = findEntity(fsm.roster, event.agent)
    const name = nameOfAgent(fsm, entity)
    return { time, ...event, ...(name && { name }), exitData: left?.data ?? {}, entryData: describe(entity) }
  }

  const stop = events.watch({
    leaving(entity) {
      const ref = fsm.Body.ref[entity]
      if (options.agent === undefined || options.agent === ref)
        before = { subject: subjectOf(fsm, ref), data: describe(entity) }
    },
    event(event) {
      const entry = toEntry(event)
      if (!entry) return
      if (ring.length < limit) ring.push(entry)
      else if (limit > 0) {
        ring[oldest] = entry
        oldest = (oldest + 1) % limit
      }
      options.onEntry?.(entry)
    },
    restored() {
      ring = entries().filter((entry) => entry.tick < fsm.clock.tick)
      oldest = 0
    },
  })
  return { entries, stop }
}

/** One entry as a line for people to read, with the agent's data on a second if it has any. */
export function formatTraceEntry(entry: TraceEntry): string {
  const head = `${entry.time.toFixed(2).padStart(8)} s`
  if (entry.type === 'message')
    return `${head}  ${entry.message} ${entry.status}: ${entry.from ? `#${entry.from}` : 'host'} -> #${entry.agent}`
  const line = `${head}  ${entry.name ?? entry.machine} #${entry.agent}: ${entry.from || '(new)'} -> ${entry.to || '(done)'} (${entry.reason})`
  const [exit, enter] = [entry.exitData, entry.entryData].map(describeData)
  return [
    line,
    ...(entry.scores ?? []).map(
      (option) => `${' '.repeat(14)}score: ${option.to || 'pop'} by ${option.score} = ${describeScore(option)}`,
    ),
    ...(exit ? [`${' '.repeat(14)}exit:  ${exit}`] : []),
    ...(enter ? [`${' '.repeat(14)}entry: ${enter}`] : []),
  ].join('\n')
}
