import { agent, listAgents } from 'prowl-ecs'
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
