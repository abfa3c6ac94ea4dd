import { stateHash } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { makeAi, range, run, walker } from '../../../support/world'

test('50 separating agents on one point part within 3 s, the same way each time', () => {
  const hashes = range(2, () => {
    const ai = makeAi()
    const all = range(50, () => walker(ai, 0, 0, { always: { separate: true } }))
    run(ai, 180)
    expect(all.filter((a) => !Number.isFinite(a.x + a.y) || a.near(16).length > 0).length).toBe(0)
    return stateHash(ai)
  })
  expect(hashes[0]).toBe(hashes[1])
})
