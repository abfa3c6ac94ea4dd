import type { Point } from '../../../components/body.js'
import { meetsSolid, probeAs } from '../../obstacles/index.js'
import type { SteeringSystem } from '../steering.js'

/** A passage leaves its centre less than this many radii of play from side to side. */
const PASSAGE_RADII = 6

/** Whether there are walls close by on both sides of an agent that is going in the direction `way`. */
export function isInPassage(steering: SteeringSystem, entity: number, way: Point): boolean {
  const {
    space,
    Position,
    pass: { probe },
  } = steering
  if (!space) return false
  const { geometry } = space.terrain

  probeAs(probe, space, entity)
  probe.x = Position.x[entity]
  probe.y = Position.y[entity]

  probe.radius = 0.9 * probe.size
  let width = 0
  for (let side = -1; side <= 1; side += 2) {
    probe.toX = probe.x - side * way.y * PASSAGE_RADII * probe.size
    probe.toY = probe.y + side * way.x * PASSAGE_RADII * probe.size
    if (!meetsSolid(geometry, probe)) return false
    width += probe.time
  }
  return width < 1
}
