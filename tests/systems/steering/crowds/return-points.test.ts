import { describe, expect, test } from 'vitest'
import { CROWD } from '../../../support/jams.mjs'
import { box, makeAi, range, run, spawn, walker } from '../../../support/world'

const SOLID = { solid: true }

describe('idle agents', () => {
  test('one that a player nudges does not glide on', () => {
    const ai = makeAi()
    const [player, idler] = [walker(ai, 0, 0, {}, SOLID), walker(ai, 100, 3, {}, SOLID)]
    player.steer.arrive({ x: 95, y: 0 })
    run(ai, 300)
    expect({ speed: idler.speed, near: idler.distanceTo({ x: 100, y: 3 }) < 40 }).toEqual({ speed: 0, near: true })
  })

  test.each([
    [1000, 4],
    [1, 200],
  ])('one of mass %i lets forty pass, and is in its place afterwards', (mass, farthest) => {
    const ai = makeAi()
    const idler = spawn(ai, { ...SOLID, steering: { mass, always: { avoidAgents: true } } })
    const passers = range(40, (index) => walker(ai, -100 - 25 * (index >> 2), 22 * (index % 4) - 33, CROWD, SOLID))
    for (const a of passers) a.steer.arrive({ x: a.x + 700, y: a.y })
    let away = 0
    run(ai, 1200, () => (away = Math.max(away, Math.hypot(idler.x, idler.y))))
    expect(away).toBeLessThan(farthest)
    expect(Math.hypot(idler.x, idler.y)).toBeLessThan(idler.radius / 2)
  })

  test('one in a doorway steps aside and returns', () => {
    const ai = makeAi({ level: { obstacles: [box(-10, 12, 20, 200), box(-10, -212, 20, 200)] } })
    const [idler, a] = [0, -100].map((x) => walker(ai, x, 0, CROWD, SOLID))
    a.steer.arrive({ x: 200, y: 0 })
    run(ai, 600)
    expect({ arrived: a.arrived, back: Math.hypot(idler.x, idler.y) < 2 }).toEqual({ arrived: true, back: true })
  })

  test.each([
    ['coast', 100],
    ['stop', 0],
  ])('with idle %s, its speed ends as %i', (idle, speed) => {
    const a = walker(makeAi(), 0, 0, { idle }, { vx: 100 })
    run(a.ai, 30)
    expect(a.speed).toBe(speed)
  })

  test.each([CROWD, {}])(
    'twelve who arrive at a standing player come to rest, with still headings (%j)',
    (steering) => {
      const ai = makeAi()
      const player = spawn(ai, SOLID)
      const all = range(12, (index) => walker(ai, 150 * Math.cos(index), 150 * Math.sin(index), steering, SOLID))
      for (const a of all) a.steer.arrive(player)
      run(ai, 360)
      const poseOf = (a) => [a.x, a.y, a.heading]
      const before = all.map(poseOf)
      run(ai, 60)
      expect(all.map(poseOf)).toEqual(before)
    },
  )
})
