import { removeObstacle, restore, snapshot, stateHash, step } from 'prowl-ecs'
import { blockedBy, goTo, goToTogether, navigation } from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { box, makeAi, range, record, run, runUntil, spawn, wall } from '../../../support/world'

const GOAL = { x: 700, y: 300 }
const SPLIT = [wall([400, 0], [400, 280]), wall([400, 320], [400, 600])]
const PALISADE = box(390, 0, 20, 600, { breakCost: 100, id: 'palisade' })
const gate = (rest) => ({
  id: 'gate',
  points: [
    [400, 280],
    [400, 320],
  ],
  key: 1,
  ...rest,
})
const ladder = (y) => ({ id: `ladder ${y}`, from: { x: 370, y }, to: { x: 430, y } })
const world = (level) =>
  makeAi({ extensions: [navigation()], level: { bounds: { x: 0, y: 0, width: 800, height: 600 }, ...level } })
const body = (ai, x, y, rest) => spawn(ai, { x, y, solid: true, steering: {}, ...rest })

test('a member that cannot follow holds no group back', () => {
  const ai = world({ obstacles: [PALISADE], links: [{ ...ladder(300), allows: 1 }] })
  const all = [1, 2, 1].map((moves, index) => body(ai, 200, 250 + 25 * index, { moves }))
  goToTogether(all, GOAL)
  runUntil(ai, () => all.every((a) => a.arrived), 15)
  expect(all.map((a) => a.distanceTo(GOAL) < 40)).toEqual([true, false, true])
})

test.each([
  [1, true],
  [0, false],
])('a follower with keys %i opens its leader’s door, or is STUCK', (keys, passes) => {
  const ai = world({ obstacles: SPLIT, doors: [gate({ closeAfter: 0.2 })] })
  const heard = record(ai, 'signal')
  const [leader, follower] = [body(ai, 380, 300, { keys: 1 }), body(ai, 100, 300, { keys })]
  follower.steer.joinFormation(leader.self)
  goTo(leader, GOAL, { openDoors: true })
  run(ai, 600)
  expect(follower.x > 600).toBe(passes)
  expect(heard.some(({ agent, signal }) => agent === follower.self && signal === 'STUCK')).toBe(!passes)
})

test('a formation that files through a gap can be restored into a new world at any tick', () => {
  const ai = world({ obstacles: SPLIT })
  const leader = body(ai, 200, 300, { steering: { maxSpeed: 80 } })
  for (const index of range(5))
    body(ai, 150, 260 + 20 * index).steer.joinFormation(leader.self, { shape: 'line', spacing: 50 })
  goTo(leader, GOAL)
  run(ai, 170)
  while (ai.tick < 230) {
    const copy = world({ obstacles: SPLIT })
    restore(copy, snapshot(ai))
    for (const each of [ai, copy]) step(each)
    expect(stateHash(copy)).toBe(stateHash(ai))
  }
})

test('a crowd that has waited at a wall goes all the way once that is down', () => {
  const ai = world({ obstacles: [PALISADE] })
  const all = range(12, (index) => body(ai, 200 + 20 * (index % 3), 250 + 20 * Math.floor(index / 3)))
  for (const a of all) goTo(a, GOAL, { breaks: true, within: 60 })
  run(ai, 300)
  removeObstacle(ai, 'palisade')
  run(ai, 600)
  expect(Math.max(...all.map((a) => a.distanceTo(GOAL)))).toBeLessThan(80)
})

test('blockedBy ends when the agent goes another way', () => {
  const ai = world({ obstacles: [PALISADE] })
  const a = body(ai, 200, 300)
  goTo(a, GOAL, { breaks: true })
  runUntil(ai, () => blockedBy(a) === 'palisade', 5)
  a.teleport({ x: 600, y: 100 })
  run(ai, 30)
  expect(blockedBy(a)).toBeUndefined()
})

test('a link that a solid agent stands on is given up for another', () => {
  const ai = world({ obstacles: [PALISADE], links: [ladder(300), ladder(150)] })
  spawn(ai, { x: 370, y: 300, radius: 16, solid: true })
  const a = body(ai, 200, 300)
  goTo(a, GOAL)
  expect(runUntil(ai, () => a.arrived, 15)).toBeGreaterThan(4)
})
