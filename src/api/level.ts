import type { Ai } from '../../components/ai.js'
import type { Place } from '../../components/body.js'
import type { CheckedLevel, Door, Level, Link, Obstacle, ObstacleId, Zone } from '../../components/level.js'
import { DEFAULT_MOVES } from '../../components/level.js'
import { checkKeys, checkKinds, checkPlace, checkPositive, NO_OPTIONS } from '../../systems/checks.js'
import { shortWay } from '../../systems/core/index.js'
import { nextRandom } from '../../systems/math/index.js'
import * as spatial from '../../systems/obstacles/index.js'
import { simulationOf } from '../simulation/face.js'

/**
 * Checks a level once, for many worlds to take as their `level`. They share its geometry and its navigation meshes.
 * Each may still edit its own, and no result differs.
 */
export function compileLevel(level: Level): CheckedLevel {
  return spatial.markCompiled(spatial.checkLevel(level))
}

/** Returns its id: the one it came with, or a new number. Agents in its way are pushed out. */
export function addObstacle(ai: Ai, obstacle: Obstacle): ObstacleId {
  return spatial.addObstacle(simulationOf(ai).space, obstacle)
}

/** Shifts an obstacle by an offset. */
export function moveObstacle(ai: Ai, id: ObstacleId, offset: { dx: number; dy: number }): void {
  spatial.moveObstacle(simulationOf(ai).space, id, offset)
}

/** Takes an obstacle out of a running level, by the id that it came with or that `addObstacle` returned. */
export function removeObstacle(ai: Ai, id: ObstacleId): void {
  spatial.removeObstacle(simulationOf(ai).space, id)
}

/** Adds a zone to a running level. `setZone` and `removeZone` know it by its `id`. */
export function addZone(ai: Ai, zone: Zone): void {
  spatial.addZone(simulationOf(ai).space, zone)
}

/** Changes a zone's speed, cost or outline. What is left out stays as it is. */
export function setZone(ai: Ai, id: string, changes: Partial<Omit<Zone, 'id'>>): void {
  spatial.setZone(simulationOf(ai).space, id, changes)
}

/** Takes the zone that has this id out of a running level. */
export function removeZone(ai: Ai, id: string): void {
  spatial.removeZone(simulationOf(ai).space, id)
}

/** Whether the door that has this id is open now. */
export function isDoorOpen(ai: Ai, id: string): boolean {
  return spatial.isDoorOpen(simulationOf(ai).space, id)
}

/** A closed door is solid, blocks sight and muffles sound. */
export function setDoorOpen(ai: Ai, id: string, open: boolean): void {
  spatial.setDoorOpen(simulationOf(ai).space, id, open)
}

/** Agents in the way of one that is closed are pushed out. */
export function addDoor(ai: Ai, door: Door): void {
  spatial.addDoor(simulationOf(ai).space, door)
}

/** Takes a door out of a running level, which leaves its doorway clear. */
export function removeDoor(ai: Ai, id: string): void {
  spatial.removeDoor(simulationOf(ai).space, id)
}

/** Adds a ladder, a jump, a drop or a teleporter to a running level, for paths to take. */
export function addLink(ai: Ai, link: Link): void {
  spatial.addLink(simulationOf(ai).space, link)
}

/** Those who are on it finish their way. */
export function removeLink(ai: Ai, id: string): void {
  spatial.removeLink(simulationOf(ai).space, id)
}

/** Whether nothing that blocks sight lies between two points. */
export function hasLineOfSight(ai: Ai, from: Place, to: Place): boolean {
  const {
    space,
    agents: { seam, floors },
  } = simulationOf(ai)
  const probe = space.question
  ;({ x: probe.x, y: probe.y, floor: probe.floor = 0 } = checkPlace('from', from, floors.is3d))
  ;({ x: probe.toX, y: probe.toY, floor: probe.toFloor = probe.floor } = checkPlace('to', to, floors.is3d))
  probe.toX = probe.x + shortWay(probe.toX - probe.x, seam.halfWidth)
  probe.toY = probe.y + shortWay(probe.toY - probe.y, seam.halfHeight)
  return !spatial.viewBlocked(space, probe)
}

/** Whether an agent of a radius could stand at a point: in bounds, and clear of obstacles and closed doors. */
export function canStand(ai: Ai, point: Place, radius: number, options: { moves?: number } = NO_OPTIONS): boolean {
  checkKeys('The options of canStand', options, ['moves'])
  const { question: probe, terrain } = simulationOf(ai).space
  ;({
    x: probe.x,
    y: probe.y,
    floor: probe.floor = 0,
  } = checkPlace('The point', point, terrain.storeys.relief !== undefined))
  probe.size = Math.fround(checkPositive('radius', radius))
  probe.moves = checkKinds('moves', options.moves ?? DEFAULT_MOVES)
  return spatial.hasRoomToStand(terrain, probe)
}

/** The next number in [0, 1) from the world's own stream, which is saved. Use it for set-up and spawning. */
export function random(ai: Ai): number {
  return nextRandom(simulationOf(ai).agents.clock.saved.random, 0)
}
