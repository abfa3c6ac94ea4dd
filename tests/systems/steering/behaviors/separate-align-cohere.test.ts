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

test('two that are pressed onto one point in a corner both leave it, whatever their Refs', () => {
  const stranded = range(40).filter((before) => {
    const ai = makeAi({ level: { bounds: { x: 0, y: 0, width: 400, height: 400 } } })
    range(before, () => walker(ai, 390, 10))
    const pair = range(2, () => walker(ai, 0, 0, { always: { separate: true } }))
    for (const a of pair) a.steer.arrive({ x: 300, y: 300 }, { within: 40 })
    run(ai, 400)
    return pair.some((a) => a.x < 100)
  })
  expect(stranded).toEqual([])
})
