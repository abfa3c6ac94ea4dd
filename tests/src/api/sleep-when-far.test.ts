import { agent, listAgents, restore, sleepWhenFar, snapshot, stateHash } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { makeAi, range, run, seeded, spawn, walker } from '../../support/world'

const [PLAYER, BEAST, TRADER] = [1, 2, 4]

function wilds(options = {}) {
  const extensions = [sleepWhenFar({ from: PLAYER, beyond: 300, ...options })]
  const ai = makeAi({ extensions })
  const draw = seeded(1)
  const players = [0, 1500].map((x) => walker(ai, x, 500, {}, { kind: PLAYER }))
  const others = range(400, (index) =>
    walker(ai, draw(0, 3000), draw(0, 1000), { always: { wander: true } }, { kind: index % 10 ? BEAST : TRADER }),
  )
  for (const player of players) player.steer.seek({ x: 1e4, y: 500 })
  return { ai, players, others, extensions }
}

test('after each tick, just those within the distance of a player are awake', () => {
  const { ai, players, others } = wilds()
  run(ai, 300, () => {
    const isFar = (a) => players.every((player) => a.distanceTo(player) > 300)
    expect(others.filter((a) => a.asleep !== isFar(a))).toEqual([])
    expect(ai.asleepCount).toBe(others.filter(isFar).length)
  })
  players[0].teleport({ x: 2800, y: 200 })
  run(ai, 1)
  expect(players[0].near(300).map((ref) => agent(ai, ref).asleep)).not.toContain(true)
})

test('it spares other kinds, and does not wake one that was put to sleep by hand', () => {
  const { ai, players } = wilds({ kinds: BEAST })
  const dozer = walker(ai, 400, 500, {}, { kind: BEAST })
  dozer.sleep()
  run(ai, 200)
  expect(listAgents(ai, TRADER).map((ref) => agent(ai, ref).asleep)).not.toContain(true)
  expect([dozer.distanceTo(players[0]) < 300, dozer.asleep]).toEqual([true, true])
})

test('a restored world wakes the same agents', () => {
  const { ai, extensions } = wilds()
  run(ai, 100)
  const copy = makeAi({ extensions })
  restore(copy, snapshot(ai))
  for (const each of [ai, copy]) run(each, 200)
  expect(stateHash(copy)).toBe(stateHash(ai))
})

test('one that is carried stays awake, and goes with its carrier', () => {
  const { ai, players } = wilds()
  const parcel = spawn(ai, { x: 9000, y: 0, kind: BEAST })
  run(ai, 1)
  players[0].carry(parcel.self)
  parcel.sleep()
  run(ai, 30)
  expect(parcel).toMatchObject({ asleep: false, x: players[0].x })
})

test.each([
  [{ from: 0, beyond: 5 }, /from must be the kind/],
  [{ from: 1 }, /beyond/],
  [{ from: 1, beyond: 5, within: 3 }, /within/],
])('%j is refused', (options, message) => {
  expect(() => sleepWhenFar(options)).toThrow(message)
})

test('one that is put to sleep by hand while it is far off stays asleep when somebody comes near', () => {
  const ai = makeAi({ extensions: [sleepWhenFar({ from: 1, beyond: 50 })] })
  const [player, dragon] = [spawn(ai), spawn(ai, { x: 100, y: 0, kind: 2 })]
  run(ai, 2)
  dragon.sleep()
  player.teleport({ x: 95, y: 0 })
  run(ai, 2)
  expect(dragon.asleep).toBe(true)
})
