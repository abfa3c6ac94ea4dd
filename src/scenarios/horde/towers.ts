import { bodiesOf, levelCache } from '../../extend/index.js'
import {
  addObstacle,
  type Agent,
  agent,
  type Ai,
  canStand,
  isAlive,
  type Obstacle,
  type Point,
  type Ref,
  removeObstacle,
} from '../../index.js'
import { distanceLeft, wouldBlock } from '../../navigation/index.js'
import { BREAK_COST, lairsOf, rectangle } from './map.js'
import { game, ON_FOOT, rules, Tower, WALKER, WALKER_RADIUS } from './rules.js'
import { sendBack } from './walker.js'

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

/** Calls a function for each walker within a distance of a point. Unlike `near`, it needs no sorting of them all. */
export function forWalkersNear(ai: Ai, { x, y }: Point, range: number, visit: (walker: Agent) => void): void {
  const bodies = levelCache(ai, bodiesOf)
  const { Position, Body } = ai.components
  for (let place = 0; place < bodies.count; place++) {
    const entity = bodies.entityAt(place)
    const awayX = Position.x[entity] - x
    const awayY = Position.y[entity] - y
    if (awayX * awayX + awayY * awayY <= range * range && Body.kind[entity] & WALKER)
      visit(agent(ai, Body.ref[entity] as Ref))
  }
}

/** Of the walkers in range, the one that has least far to go. */
function chooseTarget(ai: Ai, tower: Point): Agent | undefined {
  let first: Agent | undefined
  forWalkersNear(ai, tower, rules(ai).towerRange, (walker) => {
    if (!first || distanceLeft(walker) < distanceLeft(first)) first = walker
  })
  return first
}

export function fireTowers(ai: Ai): void {
  const towers = towersOf(ai)
  const reloadTicks = Math.ceil(rules(ai).reload * ai.tickRate)
  for (let at = 0; at < towers.length; at += Tower.Size) {
    if ((ai.tick + 7 * towers[at + Tower.Id]) % reloadTicks !== 0) continue
    const target = chooseTarget(ai, { x: towers[at + Tower.X], y: towers[at + Tower.Y] })
    if (!target) continue
    const state = game.world(ai)
    const fired = [...towersOf(ai)]
    fired.splice(at + Tower.FiredAt, 3, ai.tick, target.x, target.y)
    state.towers = fired
    state.kills++
    sendBack(target)
  }
}
