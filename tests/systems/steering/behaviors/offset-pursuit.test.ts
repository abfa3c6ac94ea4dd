import { hasLineOfSight, restore, snapshot, stateHash } from 'prowl-ecs'
import { navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { box, makeAi, range, record, run, walker, wall } from '../../../support/world'

const ROUTES = {
  'a door': {
    obstacles: [box(300, -900, 20, 880), box(300, 20, 20, 880)],
    points: [
      [310, 0],
      [700, 0],
    ],
  },
  'a door and a turn': {
    obstacles: [wall([300, -900], [300, -20]), wall([300, 20], [300, 900])],
    points: [
      [330, 0],
      [330, 500],
    ],
  },
  'a hairpin': {
    obstacles: [box(-900, 110, 1200, 20)],
    points: [
      [330, 0],
      [330, 240],
      [-200, 240],
    ],
  },
}
const BUILDS = [
  [{}, false],
  [{}, true],
  [{ always: { avoidAgents: true, avoidObstacles: true } }, true],
]

function march({ obstacles, points }, steering, solid, options) {
  const ai = makeAi({ level: { obstacles }, ...options })
  const leader = walker(ai, 0, 0, { maxSpeed: 90 }, { solid })
  const followers = range(6, (index) => walker(ai, -40 - 20 * index, index % 2 ? -30 : 30, steering, { solid }))
  leader.steer.followPath(points)
  for (const a of followers) a.steer.joinFormation(leader.self, { shape: 'wedge' })
  const isWithLeader = (a) => a.distanceTo(leader) < 150 && a.speed < 5 && !a.stuck
  return { ai, leader, followers, isWithLeader }
}

describe.each(Object.keys(ROUTES))('six follow a leader in a wedge through %s', (name) => {
  test.each(BUILDS)('with navigation all find their way: %j, solid %s', (steering, solid) => {
    for (const tickRate of [10, 60]) {
      const { ai, followers, isWithLeader } = march(ROUTES[name], steering, solid, {
        tickRate,
        extensions: [navigation()],
      })
      run(ai, 20 * tickRate)
      expect(followers.filter(isWithLeader)).toHaveLength(6)
    }
  })

  test.each(BUILDS)('without it, any that is stranded says so: %j, solid %s', (steering, solid) => {
    const { ai, leader, followers } = march(ROUTES[name], steering, solid)
    const isWithLeader = (a) => a.distanceTo(leader) < 150 && hasLineOfSight(ai, a, leader)
    const signals = record(ai, 'signal')
    run(ai, 1800)
    for (const a of followers.filter((each) => !isWithLeader(each)))
      expect(signals).toContainEqual(expect.objectContaining({ agent: a.self, signal: 'STUCK' }))
  })
})

test('a restore while followers are being guided goes on the same way', () => {
  const { ai } = march(ROUTES['a hairpin'], {}, true, { extensions: [navigation()] })
  run(ai, 420)
  const other = makeAi({ extensions: [navigation()] })
  restore(other, snapshot(ai))
  for (const each of [ai, other]) run(each, 200)
  expect(stateHash(other)).toBe(stateHash(ai))
})
