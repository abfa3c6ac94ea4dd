import { Segment } from '../../components/flags.js'
import { clamp, Probe } from '../math/index.js'
import { gatherSolid, insidePolygon } from './solids.js'
import { measureGap } from './sweep.js'
import type { Terrain } from './terrain.js'

/** Paths keep this many radii from obstacles. It is a hair under 1, so that a gap of exactly two radii has room for one. */
export const PASSING_WIDTH = 0.9995
/** An agent that is pinched between two surfaces slides on as if it were this many radii wide, and overlaps one only within fewer still. */
export const SQUEEZED_WIDTH = 0.998
export const LEAST_WIDTH = 0.996

const PUSHES = 8

/** Sets the probe's radius a little over its size, so that rounding to float32 leaves it clear. */
export function addSkin(probe: Probe): void {
  probe.radius = probe.size * 1.001 + (Math.abs(probe.x) + Math.abs(probe.y)) * 1.2e-7
}

/** Whether a disc of the probe's `size` at its start overlaps a segment. Sets `gap` and the normal. */
export function overlapsSegment(terrain: Terrain, probe: Probe): boolean {
  const { geometry } = terrain
  probe.toX = probe.x
  probe.toY = probe.y
  addSkin(probe)
  measureGap(geometry.segments.capsules, geometry.segments.found, gatherSolid(geometry, probe, Segment.Solid), probe)
  return probe.gap < LEAST_WIDTH * probe.size
}

/** Whether a disc of the probe's `size` can stand at its start. */
export function isFreeSpot(terrain: Terrain, probe: Probe): boolean {
  const { bounds } = terrain
  if (
    bounds &&
    !(
      probe.x >= bounds.x &&
      probe.x <= bounds.x + bounds.width &&
      probe.y >= bounds.y &&
      probe.y <= bounds.y + bounds.height
    )
  )
    return false
  return !overlapsSegment(terrain, probe) && !insidePolygon(terrain.geometry, probe)
}

/** The same, with enough room to have walked there. */
export function hasRoomToStand(terrain: Terrain, probe: Probe): boolean {
  return isFreeSpot(terrain, probe) && probe.gap >= ((PASSING_WIDTH + SQUEEZED_WIDTH) / 2) * probe.size
}

export function clampIntoBounds(terrain: Terrain, probe: Probe): void {
  const { bounds } = terrain
  if (bounds?.edge !== 'solid') return
  addSkin(probe)
  const insetX = Math.min(probe.radius, bounds.width / 2)
  const insetY = Math.min(probe.radius, bounds.height / 2)
  probe.x = clamp(probe.x, bounds.x + insetX, bounds.x + bounds.width - insetX)
  probe.y = clamp(probe.y, bounds.y + insetY, bounds.y + bounds.height - insetY)
}

/** Pushes the probe off the segments that it overlaps. Returns false if it is wedged between them. */
export function pushOffSegments(terrain: Terrain, probe: Probe): boolean {
  for (let push = 0; push < PUSHES; push++) {
    if (!overlapsSegment(terrain, probe)) return true
    probe.x += probe.normalX * (probe.radius - probe.gap)
    probe.y += probe.normalY * (probe.radius - probe.gap)
  }
  return false
}
