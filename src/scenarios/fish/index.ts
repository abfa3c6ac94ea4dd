import { addEntity } from 'bitecs'
import {
  agent,
  type Ai,
  attach,
  defineExtension,
  defineScenario,
  directionOf,
  listAgents,
  type Point,
  random,
  type Ref,
} from '../../index.js'
import { boundsOf, inset, orCustom, randomSpot } from '../support.js'
import { fish } from './machine.js'
import { playerInputs } from './player.js'
import { MEDIUM, parameters, PLAYER, PREDATOR, roamingSpeed, rules, SMALL, SPECIES_NAMES, tank } from './rules.js'
import { view } from './view.js'

/** The tank for twelve fish. */
const TANK = { width: 360, height: 224, fish: 12 }

const SPECIES: Record<number, { radius: number; maxForce: number; watches: number; sight: number; notices: number }> = {
  [SMALL]: { radius: 2.6, maxForce: 75, watches: MEDIUM | PLAYER | PREDATOR, sight: 0, notices: 1 },
  [MEDIUM]: { radius: 4.6, maxForce: 85, watches: SMALL | PLAYER | PREDATOR, sight: 0, notices: 3 },
  [PLAYER]: { radius: 4.6, maxForce: 150, watches: SMALL | MEDIUM | PREDATOR, sight: 200, notices: 1 },
  [PREDATOR]: { radius: 8.5, maxForce: 70, watches: SMALL | MEDIUM | PLAYER, sight: 0, notices: 2 },
}

function spawn(ai: Ai, species: number, { x, y }: Point): Ref {
  const { radius, maxForce, watches, sight, notices } = SPECIES[species]
  const { fullEnergy, smallFearsPredator, smallFearsMedium, mediumFearsPredator, huntRange, meetRange } = rules(ai)
  const range = 1 + Math.max(sight, smallFearsPredator, smallFearsMedium, mediumFearsPredator, huntRange, meetRange)
  const always = {
    avoidObstacles: species !== PLAYER,
    keepInBounds: true,
    separate: species === SMALL ? 1.5 : species !== PLAYER,
  }
  return attach(ai, addEntity(ai.world), {
    x,
    y,
    heading: directionOf(random(ai) * 2 * Math.PI),
    kind: species,
    radius,
    machine: fish,
    data: { species, energy: fullEnergy },
    steering: { maxForce, neighborKinds: species, neighborRadius: species === SMALL ? 48 : 3 * radius, always },
    perception: { range, watches, notices, memorySeconds: 0 },
  })
}

/** Steering has a top speed but no lowest, so the tank adds one. */
const cruising = defineExtension({
  name: 'cruising',
  after: 'integration',
  run(ai) {
    const { Velocity } = ai.components
    for (const ref of listAgents(ai)) {
      const a = agent(ai, ref, fish)
      const lowest = a.maxSpeed * rules(ai).slowest
      const { speed } = a
      if (speed >= lowest || a.state !== 'Roam' || a.maxSpeed > roamingSpeed(a) * 1.001) continue
      const direction = speed > 0 ? { x: a.vx / speed, y: a.vy / speed } : a.heading
      Velocity.x[a.entity] = direction.x * lowest
      Velocity.y[a.entity] = direction.y * lowest
    }
  },
})

export default defineScenario({
  name: 'fish',
  description: 'A food chain of four species on one machine, with you among them.',
  parameters,
  machines: [fish],
  kinds: SPECIES_NAMES,
  extensions: [tank, cruising],
  population(agents) {
    const predators = Math.max(1, Math.round(agents / TANK.fish))
    return { predators, medium: 2 * predators, small: Math.max(0, agents - 3 * predators - 1) }
  },
  capacity: ({ predators, medium, small }) => predators + medium + small + 1,
  level({ predators, medium, small }, { custom }) {
    const scale = Math.sqrt(Math.max(1, (predators + medium + small + 1) / TANK.fish))
    return orCustom(
      { bounds: { x: 0, y: 0, width: Math.round(TANK.width * scale), height: Math.round(TANK.height * scale) } },
      custom,
    )
  },
  setup(ai, { predators, medium, small }) {
    const place = (species: number): Ref =>
      spawn(ai, species, randomSpot(ai, inset(boundsOf(ai), 12), SPECIES[species].radius))
    for (const [species, number] of [
      [PREDATOR, predators],
      [MEDIUM, medium],
      [SMALL, small],
    ]) {
      for (let index = 0; index < number; index++) place(species)
    }
    // Last, so that it answers a challenge in the tick that it is made.
    tank.world(ai).player = place(PLAYER)
  },
  inputs: { ...playerInputs, spawn: (ai, point) => void spawn(ai, SMALL, point) },
  stats(ai) {
    const { eaten, fights, playerMeals, playerWins } = tank.world(ai)
    return { eaten, fights, playerMeals, playerWins }
  },
  view,
})
