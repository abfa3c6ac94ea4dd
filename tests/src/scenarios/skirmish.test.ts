import { agent, hasLineOfSight, listAgents } from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { record, run, runUntil } from '../../support/world'

test('squads find each other, share sightings, take cover and fight rounds to the end, and the leader varies its attacks', () => {
  const game = startScenario(scenarios.skirmish)
  const moves = record(game.ai, 'transition')
  runUntil(game.ai, () => game.stats().blueWins + game.stats().redWins === 2, 300)
  expect([...new Set(moves.map(({ to }) => to))]).toEqual(
    expect.arrayContaining(['Slam', 'Charge', 'bandage', 'investigate']),
  )
  expect(game.stats().sightingsShared).toBeGreaterThan(0)
})

test('an order gathers the blue squad round a point', () => {
  const { ai, input } = startScenario(scenarios.skirmish)
  const point = { x: 100, y: 100 }
  const nearest = new Map()
  run(ai, 30)
  input({ action: 'order', ...point })
  run(ai, 600, () =>
    listAgents(ai, 1).forEach((ref) =>
      nearest.set(ref, Math.min(nearest.get(ref) ?? Infinity, agent(ai, ref).distanceTo(point))),
    ),
  )
  expect(Math.max(...nearest.values())).toBeLessThan(70)
})

const ordersOf = (game) => scenarios.skirmish.view.readouts(game).find(({ label }) => label === 'orders').text
const farthestFrom = (ai, point) => Math.max(0, ...listAgents(ai, 1).map((ref) => agent(ai, ref).distanceTo(point)))

test.each([1, 2, 3, 4])('the squad holds the place of an order, and fights from there (seed %i)', (seed) => {
  const game = startScenario(scenarios.skirmish, { seed })
  const point = { x: 330, y: 350 }
  const isOver = () => scenarios.skirmish.view.result(game) !== undefined
  game.input({ action: 'order', ...point })
  run(game.ai, 2)
  expect(ordersOf(game)).toMatch(/Marching/)
  run(game.ai, 480)
  while (game.ai.tick < 55 * 60 && !isOver()) {
    game.step()
    expect(farthestFrom(game.ai, point)).toBeLessThan(190)
  }
  expect(listAgents(game.ai, 2).length).toBeLessThan(7)
})

test.each(['release', 'takeover'])('an order is held until it ends by %s', (ending) => {
  const game = startScenario(scenarios.skirmish, { parameters: { takeover: ending === 'release' ? 600 : 15 } })
  const point = { x: 80, y: 620 }
  game.input({ action: 'order', ...point })
  run(game.ai, 14 * 60)
  expect(ordersOf(game)).toMatch(/Holding/)
  expect(farthestFrom(game.ai, point)).toBeLessThan(100)
  if (ending === 'release') game.input({ action: 'release' })
  runUntil(game.ai, () => farthestFrom(game.ai, point) > 200, 10)
  expect(ordersOf(game)).toBe('Fighting freely')
})

test('the wounded bandage themselves where the enemy that they ran from could not see', () => {
  const hidden = []
  for (const seed of [1, 2, 3, 4]) {
    const { ai } = startScenario(scenarios.skirmish, { seed })
    const [moves, threats] = [record(ai, 'transition'), new Map()]
    run(ai, 90 * 60, () => {
      for (const { agent: ref, to } of moves.splice(0).filter((move) => listAgents(ai).includes(move.agent))) {
        const a = agent(ai, ref)
        if (to === 'take cover') threats.set(ref, a.memories()[0] && { ...a.memories()[0] })
        if (to === 'bandage' && threats.get(ref)) hidden.push(!hasLineOfSight(ai, threats.get(ref), a))
      }
    })
  }
  expect(hidden.length).toBeGreaterThan(20)
  expect(hidden.filter(Boolean).length / hidden.length).toBeGreaterThan(0.85)
})
