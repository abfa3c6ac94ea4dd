import { addObstacle, listAgents, removeObstacle, restore, snapshot, stateHash, step } from 'prowl-ecs'
import { distanceLeft, goTo, navigation, wouldBlock } from 'prowl-ecs/navigation'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { randomObstacles } from '../../support/plain-geometry'
import { box, circle, corners, makeAi, range, run, runUntil, seeded, walker } from '../../support/world'

function maze(draw) {
  const obstacles = randomObstacles(draw, 12, 500).concat(range(150, () => box(draw(0, 2000), draw(0, 2000), 60, 60)))
  const zones = [{ id: 'mud', points: corners(800, 800, 400, 400), speed: 0.5 }]
  return { bounds: { x: 0, y: 0, width: 2000, height: 2000 }, obstacles, zones }
}

test('agents with one goal share the work, however they trickle in', () => {
  const ticksToServe = (goalOf) => {
    const ai = makeAi({ level: maze(seeded(1)), extensions: [navigation({ budget: 50 })] })
    const draw = seeded(2)
    const all = range(300, () => walker(ai, draw(0, 300), draw(0, 2000)))
    const waiting = new Set(all)
    for (; waiting.size > 0; step(ai)) {
      for (const a of all.slice(20 * ai.tick, 20 * ai.tick + 20)) goTo(a, goalOf(a), { orNearest: true })
      for (const a of waiting) if (distanceLeft(a) < Infinity) waiting.delete(a)
    }
    return ai.tick
  }
  const shared = ticksToServe(() => ({ x: 1950, y: 1000 }))
  expect(2 * shared).toBeLessThan(ticksToServe((a) => ({ x: 1950, y: 1000 + a.self / 10 })))
})

test('a crowd spreads across a wide passage', () => {
  const level = { bounds: { x: 0, y: 0, width: 1000, height: 800 }, obstacles: [box(490, 0, 20, 600)] }
  const ai = makeAi({ level, extensions: [navigation()] })
  const all = range(100, (index) => walker(ai, 200 + (index % 10), 100 + index / 10))
  const crossings = new Map()
  for (const a of all) goTo(a, { x: 800, y: 100 })
  const note = () => all.forEach((a) => a.x > 500 && !crossings.has(a) && crossings.set(a, a.y))
  runUntil(ai, () => all.every((a) => a.arrived), 15, note)
  expect(Math.max(...crossings.values()) - Math.min(...crossings.values())).toBeGreaterThan(100)
})

test('agents of many slightly different sizes all get their paths', () => {
  const ai = makeAi({ level: maze(seeded(3)), extensions: [navigation()] })
  const all = range(200, (index) => walker(ai, 1000, 20, {}, { radius: 7 + index / 200 }))
  for (const a of all) goTo(a, { x: 1000, y: 1900 }, { orNearest: true })
  run(ai, 15)
  expect(all.filter((a) => distanceLeft(a) === Infinity)).toEqual([])
})

test.each(range(4))('a restore in the middle of queued work goes on the same way (seed %i)', (seed) => {
  const draw = seeded(seed)
  const level = maze(draw)
  const start = () => makeAi({ level, extensions: [navigation({ budget: 12 })] })
  const original = start()
  const quarry = walker(original, 1000, 1000, { always: { wander: true, avoidObstacles: true } })
  for (const index of range(45)) {
    const goals = [quarry.self, { x: 1900, y: 100 }, { x: draw(0, 2000), y: draw(0, 2000) }]
    goTo(walker(original, draw(0, 2000), draw(0, 2000)), goals[index % 3], { orNearest: index % 2 === 0 })
  }
  const play = (ai) => {
    const place = seeded(ai.tick)
    if (ai.tick % 14 === 3) addObstacle(ai, circle(place(0, 2000), place(0, 2000), 90, { id: 'rock' }))
    if (ai.tick % 14 === 10) removeObstacle(ai, 'rock')
    step(ai)
    return stateHash(ai)
  }
  const saves = []
  const hashes = range(150, () => {
    saves.push(snapshot(original))
    // Only this world is asked questions, and they must leave no trace.
    wouldBlock(original, box(draw(0, 2000), draw(0, 2000), 200, 200), { from: { x: 5, y: 5 }, to: quarry, radius: 8 })
    return play(original)
  })
  for (let tick = 1; tick < 120; tick += 9) {
    for (const ai of [start(), original]) {
      restore(ai, saves[tick])
      expect(range(30, () => play(ai))).toEqual(hashes.slice(tick, tick + 30))
    }
  }
})

test('in horde, towers are built, shoot and are sold, and the last gap cannot be closed', () => {
  const level = {
    bounds: { x: 0, y: 0, width: 800, height: 400 },
    obstacles: [box(384, 0, 32, 168), box(384, 232, 32, 168)],
  }
  const game = startScenario(scenarios.horde, { level, parameters: { agents: 60, buildEvery: 0 } })
  const before = game.stats()
  const build = (y) => {
    game.input({ action: 'build', x: 400, y })
    game.step()
    return { built: game.stats().towers - before.towers, refused: game.stats().refusals - before.refusals }
  }
  expect(build(184)).toEqual({ built: 1, refused: 0 })
  expect(build(216)).toEqual({ built: 1, refused: 1 })
  expect(build(184)).toEqual({ built: 0, refused: 1 })
  run(game.ai, 1200)
  expect(game.stats().kills).toBeGreaterThan(10)
  expect(game.stats().arrivals).toBeGreaterThan(10)
  expect(listAgents(game.ai)).toHaveLength(61)
})
