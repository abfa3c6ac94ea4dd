import { addObstacle, removeObstacle } from 'prowl-ecs'
import { goToTogether, navigation } from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { circle, corners, makeAi, range, record, run, spawn, wall } from '../../../support/world'

const GOAL = { x: 100, y: 15 }

function squad(ai, count, top = 0) {
  const settings = { radius: 0.5, solid: true, steering: { maxSpeed: 4 } }
  return range(count, (index) => spawn(ai, { x: 2 * (index % 10), y: top + 2 * Math.floor(index / 10), ...settings }))
}

function expectRest(ai, all, signals) {
  run(ai, 1000)
  const arrivals = signals.filter(({ signal }) => signal === 'ARRIVED').map(({ agent }) => agent)
  expect(arrivals.sort((first, second) => first - second)).toEqual(all.map((a) => a.self))
  expect(all.filter((a) => a.speed > 0.1).length).toBe(0)
}

function start(level = {}) {
  const ai = makeAi({ tickRate: 10, level, extensions: [navigation()] })
  return [ai, record(ai, 'signal')]
}

test('a group gathers round a rock that lands on its goal', () => {
  const [ai, signals] = start()
  const all = squad(ai, 100)
  goToTogether(all, GOAL)
  run(ai, 30)
  addObstacle(ai, circle(GOAL.x, GOAL.y, 5))
  expectRest(ai, all, signals)
})

test('a group goes on to its goal when the wall round that falls', () => {
  const [ai, signals] = start({ obstacles: [{ ...wall(...corners(80, -5, 40, 40), [80, -5]), id: 'wall' }] })
  const all = squad(ai, 10)
  goToTogether(all, GOAL)
  run(ai, 30)
  removeObstacle(ai, 'wall')
  expectRest(ai, all, signals)
  expect(Math.max(...all.map((a) => a.distanceTo(GOAL)))).toBeLessThan(4)
})

test('members that sleep through the order have places too', () => {
  const [ai, signals] = start()
  const all = squad(ai, 60)
  goToTogether(all, GOAL)
  for (const a of all) if (a.self % 2) a.sleep()
  run(ai, 400)
  for (const a of all) a.wake()
  expectRest(ai, all, signals)
})

test('two groups that are sent to one point both come to rest', () => {
  const [ai, signals] = start()
  const groups = [squad(ai, 40), squad(ai, 40, 60)]
  for (const group of groups) goToTogether(group, GOAL)
  expectRest(ai, groups.flat(), signals)
})
