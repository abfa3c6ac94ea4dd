import { step } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { makeAi, run, spawn } from '../../support/world'

test('remember passes a sighting on at its true age, and never replaces a better one', () => {
  const ai = makeAi()
  const [scout, friend] = [0, 900].map((x) => spawn(ai, { x, y: 0, perception: { watches: 2 } }))
  const thief = spawn(ai, { x: 50, y: 0, kind: 2 })
  step(ai)
  const old = scout.lastKnown(thief.self)
  thief.teleport({ x: 60, y: 0 })
  run(ai, 30)
  expect([old, old, scout.lastKnown(99)].map((memory) => friend.remember(memory))).toEqual([true, false, false])
  expect(friend.lastKnown(thief.self)).toMatchObject({ x: 50, tick: 0, inView: false })
  expect({ taken: scout.remember(old), sees: friend.sees(thief.self) }).toEqual({ taken: false, sees: false })
  run(ai, 160)
  expect(friend.memories()).toEqual([])
})
