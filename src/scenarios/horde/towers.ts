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
import { BREAK_COST, lairsOf, rectangle } from './map.js'
import { game, ON_FOOT, Tower, WALKER_RADIUS } from './rules.js'

export const TOWER_SIZE = 32
/** Towers stand on a grid of this size, so that they fit tightly against each other and the walls. */
const GRID = 8

export function towersOf(ai: Ai): readonly number[] {
  return game.world(ai).towers ?? []
}

/** Where in the list the tower that covers a point is, or -1. */
export function towerAt(ai: Ai, { x, y }: Point): number {
  const towers = towersOf(ai)
  for (let at = 0; at < towers.length; at += Tower.Size)
    if (Math.max(Math.abs(towers[at + Tower.X] - x), Math.abs(towers[at + Tower.Y] - y)) < TOWER_SIZE / 2) return at
  return -1
}

export function sellTower(ai: Ai, at: number): void {
  const towers = towersOf(ai)
  removeObstacle(ai, towers[at + Tower.Id])
  game.world(ai).towers = [...towers.slice(0, at), ...towers.slice(at + Tower.Size)]
}

/** Returns false if there is no room, or if the tower would cut a lair off from the player. */
export function buildTower(ai: Ai, near: Point): boolean {
  const state = game.world(ai)
  const [x, y] = [near.x, near.y].map((value) => Math.round(value / GRID) * GRID)
  const half = TOWER_SIZE / 2
  const tower: Obstacle = {
    shape: 'polygon',
    points: rectangle(x - half, y - half, TOWER_SIZE, TOWER_SIZE),
    blocks: ON_FOOT,
    breakCost: BREAK_COST,
  }
  if (!canStand(ai, { x, y }, half / 2)) return false
  const to = isAlive(ai, state.player) && agent(ai, state.player)
  if (to && lairsOf(ai).some((from) => wouldBlock(ai, tower, { from, to, radius: WALKER_RADIUS }))) {
    Object.assign(state, { refusals: state.refusals + 1, refusedAt: ai.tick, refusedX: x, refusedY: y })
    return false
  }
  state.towers = [...towersOf(ai), addObstacle(ai, tower) as number, x, y, ai.tick, x, y]
  return true
}
