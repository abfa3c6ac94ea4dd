import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { runUntil } from '../../support/world'

/** Each game's parameters for short rounds, and the number of rounds that its score holds. */
const GAMES = {
  fish: [{ takeover: 600, predators: 3 }],
  horde: [{ agents: 30, waveTime: 10 }, ({ wavesWon, wavesLost }) => wavesWon + wavesLost],
  'magic-cat': [{ gameTime: 10 }, ({ catWins, keeperWins }) => catWins + keeperWins],
  skirmish: [{}, ({ blueWins, redWins }) => blueWins + redWins],
}

test('the games, and only they, have a result', () => {
  const withResult = Object.keys(scenarios).filter((name) => scenarios[name].view?.result)
  expect(withResult.sort()).toEqual(Object.keys(GAMES))
})

test.each(Object.keys(GAMES))('%s shows each result for about three seconds, and keeps the score', (name) => {
  const [parameters, roundsOf] = GAMES[name]
  const game = startScenario(scenarios[name], { seed: 2, parameters })
  const isShown = () => scenarios[name].view.result(game) !== undefined
  if (name === 'fish') game.input({ action: 'move', x: 0, y: 0 })
  for (const round of [1, 2]) {
    expect(isShown()).toBe(false)
    runUntil(game.ai, isShown, 280)
    expect(Math.abs(runUntil(game.ai, () => !isShown(), 10) - 3)).toBeLessThan(0.6)
    if (roundsOf) expect(roundsOf(game.stats())).toBe(round)
  }
})
