import type { Link, ObstacleId } from '../../index.js'
import { length } from '../mesh/length.js'
import type { LevelShapes } from '../mesh/level-shapes.js'
import type { LevelShape } from '../mesh/shapes.js'
import { keyOf } from '../mesh/shapes.js'
import { Route } from '../search/route.js'
import { Gate } from './data.js'
import { Rides } from './rides.js'
import { Traffic } from './traffic.js'

/** An agent is at a gate within this many radii. Several solid ones that press towards one point stand farther off. */
const AT_GATE_RADII = 0.5
const SOLID_AT_GATE_RADII = 1.3
/** One that others keep from a wall is at it within this many. */
const CROWDED_RADII = 4
/** Those who wait for somebody to come out of a link leave this many radii free. */
const WAITING_RADII = 3.5
/** Within this many radii of a link that is in use, an agent is in its queue. */
const QUEUE_RADII = 24

/** Notes in an agent's data the gate at a point of a route. */
export function noteGate({ travellers }: Traffic, entity: number, route: Route, index: number): void {
  const gate = route.gates[index] as LevelShape
  travellers.gate[entity] = gate.role !== 'link' ? Gate.Wall : gate.value === 1 ? Gate.LinkForward : Gate.LinkBack
  travellers.gateKey[entity] = keyOf(gate)
  travellers.exitX[entity] = route.points[2 * index + 2]
  travellers.exitY[entity] = route.points[2 * index + 3]
  travellers.exitFloor[entity] = route.floors[index + 1]
}

/** Sees to an agent whose path ends at a link or at a wall to break. */
export function tendGate(traffic: Traffic, rides: Rides, shapes: LevelShapes, entity: number): void {
  const { travellers, routes, bodies, components, ai } = traffic
  const { Position, Body, Steering } = components
  const { points, passed, within } = routes.columns
  const radius = Body.radius[entity]
  const distance = length(travellers.endX[entity] - Position.x[entity], travellers.endY[entity] - Position.y[entity])
  if (distance > CROWDED_RADII * radius) travellers.blockedBy[entity] = 0
  if (
    !(distance < QUEUE_RADII * radius + Steering.maxSpeed[entity] / ai.tickRate) ||
    !points[entity] ||
    bodies.isCarried(entity)
  )
    return
  const gate = shapes.withKey(travellers.gateKey[entity])
  if (!gate || !(gate.mask & bodies.movesOf(entity))) return traffic.enqueue(entity)
  const reach = (bodies.isSolid(entity) ? SOLID_AT_GATE_RADII : AT_GATE_RADII) * radius
  const isOnLastLeg = passed[entity] >= travellers.lastPoint[entity]
  if (travellers.gate[entity] === Gate.Wall) {
    const isTold = travellers.blockedBy[entity] === travellers.gateKey[entity]
    if (!isOnLastLeg || distance > (isTold || routes.isStuck(entity) ? CROWDED_RADII * radius : reach)) return
    routes.resetProgress(entity)
    travellers.blockedBy[entity] = travellers.gateKey[entity]
    if (!isTold) routes.signalBlocked(entity, gate.source?.id as ObstacleId)
    return
  }
  const turn = rides.turnOf(entity)
  // Waiting one's turn is not being stuck.
  if (turn >= 0) routes.resetProgress(entity)
  within[entity] = distance < 2 * WAITING_RADII * radius && rides.isOpposed(entity, turn) ? WAITING_RADII * radius : 0
  if (isOnLastLeg && distance <= reach) rides.enter(entity, gate.source as Link)
}
