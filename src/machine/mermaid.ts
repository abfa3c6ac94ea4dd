import { requireMachine, type Machine, type Row, type State, tableOf } from '../../systems/agent/machine.js'

/** Mermaid reads `#` and a code point as that character, whatever it would otherwise mean. */
function escapeText(text: string): string {
  return text.replace(/[^\p{L}\p{N} _.,()]|(?<=direction) /giu, (character) => `#${character.codePointAt(0)};`)
}

function idOf(state: State): string {
  return state.parent ? `s${state.index}` : 'anyState'
}

function describeState(table: readonly State[], state: State, indent: string): string[] {
  const declaration = `${indent}state "${escapeText(state.name.slice(state.name.lastIndexOf('.') + 1))}" as ${idOf(state)}`
  return state.initial ? [declaration, `${indent}state ${idOf(state)} {`, ...describeChildren(table, state, `${indent}  `), `${indent}}`] : [declaration]
}

function describeChildren(table: readonly State[], parent: State, indent: string): string[] {
  const children = table.filter((state) => state.parent === parent)
  return [...children.flatMap((state) => describeState(table, state, indent)), `${indent}[*] --> ${idOf(parent.initial as State)}`]
}

function describeRow(row: Row): string {
  const target = row.action === 'pop' ? 'popped' : idOf(row.target ?? row.source)
  const note = row.action === 'to' ? '' : ` (${row.action === 'stay' ? 'stays' : row.action})`
  return `  ${idOf(row.source)} --> ${target}: ${escapeText(row.reason)}${note}`
}

/** The machine as a Mermaid state diagram. */
export function toMermaid(machine: Machine): string {
  const { global, states, rows } = tableOf(requireMachine(machine))
  return [
    'stateDiagram-v2',
    ...describeChildren(states, global, '  '),
    ...(rows.some((row) => row.source === global) ? ['  state "(any state)" as anyState'] : []),
    ...(rows.some((row) => row.action === 'pop') ? ['  state "(suspended state)" as popped'] : []),
    ...rows.map(describeRow),
    '',
  ].join('\n')
}
