import { agent, listAgents, onEvent } from 'prowl-ecs'
import { roomAt, navigatorOf } from 'prowl-ecs/navigation'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { range, run, runUntil } from '../../support/world'

function startHouse(seed, isIdle) {
  const game = startScenario(scenarios['magic-cat'], { seed, parameters: { takeover: 3600 } })
  if (isIdle) game.input({ action: 'move', x: 0, y: 0 })
  const [cat, keeper] = listAgents(game.ai).map((ref) => agent(game.ai, ref))
  return { game, cat, keeper }
}

function playOut(game) {
  while (game.stats().catWins + game.stats().keeperWins === 0) run(game.ai, 10)
  return game.stats().catWins
}

const catWinsOf = (isIdle) => range(20, (seed) => playOut(startHouse(seed + 1, isIdle).game)).filter(Boolean).length

test('a cat that does nothing loses at least 18 games of 20', () => expect(catWinsOf(true)).toBeLessThanOrEqual(2))

test('the scripted cat wins 6 to 14 games of 20', () => expect(Math.abs(catWinsOf(false) - 10)).toBeLessThanOrEqual(4))

test.each([0.5, 6])(
  'a cat that sits under the first table and meows every %d s wins at most 10 games of 20',
  (seconds) => {
    const wins = range(20, (seed) => {
      const { game, cat } = startHouse(seed + 1, true)
      cat.teleport(game.ai.level.markers.find(({ type }) => type === 'hideout'))
      while (game.stats().catWins + game.stats().keeperWins === 0) {
        game.input({ action: 'meow' })
        run(game.ai, seconds * 60)
      }
      return game.stats().catWins
    })
    expect(wins.filter(Boolean).length).toBeLessThanOrEqual(10)
  },
)

test('a new game starts from the beginning', () => {
  const { game, cat, keeper } = startHouse(1, true)
  const [start, catStart] = [keeper, cat].map(({ x, y }) => ({ x, y }))
  playOut(game)
  expect(keeper.distanceTo(start)).toBeLessThan(20)
  expect({ cat: cat.distanceTo(catStart), state: cat.state, stop: keeper.data.stop }).toEqual({
    cat: 0,
    state: 'Free',
    stop: 0,
  })
})

test.each(range(5))('one meow under a table starts a search, if the keeper is in that room (hideout %i)', (index) => {
  const { game, cat, keeper } = startHouse(2, true)
  const roomOf = (point) => roomAt(navigatorOf(game.ai, 12), point)
  cat.teleport(game.ai.level.markers.filter(({ type }) => type === 'hideout')[index])
  runUntil(game.ai, () => roomOf(keeper) === roomOf(cat), 120)
  game.input({ action: 'meow' })
  run(game.ai, 3)
  expect(keeper.isIn('Search')).toBe(true)
})

test('a third to two thirds of chases end in escape, for small and for medium fish', () => {
  const escaped = { 1: [], 2: [] }
  for (const seed of range(10)) {
    const { ai } = startScenario(scenarios.fish, { seed })
    onEvent(
      ai,
      ({ type, from, to, agent: ref }) =>
        type === 'transition' && from === 'Evade' && escaped[agent(ai, ref).data.species].push(to !== 'Eaten'),
    )
    run(ai, 300 * 60)
  }
  for (const outcomes of Object.values(escaped))
    expect(Math.abs(outcomes.filter(Boolean).length / outcomes.length - 1 / 2)).toBeLessThan(1 / 6)
})
