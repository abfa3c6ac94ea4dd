import type { Point } from '../../../components/body.js'
import type { Columns } from '../../../components/columns.js'
import { BehaviorBit, Flag } from '../../../components/flags.js'
import type { Zone } from '../../../components/level.js'
import type { Scope } from '../../../systems/core/index.js'
import { AreaIndex } from '../../../systems/obstacles/index.js'
import {
  Destination,
  findOrder,
  type InstalledBehavior,
  isOn,
  locateOrder,
  offsetOf,
  ONCE,
  ownerOf,
  pathSchema,
  type SteeringSystem,
} from '../../../systems/steering/index.js'

/** The order that an agent is carrying out, as the audit sees it. */
export interface Way {
  readonly behavior: InstalledBehavior
  readonly owner: Scope
  /** From the agent to where it leads. Empty while a planner has yet to supply a path. */
  readonly points: readonly Point[]
  /** How far there is still to go, short of `within` and of the body of an agent that it leads to. */
  readonly left: number
  readonly isChase: boolean
  readonly isPlanned: boolean
  /** A round has no end, and its next waypoint stands in for one. */
  readonly isRound: boolean
  readonly hasEnded: boolean
}

/** The queue at a link reaches this many radii. */
const GATE_RADII = 24

function pointsAhead({ switches: { builtIn } }: SteeringSystem, entity: number): Point[] {
  const { points, passed, mode } = builtIn.followPath.store.columns as unknown as Columns<typeof pathSchema>
  const path = points[entity] ?? []
  const ahead: Point[] = []
  if (path.length === 0) return ahead
  const first = offsetOf(passed[entity], path.length / 2, mode[entity])
  for (let at = first; at < (mode[entity] === ONCE ? path.length : first + 2); at += 2)
    ahead.push({ x: path[at], y: path[at + 1] })
  return ahead
}

export function lengthOf(points: readonly Point[]): number {
  return points.reduce(
    (sum, { x, y }, place) => (place === 0 ? 0 : sum + Math.hypot(x - points[place - 1].x, y - points[place - 1].y)),
    0,
  )
}

/** Undefined if the agent has no order that leads to a place, or if running away or being carried comes first. */
export function readWay(steering: SteeringSystem, entity: number): Way | undefined {
  const { Position, Body } = steering
  const behavior = findOrder(steering.switches, entity)
  if (!behavior || Body.flags[entity] & (Flag.Carried | Flag.Knocked | Flag.Invalid)) return undefined
  const { order, priority } = behavior.definition
  if (
    steering.switches.behaviors.some(
      (other) => other.definition.hasGoal && other.definition.priority > priority && isOn(other, entity),
    )
  )
    return undefined
  const { columns } = behavior.store
  const end = new Destination()
  const isLocated = locateOrder(end, steering.switches, entity)
  const isPath = behavior.bank === steering.switches.banks[0] && behavior.bit === BehaviorBit.FollowPath
  if (!isLocated && !isPath) return undefined
  const ahead = isPath ? pointsAhead(steering, entity) : [{ x: end.x, y: end.y }]
  const points = ahead.length > 0 ? [{ x: Position.x[entity], y: Position.y[entity] }, ...ahead] : []
  const short = isLocated ? Math.max(end.within, end.target && Body.radius[end.target]) : 0
  // One that is at a link or at a wall to break waits for its turn, or for the game.
  if (
    isPath &&
    columns.leadsOn[entity] &&
    (columns.ticket[entity] as number) > 0 &&
    lengthOf(points) < GATE_RADII * Body.radius[entity]
  )
    return undefined
  return {
    behavior,
    owner: ownerOf(steering.switches, behavior, entity),
    points,
    left: points.length > 0 ? lengthOf(points) - short : Infinity,
    isChase: isLocated && end.target !== 0,
    isPlanned: isPath && columns.ticket[entity] !== 0,
    isRound: isPath && columns.mode[entity] !== ONCE,
    hasEnded: order?.hasEnded?.(columns, entity) ?? false,
  }
}

/** Zones are looked up at this many places along each leg. */
const SAMPLES = 24

/** The length of a way, with each part in a zone weighed as its planner weighs it, or without a planner by the zone's speed. */
export function costOf({ points, isPlanned }: Way, zones: AreaIndex<Zone>): number {
  return points.slice(1).reduce((sum, to, place) => {
    const from = points[place]
    let weights = 0
    for (let sample = 0.5; sample < SAMPLES; sample++) {
      const count = zones.holding({
        x: from.x + ((to.x - from.x) * sample) / SAMPLES,
        y: from.y + ((to.y - from.y) * sample) / SAMPLES,
      })
      const held = Array.from(zones.found.slice(0, count), (index) => zones.areas[index])
      weights += Math.max(1, ...held.map(({ speed = 1, cost = 1 / speed }) => (isPlanned ? cost : 1 / speed)))
    }
    return sum + (lengthOf([from, to]) * weights) / SAMPLES
  }, 0)
}
