import { polygonContains, Probe } from '../math/index.js'
import { type Geometry, isOwnedByProbe } from './geometry.js'
import { STRIDE } from './segment-index.js'

/**
 * Leaves in `segments.found` those near the probe that have all of the `wanted` flags, none of the
 * `ignored` ones, and too little clearance for it. Returns how many.
 */
export function gatherSolid(geometry: Geometry, probe: Probe, wanted: number, ignored = 0): number {
  const { segments, flags } = geometry
  const { found, capsules } = segments
  const count = segments.gather(probe)
  let kept = 0
  for (let index = 0; index < count; index++) {
    const segment = found[index]
    if (
      (flags[segment] & wanted) === wanted &&
      !(flags[segment] & ignored) &&
      probe.size > capsules[segment * STRIDE + 5] &&
      !isOwnedByProbe(geometry, segment, probe)
    )
      found[kept++] = segment
  }
  return kept
}

/** How many polygons that the probe cannot pass under hold its start. Collapses the probe to that point. */
export function countPolygonsRound(geometry: Geometry, probe: Probe): number {
  const { polygons, polygonIndex } = geometry
  if (polygons.length === 0) return 0
  let count = 0
  probe.toX = probe.x
  probe.toY = probe.y
  for (let index = polygonIndex.gather(probe) - 1; index >= 0; index--) {
    const polygon = polygonIndex.found[index]
    if (
      probe.size > polygonIndex.capsules[polygon * STRIDE + 5] &&
      (probe.owner === 0 || polygons[polygon].owner !== probe.owner) &&
      polygonContains(polygons[polygon].points, probe.x, probe.y)
    )
      count++
  }
  return count
}

export function insidePolygon(geometry: Geometry, probe: Probe): boolean {
  return countPolygonsRound(geometry, probe) > 0
}
