import { restore, snapshot, stateHash } from 'prowl-ecs'
import { goTo, goToTogether, navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { box, corners, makeAi, range, run, runUntil, walker } from '../../../support/world'

const bounds = { x: 0, y: 0, width: 900, height: 900 }
const POOL = [420, -10, 60, 610]
const isInPool = (a) => a.x > 420 && a.x < 480 && a.y < 600
const worldWith = (level, tickRate = 60) =>
  makeAi({ tickRate, level: { bounds, ...level }, extensions: [navigation()] })

function sendSixty(level, steering = {}) {
  const ai = worldWith(level)
  const all = range(60, (index) =>
    walker(ai, 216 + 24 * (index % 8), 86 + 24 * (index >> 3), { maxSpeed: 90, ...steering }, { solid: true }),
  )
  goToTogether(all, { x: 600, y: 170 })
  return { ai, all }
}
const secondsFor = ({ ai, all }) => runUntil(ai, () => all.every((a) => a.arrived), 40)

describe.each([{ cost: 1000 }, { speed: 0.02 }])('with a pool of %j in the way', (ground) => {
  const zones = [{ id: 'pool', points: corners(...POOL), ...ground }]

  test.each([10, 60, 240])('a lone walker stays out at %i Hz', (tickRate) => {
    const ai = worldWith({ zones }, tickRate)
    const a = walker(ai, 300, 170)
    goTo(a, { x: 600, y: 170 })
    let ticksInside = 0
    runUntil(
      ai,
      () => a.arrived,
      9,
      () => (ticksInside += +isInPool(a)),
    )
    expect(ticksInside).toBe(0)
  })

  test.each([{}, { always: { avoidAgents: true } }])(
    'a crowd takes at most a quarter longer than round a wall (%j)',
    (steering) => {
      const roundWall = secondsFor(sendSixty({ obstacles: [box(...POOL)] }, steering))
      expect(secondsFor(sendSixty({ zones }, steering))).toBeLessThan(1.25 * roundWall)
    },
  )

  test('a restore at its corner goes on the same way', () => {
    const { ai } = sendSixty({ zones })
    run(ai, 320)
    const other = worldWith({})
    restore(other, snapshot(ai))
    for (const each of [ai, other]) run(each, 120)
    expect(stateHash(other)).toBe(stateHash(ai))
  })
})

test('a crowd still wades through mud that it cannot go round', () => {
  expect(
    secondsFor(sendSixty({ zones: [{ id: 'mud', points: corners(420, -10, 60, 920), speed: 0.5 }] })),
  ).toBeLessThan(10)
})
