import { FIRST_RING, PATIENCE, Query, RING_GROWTH } from '../kernels/layout.js'
import { BATCH } from '../kernels/look.js'
import type { Runtime } from '../runtime.js'
import { sightBlocked } from '../spatial/line-of-sight.js'
import { recordSighting } from './slots.js'

const TARGETS_PER_CELL = 4

/** Sorts one kind's agents into cells fine enough that only a true pile meets the cap. */
function indexTargets(runtime: Runtime): void {
  const { grid } = runtime
  grid.fitCells(TARGETS_PER_CELL)
  const finest = 4 * runtime.Body.radius[grid.members[0]]
  grid.cellSize = Math.max(grid.cellSize, finest)
  grid.sort(runtime)
  while (grid.overflowed && grid.cellSize > finest) {
    grid.cellSize = Math.max(grid.cellSize / 4, finest)
    grid.sort(runtime)
  }
  grid.list()
}

function isHidden(runtime: Runtime, entity: number, other: number): boolean {
  const { Position, terrain } = runtime
  const { probe } = terrain
  probe.x = Position.x[entity]
  probe.y = Position.y[entity]
  probe.toX = Position.x[other]
  probe.toY = Position.y[other]
  return other === entity || sightBlocked(terrain.geometry, probe)
}

function dropHidden(runtime: Runtime, entity: number, count: number): number {
  const { places, distances, workspace } = runtime.sightKernel
  const { floats, integers } = workspace
  let kept = 0
  for (let index = 0; index < count; index++) {
    if (isHidden(runtime, entity, runtime.grid.sorted[integers[places + index]])) continue
    integers[places + kept] = integers[places + index]
    floats[distances + kept++] = floats[distances + index]
  }
  return kept
}

/** Tests the kernel's candidates for occlusion, nearest first. Returns the total now noticed. */
function noticeNearest(runtime: Runtime, entity: number, count: number, noticed: number): number {
  const { places, distances, workspace } = runtime.sightKernel
  const { integers, floats } = workspace
  const { sorted } = runtime.grid
  const wanted = runtime.Perception.notices[entity]
  for (let hidden = 0; count > 0 && noticed < wanted;) {
    // Floats that are not negative sort as their bits do. A tie goes by cell order.
    let nearest = 0
    for (let index = 1; index < count; index++) {
      const farther =
        integers[distances + index] - integers[distances + nearest] ||
        integers[places + index] - integers[places + nearest]
      nearest ^= (nearest ^ index) & (farther >> 31)
    }
    const other = sorted[integers[places + nearest]]
    runtime.terrain.probe.gap = Math.sqrt(floats[distances + nearest])
    count--
    integers[places + nearest] = integers[places + count]
    integers[distances + nearest] = integers[distances + count]
    if (!isHidden(runtime, entity, other)) recordSighting(runtime, entity, other, noticed++ === 0)
    else if (++hidden === PATIENCE) count = dropHidden(runtime, entity, count)
  }
  return noticed
}

/** Searches outwards in rings, so that a crowd in range costs no more than its nearest members. */
function look(runtime: Runtime, entity: number): void {
  const { grid, sightKernel, Perception } = runtime
  const { floats } = sightKernel.workspace
  const range = Perception.range[entity]
  const cosine = Perception.coneCosine[entity]
  floats[Query.X] = grid.queryX = runtime.Position.x[entity]
  floats[Query.Y] = grid.queryY = runtime.Position.y[entity]
  floats[Query.HeadingX] = runtime.Heading.x[entity]
  floats[Query.HeadingY] = runtime.Heading.y[entity]
  floats[Query.Cone] = cosine * Math.abs(cosine)
  floats[Query.InnerSquared] = -1
  for (let radius = grid.cellSize * FIRST_RING, noticed = 0; ; radius *= RING_GROWTH) {
    grid.queryRadius = radius < range ? radius : range
    grid.cover()
    floats[Query.OuterSquared] = grid.queryRadius * grid.queryRadius
    noticed = noticeNearest(runtime, entity, sightKernel.run(grid), noticed)
    if (radius >= range || noticed === Perception.notices[entity]) return
    floats[Query.InnerSquared] = floats[Query.OuterSquared]
  }
}

function lookInBatch(runtime: Runtime, count: number): void {
  const { lookKernel } = runtime
  const { integers, floats } = runtime.workspace
  const { probe } = runtime.terrain
  lookKernel.run(count)
  for (let index = 0, at = lookKernel.results; index < count; index++) {
    for (let noticed = 0, total = integers[at++]; noticed < total; noticed++, at += 2) {
      probe.gap = Math.sqrt(floats[at + 1])
      recordSighting(runtime, integers[lookKernel.observers + 2 * index], integers[at], noticed === 0)
    }
  }
}

/** Has each observer that watches a kind look for its nearest visible agents. */
export function lookForKind(runtime: Runtime, kind: number, observers: Int32Array, count: number): void {
  runtime.grid.select(runtime, kind)
  if (runtime.grid.count === 0) return
  indexTargets(runtime)
  const { lookKernel } = runtime
  const batched = lookKernel.prepare(runtime)
  runtime.sightKernel.load(runtime.grid, runtime.Position)
  const { watches, range, notices } = runtime.Perception
  const { integers } = runtime.workspace
  let waiting = 0
  for (let index = 0; index < count; index++) {
    const entity = observers[index]
    if (!(watches[entity] & kind) || !(range[entity] > 0)) continue
    if (!batched) {
      look(runtime, entity)
      continue
    }
    integers[lookKernel.observers + 2 * waiting] = entity
    integers[lookKernel.observers + 2 * waiting + 1] = notices[entity]
    if (++waiting < BATCH) continue
    lookInBatch(runtime, waiting)
    waiting = 0
  }
  if (waiting > 0) lookInBatch(runtime, waiting)
}
