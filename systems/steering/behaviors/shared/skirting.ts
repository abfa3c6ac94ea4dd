import { probeAs, readCost } from '../../../obstacles/index.js'
import type { Desire } from '../../blending/desire.js'
import type { SteeringSystem } from '../../steering.js'

/** It looks as far ahead as it needs to stop, and so many radii more. */
const BERTH_RADII = 1
/** Velocities are tried that are turned by up to so many eighths of a turn. */
const MOST_EIGHTHS = 2

/** Turns the velocity in `desire` aside from dear ground that it leads into, or makes it zero if there is no way along that. */
export function skirtDearGround(
  { space, Position, Motion, Steering, Body, pass: { probe } }: SteeringSystem,
  entity: number,
  desire: Desire,
): void {
  const speed = Math.sqrt(desire.x * desire.x + desire.y * desire.y)
  if (!space || space.terrain.pricedZones.areas.length === 0 || speed === 0) return
  const { pricedZones } = space.terrain
  const squared = Motion.x[entity] * Motion.x[entity] + Motion.y[entity] * Motion.y[entity]
  const scale =
    (BERTH_RADII * Body.radius[entity] + (squared * Steering.mass[entity]) / Steering.maxForce[entity]) / speed
  probeAs(probe, space, entity)
  probe.x = Position.x[entity]
  probe.y = Position.y[entity]
  readCost(pricedZones, probe)
  const allowed = Math.max(probe.gap, 1)
  // The side that it is already going to comes first, or it would dither.
  const side = desire.x * Motion.y[entity] < desire.y * Motion.x[entity] ? -1 : 1
  for (let attempt = 0; attempt <= 2 * MOST_EIGHTHS; attempt++) {
    const eighths = (attempt + 1) >> 1
    const ahead = eighths === 0 ? 1 : eighths === 1 ? Math.SQRT1_2 : 0
    const aside = (attempt % 2 === 1 ? side : -side) * Math.sqrt(1 - ahead * ahead)
    const x = desire.x * ahead - desire.y * aside
    const y = desire.y * ahead + desire.x * aside
    let isClear = true
    for (let part = 1; part <= 3 && isClear; part++) {
      probe.x = Position.x[entity] + (x * scale * part) / 3
      probe.y = Position.y[entity] + (y * scale * part) / 3
      readCost(pricedZones, probe)
      isClear = probe.gap <= allowed
    }
    if (!isClear) continue
    desire.x = x
    desire.y = y
    return
  }
  desire.x = desire.y = 0
}
