import type { Point } from '../../components/body.js'
import type { Zone } from '../../components/level.js'
import { ALL_BITS } from '../../components/level.js'
import { Probe } from '../math/index.js'
import { AreaIndex } from './area-index.js'

/* What the ground is like at a probe's start, for its ways of moving. Each answer goes into the probe's `gap`. */

/** Leaves in `found` the zones that count there, and returns how many they are. */
function listCounting(zones: AreaIndex<Zone>, probe: Probe): number {
  const { found, areas } = zones
  let kept = 0
  for (let index = 0, count = areas.length > 0 ? zones.holding(probe) : 0; index < count; index++) {
    const { affects = ALL_BITS, priority = 0, floor = 0 } = areas[found[index]]
    const highest = kept > 0 ? (areas[found[0]].priority ?? 0) : priority
    if (floor !== probe.floor || !(affects & probe.moves) || priority < highest) continue
    if (priority > highest) kept = 0
    found[kept++] = found[index]
  }
  return kept
}

/** The lowest `speed` or `visibility`, or 1. */
export function readLowest(zones: AreaIndex<Zone>, name: 'speed' | 'visibility', probe: Probe): void {
  probe.gap = Number.POSITIVE_INFINITY
  for (let index = listCounting(zones, probe) - 1; index >= 0; index--) {
    const zone = zones.areas[zones.found[index]]
    const value = name === 'speed' ? zone.speed : zone.visibility
    if (value !== undefined && value < probe.gap) probe.gap = value
  }
  if (probe.gap === Number.POSITIVE_INFINITY) probe.gap = 1
}

/** What a unit of path costs. */
export function readCost(zones: AreaIndex<Zone>, probe: Probe): void {
  probe.gap = 0
  for (let index = listCounting(zones, probe) - 1; index >= 0; index--) {
    const { speed, cost } = zones.areas[zones.found[index]]
    if (cost !== undefined) probe.gap = Math.max(probe.gap, cost)
    else if (speed !== undefined) probe.gap = Math.max(probe.gap, 1 / speed)
  }
  if (probe.gap === 0) probe.gap = 1
}

/** Of how many zones that apply to the probe the line from its start to a point crosses the edge. */
export function countCrossed(zones: AreaIndex<Zone>, probe: Probe, to: Point): number {
  let count = 0
  for (let index = zones.areas.length > 0 ? zones.crossedBy(probe, to) : 0; index > 0; index--) {
    const { affects = ALL_BITS, floor = 0 } = zones.areas[zones.found[index - 1]]
    if (floor === probe.floor && affects & probe.moves) count++
  }
  return count
}
