import { Flag, Mark } from '../../components/flags.js'
import { findEntity, shortWay } from '../core/index.js'
import { Block } from '../kernels/index.js'
import { floorOf, isHiddenBeyondWalls, probeAs, readLowest, viewBlocked } from '../obstacles/index.js'
import { seesAnyEdge } from './edges.js'
import { type Senses, Stimulus } from './senses.js'

/** Fills the `Visibility` block for everybody who can be seen in this tick. */
export function writeVisibilities(senses: Senses): void {
  const { stimulus } = senses
  const { floats, starts } = senses.kernels.workspace
  const { entities, length } = senses.roster.active
  for (let index = 0; index < length; index++) {
    visibilityOf(stimulus, senses, entities[index])
    floats[starts[Block.Visibility] + entities[index]] = stimulus.visibility
  }
}

/** Writes an agent's visibility, with that of the ground that it is on, to `out`. */
export function visibilityOf(out: Stimulus, senses: Senses, entity: number): void {
  const zones = senses.space.terrain.veilingZones
  out.visibility = 1
  if (zones.areas.length > 0) {
    const { ground } = senses
    ground.x = senses.Position.x[entity]
    ground.y = senses.Position.y[entity]
    probeAs(ground, senses.space, entity)
    readLowest(zones, 'visibility', ground)
    out.visibility = ground.gap
  }
  if (senses.Body.flags[entity] & Flag.Veiled) out.visibility *= senses.stealth.columns.visibility[entity]
  out.visibility = Math.fround(out.visibility)
}

/** Writes the visibility of the most visible agent that an observer has in view to `out`. */
export function highestVisibilityInView(out: Stimulus, senses: Senses, entity: number): void {
  const { columns, width } = senses.memory
  let most = 0
  for (let slot = entity * width; slot < (entity + 1) * width; slot++) {
    if (!(columns.marks[slot] & Mark.InView)) continue
    visibilityOf(out, senses, findEntity(senses.roster, columns.who[slot]))
    most = Math.max(most, out.visibility)
  }
  out.visibility = most || 1
}

/** Whether an observer's line of sight to another is clear. One with `edges` also needs `sought.range`, and tests its cone here. */
export function hasClearView(senses: Senses, entity: number, other: number, sought: Stimulus): boolean {
  const { Position, Body } = senses
  const { probe } = senses
  probe.x = Math.fround(Position.x[entity])
  probe.y = Math.fround(Position.y[entity])
  probe.toX = Math.fround(probe.x + shortWay(Math.fround(Position.x[other]) - probe.x, senses.seam.halfWidth))
  probe.toY = Math.fround(probe.y + shortWay(Math.fround(Position.y[other]) - probe.y, senses.seam.halfHeight))
  probeAs(probe, senses.space, entity)
  probe.toFloor = floorOf(senses.space, other)
  probe.otherOwner = Body.ref[other]
  return Body.flags[entity] & Flag.SeesEdges
    ? !isHiddenBeyondWalls(senses.space, probe) && seesAnyEdge(senses, entity, other, sought)
    : !viewBlocked(senses.space, probe)
}
