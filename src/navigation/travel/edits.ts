import type { LevelView } from '../../extend/index.js'
import type { Door, LevelEdit, Shape } from '../../index.js'
import { length } from '../mesh/length.js'
import { boxOf, shapesOfEdit } from '../mesh/shapes.js'
import { type Board, Edit, Effect, Gate } from './data.js'
import { aimOnward, beginLegs } from './legs.js'
import type { Traffic } from './traffic.js'

/** Beyond this many edits in a tick, the rest are merged into one box. */
const MOST_EDITS = 64
/** An agent cuts corners a little, so the leg that it is on is judged by a narrower body than the rest. */
export const FIRST_LEG_RADII = 0.5
const LATER_LEG_RADII = 0.99

function addEdit(board: Board, shape: Shape, effects: Effect): void {
  const { left, top, right, bottom } = boxOf(shape)
  const edits = (board.edits[0] ??= []) as number[]
  if (edits.length < MOST_EDITS * Edit.Size) return void edits.push(left, top, right, bottom, effects)
  const last = edits.length - Edit.Size
  edits[last + Edit.Left] = Math.min(edits[last + Edit.Left], left)
  edits[last + Edit.Top] = Math.min(edits[last + Edit.Top], top)
  edits[last + Edit.Right] = Math.max(edits[last + Edit.Right], right)
  edits[last + Edit.Bottom] = Math.max(edits[last + Edit.Bottom], bottom)
  edits[last + Edit.Effects] |= effects
}

/** Notes where the ground has become dearer or cheaper. */
export function noteGround(board: Board, shape: Shape): void {
  addEdit(board, shape, Effect.Opens | Effect.Reshapes)
}

/** Saves where an edit was, so that the next tick can check paths against it, after a restore too. */
export function noteEdit(board: Board, edit: LevelEdit): void {
  if (edit.type === 'door') return noteDoor(board, edit.door, edit.open)
  // A door that comes open for a moment cuts no path as things stand, and yet is no way for those without its key.
  const effects =
    edit.type === 'obstacle' ? Effect.Blocks : edit.type === 'doorway' ? Effect.Blocks | Effect.Opens : Effect.Opens
  for (const { shape } of shapesOfEdit(edit, 'before')) noteGround(board, shape)
  for (const { shape } of shapesOfEdit(edit, 'after')) addEdit(board, shape, effects | Effect.Reshapes)
}

/** One that closes by itself is counted on only by those who can open it, so no path goes by how it stands. */
function noteDoor(board: Board, { points, key, closeAfter }: Door, isOpen: boolean): void {
  const [opens, blocks] = key === undefined ? [Effect.DoorOpens, Effect.DoorBlocks] : [Effect.Opens, Effect.Blocks]
  if (closeAfter === undefined) addEdit(board, { shape: 'wall', points }, isOpen ? opens : blocks)
}

/** Checks agents' paths against the tick's edits. */
export class EditCheck {
  /** No path costs less than its length times this. */
  lowestCost = NaN

  constructor(
    private readonly traffic: Traffic,
    private readonly level: LevelView,
  ) {}

  /** Queues an agent whose path is cut, and marks one that may have a better way. */
  check(entity: number, edits: readonly number[]): void {
    const { traffic } = this
    const { travellers } = traffic
    const minded = travellers.openDoors[entity] ? Effect.Blocks | Effect.Opens : ~Effect.Reshapes
    let measured = false
    for (let at = 0; at < edits.length; at += Edit.Size) {
      const effects = edits[at + Edit.Effects] & minded
      if (effects === 0) continue
      if (!measured) traffic.measureWay(entity)
      measured = true
      if (!this.isWithinReach(entity, edits, at) && !travellers.partial[entity]) continue
      if (effects & (Effect.Blocks | Effect.DoorBlocks) && this.cutsPath(entity, edits, at))
        return traffic.enqueue(entity)
      // What lies beyond a gate is not kept, so any edit may have cut that.
      if (effects & (Effect.Opens | Effect.DoorOpens) || travellers.gate[entity] !== Gate.None)
        travellers.outdated[entity] = 1
    }
  }

  /** Whether any way by an edit could cost as little as the agent's own. */
  private isWithinReach(entity: number, edits: readonly number[], at: number): boolean {
    const { travellers, components, distance } = this.traffic
    const { Position, Body } = components
    let via = -3 * Body.radius[entity]
    for (let end = 0; end < 2; end++) {
      const x = end === 0 ? Position.x[entity] : travellers.x[entity]
      const y = end === 0 ? Position.y[entity] : travellers.y[entity]
      via += length(
        Math.max(edits[at + Edit.Left] - x, 0, x - edits[at + Edit.Right]),
        Math.max(edits[at + Edit.Top] - y, 0, y - edits[at + Edit.Bottom]),
      )
    }
    return via * this.lowestCost <= distance + travellers.beyond[entity] + travellers.surcharge[entity]
  }

  private cutsPath(entity: number, edits: readonly number[], at: number): boolean {
    const { travellers, components, routes } = this.traffic
    const { way } = this.level
    this.traffic.moveEnd(entity)
    const path = routes.columns.points[entity]
    const first = 2 * routes.columns.passed[entity]
    const radius = components.Body.radius[entity]
    const halfWidth = (edits[at + Edit.Right] - edits[at + Edit.Left]) / 2 + radius
    const halfHeight = (edits[at + Edit.Bottom] - edits[at + Edit.Top]) / 2 + radius
    const middleX = (edits[at + Edit.Left] + edits[at + Edit.Right]) / 2
    const middleY = (edits[at + Edit.Top] + edits[at + Edit.Bottom]) / 2
    beginLegs(this.traffic, this.level, entity)
    for (let next = first; path && next < path.length; next += 2) {
      aimOnward(this.level, path, next)
      // The leg misses the box if the two are apart along either axis, or across the leg.
      const runX = (way.toX - way.x) / 2
      const runY = (way.toY - way.y) / 2
      const apartX = way.x + runX - middleX
      const apartY = way.y + runY - middleY
      if (Math.abs(apartX) > halfWidth + Math.abs(runX) || Math.abs(apartY) > halfHeight + Math.abs(runY)) continue
      if (Math.abs(runX * apartY - runY * apartX) > halfWidth * Math.abs(runY) + halfHeight * Math.abs(runX)) continue
      way.radius = radius * (next === first ? FIRST_LEG_RADII : LATER_LEG_RADII)
      if (this.level.isWayBlocked(travellers.openDoors[entity] === 1)) return true
    }
    return false
  }
}
