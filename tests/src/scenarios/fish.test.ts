import { agent, configure, listAgents, step } from 'prowl-ecs'
import { countEntries, inspect, startReport } from 'prowl-ecs/debug'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { put, stage } from '../../support/scenario'
import { range, remove, run } from '../../support/world'

/** One of each species, far apart and unable to swim, with a player who does nothing. */
function tank(parameters = {}, seed = 1) {
  const scene = stage(
    'fish',
    { medium: 1, small: 1, slowest: 0, takeover: 3600, ...parameters },
    { bounds: { x: 0, y: 0, width: 5000, height: 1000 } },
    seed,
  )
  const [predator, medium, small, player] = scene.all
  scene.all.forEach((a, index) => {
    put(a, 500 + 1000 * index, 500)
    configure(scene.ai, a.self, { steering: { maxForce: 0 } })
  })
  scene.run.input({ action: 'move', x: 0, y: 0 })
  step(scene.ai)
  const beside = (a, other, distance) => put(a, other.x + distance, other.y)
  return { ...scene, predator, medium, small, player, beside, hunts: (a) => a.forceState('Hunt') }
}

function fight(parameters) {
  const scene = tank(parameters)
  scene.beside(scene.medium, scene.player, 20)
  scene.hunts(scene.medium)
  step(scene.ai)
  return scene
}

const CHASES = [
  ['predator', 'small'],
  ['predator', 'medium'],
  ['predator', 'player'],
  ['medium', 'small'],
]

test.each(CHASES)('a %s finds, chases and eats a %s, which respawns somewhere safe', (hunterName, preyName) => {
  const { ai, beside, hunts, lastMove, [hunterName]: hunter, [preyName]: prey } = tank()
  beside(prey, hunter, 30)
  hunts(hunter)
  step(ai)
  expect(lastMove(hunter)).toBe('Hunt>Chase')
  expect(hunter.data.prey).toEqual(prey.self)
  expect(prey.data.hunter).toEqual(hunter.self)
  expect(prey.state).toEqual(preyName === 'player' ? 'Play' : 'Evade')
  beside(prey, hunter, 5)
  run(ai, 2)
  expect(prey.state).toBe('Eaten')
  expect(lastMove(hunter)).toBe('Chase>Roam')
  expect(hunter.data.prey).toBe(0)
  expect(prey.data.hunter).toBe(0)
  expect([4, 5, 6]).toContain(inspect(ai, hunter.self).timers[0].secondsLeft + 1 / 60)
  run(ai, 149)
  expect(lastMove(prey)).toEqual(`Eaten>${preyName === 'player' ? 'Play' : 'Roam'}`)
  expect(prey.distanceTo(hunter) > 79).toBe(true)
  expect(prey.data.energy).toBe(750)
})

test.each([
  ['small', 'Roam'],
  ['small', 'Avoid'],
  ...['Roam', 'Avoid', 'Hunt', 'Chase'].map((state) => ['medium', state]),
])('a chased %s evades from %s, and roams when safe', (name, state) => {
  const { ai, beside, hunts, lastMove, predator, [name]: prey } = tank()
  beside(prey, predator, 30)
  prey.forceState(state)
  hunts(predator)
  step(ai)
  expect(lastMove(prey)).toBe(`${state}>Evade`)
  run(ai, 100)
  expect(prey.state).toBe('Evade')
  beside(prey, predator, 200)
  step(ai)
  expect(lastMove(predator)).toBe('Chase>Roam')
  expect(lastMove(prey)).toBe('Evade>Roam')
  expect(prey.data.hunter).toBe(0)
})

test('a medium fish gives up a chase that is lost, on both sides', () => {
  const { ai, beside, hunts, lastMove, medium, small } = tank()
  beside(small, medium, 30)
  hunts(medium)
  step(ai)
  beside(small, medium, 99)
  step(ai)
  expect(lastMove(medium)).toBe('Chase>Roam')
  expect(medium.data.prey).toBe(0)
  expect(small.data.hunter).toBe(0)
})

test.each([
  ['small', 'predator', 27],
  ['small', 'medium', 26],
  ['small', 'player', 26],
  ['medium', 'predator', 35],
])('a %s avoids a %s within %i, until it is clear', (name, spookName, distance) => {
  const { ai, beside, lastMove, [name]: fish, [spookName]: spook } = tank({ huntRange: 0, meetRange: 0 })
  beside(fish, spook, distance + 0.1)
  step(ai)
  expect(fish.state).toBe('Roam')
  beside(fish, spook, distance - 0.1)
  run(ai, 100)
  expect(fish.state).toBe('Avoid')
  expect(fish.data.spook).toEqual(spook.self)
  beside(fish, spook, 2 * distance)
  step(ai)
  expect(lastMove(fish)).toBe('Avoid>Roam')
})

