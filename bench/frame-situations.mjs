// Ordinary things that a game does, each of which could freeze it. A situation sets a world up, and returns the calls of one frame.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addObstacle,
  agent,
  attach,
  createAi,
  moveObstacle,
  random,
  removeObstacle,
  restore,
  setZone,
  snapshot,
  step,
} from 'prowl-ecs'
import { readLevel } from 'prowl-ecs/levels'
import {
  createNavigator,
  distanceLeft,
  findPath,
  goTo,
  goToTogether,
  navigation,
  navigatorOf,
  prepare,
} from 'prowl-ecs/navigation'
import { action, defineTree, sequence, startTree, wait } from 'prowl-ecs/trees'
import { mazeMap } from './maze.mjs'

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const corners = (x, y, width, height) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
]
const box = (x, y, width, height, id) => ({ shape: 'polygon', points: corners(x, y, width, height), id })
const square = (side) => ({ x: 0, y: 0, width: side, height: side })
const onGrid = (side, apart, make) =>
  times(side * side, (index) => make(apart * (index % side), apart * Math.floor(index / side), index))
const crates = (side) => onGrid(side, 100, (x, y, index) => box(x + 35, y + 35, 30, 30, index + 1))
const start = (level, options) => createAi(createWorld(), { level, extensions: [navigation()], ...options })
const spawn = (ai, options) => agent(ai, attach(ai, addEntity(ai.world), { steering: {}, ...options }))
const anywhere = (ai, side) => ({ x: side * random(ai), y: side * random(ai) })
const maze = (size) => readLevel('maze.tmj', { read: () => mazeMap(size) })
const mazeCell = (ai, size) => {
  const [x, y] = times(2, () => 1.5 + 2 * Math.floor(random(ai) * (size / 2 - 1)))
  return { x, y }
}
const havePaths = (all) => all.every((a) => distanceLeft(a) < Infinity)

/** Orders some agents in the first frame, and ends when all have their paths. */
function ordering(ai, all, order) {
  step(ai)
  return { ai, play: (frame) => frame === 0 && order(), isDone: () => havePaths(all) }
}

function amongCrates(bounds, agents, zones) {
  const ai = start({ bounds, obstacles: crates(100), zones })
  const steering = { always: { wander: true, avoidObstacles: true } }
  times(agents, () => spawn(ai, { ...anywhere(ai, 10_000), steering, perception: {} }))
  step(ai)
  return ai
}

