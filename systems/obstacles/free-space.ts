import { Segment } from '../../components/flags.js'
import { clamp, Probe } from '../math/index.js'
import { gatherSolid, insidePolygon } from './solids.js'
import { measureGap } from './sweep.js'
import type { Terrain } from './terrain.js'

/** An agent gets through a gap that is this many times as wide as itself. Paths keep this many radii from obstacles. */
export const PASSING_WIDTH = 1.002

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
  return probe.gap < probe.size
}

/**
 * Whether the probe is in a gap that fits its size but not the skin that movement keeps round it. Nobody can get there.
 * The probe's start is left as it was.
 */
export function isWedged(terrain: Terrain, probe: Probe): boolean {
  const { x, y, size } = probe
  probe.size = size * PASSING_WIDTH
  const freed = pushOffSegments(terrain, probe)
  probe.x = x
  probe.y = y
  probe.size = size
  return !freed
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