test('hunger comes after 1, 2 or 3 s to medium fish and predators, and never to small ones', () => {
  const scenes = range(20, (seed) => tank({}, seed))
  for (const { ai } of scenes) run(ai, 200)
  for (const name of ['predator', 'medium'])
    expect(
      new Set(
        scenes.map((scene) =>
          scene
            .movesOf(scene[name])
            .map(({ to, tick }) => to + tick)
            .join(),
        ),
      ),
    ).toEqual(new Set(['Hunt60', 'Hunt120', 'Hunt180']))
  expect(scenes.flatMap((scene) => scene.movesOf(scene.small))).toEqual([])
})

test('the player eats a small fish that it touches', () => {
  const { ai, beside, small, player } = tank()
  beside(small, player, 5)
  step(ai)
  expect(small.state).toBe('Eaten')
})

test('an even fight lasts 15 s and goes to the challenger, who regains 200', () => {
  const { ai, medium, player, movesOf, lastMove } = fight()
  expect([medium, player].map((a) => [lastMove(a), a.data.energy])).toEqual([
    ['Hunt>Fight', 675],
    ['Play>Fight', 675],
  ])
  run(ai, 901)
  expect(movesOf(player).at(-1)).toMatchObject({ to: 'Dead', tick: 901 })
  expect(lastMove(medium)).toBe('Fight>Roam')
  expect(medium.data.energy).toEqual(expect.closeTo(500))
  expect(medium.data.opponent).toBe(0)
  run(ai, 150)
  expect(lastMove(player)).toBe('Dead>Play')
  expect(player.data.energy).toBe(750)
})

test.each([
  [65, 0, 25],
  [10, 25, 12.5],
])('a strike %i ticks into the beat costs the player %d and the opponent %d', (ticks, own, others) => {
  const { ai, run: game, medium, player } = fight()
  run(ai, ticks)
  const before = [player, medium].map((a) => a.data.energy)
  game.input({ action: 'strike' })
  run(ai, 30)
  expect([player, medium].map((a, index) => before[index] - a.data.energy)).toEqual([
    expect.closeTo(own),
    expect.closeTo(others),
  ])
})

test('a player who wins regains energy only up to full, and the loser respawns', () => {
  const { ai, medium, player, lastMove } = fight()
  medium.data.energy = 301
  run(ai, 4)
  expect(lastMove(medium)).toBe('Fight>Dead')
  expect(lastMove(player)).toBe('Fight>Play')
  expect(player.data.energy).toBe(750)
  run(ai, 150)
  expect(lastMove(medium)).toBe('Dead>Roam')
})

test.each([
  ['medium', 'player', 'Play'],
  ['player', 'medium', 'Roam'],
])('a fight ends for both when the %s is eaten or removed', (name, otherName, state) => {
  for (const removed of [true, false]) {
    const { ai, beside, hunts, predator, [name]: fish, [otherName]: other } = fight()
    if (removed) remove(ai, fish.self)
    else beside(predator, fish, name === 'medium' ? 9 : -9)
    hunts(predator)
    run(ai, 2)
    expect(other.state).toEqual(state)
    expect(other.data.opponent).toBe(0)
  }
})

test('a player who is already challenged is left alone', () => {
  const { ai, all, beside } = tank({ medium: 2, small: 0 })
  for (const [index, distance] of [
    [1, 20],
    [2, -20],
  ]) {
    beside(all[index], all[3], distance)
    all[index].forceState('Hunt')
  }
  run(ai, 5)
  expect(all.slice(1).map((a) => a.state)).toEqual(['Fight', 'Hunt', 'Fight'])
})

test.each(range(20, (index) => index + 1))(
  'seed %i enters all nine states, keeps its population, and nobody flips',
  (seed) => {
    const { ai } = startScenario(scenarios.fish, { seed })
    const report = startReport(ai)
    run(ai, 600 * 60)
    expect(Object.keys(countEntries(ai)).length).toBe(9)
    expect(ai.agentCount).toBe(12)
    expect(report.read().flippers).toEqual([])
  },
)

test('small fish school for most of their time, and roaming fish keep within their speed limits', () => {
  const { ai, all } = stage('fish')
  let schooling = 0
  run(ai, 7200, () => {
    const roaming = all.filter((a) => a.state === 'Roam')
    schooling += roaming.filter((a) => a.kind === 1 && a.near(32, 1).length > 0).length
    expect(roaming.filter((a) => a.speed < a.maxSpeed * 0.449 || a.speed > a.maxSpeed * 1.001).length).toBe(0)
  })
  expect(schooling / (8 * 7200)).toBeGreaterThan(0.5)
})

test('with 2,000 fish a threatened fish still reacts within 2 ticks', () => {
  const { ai } = startScenario(scenarios.fish, { parameters: scenarios.fish.population(2000) })
  const small = listAgents(ai, 1).map((ref) => agent(ai, ref))
  let threatened = 0
  for (let round = 0; round < 60; round++) {
    run(ai, 5)
    const due = small.filter((a) => a.state === 'Roam' && a.near(26, 14).length > 0)
    threatened += due.length
    step(ai)
    expect(due.filter((a) => a.state === 'Roam' && a.near(25, 14).length > 0).length).toBe(0)
  }
  expect(threatened).toBeGreaterThan(10)
})
