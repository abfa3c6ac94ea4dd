import { hasLineOfSight } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { box, circle, makeAi, run, spawn, walker, wall } from '../../../support/world'

test.each([circle(-100, 120, 30), box(-130, 90, 60, 60), wall([-140, 80], [-60, 160])])(
  'hide gets behind a $shape, not the nearer cover past the hunter',
  (cover) => {
    const ai = makeAi({ level: { obstacles: [cover, circle(90, 0, 20)] } })
    const [a, hunter] = [walker(ai, 0, 0), spawn(ai, { x: 50 })]
    a.steer.hide(hunter.self)
    run(ai, 300, () => expect(a.distanceTo(hunter)).toBeGreaterThan(49))
    expect(hasLineOfSight(ai, hunter, a)).toBe(false)
    expect(a.speed).toBe(0)
    expect(a.x < 0).toBe(true)
  },
)

test('hide evades when the only cover is past the hunter or can be seen through', () => {
  const ai = makeAi({ level: { obstacles: [circle(90, 0, 20), circle(-60, 80, 20, { blocksSight: false })] } })
  const a = walker(ai, 0, 0)
  a.steer.hide(spawn(ai, { x: 50 }).self)
  run(ai, 120)
  expect(a.vx).toEqual(expect.closeTo(-140, 0))
  expect(a.vy).toBe(0)
})
