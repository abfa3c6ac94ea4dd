import { addEntity } from 'bitecs'
import {
  type Agent,
  agent,
  type Ai,
  attach,
  defineExtension,
  defineScenario,
  directionOf,
  isAlive,
  type Point,
  random,
} from '../../index.js'
import { distanceLeft, goTo, navigation, navigatorOf, prepare } from '../../navigation/index.js'
import { boundsOf, orCustom, randomSpot } from '../support.js'
import { mendPalisades } from './breaches.js'
import { fireTowers, forWalkersNear } from './firing.js'
import { yards } from './map.js'
import { chooseStart, placeLairs } from './places.js'
import {
  BREAKER,
  FLYING,
  game,
  parameters,
  PLAYER,
  PLAYER_RADIUS,
  rules,
  Tower,
  WALKER,
  WALKER_RADIUS,
} from './rules.js'
import { buildOrSell, buildTower, ownTowersOf, sellTower, towersOf } from './towers.js'
import { view } from './view.js'
import { sendBack, spawnWalker, walker } from './walker.js'
import { judgeWave } from './waves.js'

/** The scripted player keeps this many towers, and builds each this far from itself, where the horde closes in. */
const SCRIPTED_TOWERS = 8
const BUILD_DISTANCE = 130
const BUILD_TRIES = 5

function buildByScript(ai: Ai, player: Point): void {
  for (let tries = 0; tries < BUILD_TRIES; tries++) {
    const { x, y } = directionOf(random(ai) * 2 * Math.PI)
    if (buildTower(ai, { x: player.x + x * BUILD_DISTANCE, y: player.y + y * BUILD_DISTANCE }) === undefined) break
  }
  const [towers, own] = [towersOf(ai), ownTowersOf(ai)]
  if (towers.length / Tower.Size - own.length <= SCRIPTED_TOWERS) return
  const oldest = towers.findIndex((id, at) => at % Tower.Size === Tower.Id && !own.includes(id))
  sellTower(ai, oldest)
}

function walkByScript(player: Agent): void {
  const left = distanceLeft(player)
  if (left > 2 * PLAYER_RADIUS && left < Infinity && !player.stuck) return
  player.steer.off('matchVelocity')
  goTo(player, randomSpot(player.ai, boundsOf(player.ai), PLAYER_RADIUS))
}

function countArrival(arrived: Agent): void {
  game.world(arrived.ai).arrivals++
  sendBack(arrived)
}

const referee = defineExtension({
  name: 'referee',
  run(ai) {
    const state = game.world(ai)
    const buildTicks = Math.round(rules(ai).buildEvery * ai.tickRate)
    fireTowers(ai)
    mendPalisades(ai)
    judgeWave(ai)
    if (!isAlive(ai, state.player)) return
    const player = agent(ai, state.player)
    forWalkersNear(ai, { x: player.x, y: player.y }, PLAYER_RADIUS + WALKER_RADIUS, countArrival)
    // Half a second is time enough for a request to get its path, so a player without one has no way.
    if (ai.tick >= state.walksUntil && ai.tick % Math.ceil(ai.tickRate / 2) === 0) walkByScript(player)
    const isPlayed = ai.tick < state.walksUntil || ai.tick < state.buildsUntil
    if (!isPlayed && ai.tick % buildTicks === buildTicks - 1) buildByScript(ai, player)
  },
})

const untilTakeover = (ai: Ai): number => Math.round(ai.tick + rules(ai).takeover * ai.tickRate)

export default defineScenario({
  name: 'horde',
  description: 'A horde hunts you through walled yards. Build towers to thin it out; you may not seal the way.',
  parameters,
  machines: [walker],
  kinds: { walker: WALKER, player: PLAYER, breaker: BREAKER },
  extensions: [game, referee, navigation()],
  capacity: ({ agents }) => agents + 1,
  level: ({ agents, mudSpeed }, { random: draw, custom }) => orCustom(yards(agents, mudSpeed, draw), custom),
  setup(ai, { agents, playerSpeed, flyers, breakers }) {
    const steering = { maxSpeed: playerSpeed, maxForce: 500 }
    const start = chooseStart(ai)
    placeLairs(ai, start)
    game.world(ai).player = attach(ai, addEntity(ai.world), { ...start, kind: PLAYER, radius: PLAYER_RADIUS, steering })
    for (let towers = 0; towers < SCRIPTED_TOWERS; towers++)
      buildTower(ai, randomSpot(ai, boundsOf(ai), 4 * WALKER_RADIUS))
    for (let index = 0; index < agents; index++) spawnWalker(ai, randomSpot(ai, boundsOf(ai), WALKER_RADIUS))
    prepare(navigatorOf(ai, WALKER_RADIUS))
    if (flyers > 0) prepare(navigatorOf(ai, WALKER_RADIUS, { moves: FLYING }))
    if (breakers > 0) prepare(navigatorOf(ai, WALKER_RADIUS), { breaks: true })
  },
  inputs: {
    spawn: spawnWalker,
    /** Builds a tower, or sells the one that is there. */
    build(ai, point) {
      game.world(ai).buildsUntil = untilTakeover(ai)
      buildOrSell(ai, point)
    },
    /** A direction, held until the next input. */
    move(ai, { x, y }) {
      const state = game.world(ai)
      if (!isAlive(ai, state.player)) return
      const player = agent(ai, state.player)
      const scale = rules(ai).playerSpeed / Math.max(1, Math.sqrt(x * x + y * y))
      state.walksUntil = x === 0 && y === 0 ? untilTakeover(ai) : 0x7fffffff
      player.steer.off('followPath')
      player.steer.matchVelocity({ x: x * scale, y: y * scale })
    },
  },
  stats(ai) {
    const { arrivals, kills, refusals, broken, wavesWon, wavesLost } = game.world(ai)
    return { arrivals, kills, refusals, broken, towers: towersOf(ai).length / Tower.Size, wavesWon, wavesLost }
  },
  view,
})
