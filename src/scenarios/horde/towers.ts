import {
  addObstacle,
  agent,
  type Ai,
  canStand,
  isAlive,
  type Obstacle,
  type Point,
  removeObstacle,
} from '../../index.js'
import { wouldBlock } from '../../navigation/index.js'
import { boundsOf, contains } from '../support.js'
import { BREAK_COST, rectangle } from './map.js'
import { hasWay, lairsOf } from './places.js'
import { game, ON_FOOT, Refusal, Tower, WALKER_RADIUS } from './rules.js'

export const TOWER_SIZE = 32
/** Towers stand on a grid of this size, so that they fit tightly against each other and the walls. */
const GRID = 8

export function towersOf(ai: Ai): readonly number[] {
  return game.world(ai).towers ?? []
}

/** Where in the list the nearest tower is that covers a point, or comes within a margin of it. With none, -1. */
export function towerAt(ai: Ai, { x, y }: Point, margin = 0): number {
  const towers = towersOf(ai)
  let [found, nearest] = [-1, TOWER_SIZE / 2 + margin]
  for (let at = 0; at < towers.length; at += Tower.Size) {
    const distance = Math.max(Math.abs(towers[at + Tower.X] - x), Math.abs(towers[at + Tower.Y] - y))
    if (distance < nearest) [found, nearest] = [at, distance]
  }
  return found
}

export function ownTowersOf(ai: Ai): readonly number[] {
  return game.world(ai).ownTowers ?? []
}

export function sellTower(ai: Ai, at: number): void {
  const state = game.world(ai)
  const towers = towersOf(ai)
  removeObstacle(ai, towers[at + Tower.Id])
  state.ownTowers = ownTowersOf(ai).filter((id) => id !== towers[at + Tower.Id])
  state.towers = [...towers.slice(0, at), ...towers.slice(at + Tower.Size)]
}

/** A lair that has no way to the player as things are is not this tower's fault. */
function sealsWay(ai: Ai, tower: Obstacle): boolean {
  const { player } = game.world(ai)
  if (!isAlive(ai, player)) return false
  const to = agent(ai, player)
  return lairsOf(ai).some(
    (from) => wouldBlock(ai, tower, { from, to, radius: WALKER_RADIUS }) && hasWay(ai, from, to, WALKER_RADIUS),
  )
}

/** Builds a tower, or returns the reason why it cannot. */
export function buildTower(ai: Ai, near: Point): Refusal | undefined {
  const [x, y] = [near.x, near.y].map((value) => Math.round(value / GRID) * GRID)
  const half = TOWER_SIZE / 2
  const tower: Obstacle = {
    shape: 'polygon',
    points: rectangle(x - half, y - half, TOWER_SIZE, TOWER_SIZE),
    blocks: ON_FOOT,
    breakCost: BREAK_COST,
  }
  if (!contains(boundsOf(ai), near)) return Refusal.OffMap
  if (!canStand(ai, { x, y }, half / 2)) return Refusal.NoRoom
  if (sealsWay(ai, tower)) return Refusal.SealsWay
  game.world(ai).towers = [...towersOf(ai), addObstacle(ai, tower) as number, x, y, ai.tick, x, y]
  return undefined
}

/** A person's click sells the tower that is there, or builds one, or leaves a refusal for the view to show. */
export function buildOrSell(ai: Ai, point: Point): void {
  const state = game.world(ai)
  const at = towerAt(ai, point)
  if (at >= 0) return sellTower(ai, at)
  const refusedFor = buildTower(ai, point)
  const towers = towersOf(ai)
  if (refusedFor === undefined) state.ownTowers = [...ownTowersOf(ai), towers[towers.length - Tower.Size + Tower.Id]]
  else
    Object.assign(state, {
      refusals: state.refusals + 1,
      refusedFor,
      refusedAt: ai.tick,
      refusedX: point.x,
      refusedY: point.y,
    })
}
