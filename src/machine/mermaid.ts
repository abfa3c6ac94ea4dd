import { type Machine, requireMachine, type Row, type State, tableOf } from '../../systems/fsm/index.js'

/** Mermaid reads `#` and a code point as that character, whatever it would otherwise mean. */
function escapeText(text: string): string {
  return (
    text.replace(/[^\p{L}\p{N} _.,()]|(?<=direction) /giu, (character) => `#${character.codePointAt(0)};`) || '#32;'
  )
}

function indent(line: string): string {
  return `  ${line}`
}

function describeBox(name: string, id: string, inside: readonly string[]): string[] {
  return [
    `state "${escapeText(name)}" as ${id}`,
    ...(inside.length > 0 ? [`state ${id} {`, ...inside.map(indent), '}'] : []),
  ]
}

function describeMachine(machine: Machine, prefix: string): string[] {
  const { global, states, rows } = tableOf(requireMachine(machine))
  const idOf = (state: State): string => prefix + (state.parent ? `s${state.index}` : 'any')
  const describeChildren = (parent: State): string[] => [
    ...states
      .filter((state) => state.parent === parent)
      .flatMap((state) =>
        describeBox(state.name.slice(state.name.lastIndexOf('.') + 1), idOf(state), describeChildren(state)),
      ),
    ...(parent.initial ? [`[*] --> ${idOf(parent.initial)}`] : []),
  ]
  const describeRow = ({ source, target, action, reason }: Row): string =>
    `${idOf(source)} --> ${action === 'pop' ? `${prefix}popped` : idOf(target ?? source)}: ${escapeText(reason)}${action === 'to' ? '' : ` (${action})`}`
  return [
    ...describeChildren(global),
    ...(rows.some((row) => row.source === global) ? describeBox('(any state)', idOf(global), []) : []),
    ...(rows.some((row) => row.action === 'pop') ? describeBox('(suspended state)', `${prefix}popped`, []) : []),
    ...rows.map(describeRow),
  ]
}

/** A machine as a Mermaid state diagram, or several side by side in one. */
export function toMermaid(machines: Machine | readonly Machine[]): string {
  const lines = Array.isArray(machines)
    ? machines.flatMap((machine: Machine, index) =>
        describeBox(requireMachine(machine).name, `m${index}`, describeMachine(machine, `m${index}`)),
      )
    : describeMachine(machines as Machine, '')
  return `stateDiagram-v2\n${lines.map(indent).join('\n')}\n`
}
