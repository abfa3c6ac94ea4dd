import { Flag, Mark } from '../../components/flags.js'
import { findEntity } from '../core/index.js'
import { sightBlocked } from '../obstacles/index.js'
import { seesAnyEdge } from './edges.js'
import type { Senses } from './senses.js'

/** Whether sight is between centres, at each observer's own range, with no obstacle that is anybody's own. The kernels know no other. */
export function isSightPlain({ stealth, space }: Senses): boolean {
  return stealth.rows === 0 && space.terrain.veilingZones.areas.length === 0 && !space.terrain.geometry.owners
}

/** Leaves an agent's visibility, with that of the ground that it is on, in the stimulus. */
export function measureVisibility(senses: Senses, entity: number): void {
  const { stimulus } = senses
  const zones = senses.space.terrain.veilingZones
  stimulus.visibility = 1
  if (zones.areas.length > 0) {
    senses.place.x = senses.Position.x[entity]
    senses.place.y = senses.Position.y[entity]
    const found = zones.holding(senses.place)
    if (found > 0) stimulus.visibility = Infinity
    for (let at = 0; at < found; at++)
      stimulus.visibility = Math.min(stimulus.visibility, zones.areas[zones.found[at]].visibility as number)
  }
  if (senses.Body.flags[entity] & Flag.Veiled) stimulus.visibility *= senses.stealth.columns.visibility[entity]
}

/** Leaves the visibility of the most visible agent that an observer has in view in the stimulus. */
export function measureMostVisible(senses: Senses, entity: number): void {
  const { columns, width } = senses.memory
  let most = 0
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (!(columns.marks[slot] & Mark.InView)) continue
    measureVisibility(senses, findEntity(senses.roster, columns.who[slot]))
    most = Math.max(most, senses.stimulus.visibility)
  }
  senses.stimulus.visibility = most || 1
}

/** Whether an observer's line of sight to another is clear. One with `edges` also needs the stimulus's `range`, and tests its cone here. */
export function hasClearView(senses: Senses, entity: number, other: number): boolean {
  const { Position, Body } = senses
  const { probe, geometry } = senses.space.terrain
  probe.x = Math.fround(Position.x[entity])
  probe.y = Math.fround(Position.y[entity])
  probe.toX = Math.fround(Position.x[other])
  probe.toY = Math.fround(Position.y[other])
  probe.owner = Body.ref[entity]
  probe.otherOwner = Body.ref[other]
  const isClear =
    Body.flags[entity] & Flag.SeesEdges ? seesAnyEdge(senses, entity, other) : !sightBlocked(geometry, probe)
  probe.owner = probe.otherOwner = 0
  return isClear
}
