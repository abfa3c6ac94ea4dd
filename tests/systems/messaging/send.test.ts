import { defineMachine, restore, send, snapshot, step } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { makeAi, range, spawn } from '../../support/world'

function startWith(definition, count = 1) {
  const machine = defineMachine({ name: 'm', ...definition })
  const ai = makeAi({ machines: [machine] })
  return { ai, machine, all: range(count, () => spawn(ai, { machine })) }
}

function reloaded({ ai, machine }) {
  const other = makeAi({ machines: [machine] })
  restore(other, snapshot(ai))
  return other
}

test('a message carries a copy of its point, through a save too', () => {
  const points = []
  const world = startWith({
    initial: 'A',
    messages: ['LOOK'],
    states: { A: { on: { LOOK: { run: (_, { point }) => points.push(point) } } } },
  })
  const point = { x: 0, y: 0.1 }
  send(world.ai, 1, 'LOOK', { point })
  send(world.ai, 1, 'LOOK')
  point.x = 7
  step(reloaded(world))
  expect(points).toEqual([{ x: 0, y: 0.1 }, undefined])
})
