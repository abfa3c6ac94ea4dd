import { moveObstacle } from 'prowl-ecs'
import { describe, expect, test } from 'vitest'
import { box, makeAi, range, record, run, spawn, walker } from '../../../support/world'

const SOLID = { solid: true }

const signalsOf = (ai) => {
  const events = record(ai, 'signal')
  return () => events.map(({ signal }) => signal)
}

describe('walls hold', () => {
  test.each([0.5, 2, 7])('an agent that a crate squeezes at %d a tick stays on its side', (dx) => {
    const ai = makeAi({ level: { obstacles: [box(200, -500, 32, 1000), box(50, -100, 100, 200, { id: 'crate' })] } })
    const a = walker(ai, 180, 0)
    run(ai, Math.floor(50 / dx), () => moveObstacle(ai, 'crate', { dx, dy: 0 }))
    run(ai, 30)
    expect(a.x).toBeLessThan(193)
  })

  test('with nowhere to go it gets STUCK, until the crate draws back', () => {
    const walls = [box(200, -500, 32, 1000), box(0, 20, 200, 32), box(0, -52, 200, 32)]
    const ai = makeAi({ level: { obstacles: [...walls, box(0, -20, 150, 40, { id: 'crate' })] } })
    const [a, heard] = [walker(ai, 180, 0), signalsOf(ai)]
    run(ai, 40, () => moveObstacle(ai, 'crate', { dx: 1, dy: 0 }))
    expect({ heard: heard(), stuck: a.stuck, x: a.x, y: a.y }).toEqual({
      heard: ['STUCK'],
      stuck: true,
      x: expect.closeTo(192, -0.5),
      y: 0,
    })
    run(ai, 20, () => moveObstacle(ai, 'crate', { dx: -1, dy: 0 }))
    expect(a.stuck).toBe(false)
  })

  test.each([10, 60])('nobody who seeks a solid base ends inside it, at %i Hz', (tickRate) => {
    const ai = makeAi({ tickRate })
    const base = spawn(ai, { radius: 100, ...SOLID })
    const all = range(500, (index) =>
      walker(ai, Math.cos(index) * (200 + index / 2), Math.sin(index) * (200 + index / 2), {}, { radius: 4, ...SOLID }),
    )
    for (const a of all) a.steer.seek(base)
    run(ai, 6 * tickRate)
    expect(Math.min(...all.map((a) => a.distanceTo(base)))).toBeGreaterThan(103.5)
  })

  test.each([
    [1e5, 60],
    [1e5, 240],
    [1e7, 60],
  ])('a walker in metres, %d from the origin at %i Hz, arrives or is STUCK', (far, tickRate) => {
    const ai = makeAi({ tickRate })
    const [a, heard] = [spawn(ai, { x: far, y: far, radius: 0.3, steering: { maxSpeed: 1.4 } }), signalsOf(ai)]
    a.steer.arrive({ x: far + 10, y: far + 3 })
    run(ai, 20 * tickRate)
    expect(heard()).toEqual([a.distanceTo({ x: far + 10, y: far + 3 }) < 0.3 ? 'ARRIVED' : 'STUCK'])
  })
})
