import { readFileSync } from 'node:fs'
import { agent, canStand, listAgents } from 'prowl-ecs'
import { readLevel } from 'prowl-ecs/levels'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { box, range, record, run } from '../../support/world'
import { describeWith } from '../../support/environment'

const { horde } = scenarios
const bounds = { x: 0, y: 0, width: 800, height: 400 }
const start = (level, seed = 1, parameters = {}) =>
  startScenario(horde, { level, seed, parameters: { agents: 30, breakers: 0, ...parameters } })
const refusalOf = (game) => horde.view.readouts(game).find(({ label }) => label === 'Refused')?.text

/** Returns how many towers more there are afterwards. */
function click(game, input) {
  const { towers } = game.stats()
  game.input({ action: 'build', ...input })
  game.step()
  return game.stats().towers - towers
}

function expectPlayable(level, seed) {
  const game = start(level, seed, { buildEvery: 0, towerRange: 0 })
  const { x, y, width, height } = level.bounds
  const spots = range(144, (at) => ({
    x: x + (width * ((at % 12) + 0.5)) / 12,
    y: y + (height * (Math.floor(at / 12) + 0.5)) / 12,
  }))
  const free = spots.filter((spot) => canStand(game.ai, spot, 12))
  const built = free.filter((spot) => {
    if (click(game, spot) !== 1) return false
    const [[left, top]] = game.ai.level.obstacles.at(-1).points
    return click(game, { x: left + 16, y: top + 16 }) === -1
  })
  expect(built.length).toBeGreaterThan(free.length / 3)
  run(game.ai, 600)
  const moves = record(game.ai, 'transition')
  const { arrivals } = game.stats()
  run(game.ai, 900)
  expect(game.stats().arrivals - arrivals).toBeGreaterThan(15)
  expect(moves.filter(({ to }) => to === 'CutOff').length).toBeLessThan(5)
}

const WALLED_CORNERS = [box(0, 0, 800, 100), box(0, 300, 800, 100)]
const MAPS = {
  'walls in its corners': { bounds, obstacles: WALLED_CORNERS },
  'a strip that leads nowhere': { bounds, obstacles: [box(150, 0, 20, 400)] },
  'a lair that is walled off': {
    bounds,
    obstacles: [box(150, 0, 20, 400)],
    markers: [{ type: 'lair', x: 60, y: 200 }],
  },
}

test.each(Object.keys(MAPS))('a map with %s is playable', (name) => {
  for (const seed of [1, 2, 3]) expectPlayable(MAPS[name], seed)
})

describeWith('PROWL_TEST_DATA', process.env.PROWL_TEST_DATA, 'LDtk’s top-down sample', () => {
  test.each(range(3))('level %i is playable', (index) => {
    const path = `${process.env.PROWL_TEST_DATA}/ldtk/Typical_TopDown_example.ldtk`
    const level = readLevel(path, { read: (file) => readFileSync(file, 'utf8'), level: `World_Level_${index}` })
    for (const seed of [1, 2, 3]) expectPlayable(level, seed)
  })
})

test.each([1, 2, 3])(
  'the script builds nothing while a person walks, and never sells a person’s tower (seed %i)',
  (seed) => {
    const game = start({ bounds }, seed, { takeover: 1, buildEvery: 0.5 })
    const ids = () => game.ai.level.obstacles.map(({ id }) => id)
    const own = range(10, (at) => click(game, { x: 130 + 60 * at, y: 30 }) === 1 && ids().at(-1)).filter(Boolean)
    const before = ids()
    game.input({ action: 'move', x: 1, y: 0 })
    run(game.ai, 600)
    expect(ids()).toEqual(before)
    game.input({ action: 'move', x: 0, y: 0 })
    run(game.ai, 1200, () => expect(refusalOf(game)).toBeUndefined())
    expect(own.length).toBeGreaterThan(5)
    expect(ids().filter((id) => before.includes(id))).toEqual(own)
    expect(ids()).toHaveLength(own.length + 8)
  },
)

test('every click builds, sells or says why not', () => {
  const game = start({ bounds, obstacles: [box(384, 0, 32, 184), box(384, 216, 32, 184)] }, 1, { buildEvery: 0 })
  const answerTo = (x, y) => (click(game, { x, y }) === 0 ? refusalOf(game) : 'done')
  expect(answerTo(400, 200)).toMatch(/seal/)
  expect(answerTo(400, 50)).toMatch(/no room/)
  expect(answerTo(-50, 50)).toMatch(/off the map/)
  for (const at of range(60)) {
    run(game.ai, 95)
    expect(answerTo((at * 137) % 830, (at * 61) % 420)).toBeDefined()
  }
})

test('a tap beside a tower sells it, and one farther off builds', () => {
  const game = start({ bounds }, 1, { buildEvery: 0 })
  const [[left, top]] = game.ai.level.obstacles[0].points
  const beside = { action: 'build', x: left + 32 + 15, y: top + 16 }
  expect(horde.view.snap(game, beside, 10)).toEqual(beside)
  expect(horde.view.snap(game, { ...beside, action: 'spawn' }, 60)).toMatchObject({ x: beside.x })
  expect(click(game, horde.view.snap(game, beside, 60))).toBe(-1)
})

test('the player starts at the level’s marker', () => {
  const { ai } = start({ bounds, markers: [{ type: 'Player', x: 300, y: 120 }] })
  expect(agent(ai, listAgents(ai)[0]).distanceTo({ x: 300, y: 120 })).toBe(0)
})
