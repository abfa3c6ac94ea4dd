import type { Ai, ObstacleId } from '../../index.js'
import { addObstacle, removeObstacle } from '../../index.js'
import { BREAK_COST, rectangle } from './map.js'
import { game, ON_FOOT, Tower } from './rules.js'
import { sellTower, towersOf } from './towers.js'

const MENDING_SECONDS = 20
const VALUES_EACH = 5

/** Knocks down a tower for good, or a palisade until it is mended. */
export function breakDown(ai: Ai, id: ObstacleId): void {
  const state = game.world(ai)
  const tower = towersOf(ai).findIndex((value, at) => at % Tower.Size === Tower.Id && value === id)
  state.broken++
  if (tower >= 0) return sellTower(ai, tower)
  const obstacle = ai.level.obstacles.find((each) => each.id === id)
  removeObstacle(ai, id)
  if (obstacle?.shape !== 'polygon' || obstacle.points.length !== 4) return
  const [[left, top], , [right, bottom]] = obstacle.points
  state.breaches = [...state.breaches, ai.tick + MENDING_SECONDS * ai.tickRate, left, top, right - left, bottom - top]
}

export function mendPalisades(ai: Ai): void {
  const state = game.world(ai)
  if (!(state.breaches[0] <= ai.tick)) return
  const [, left, top, width, height] = state.breaches
  state.breaches = state.breaches.slice(VALUES_EACH)
  addObstacle(ai, {
    shape: 'polygon',
    points: rectangle(left, top, width, height),
    blocks: ON_FOOT,
    breakCost: BREAK_COST,
  })
}
