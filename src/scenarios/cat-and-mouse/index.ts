import { addEntity, removeEntity } from 'bitecs'
import {
  agent,
  type Ai,
  attach,
  defineExtension,
  defineScenario,
  directionOf,
  type Level,
  listAgents,
  type Obstacle,
  type Point,
  random,
} from '../../index.js'
import { boundsOf, inset, orCustom, randomSpot } from '../support.js'
import { cat } from './cat.js'
import { game } from './game.js'
import { mouse } from './mouse.js'
import { CAT, domainOf, MOUSE, parameters, rules } from './rules.js'
import { view } from './view.js'

const CAT_RADIUS = 14
const MOUSE_RADIUS = 7
/** The arena for nine animals, and the patch of it that holds one obstacle. */
const ARENA = { width: 900, height: 600, animals: 9 }
const PATCH = 220

/** One obstacle to a patch, so that there is always room to pass between two. */
function buildArena(animals: number, draw: () => number): Level {
  const scale = Math.sqrt(Math.max(1, animals / ARENA.animals))
  const bounds = { x: 0, y: 0, width: Math.round(ARENA.width * scale), height: Math.round(ARENA.height * scale) }
  const field = inset(bounds, 70)
  const columns = Math.floor(field.width / PATCH)
  const rows = Math.floor(field.height / PATCH)
  const obstacles = Array.from({ length: columns * rows }, (_, index): Obstacle => {
    const x = field.x + (((index % columns) + 0.32 + 0.36 * draw()) * field.width) / columns
    const y = field.y + ((Math.floor(index / columns) + 0.32 + 0.36 * draw()) * field.height) / rows
    const size = 24 + 18 * draw()
    if (draw() < 0.65) return { shape: 'circle', x, y, radius: size }
    const turn = draw() * Math.PI
    const corners = [0, 1, 2, 3].map((quarter) => directionOf(turn + (quarter * Math.PI) / 2))
    return {
      shape: 'polygon',
      points: corners.map((corner) => [x + corner.x * size * 1.15, y + corner.y * size * 1.15]),
    }
  })
  return { bounds, obstacles }
}

function spawnCat(ai: Ai, { x, y }: Point): void {
  const { catSight, catFov } = rules(ai)
  attach(ai, addEntity(ai.world), {
    x,
    y,
    heading: directionOf(random(ai) * 2 * Math.PI),
    kind: CAT,
    radius: CAT_RADIUS,
    machine: cat,
    steering: {
      maxForce: 650,
      neighborKinds: CAT,
      always: { avoidObstacles: true, separate: true, keepInBounds: { area: domainOf(ai) } },
    },
    perception: { range: catSight, fov: catFov, watches: MOUSE },
  })
}

function spawnMouse(ai: Ai, { x, y }: Point): void {
  const { mouseSight, mouseFov } = rules(ai)
  attach(ai, addEntity(ai.world), {
    x,
    y,
    heading: directionOf(random(ai) * 2 * Math.PI),
    kind: MOUSE,
    radius: MOUSE_RADIUS,
    machine: mouse,
    steering: {
      maxForce: 520,
      neighborKinds: MOUSE,
      neighborRadius: 3 * MOUSE_RADIUS,
      always: { avoidObstacles: true, separate: true },
    },
    perception: { range: mouseSight, fov: mouseFov, watches: CAT },
  })
}

function populate(ai: Ai): void {
  const { cats, mice } = rules(ai)
  for (let index = 0; index < cats; index++) spawnCat(ai, randomSpot(ai, domainOf(ai), CAT_RADIUS))
  for (let index = 0; index < mice; index++) spawnMouse(ai, randomSpot(ai, boundsOf(ai), MOUSE_RADIUS))
}

const rounds = defineExtension({
  name: 'rounds',
  after: 'messaging',
  run(ai) {
    const score = game.world(ai)
    if (!score.roundOver) return
    score.roundOver = false
    score.rounds++
    for (const ref of listAgents(ai)) removeEntity(ai.world, agent(ai, ref).entity)
    populate(ai)
  },
})

export default defineScenario({
  name: 'cat-and-mouse',
  description: 'A cat hunts mice among obstacles that block sight. When none is left, it all starts again.',
  parameters,
  machines: [cat, mouse],
  kinds: { cat: CAT, mouse: MOUSE },
  extensions: [game, rounds],
  population(agents) {
    const cats = Math.max(1, Math.round(agents / ARENA.animals))
    return { cats, mice: Math.max(0, agents - cats) }
  },
  capacity: ({ cats, mice }) => cats + mice,
  level: ({ cats, mice }, context) => orCustom(buildArena(cats + mice, context.random), context.custom),
  setup: populate,
  inputs: { spawn: spawnMouse, spawnCat },
  stats: (ai) => ({ kills: game.world(ai).kills, rounds: game.world(ai).rounds }),
  view,
})
