import { agent, type Ref } from '../../index.js'
import { length } from '../mesh/length.js'
import { Blocker } from './data.js'
import { noteGround } from './edits.js'
import type { Traffic } from './traffic.js'

/* A solid agent that stands in the way of a stuck one becomes a blocker: ground that paths keep off if they can. */

const MOST_BLOCKERS = 64
/** A blocker is this much wider than its agent, so that a gap which it only just closes is well covered. */
const WIDENING = 1.15
/** A stuck agent blames those within this many of its radii, as long as they are no larger than so many. */
const BLAME_RADII = 2
const LARGEST_RADII = 16
/** Slower than this many of its radii a second, an agent is standing. */
const STANDING = 0.25

function setBlockers({ board }: Traffic, blockers: readonly number[], changed: readonly number[]): void {
  const [, x, y, radius] = changed
  board.plugs[0] = blockers.length > 0 ? blockers : undefined
  noteGround(board, { shape: 'circle', x, y, radius })
}

export function findBlockers(traffic: Traffic, entity: number): void {
  const { ai, bodies, board, travellers, components } = traffic
  if (!bodies.isSolid(entity)) return
  const stuck = agent(ai, components.Body.ref[entity] as Ref)
  const goal = { x: travellers.x[entity], y: travellers.y[entity] }
  for (const ref of stuck.near(LARGEST_RADII * stuck.radius)) {
    const other = agent(ai, ref)
    const { x, y, radius } = other
    const blockers = board.plugs[0] ?? []
    const isInTheWay =
      bodies.isSolid(other.entity) && stuck.distanceTo(ref) <= radius + (1 + BLAME_RADII) * stuck.radius
    // Those who are on their way will move on, and there is no way round those who stand at the goal.
    const mayStay =
      other.speed < STANDING * radius &&
      (!traffic.isTravelling(other.entity) || other.arrived || bodies.isAsleep(other.entity))
    const isAtGoal = other.distanceTo(goal) <= travellers.within[entity] + 2 * (radius + stuck.radius)
    const isKnown = blockers.some((value, at) => at % Blocker.Size === Blocker.Ref && value === ref)
    if (!isInTheWay || !mayStay || isAtGoal || isKnown || blockers.length >= MOST_BLOCKERS * Blocker.Size) continue
    const blocker = [ref, x, y, radius * WIDENING, other.floor]
    setBlockers(traffic, [...blockers, ...blocker], blocker)
  }
}

/** Forgets each blocker whose agent has gone, moved off, or ceased to be solid. */
export function dropOldBlockers(traffic: Traffic): void {
  const { board, bodies, components } = traffic
  for (let at = (board.plugs[0]?.length ?? 0) - Blocker.Size; at >= 0; at -= Blocker.Size) {
    const blockers = board.plugs[0] as readonly number[]
    const entity = bodies.entityOf(blockers[at + Blocker.Ref] as Ref)
    const moved = length(
      components.Position.x[entity] - blockers[at + Blocker.X],
      components.Position.y[entity] - blockers[at + Blocker.Y],
    )
    if (
      bodies.isSolid(entity) &&
      bodies.floorOf(entity) === blockers[at + Blocker.Floor] &&
      moved <= blockers[at + Blocker.Radius] / 2
    )
      continue
    setBlockers(
      traffic,
      [...blockers.slice(0, at), ...blockers.slice(at + Blocker.Size)],
      blockers.slice(at, at + Blocker.Size),
    )
  }
}
