import type { LevelView } from '../../extend/index.js'
import type { Link } from '../../index.js'
import { length } from '../mesh/length.js'
import { Mesh } from '../mesh/mesh.js'
import { Ends, Planner } from '../search/planner.js'
import { noteGate } from './gates.js'
import { Ledger } from './ledger.js'
import { openDoorsTowards } from './opening.js'
import { Rides } from './rides.js'
import { Traffic } from './traffic.js'

/** A follower that has lost its way is given its next corner this often. */
export const GUIDING_SECONDS = 0.1

/** Points a follower at the next corner of the way to its leader, if what is left of the budget finds that. */
export function guide(
  traffic: Traffic,
  planner: Planner,
  ledger: Ledger,
  rides: Rides,
  level: LevelView,
  mesh: Mesh,
  entity: number,
): void {
  const { Position, Body, Steering } = traffic.components
  const { start, goal, route } = planner
  const leader = traffic.routes.lostLeaderOf(entity)
  start.x = Position.x[entity]
  start.y = Position.y[entity]
  goal.x = Position.x[leader]
  goal.y = Position.y[leader]
  start.floor = traffic.bodies.floorOf(entity)
  goal.floor = traffic.bodies.floorOf(leader)

  const ends = Math.abs(goal.x + goal.y) < Infinity ? planner.findEnds(mesh, true) : Ends.Lost
  if (ends === Ends.Lost || !planner.findRoute(ledger.stepsLeft)) return traffic.routes.setDetour(entity, undefined)

  // A corner that it will pass before it is guided again is as good as passed.
  const reach = Body.radius[entity] / 2 + (Steering.maxSpeed[entity] * GUIDING_SECONDS) / 2
  let corner = 1
  const gate = route.firstGate()
  const last = gate < 0 ? route.count - 1 : gate
  while (corner < last && length(route.read(corner, goal).x - start.x, goal.y - start.y) < reach) corner++
  if (corner === gate && length(route.read(gate, goal).x - start.x, goal.y - start.y) < reach + Body.radius[entity]) {
    noteGate(traffic, entity, route, gate)
    rides.enter(entity, route.gates[gate]?.source as Link)
  }
  // One that is cut off is left to itself on the last leg, so that it can tell that it is stuck.
  const leadsOn = corner < route.count - 1 || (ends === Ends.Joined && route.legLength(corner) > reach)
  traffic.routes.setDetour(entity, leadsOn ? route.read(corner, goal) : undefined)
  if (planner.doors.opens)
    openDoorsTowards(traffic, level, entity, route.read(corner, goal), Math.ceil(GUIDING_SECONDS * traffic.ai.tickRate))
}
