import { agent, defineMachine, NONE, step } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { makeAi, range, seeded, spawn } from '../../support/world'

function startWith(definition, count = 1) {
  const machine = defineMachine({ name: 'm', ...definition })
  const ai = makeAi({ machines: [machine] })
  return { ai, machine, all: range(count, () => spawn(ai, { machine })) }
}

test('best agrees with sorting what is near, also when its score asks in turn', () => {
  const draw = seeded(1)
  const wrong = []
  const update = (a) => {
    const score = (other) => (other % 7 === 0 ? -Infinity : agent(a.ai, other).near(20).length)
    const [expected = NONE] = a
      .near(60, 2)
      .filter((other) => other % 7)
      .sort((one, other) => score(other) - score(one))
    if (a.best(60, 2, score) !== expected) wrong.push(a.self)
  }
  const { ai, all } = startWith({ initial: 'A', states: { A: { update } } }, 150)
  for (const a of all) Object.assign(a, { kind: 1 + (a.self % 2) }).teleport({ x: draw(0, 400), y: draw(0, 400) })
  step(ai)
  expect(wrong).toEqual([])
})
