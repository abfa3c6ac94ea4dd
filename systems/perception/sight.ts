import { FIRST_RING, Lane, PATIENCE, RING_GROWTH } from '../kernels/layout.js'
import type { SimdExports } from '../kernels/simd.js'
import { selectInLanes, sortInLanes } from '../kernels/sorting.js'
import type { Runtime } from '../runtime.js'
import { sightBlocked } from '../spatial/line-of-sight.js'
import { recordSighting } from './slots.js'

/* The twin of ../kernels/assembly/look.ts. */

const { fround } = Math
const TARGETS_PER_CELL = 4
/** The word of the workspace that holds the square of how far a look has got. */
const INNER_SQUARED = 0

/** Sorts one kind's agents into cells fine enough that only a true pile meets the cap. False if the kernels cannot. */
function indexTargets(runtime: Runtime, simd: SimdExports | undefined, kind: number): boolean {
  const { grid, workspace } = runtime
  if (simd) selectInLanes(runtime, simd, kind)
  else grid.select(runtime, kind)
  if (grid.count === 0) return false
  grid.fitCells(TARGETS_PER_CELL)
  const finest = 4 * runtime.Body.radius[simd ? workspace.integers[workspace.starts[Lane.Members]] : grid.members[0]]
  for (grid.cellSize = Math.max(grid.cellSize, finest); ; grid.cellSize = Math.max(grid.cellSize / 4, finest)) {
    if (!simd) grid.sort(runtime)
    else if (!sortInLanes(runtime, simd)) return false
    if (!(grid.overflowed && grid.cellSize > finest)) return true
  }
}

/** Lists the targets in the covered cells that are in an observer's cone, within the grid's query, and not listed before. */
function listCandidates(runtime: Runtime, entity: number): number {
  const { grid } = runtime
  const { floats, integers, starts } = runtime.workspace
  const targetsX = starts[Lane.TargetsX]
  const targetsY = starts[Lane.TargetsY]
  const places = starts[Lane.Candidates]
  const distances = starts[Lane.Distances]
  const x = fround(grid.queryX)
  const y = fround(grid.queryY)
  const headingX = runtime.Heading.x[entity]
  const headingY = runtime.Heading.y[entity]
  const cosine = runtime.Perception.coneCosine[entity]
  const cone = fround(cosine * Math.abs(cosine))
  const innerSquared = floats[INNER_SQUARED]
  const outerSquared = fround(grid.queryRadius * grid.queryRadius)
  let found = 0
  for (let row = grid.firstRow; row <= grid.lastRow; row++) {
    for (let place = grid.rowStart(row), end = grid.rowEnd(row); place < end; place++) {
      const offsetX = fround(floats[targetsX + place] - x)
      const offsetY = fround(floats[targetsY + place] - y)
      const distanceSquared = fround(fround(offsetX * offsetX) + fround(offsetY * offsetY))
      const ahead = fround(fround(offsetX * headingX) + fround(offsetY * headingY))
      integers[places + found] = place
      floats[distances + found] = distanceSquared
      found +=
        +(fround(ahead * Math.abs(ahead)) >= fround(cone * distanceSquared)) &
        +(distanceSquared > innerSquared) &
        +(distanceSquared <= outerSquared)
    }
  }
  floats[INNER_SQUARED] = outerSquared
  return found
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
  const { floats, integers, starts } = runtime.workspace
  const places = starts[Lane.Candidates]
  const distances = starts[Lane.Distances]
  let kept = 0
  for (let index = 0; index < count; index++) {
    if (isHidden(runtime, entity, runtime.grid.sorted[integers[places + index]])) continue
    integers[places + kept] = integers[places + index]
    floats[distances + kept++] = floats[distances + index]
  }
  return kept
}

/** Tests the candidates for occlusion, nearest first. Returns the total now noticed. */
function noticeNearest(runtime: Runtime, entity: number, count: number, noticed: number): number {
  const { floats, integers, starts } = runtime.workspace
  const places = starts[Lane.Candidates]
  const distances = starts[Lane.Distances]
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
  const { grid, Perception } = runtime
  const range = Perception.range[entity]
  grid.queryX = runtime.Position.x[entity]
  grid.queryY = runtime.Position.y[entity]
  runtime.workspace.floats[INNER_SQUARED] = -1
  for (let radius = grid.cellSize * FIRST_RING, noticed = 0; ; radius *= RING_GROWTH) {
    grid.queryRadius = radius < range ? radius : range
    grid.cover()
    noticed = noticeNearest(runtime, entity, listCandidates(runtime, entity), noticed)
    if (radius >= range || noticed === Perception.notices[entity]) return
  }
}

/** Has each of those in the `Observers` lane that watches a kind look for its nearest visible agents. */
export function lookForKind(runtime: Runtime, simd: SimdExports | undefined, kind: number, observers: number): void {
  const { grid } = runtime
  if (simd && indexTargets(runtime, simd, kind)) {
    simd.lookAll(kind, observers, grid.cellSize, grid.originColumn, grid.originRow, grid.columns, grid.rows)
    return
  }
  if (!indexTargets(runtime, undefined, kind)) return
  grid.list()
  const { floats, integers, starts } = runtime.workspace
  const { x, y } = runtime.Position
  const { watches, range } = runtime.Perception
  for (let place = 0; place < grid.count; place++) {
    floats[starts[Lane.TargetsX] + place] = x[grid.sorted[place]]
    floats[starts[Lane.TargetsY] + place] = y[grid.sorted[place]]
  }
  for (let index = 0; index < observers; index++) {
    const entity = integers[starts[Lane.Observers] + index]
    if (watches[entity] & kind && range[entity] > 0) look(runtime, entity)
  }
}
