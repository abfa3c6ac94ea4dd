import { defineMachine, NONE } from 'prowl-ecs'
import { kernelUse } from 'prowl-ecs/debug'
import { describe, expect, test } from 'vitest'
import { makeAi, range, record, run, seeded, spawn } from '../../support/world'

const ODD_ONES = {
  'far off': { x: -1e6, y: -1e6, radius: 4 },
  huge: { x: -5000, y: -5000, radius: 200 },
}

/** The odd one is the oldest agent. */
function spread(kernels, odd, settings) {
  const ai = makeAi({ kernels })
  const draw = seeded(1)
  spawn(ai, { ...settings, ...odd })
  return { ai, all: range(2000, () => spawn(ai, { x: draw(0, 600), y: draw(0, 600), radius: 4, ...settings })) }
}

describe.each(Object.keys(ODD_ONES))('with one agent that is %s', (name) => {
  test.each(['simd', 'js'])('the rest find their nearest and their neighbours, on %s kernels', (kernels) => {
    const { ai, all } = spread(kernels, ODD_ONES[name], { perception: { range: 60, notices: 1 } })
    run(ai, 1)
    for (const a of all.slice(0, 200)) {
      const distances = all.filter((other) => other !== a).map((other) => Math.hypot(other.x - a.x, other.y - a.y))
      expect(a.nearestSeen()).not.toBe(NONE)
      expect(a.distanceTo(a.nearestSeen())).toBeCloseTo(Math.min(...distances), 3)
      expect(a.near(25).filter((ref) => ref !== a.self).length).toBe(distances.filter((each) => each <= 25).length)
    }
  })

  test('sight and flocking still run as SIMD for everybody', () => {
    const { ai } = spread('simd', ODD_ONES[name], {
      perception: { range: 60 },
      steering: { neighborRadius: 25, always: { separate: true } },
    })
    run(ai, 2)
    expect(kernelUse(ai)).toEqual(
      expect.arrayContaining(['sight', 'flocking'].map((pass) => ({ pass, agents: 2001, simd: 2001 }))),
    )
  })
})

test('with `once`, each of many senders has one message on its way to one recipient', () => {
  const machine = defineMachine({
    name: 'nag',
    initial: 'Nag',
    messages: ['PING'],
    states: { Nag: { update: (a) => a.send(1, 'PING', { once: true, delay: 1 }) } },
  })
  const ai = makeAi({ machines: [machine] })
  const senders = range(500, () => spawn(ai, { machine }).self)
  const events = record(ai, 'message')
  run(ai, 30)
  expect(events.map(({ from }) => from)).toEqual(senders)
})
