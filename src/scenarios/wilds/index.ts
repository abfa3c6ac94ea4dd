import { addEntity } from 'bitecs'
import { bodiesOf, levelCache } from '../../extend/index.js'
import {
  type Agent,
  agent,
  type Ai,
  attach,
  defineExtension,
  defineScenario,
  isAlive,
  random,
  type Ref,
  sleepWhenFar,
} from '../../index.js'
import { goTo, navigation } from '../../navigation/index.js'
import { fox, hare, spawnAnimal } from './animals.js'
import { streamChunks } from './chunks.js'
import { AWAKE_WITHIN, FOX, game, HARE, parameters, RADIUS, RAMBLER, rangeOf, rules } from './rules.js'
import { view } from './view.js'

const RAMBLER_SPEED = 140
const HARES_PER_FOX = 30
/** The scripted rambler picks a goal this far to the east, this often, so that it never stops. */
const STAGE = 1200
const STAGE_SECONDS = 6
/** Every animal is checked once in so many seconds for having been left behind. */
const ROUND_SECONDS = 4

/** Moves the animals that have dropped out of the square round the rambler to its other side. */
function bringRound(ai: Ai, rambler: Agent): void {
  const state = game.world(ai)
  const bodies = levelCache(ai, bodiesOf)
  const { Position } = ai.components
  const { x, y } = rambler
  const range = rangeOf(ai)
  let ref = state.checked
  for (let left = bodies.lastRef / (ROUND_SECONDS * ai.tickRate); left > 0; left--) {
    const entity = bodies.entityOf((ref = (ref % bodies.lastRef) + 1) as Ref)
    const across = Math.round((x - Position.x[entity]) / range)
    const down = Math.round((y - Position.y[entity]) / range)
    if (entity !== 0 && (across !== 0 || down !== 0))
      agent(ai, ref as Ref).teleport({ x: Position.x[entity] + across * range, y: Position.y[entity] + down * range })
  }
  state.checked = ref
}

const streaming = defineExtension({
  name: 'streaming',
  run(ai) {
    const state = game.world(ai)
    if (!isAlive(ai, state.rambler)) return
    const rambler = agent(ai, state.rambler)
    streamChunks(ai, rambler)
    bringRound(ai, rambler)
    if (ai.tick < state.walksUntil || ai.tick % (STAGE_SECONDS * ai.tickRate) !== 0) return
    rambler.steer.off('matchVelocity')
    goTo(rambler, { x: rambler.x + STAGE, y: rambler.y + (random(ai) - 0.5) * STAGE }, { orNearest: true })
  },
})

export default defineScenario({
  name: 'wilds',
  description: 'A walk through an endless world that is streamed in. Only the animals near you are awake.',
  parameters,
  machines: [hare, fox],
  kinds: { rambler: RAMBLER, hare: HARE, fox: FOX },
  extensions: [game, streaming, navigation(), sleepWhenFar({ from: RAMBLER, beyond: AWAKE_WITHIN })],
  memorySlots: 2,
  capacity: ({ agents }) => agents + 1,
  level: (_, { custom }) => ({ ...custom, bounds: undefined }),
  setup(ai, { agents }) {
    const start = { x: 0, y: 0 }
    const steering = { maxSpeed: RAMBLER_SPEED }
    game.world(ai).rambler = attach(ai, addEntity(ai.world), { ...start, kind: RAMBLER, radius: RADIUS, steering })
    while (streamChunks(ai, start));
    for (let index = 0; index < agents; index++) {
      const [x, y] = [0, 0].map(() => (random(ai) - 0.5) * rangeOf(ai))
      spawnAnimal(ai, { x, y }, index % HARES_PER_FOX === 0 ? FOX : HARE)
    }
  },
  inputs: {
    spawn: (ai, point) => spawnAnimal(ai, point, FOX),
    /** A direction, held until the next input. */
    move(ai, { x, y }) {
      const state = game.world(ai)
      if (!isAlive(ai, state.rambler)) return
      const { steer } = agent(ai, state.rambler)
      const scale = RAMBLER_SPEED / Math.max(1, Math.sqrt(x * x + y * y))
      state.walksUntil = x === 0 && y === 0 ? Math.round(ai.tick + rules(ai).takeover * ai.tickRate) : 0x7fffffff
      steer.off('followPath')
      steer.matchVelocity({ x: x * scale, y: y * scale })
    },
  },
  stats(ai) {
    const { rambler, chunksLoaded } = game.world(ai)
    const east = isAlive(ai, rambler) ? Math.round(agent(ai, rambler).x) : 0
    return { awake: ai.agentCount - ai.asleepCount, asleep: ai.asleepCount, chunksLoaded, east }
  },
  view,
})
