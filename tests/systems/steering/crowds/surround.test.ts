import { restore, snapshot, stateHash } from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { describe, expect, test } from 'vitest'
import { makeAi, range, run, spawn, walker } from '../../../support/world'

const ORDERS = {
  pursue: (a, target) => a.steer.pursue(target.self, { within: 36 }),
  goTo: (a, target) => goTo(a, target.self, { within: 36 }),
}

function besiege(count, order, { steering = {}, targetSteering, ...options } = {}) {
  const ai = makeAi({ extensions: [navigation()], ...options })
  const target = spawn(ai, { x: 0, y: 0, radius: 24, solid: true, steering: targetSteering })
  const all = range(count, (index) =>
    walker(ai, -200 - 20 * (index >> 2), 20 * (index % 4) - 30, steering, { solid: true }),
  )
  for (const a of all) ORDERS[order](a, target)
  return { ai, target, all }
}

describe.each(Object.keys(ORDERS))('attackers on %s', (order) => {
  describe.each([{}, { always: { avoidAgents: true } }])('with %j', (steering) => {
    test.each([20, 60, 240])('all eight get in range of a target that has room for thirteen, at %i Hz', (tickRate) => {
      const { ai, target, all } = besiege(8, order, { steering, tickRate })
      run(ai, 10 * tickRate)
      expect(all.filter((a) => a.arrived && a.distanceTo(target) < 40)).toHaveLength(8)
    })

    test('forty fill the first ring, stand round it on every side, and come to rest', () => {
      const { ai, target, all } = besiege(40, order, { steering })
      run(ai, 900)
      expect(all.filter((a) => a.distanceTo(target) < 40).length).toBeGreaterThanOrEqual(12)
      for (const side of [(a) => a.x > 0, (a) => a.x < 0, (a) => a.y > 0, (a) => a.y < 0])
        expect(all.filter(side).length).toBeGreaterThan(14)
      expect(Math.max(...all.map((a) => a.speed))).toBeLessThan(15)
    })
  })

  test('a restore while they go round goes on the same way', () => {
    const { ai } = besiege(40, order)
    run(ai, 150)
    const other = makeAi({ extensions: [navigation()], kernels: 'js' })
    restore(other, snapshot(ai))
    for (const each of [ai, other]) run(each, 120)
    expect(stateHash(other)).toBe(stateHash(ai))
  })
})

test.each(Object.keys(ORDERS))('attackers on %s close round a target that runs', (order) => {
  const { ai, target, all } = besiege(8, order, { targetSteering: { maxSpeed: 60, mass: 50 } })
  target.steer.seek({ x: 1e4, y: 0 })
  run(ai, 900)
  expect(all.filter((a) => a.distanceTo(target) < 45)).toHaveLength(8)
})

test.each(Object.keys(ORDERS))('a range on %s that is only just possible is kept to', (order) => {
  const ai = makeAi({ extensions: [navigation()] })
  const target = spawn(ai, { x: 0, y: 0, radius: 24, solid: true })
  const a = walker(ai, -200, 0, {}, { solid: true })
  if (order === 'goTo') goTo(a, target.self, { within: 32.5 })
  else a.steer.pursue(target.self, { within: 32.5 })
  run(ai, 300)
  expect(a.arrived).toBe(true)
  expect(a.distanceTo(target)).toBeLessThan(33)
})
