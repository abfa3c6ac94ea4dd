import { Probe } from '../../math/index.js'
import { sightBlocked } from '../line-of-sight.js'
import type { Space } from '../space.js'
import { Terrain } from '../terrain.js'
import { MOST_JOINS } from './storeys.js'

/* Sight and sound from the probe's start, on its `floor`, to its end, on its `toFloor`. */

/** Whether the ground of some floor lies between the two. */
export function isGroundBetween({ storeys }: Terrain, probe: Probe): boolean {
  if (storeys.relief) return storeys.relief.hides(probe)
  if (probe.floor === probe.toFloor || storeys.floorAtEnd(probe) === probe.toFloor) return false
  const lower = probe.floor < probe.toFloor ? probe : { x: probe.toX, y: probe.toY }
  return storeys.isRoofed(lower, Math.min(probe.floor, probe.toFloor), Math.max(probe.floor, probe.toFloor))
}

/** Along stairs, each stretch has the walls of its own floor. Any other line between floors has those of both. */
function isWallBetween({ storeys, geometry }: Terrain, probe: Probe): boolean {
  if (probe.floor === probe.toFloor || storeys.floorAtEnd(probe) !== probe.toFloor) return sightBlocked(geometry, probe)
  const { x, y, toX, toY, floor, toFloor } = probe
  let isBlocked = false
  for (let joins = 0, goesOn = true; goesOn && !isBlocked && joins <= MOST_JOINS; joins++) {
    goesOn = storeys.findJoin(probe)
    probe.toX = probe.x + (toX - probe.x) * Math.min(storeys.share, 1)
    probe.toY = probe.y + (toY - probe.y) * Math.min(storeys.share, 1)
    probe.toFloor = probe.floor
    isBlocked = sightBlocked(geometry, probe)
    probe.toX = toX
    probe.toY = toY
    if (goesOn) storeys.crossJoin(probe)
  }
  Object.assign(probe, { x, y, floor, toFloor })
  return isBlocked
}

/** Whether the ground, or the host's own geometry, hides the two from each other. */
export function isHiddenBeyondWalls({ terrain, floors, blocksSight }: Space, probe: Probe): boolean {
  if ((floors.areInUse || probe.floor !== probe.toFloor) && isGroundBetween(terrain, probe)) return true
  return (
    blocksSight !== undefined &&
    Boolean(
      blocksSight({ x: probe.x, y: probe.y, floor: probe.floor }, { x: probe.toX, y: probe.toY, floor: probe.toFloor }),
    )
  )
}

/** Whether anything at all does. */
export function viewBlocked(space: Space, probe: Probe): boolean {
  const { terrain, floors, blocksSight } = space
  if (!floors.areInUse && !blocksSight && probe.floor === probe.toFloor) return sightBlocked(terrain.geometry, probe)
  return isWallBetween(terrain, probe) || isHiddenBeyondWalls(space, probe)
}

/** How many floors a sound goes through. It goes along stairs for nothing. */
export function countFloors(terrain: Terrain, probe: Probe): number {
  const { storeys } = terrain
  if (storeys.relief) return +(probe.floor !== probe.toFloor && storeys.relief.hides(probe))
  return storeys.floorAtEnd(probe) === probe.toFloor ? 0 : Math.abs(probe.toFloor - probe.floor)
}
