import { restore, snapshot, stateHash } from 'prowl-ecs'
import { navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { CROWD_SCENES } from '../../../../bench/crowd-scenes.mjs'
import { playScene, prowlCrowd } from '../../../../bench/crowds.mjs'
import { CROWD, playJam, randomJam } from '../../../support/jams.mjs'
import { box, corners, seeded, makeAi, range, run, runUntil, walker } from '../../../support/world'

const SOLID = { solid: true }

describe('crowds clear', () => {
  const usual = { largest: 8, smallest: 8, tickRate: 60, steering: CROWD, byPlanner: true }

  test.each(range(8))('twelve against twelve pass a door 44 wide (seed %i)', (seed) => {
    expect(playJam({ ...usual, seed, width: 44, depth: 20, counts: [12, 12] }, 30).faults).toEqual([])
  })

  test.each([CROWD, {}])('of two in a corridor 24 wide, one backs out (%j)', (steering) => {
    expect(playJam({ ...usual, seed: 1, steering, width: 24, depth: 400, counts: [1, 1] }, 30).faults).toEqual([])
  })

  // The last five have drawn paths, into gaps that avoidance finds too tight or that a crowd sweeps them back from.
  test.each([...range(30), 200, 213, 250, 323, 343])(
    'whatever the door, the numbers, the sizes and the tick rate (seed %i)',
    (seed) => {
      expect(playJam(randomJam(seed)).faults).toEqual([])
    },
  )

  test.each(
    [{ rightOfWay: 1 }, { mass: 2 }].flatMap((rank) => [
      [rank, 0],
      [rank, 1],
    ]),
  )('the one with %j goes first (agent %i)', (rank, senior) => {
    const ai = makeAi({ level: { obstacles: [box(0, 12, 300, 200), box(0, -212, 300, 200)] } })
    const pair = [100, 200].map((x, index) => walker(ai, x, 0, { ...CROWD, ...(index === senior && rank) }, SOLID))
    pair.forEach((a, index) => a.steer.followPath(index ? [[-100, 0]] : [[400, 0]]))
    runUntil(ai, () => pair.some((a) => a.arrived), 15)
    expect(pair.map((a) => a.arrived)).toEqual([senior === 0, senior === 1])
  })

  test('a restore in the middle of a jam goes on the same way', () => {
    const { ai } = playJam({ ...usual, seed: 1, width: 24, depth: 60, counts: [8, 8] }, 3).all[0]
    const saved = snapshot(ai)
    const hashAfter = (world) => (run(world, 120), stateHash(world))
    const other = makeAi({ extensions: [navigation()] })
    restore(other, saved)
    expect(hashAfter(other)).toBe(hashAfter(ai))
  })
})

describe('crowds keep moving', () => {
  test.each([
    ['crossing', 5, 6],
    ['door', 12.5, 25],
    ['wall-end', 15, 20],
    ['march', 12, 13],
    ['ring', 8.5, 11],
  ])('in the scene %s half arrive within %d s, and all within %d', (name, half, all) => {
    const scene = CROWD_SCENES[name]()
    const { work } = playScene(scene, prowlCrowd(scene))
    expect(work.halfSeconds).toBeLessThan(half)
    expect(work.allSeconds).toBeLessThan(all)
    expect(work.longestOverlapSeconds).toBe(0)
  })

  test.each([{}, CROWD])(
    'of 1,500 chasers of mixed sizes among short walls, under one in twenty stand still (%j)',
    (steering) => {
      const draw = seeded(1)
      const obstacles = range(16, (index) =>
        box(draw(-800, 800), draw(-800, 800), ...(index % 2 ? [120, 14] : [14, 120])),
      )
      const ai = makeAi({ level: { obstacles } })
      const player = walker(ai, 0, 0, { maxSpeed: 100 })
      player.steer.followPath(corners(0, 0, 400, 400), { mode: 'loop' })
      const all = range(1500, (index) => {
        const [angle, distance] = [draw(0, 2 * Math.PI), Math.sqrt(draw(300 ** 2, 1300 ** 2))]
        const body = { solid: true, radius: index % 20 === 0 ? 22 : index % 3 ? 6 : 9 }
        return walker(
          ai,
          distance * Math.cos(angle),
          distance * Math.sin(angle),
          { maxSpeed: draw(60, 110), ...steering },
          body,
        )
      })
      for (const a of all) a.steer.pursue(player.self)
      run(ai, 270)
      expect(all.filter((a) => a.speed < 5).length).toBeLessThan(75)
    },
  )

  test.each([{}, CROWD])('idle agents on a depot make room for a hauler of their own rank (%j)', (steering) => {
    const ai = makeAi()
    range(25, (index) => walker(ai, 17 * (index % 5) - 34, 17 * Math.floor(index / 5) - 34, steering, SOLID))
    const hauler = walker(ai, -300, 5, steering, SOLID)
    hauler.steer.arrive({ x: 0, y: 0 }, { within: 30 })
    runUntil(ai, () => hauler.arrived, 6)
    expect(hauler.distanceTo({ x: 0, y: 0 })).toBeLessThan(31)
  })
})
