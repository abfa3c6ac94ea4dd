import { agent, type Ref } from '../../index.js'
import { length } from '../mesh/cells.js'
import { Plug } from './data.js'
import { noteGround } from './edits.js'
import type { Traffic } from './traffic.js'

/* A solid agent that stands in the way of a stuck one becomes a plug: ground that paths keep off if they can. */

const MOST_PLUGS = 64
/** A plug is this much wider than its agent, so that a gap which it only just closes is well covered. */
const WIDENING = 1.15
/** A stuck agent blames those within this many of its radii, as long as they are no larger than so many. */
const BLAME_RADII = 2
const LARGEST_RADII = 16
/** Slower than this many of its radii a second, an agent is standing. */
const STANDING = 0.25

function setPlugs({ board }: Traffic, plugs: readonly number[], changed: readonly number[]): void {
  const [, x, y, radius] = changed
  board.plugs[0] = plugs.length > 0 ? plugs : undefined
  noteGround(board, { shape: 'circle', x, y, radius })
}

export function findPlugs(traffic: Traffic, entity: number): void {
  const { ai, bodies, board, travellers, components } = traffic
  if (!bodies.isSolid(entity)) return
  const stuck = agent(ai, components.Body.ref[entity] as Ref)
  const goal = { x: travellers.x[entity], y: travellers.y[entity] }
  for (const ref of stuck.near(LARGEST_RADII * stuck.radius)) {
    const other = agent(ai, ref)
    const { x, y, radius } = other
    const plugs = board.plugs[0] ?? []
    const isInTheWay =
      bodies.isSolid(other.entity) && stuck.distanceTo(ref) <= radius + (1 + BLAME_RADII) * stuck.radius
    // Those who are on their way will move on, and there is no way round those who stand at the goal.
    const mayStay = other.speed < STANDING * radius && (!traffic.isTravelling(other.entity) || other.arrived)
    const isAtGoal = other.distanceTo(goal) <= travellers.within[entity] + 2 * (radius + stuck.radius)
    const isKnown = plugs.some((value, at) => at % Plug.Size === Plug.Ref && value === ref)
    if (!isInTheWay || !mayStay || isAtGoal || isKnown || plugs.length >= MOST_PLUGS * Plug.Size) continue
    const plug = [ref, x, y, radius * WIDENING]
    setPlugs(traffic, [...plugs, ...plug], plug)
  }
}

/** Forgets each plug whose agent has gone, moved off, or ceased to be solid. */
export function dropOldPlugs(traffic: Traffic): void {
  const { board, bodies, components } = traffic
  for (let at = (board.plugs[0]?.length ?? 0) - Plug.Size; at >= 0; at -= Plug.Size) {
    const plugs = board.plugs[0] as readonly number[]
    const entity = bodies.entityOf(plugs[at + Plug.Ref] as Ref)
    const moved = length(
      components.Position.x[entity] - plugs[at + Plug.X],
      components.Position.y[entity] - plugs[at + Plug.Y],
    )
    if (bodies.isSolid(entity) && moved <= plugs[at + Plug.Radius] / 2) continue
    setPlugs(traffic, [...plugs.slice(0, at), ...plugs.slice(at + Plug.Size)], plugs.slice(at, at + Plug.Size))
  }
}