/** Each gives `ai`, `play(frame)` for the calls that lead up to a tick, and `isDone(frame)`. `scale` is 1, or less for a test. */
export const SITUATIONS = {
  sheds(scale) {
    const side = 10_000 * scale
    const ai = start({ bounds: square(side), obstacles: onGrid(10, side / 10, (x, y) => box(x + 40, y + 40, 6, 4)) })
    const all = times(100, () => spawn(ai, { ...anywhere(ai, side), radius: 0.3 }))
    prepare(navigatorOf(ai, 0.3))
    return ordering(ai, all, () => all.forEach((a) => goTo(a, anywhere(ai, side), { orNearest: true })))
  },
  river() {
    const ai = start({ bounds: square(2000), obstacles: [box(990, -1, 20, 2002)] })
    const a = spawn(ai, { x: 100, y: 900, radius: 0.3 })
    return ordering(ai, [a], () => goTo(a, { x: 1900, y: 1100 }, { orNearest: true }))
  },
  'unprepared-maze'(scale) {
    const size = 512 * scale
    const ai = start(maze(size))
    const all = times(10, () => spawn(ai, { ...mazeCell(ai, size), radius: 0.4 }))
    return ordering(ai, all, () => all.forEach((a) => goTo(a, mazeCell(ai, size))))
  },
  'moving-crate'() {
    const ai = amongCrates(square(10_000), 500)
    return {
      ai,
      play: (frame) => moveObstacle(ai, 5050, { dx: frame % 2 ? -1 : 1, dy: 0 }),
      isDone: (frame) => frame > 60,
    }
  },
  'changing-zone'() {
    const ai = amongCrates(
      square(10_000),
      500,
      onGrid(100, 100, (x, y, id) => ({ id, points: corners(x, y, 30, 30), speed: 0.5 })),
    )
    return {
      ai,
      play: (frame) => setZone(ai, '5050', { speed: frame % 2 ? 0.5 : 0.25 }),
      isDone: (frame) => frame > 60,
    }
  },
  'undone-tower'(scale) {
    const side = Math.round(50 * scale)
    const ai = start({ bounds: square(100 * side), obstacles: crates(side) })
    const all = times(100, () => spawn(ai, anywhere(ai, 100 * side)))
    prepare(navigatorOf(ai, 8))
    const order = () => all.forEach((a) => goTo(a, anywhere(ai, 100 * side), { orNearest: true }))
    const saved = snapshot(ai)
    const steps = [() => addObstacle(ai, box(190, 190, 20, 20)), order, () => restore(ai, saved), order]
    return {
      ai,
      play: (frame) => frame % 5 === 0 && steps[(frame / 5) % 4](),
      isDone: (frame) => frame > 60 && havePaths(all),
    }
  },
  'vast-bounds'() {
    const ai = amongCrates({ x: -1e6, y: -1e6, width: 2e6, height: 2e6 }, 2000)
    return { ai, play() {}, isDone: (frame) => frame > 60 }
  },
  'random-radii'(scale) {
    const ai = start({ bounds: square(5000), obstacles: [box(2400, 1000, 200, 3000)] }, { capacity: 10_000 })
    const all = times(10_000 * scale, () => spawn(ai, { ...anywhere(ai, 2300), radius: 4 + 8 * random(ai) }))
    return ordering(ai, all, () => all.forEach((a) => goTo(a, { x: 4000, y: 2500 })))
  },
  together(scale) {
    const ai = start({ bounds: square(5000), obstacles: [box(2400, 1000, 200, 3000)] }, { capacity: 5000 })
    const all = times(5000 * scale, (index) => spawn(ai, { ...anywhere(ai, 2300), radius: index % 4 ? 6 : 12 }))
    return ordering(ai, all, () => goToTogether(all, { x: 3800, y: 2500 }))
  },
  'moving-goal'(scale) {
    const size = 128 * scale
    const ai = start(maze(size))
    const a = spawn(ai, { x: 1.5, y: 1.5, radius: 0.2 })
    const play = (frame) => goTo(a, { x: size - 2.5 + (frame % 2 ? 0.15 : -0.15), y: size - 2.5 })
    return { ai, play, isDone: () => a.distanceTo({ x: 1.5, y: 1.5 }) > 2 }
  },
  streaming(scale) {
    const ai = start({})
    const a = spawn(ai, { x: 0, y: 0 })
    let ids = []
    const play = (frame) => {
      for (const id of ids) removeObstacle(ai, id)
      ids = times(3, (rock) => addObstacle(ai, box(1000 * frame + 200 * rock + 100, -50, 40, 100)))
      a.teleport({ x: 1000 * frame, y: 0 })
      goTo(a, { x: 1000 * frame + 900, y: 0 })
    }
    return { ai, play, isDone: (frame) => frame > 3000 * scale }
  },
  'tiny-radius'() {
    const level = { obstacles: [box(100, -50, 40, 100)] }
    const play = () => {
      try {
        findPath(createNavigator(level, { radius: 1e-6 }), { x: 0, y: 0 }, { x: 300, y: 0 })
      } catch (error) {
        if (!/too small/.test(error.message)) throw error
      }
    }
    return { ai: start({}), play, isDone: (frame) => frame > 0 }
  },
  'unused-trees'(scale) {
    const root = () => sequence(...times(6, () => sequence(action('work', { enter() {} }), wait(0.1))))
    const trees = times(30, (index) => defineTree({ name: `tree${index}`, root: root() }))
    const ai = start({}, { extensions: trees, capacity: 50_000 * scale })
    const [a] = times(50_000 * scale, () => spawn(ai, { ...anywhere(ai, 20_000), steering: undefined }))
    for (const tree of trees) startTree(a, tree)
    step(ai)
    return { ai, play() {}, isDone: (frame) => frame > 60 }
  },
  'one-veiled'(scale) {
    const ai = start({}, { capacity: 5000 })
    const all = times(5000 * scale, (index) =>
      spawn(ai, { ...anywhere(ai, 4000), perception: { notices: 1 }, visibility: index ? 1 : 0.5 }),
    )
    step(ai)
    return { ai, play: (frame) => frame === 30 && removeEntity(ai.world, all[0].entity), isDone: (frame) => frame > 60 }
  },
}
