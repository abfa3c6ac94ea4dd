import { step } from 'prowl-ecs'
import { goTo, goToTogether, navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { CROWD } from '../../support/jams.mjs'
import { box, circle, makeAi, range, record, runUntil, seeded, walker } from '../../support/world'

const SOLID = { solid: true }

const deepestOverlap = (all) =>
  Math.max(...all.flatMap((a) => all.map((b) => (a === b ? 0 : a.radius + b.radius - a.distanceTo(b)))))

describe('goToTogether', () => {
  const level = {
    bounds: { x: 0, y: 0, width: 1200, height: 800 },
    obstacles: [box(700, 0, 20, 500), circle(1000, 600, 40)],
  }
  const points = { 'the open': [500, 650], 'a wall': [695, 250], 'a corner': [1195, 5], 'a pillar': [1000, 600] }

  test.each(
    Object.keys(points).flatMap((place) => [
      [place, [8], CROWD],
      [place, [5, 8, 8, 14], CROWD],
      [place, [6, 7, 10], {}],
    ]),
  )('brings sixty to rest at %s, with radii %j', (place, radii, steering) => {
    const draw = seeded(1)
    const ai = makeAi({ level, extensions: [navigation()] })
    const heard = record(ai, 'signal')
    const all = range(60, (index) =>
      walker(ai, 50 + 36 * (index % 10) + draw(-3, 3), 100 + 36 * Math.floor(index / 10), steering, {
        ...SOLID,
        radius: radii[index % radii.length],
      }),
    )
    const [x, y] = points[place]
    goToTogether(all, { x, y })
    runUntil(ai, () => all.every((a) => a.arrived && a.speed === 0), 45)
    expect(heard.filter(({ signal }) => signal === 'ARRIVED')).toHaveLength(60)
    expect(Math.max(...all.map((a) => a.distanceTo({ x, y })))).toBeLessThan(260)
    expect(deepestOverlap(all)).toBeLessThan(0.5)
    const meanX = (some) => some.reduce((sum, a) => sum + a.x, 0) / some.length
    expect(meanX(all.filter((_, index) => index % 10 < 3))).toBeLessThan(
      meanX(all.filter((_, index) => index % 10 > 6)) - 30,
    )
  })

  test('and a hundred who are sent to one point by goTo come to rest too', () => {
    const ai = makeAi({ level, extensions: [navigation()] })
    const all = range(100, (index) => walker(ai, 50 + 30 * (index % 10), 100 + 3 * index, CROWD, SOLID))
    for (const a of all) goTo(a, { x: 500, y: 600 })
    step(ai)
    expect(runUntil(ai, () => all.every((a) => a.speed === 0), 30)).toBeGreaterThan(3)
  })
})

test.each([{}, CROWD])(
  'sixty round the end of a wall in under one and a half times as long as one (%j)',
  (steering) => {
    const [one, sixty] = [1, 60].map((count) => {
      const level = { bounds: { x: 0, y: 0, width: 900, height: 900 }, obstacles: [box(440, 0, 20, 600)] }
      const ai = makeAi({ level, extensions: [navigation()] })
      const spread = count > 1 ? 24 : 0
      const all = range(count, (index) =>
        walker(
          ai,
          300 + spread * ((index % 8) - 3.5),
          170 + spread * ((index >> 3) - 3.5),
          { maxSpeed: 90, ...steering },
          SOLID,
        ),
      )
      goToTogether(all, { x: 600, y: 170 })
      return runUntil(ai, () => all.every((a) => a.arrived), 30)
    })
    expect(sixty).toBeLessThan(1.5 * one)
  },
)

test('members of two groups never trade places with each other', () => {
  const ai = makeAi({ extensions: [navigation()] })
  const groups = [-1, 1].map((side) =>
    range(6, (index) => walker(ai, 20 * (index % 3), side * (15 + 20 * (index % 2)), {}, SOLID)),
  )
  groups.forEach((group, index) => goToTogether(group, { x: 150, y: index ? -60 : 60 }))
  runUntil(ai, () => groups.flat().every((a) => a.arrived), 10)
  expect(groups.map((group) => group.filter((a) => a.y > 0).length)).toEqual([6, 0])
})
