import { restore, snapshot, stateHash } from 'prowl-ecs'
import { navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { CROWD, playJam, randomJam } from '../../../support/jams.mjs'
import { box, makeAi, range, run, runUntil, walker } from '../../../support/world'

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
