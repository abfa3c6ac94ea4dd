import { defineMachine, restore, snapshot } from 'prowl-ecs'
import { makeAi, range, spawn } from './world'

export function startWith(definition, count = 1) {
  const machine = defineMachine({ name: 'm', ...definition })
  const ai = makeAi({ machines: [machine] })
  return { ai, machine, all: range(count, () => spawn(ai, { machine })) }
}

export function reloaded({ ai, machine }) {
  const other = makeAi({ machines: [machine] })
  restore(other, snapshot(ai))
  return other
}
