import { addEntity, removeEntity } from 'bitecs'
import {
  agent,
  type Ai,
  attach,
  defineExtension,
  defineScenario,
  listAgents,
  parametersOf,
  type Point,
} from '../../index.js'
import { navigation } from '../../navigation/index.js'
import { startTree } from '../../trees/index.js'
import { amount, boundsOf, count, orCustom, randomSpot, RESULT_SECONDS } from '../support.js'
import { buildField } from './field.js'
import { leader } from './leader.js'
import { giveOrder, liftOrder } from './orders.js'
import { battle, BLUE, FULL_HEALTH, RED, SIGHT } from './rules.js'
import { roam, soldier } from './soldier.js'
import { view } from './view.js'

const SQUAD_PER_FIELD = 12
/** The leader takes the place of so many soldiers. */
const LEADERS_WORTH = 3

const parameters = {
  squad: count(9, 'Units in each squad; every third is an archer', 3000, LEADERS_WORTH),
  takeover: amount(60, 1, 3600, 'Seconds for which an order is held, before the squad fights by itself again'),
}

function enlist(ai: Ai, kind: number, place: Point, role: 'sword' | 'archer' | 'leader'): void {
  const isLeader = role === 'leader'
  const health = isLeader ? 3.5 * FULL_HEALTH : FULL_HEALTH
  const ref = attach(ai, addEntity(ai.world), {
    ...place,
    kind,
    solid: true,
    radius: isLeader ? 15 : 9,
    machine: isLeader ? leader : undefined,
    steering: {
      maxSpeed: role === 'sword' ? 85 : 70,
      maxForce: isLeader ? 1600 : 450,
      mass: isLeader ? 4 : 1,

      always: { avoidAgents: true, avoidObstacles: true },
    },
    perception: { range: SIGHT, watches: kind ^ (BLUE | RED), notices: 2, memorySeconds: 6, edges: true },
    extensions: { battle: { health, fullHealth: health, isArcher: role === 'archer' } },
  })
  if (!isLeader) startTree(agent(ai, ref), soldier)
}

function muster(ai: Ai): void {
  const { squad } = parametersOf(ai, parameters)
  const { x, y, width, height } = boundsOf(ai)
  const spot = (left: number): Point =>
    randomSpot(ai, { x: x + left * width, y: y + 0.15 * height, width: 0.1 * width, height: 0.7 * height }, 16)
  liftOrder(ai)
  enlist(ai, RED, spot(0.87), 'leader')
  for (let unit = 0; unit < squad; unit++) {
    const role = unit % 3 === 2 ? 'archer' : 'sword'
    enlist(ai, BLUE, spot(0.03), role)
    if (unit >= LEADERS_WORTH) enlist(ai, RED, spot(0.87), role)
  }
}

/** Removes the dead, and starts a new round once a squad is gone. */
const referee = defineExtension({
  name: 'referee',
  after: 'integration',
  run(ai) {
    const state = battle.world(ai)
    const isOver = state.overAt > 0 && ai.tick >= state.overAt + RESULT_SECONDS * ai.tickRate
    for (const { entity } of listAgents(ai, BLUE | RED).map((ref) => agent(ai, ref))) {
      const isDead = battle.agents(ai).health[entity] <= 0
      if (isDead) state.kills++
      if (isDead || isOver) removeEntity(ai.world, entity)
    }
    if (isOver) muster(ai)
    const [blue, red] = [BLUE, RED].map((kind) => listAgents(ai, kind).length)
    if (blue > 0 && red > 0) state.overAt = 0
    else if (state.overAt === 0) {
      Object.assign(state, { overAt: ai.tick, blueWonLast: blue > 0 })
      state[blue > 0 ? 'blueWins' : 'redWins']++
    }
  },
})

export default defineScenario({
  name: 'skirmish',
  description: 'You lead the blue squad against the red one, among walls and tall grass. The last squad standing wins.',
  parameters,
  machines: [leader],
  kinds: { blue: BLUE, red: RED },
  extensions: [battle, soldier, roam, referee, navigation()],
  population: (agents) => ({ squad: Math.max(LEADERS_WORTH, Math.round(agents / 2)) }),
  level: ({ squad }, { custom }) => orCustom(buildField(Math.ceil(squad / SQUAD_PER_FIELD)), custom),

  setup: muster,
  inputs: {
    order: (ai, point) => giveOrder(ai, point, parametersOf(ai, parameters).takeover),
    release: liftOrder,
  },
  stats(ai) {
    const { blueWins, redWins, kills, sightingsShared } = battle.world(ai)
    return { blueWins, redWins, kills, sightingsShared }
  },
  view,
})
