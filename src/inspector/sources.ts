import type { Row, State } from '../../systems/fsm/index.js'
import { tableOf } from '../../systems/fsm/index.js'
import type { Machine } from '../index.js'

/** What is known on the page of where something was written. */
export interface Clues {
  /** The addresses in the stack of the call that made it, or its machine. */
  readonly frames: readonly string[]
  /** Regular expressions that lead from that call to the thing itself, one after another. */
  readonly patterns: readonly string[]
  /** The text of its functions, as they run. */
  readonly hooks: readonly string[]
}

export interface Source {
  readonly code: string
  /** The file and line: for people, and for an editor. Only a server knows them. */
  readonly place?: string
  readonly file?: string
}

/** A state, a row or a node that has been clicked. */
export interface Subject {
  readonly title: string
  readonly clues: Clues
  /** What can be shown with no server. */
  readonly code: string
}

/** A server that has the user's files. */
export interface SourceFinder {
  find(clues: Clues): Promise<Source | undefined>
  open(file: string): void
}

/** The addresses in an error's stack, those of its innermost cause first. */
export function framesOf(error: unknown): string[] {
  if (!(error instanceof Error)) return []
  return [...framesOf(error.cause), ...(error.stack?.match(/https?:\/\/\S+:\d+:\d+/g) ?? [])]
}

const escaped = (text: string): string => text.replace(/\W/g, '\\$&')
const keyPattern = (name: string): string => `(?<![\\w$.])['"]?${escaped(name)}['"]?\\s*:`

export function subjectOf(
  title: string,
  origin: Error,
  hooks: Readonly<Record<string, unknown>>,
  patterns: string[] = [],
): Subject {
  const functions = Object.entries(hooks).flatMap(([name, hook]) =>
    typeof hook === 'function' ? { name, text: String(hook) } : [],
  )
  return {
    title,
    clues: { frames: framesOf(origin), patterns, hooks: functions.map(({ text }) => text.slice(0, 400)) },
    code: functions.map(({ name, text }) => `${name}: ${text}`).join('\n') || '// It has no function of its own.',
  }
}

function patternsOf({ path, parent }: State): string[] {
  return parent ? path.map(({ name }) => keyPattern(name.slice(name.lastIndexOf('.') + 1))) : [keyPattern('global')]
}

export function subjectOfState(machine: Machine, state: State): Subject {
  const { enter, update, exit, resume } = state
  return subjectOf(
    state.name || 'any state',
    tableOf(machine).origin,
    { enter, update, exit, resume },
    patternsOf(state),
  )
}

export function subjectOfRow(machine: Machine, row: Row): Subject {
  const { source, message, when, guard, scoring, after, run } = row
  const named = (key: string, name: string): string => `${key}\\s*:\\s*['"]${escaped(name)}['"]`
  const own = message
    ? keyPattern(message)
    : scoring
      ? named('score', scoring.name)
      : when
        ? named('when', when)
        : keyPattern('after')
  // Rows that look alike are told apart by their order.
  const order = source.rows.filter(
    (other) => other.index < row.index && !message && !scoring && (when ? other.when === when : other.timer),
  ).length
  return subjectOf(
    `${source.name || 'any state'}: ${row.reason}`,
    tableOf(machine).origin,
    { [when ?? 'when']: guard, [scoring?.name ?? 'score']: scoring?.rate, after, run },
    [...patternsOf(source), ...new Array<string>(order + 1).fill(own)],
  )
}
