import { Segment } from '../../components/flags.js'
import type { Door } from '../../components/level.js'
import { ALL_BITS } from '../../components/level.js'
import { Probe } from '../math/index.js'
import { opens } from './access.js'
import { MOST_JOINS } from './floors/storeys.js'
import { type Geometry, isOwnedByProbe } from './geometry.js'
import { sweep } from './sweep.js'
import { STRIDE } from './tiling.js'

/**
 * Leaves in `segments.found` those near the probe that have all of the `wanted` flags, none of the `ignored` ones, and stop one of its
 * size and ways of moving. Returns how many.
 */
export function gatherSolid(geometry: Geometry, probe: Probe, wanted: number, ignored = 0): number {
  const { segments, flags, blocks, floors } = geometry
  const { found, capsules } = segments
  const count = segments.gather(probe)
  let kept = 0
  for (let index = 0; index < count; index++) {
    const segment = found[index]
    if (
      (flags[segment] & wanted) === wanted &&
      !(flags[segment] & ignored) &&
      (flags[segment] & Segment.Boundary ||
        (floors[segment] === probe.floor && (flags[segment] & Segment.Edge || blocks[segment] & probe.moves))) &&
      probe.size > capsules[segment * STRIDE + 5] &&
      !isOwnedByProbe(geometry, segment, probe)
    )
      found[kept++] = segment
  }
  return kept
}

/** How many polygons that stop the probe hold its start. Being off the ground counts as one.  */
export function countPolygonsRound(geometry: Geometry, probe: Probe): number {
  const { polygons } = geometry
  let count = +!geometry.storeys.hasGround(probe)
  for (let index = polygons.areas.length > 0 ? polygons.holding(probe) : 0; index > 0; index--) {
    const { clearance = 0, owner, blocks = ALL_BITS, floor = 0 } = polygons.areas[polygons.found[index - 1]]
    if (
      floor === probe.floor &&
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

/** The same for all that is solid, but for the closed doors that some keys open, if there are any. */
export function gatherBarring(geometry: Geometry, probe: Probe, keys: number | undefined): number {
  const {
    flags,
    doors,
    segments: { found },
  } = geometry
  const count = gatherSolid(geometry, probe, Segment.Solid)
  let kept = 0
  for (let index = 0; index < count; index++)
    if (keys === undefined || !(flags[found[index]] & Segment.Door) || !opens(keys, doors.get(found[index]) as Door))
      found[kept++] = found[index]
  return kept
}

/** Sweeps the probe along its line, and across the joins on that, against all that bars it. See `sweep` for the results. */
export function meetsSolid(geometry: Geometry, probe: Probe, keys?: number): boolean {
  const { segments, storeys } = geometry
  const { x, y, floor } = probe
  let done = 0
  for (let joins = 0; ; joins++) {
    sweep(segments.capsules, segments.found, gatherBarring(geometry, probe, keys), probe)
    if (joins === MOST_JOINS || !storeys.findJoin(probe) || storeys.share > probe.time) break
    done += (1 - done) * storeys.share
    storeys.crossJoin(probe)
  }
  probe.x = x
  probe.y = y
  probe.floor = floor
  if (probe.time < 1) probe.time = done + (1 - done) * probe.time
  return probe.time < 1
}
