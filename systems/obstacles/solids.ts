import { Segment } from '../../components/flags.js'
import { ALL_BITS } from '../../components/level.js'
import { Probe } from '../math/index.js'
import { type Geometry, isOwnedByProbe } from './geometry.js'
import { sweep } from './sweep.js'
import { STRIDE } from './tiling.js'

/**
 * Leaves in `segments.found` those near the probe that have all of the `wanted` flags, none of the `ignored` ones, and stop one of its
 * size and ways of moving. Returns how many.
 */
export function gatherSolid(geometry: Geometry, probe: Probe, wanted: number, ignored = 0): number {
  const { segments, flags, blocks } = geometry
  const { found, capsules } = segments
  const count = segments.gather(probe)
  let kept = 0
  for (let index = 0; index < count; index++) {
    const segment = found[index]
    if (
      (flags[segment] & wanted) === wanted &&
      !(flags[segment] & ignored) &&
      (blocks[segment] & probe.moves) !== 0 &&
      probe.size > capsules[segment * STRIDE + 5] &&
      !isOwnedByProbe(geometry, segment, probe)
    )
      found[kept++] = segment
  }
  return kept
}

/** How many polygons that stop the probe hold its start.  */
export function countPolygonsRound(geometry: Geometry, probe: Probe): number {
  const { polygons } = geometry
  let count = 0
  for (let index = polygons.areas.length > 0 ? polygons.holding(probe) : 0; index > 0; index--) {
    const { clearance = 0, owner, blocks = ALL_BITS } = polygons.areas[polygons.found[index - 1]]
    if (
      (blocks & probe.moves) !== 0 &&
      probe.size > Math.fround(clearance) &&
      (probe.owner === 0 || owner !== probe.owner)
    )
      count++
  }
  return count
}

export function insidePolygon(geometry: Geometry, probe: Probe): boolean {
  return countPolygonsRound(geometry, probe) > 0
}

/** Sweeps the probe along its line against all that is solid. See `sweep` for the results. */
export function meetsSolid(geometry: Geometry, probe: Probe): boolean {
  return sweep(geometry.segments.capsules, geometry.segments.found, gatherSolid(geometry, probe, Segment.Solid), probe)
}
