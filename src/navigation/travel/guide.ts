import { length } from '../mesh/cells.js'
import { Mesh } from '../mesh/mesh.js'
import { Ends, Planner } from '../search/planner.js'
import { Ledger } from './ledger.js'
import { Traffic } from './traffic.js'

/** A follower that has lost its way is given its next corner this often. */
export const GUIDING_SECONDS = 0.1

/** Points a follower at the next corner of the way to its leader, if what is left of the budget finds that. */
export function guide(traffic: Traffic, planner: Planner, ledger: Ledger, mesh: Mesh, entity: number): void {
  const { Position, Body, Steering } = traffic.components
  const { start, goal, route, doors } = planner
  const leader = traffic.routes.lostLeaderOf(entity)
  start.x = Position.x[entity]
  start.y = Position.y[entity]
  goal.x = Position.x[leader]
  goal.y = Position.y[leader]
  doors.opens = false
  doors.only = undefined
  const isFound =
    Math.abs(goal.x + goal.y) < Infinity &&
    planner.findEnds(mesh, true) !== Ends.Lost &&
    planner.findRoute(ledger.stepsLeft)
  if (!isFound) return traffic.routes.setDetour(entity, undefined)

  // A corner that it will pass before it is guided again is as good as passed.
  const reach = Body.radius[entity] / 2 + (Steering.speedLimit[entity] * GUIDING_SECONDS) / 2
  let corner = 1
  while (corner < route.count - 1 && length(route.read(corner, goal).x - start.x, goal.y - start.y) < reach) corner++
  const leadsOn = corner < route.count - 1 || route.legLength(corner) > reach
  traffic.routes.setDetour(entity, leadsOn ? route.read(corner, goal) : undefined)
}
