import { defineMachine } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { makeAi, range, run, spawn, walker } from '../../../support/world'

const THREAT = 2
const ring = (count, turn = 0) => range(count, (index) => turn + (2 * Math.PI * index) / count)
const machineWith = (hook) =>
  defineMachine({ name: 'prey', initial: 'Run', states: { Run: { [hook]: (a) => a.steer.evadeNearest(THREAT) } } })

test.each([
  ['two opposite threats', ring(2), {}],
  ['two at a slant', ring(2, 0.7), {}],
  ['two, at 10 Hz', ring(2), { tickRate: 10 }],
  ['two, when it is ordered again in every tick', ring(2), { hook: 'update' }],
  ['three in a row with it', [0, 0, Math.PI], {}],
  ['three', ring(3), {}],
  ['four', ring(4, 0.2), {}],
])('evadeNearest escapes from between %s', (_, angles, { tickRate = 60, hook = 'enter' }) => {
  const machine = machineWith(hook)
  const ai = makeAi({ tickRate, machines: [machine] })
  const threats = angles.map((angle) => spawn(ai, { x: 100 * Math.cos(angle), y: 100 * Math.sin(angle), kind: THREAT }))
  const a = walker(ai, 0, 0, {}, { machine, perception: { range: 400, watches: THREAT } })
  const nearest = () => Math.min(...threats.map((threat) => a.distanceTo(threat)))
  run(ai, 4 * tickRate, () => expect(nearest()).toBeGreaterThan(40))
  expect(nearest()).toBeGreaterThan(200)
})
