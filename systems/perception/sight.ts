import { Flag } from '../../components/flags.js'
import { ANY_DIRECTION, shortWay } from '../core/index.js'
import { selectAgents, sortAgents } from '../grid/index.js'
import { Block, Hindrance, Pass } from '../kernels/index.js'
import { FIRST_RING, PATIENCE, RING_GROWTH } from './kernel-constants.js'
import type { PerceptionKernels, Senses } from './senses.js'
import { recordSighting } from './slots.js'
import { hasClearView, visibilityOf } from './stealth.js'

/* The twin of assembly/look.ts. */

const { fround } = Math
const TARGETS_PER_CELL = 4
/** Cells are made no finer than so many radii of the smallest target. More than a cell's cap in one of those is a pile. */
const FINEST_RADII = 4

/** Sorts the selected agents into cells fine enough that only a true pile meets the cap. */
function sortTargets(senses: Senses, kind: number): void {
  const { grid } = senses
  grid.fitCells(TARGETS_PER_CELL)
  for (;;) {
    sortAgents(grid, senses.kernels)
    const finest = grid.overflowed ? FINEST_RADII * senses.Body.radius[findSmallest(senses, kind)] : Infinity
    if (grid.cellSize <= finest) return
    grid.cellSize = Math.max(grid.cellSize / 4, finest)
  }
}

function findSmallest({ roster, Body }: Senses, kind: number): number {
  let smallest = 0
  for (let index = 0; index < roster.active.length; index++) {
    const entity = roster.active.entities[index]
    if (Body.kind[entity] & kind && (smallest === 0 || Body.radius[entity] < Body.radius[smallest])) smallest = entity
  }
  return smallest
}

/** Lists the targets in the covered cells that are in an observer's cone, within the grid's query, and not listed before. */
function listCandidates(senses: Senses, entity: number): number {
  const { grid } = senses
  const { floats, integers, starts } = senses.kernels.workspace
  const targetsX = starts[Block.TargetsX]
  const targetsY = starts[Block.TargetsY]
  const places = starts[Block.Candidates]
  const distances = starts[Block.Distances]
  const x = fround(grid.queryX)
  const y = fround(grid.queryY)
  const headingX = senses.Heading.x[entity]
  const headingY = senses.Heading.y[entity]
  let cosine = senses.Perception.coneCosine[entity]
  if (senses.Body.flags[entity] & Flag.SeesEdges) cosine = Math.min(cosine, ANY_DIRECTION)
  const cone = fround(cosine * Math.abs(cosine))
  const innerSquared = senses.ring.innerSquared
  const outerSquared = fround(grid.queryRadius * grid.queryRadius)
  let found = 0
  const { halfWidth, halfHeight } = senses.seam
  for (let row = grid.firstRow; row <= grid.lastRow; row = grid.rowAfter(row)) {
    for (let place = grid.starts[grid.firstCell(row)], end = grid.starts[grid.endCell(row)]; place < end; place++) {
      const offsetX = fround(shortWay(fround(floats[targetsX + place] - x), halfWidth))
      const offsetY = fround(shortWay(fround(floats[targetsY + place] - y), halfHeight))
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
  senses.ring.innerSquared = outerSquared
  return found
}

function isHidden(senses: Senses, entity: number, other: number): boolean {
  const { stimulus } = senses
  if (senses.Body.flags[entity] & Flag.SeesEdges) {
    visibilityOf(stimulus, senses, other)
    stimulus.range = senses.Perception.range[entity] * stimulus.visibility
  }
  return other === entity || !hasClearView(senses, entity, other, stimulus)
}

/** Keeps the candidates that are within the range at which each of them is seen. */
function dropFaint(senses: Senses, entity: number, count: number): number {
  const { floats, integers, starts } = senses.kernels.workspace
  const places = starts[Block.Candidates]
  const distances = starts[Block.Distances]
  let kept = 0
  for (let index = 0; index < count; index++) {
    const other = senses.grid.sorted[integers[places + index]]
    const range = fround(senses.Perception.range[entity] * floats[starts[Block.Visibility] + other])
    const reach = range + (senses.Body.flags[entity] & Flag.SeesEdges ? senses.Body.radius[other] : 0)
    if (!(range > 0 && floats[distances + index] <= fround(reach * reach))) continue
    integers[places + kept] = integers[places + index]
    floats[distances + kept++] = floats[distances + index]
  }
  return kept
}

/** Notes how far beyond its range an observer has to look for the members of the grid. */
function measureExtension(senses: Senses): void {
  const { floats, starts } = senses.kernels.workspace
  const { extension } = senses
  const { members, count } = senses.grid
  extension.visibility = extension.isPlain ? 1 : 0
  extension.radius = 0
  for (let member = 0; member < count && !extension.isPlain; member++) {
    extension.visibility = Math.max(extension.visibility, floats[starts[Block.Visibility] + members[member]])
    extension.radius = Math.max(extension.radius, senses.Body.radius[members[member]])
  }
}

function dropHidden(senses: Senses, entity: number, count: number): number {
  const { floats, integers, starts } = senses.kernels.workspace
  const places = starts[Block.Candidates]
  const distances = starts[Block.Distances]
  let kept = 0
  for (let index = 0; index < count; index++) {
    if (isHidden(senses, entity, senses.grid.sorted[integers[places + index]])) continue
    integers[places + kept] = integers[places + index]
    floats[distances + kept++] = floats[distances + index]
  }
  return kept
}

/** Tests the candidates for occlusion, nearest first. Returns the total now noticed. */
function noticeNearest(senses: Senses, entity: number, count: number, noticed: number): number {
  const { stimulus } = senses
  const { floats, integers, starts } = senses.kernels.workspace
  const places = starts[Block.Candidates]
  const distances = starts[Block.Distances]
  const { sorted } = senses.grid
  const wanted = senses.Perception.notices[entity]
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
    stimulus.distance = Math.sqrt(floats[distances + nearest])
    count--
    integers[places + nearest] = integers[places + count]
    integers[distances + nearest] = integers[distances + count]
    if (!isHidden(senses, entity, other)) recordSighting(senses, entity, other, stimulus, noticed++ === 0)
    else if (++hidden === PATIENCE) count = dropHidden(senses, entity, count)
  }
  return noticed
}

/** Searches outwards in rings, so that a crowd in range costs no more than its nearest members. */
function look(senses: Senses, entity: number): void {
  const { Perception } = senses
  const { grid } = senses
  const { extension } = senses
  const range =
    fround(Perception.range[entity] * extension.visibility) +
    (senses.Body.flags[entity] & Flag.SeesEdges ? extension.radius : 0)
  grid.queryX = fround(senses.Position.x[entity])
  grid.queryY = fround(senses.Position.y[entity])
  senses.ring.innerSquared = -1
  for (let radius = grid.cellSize * FIRST_RING, noticed = 0; ; radius *= RING_GROWTH) {
    grid.queryRadius = radius < range ? radius : range
    grid.cover()
    const found = listCandidates(senses, entity)
    noticed = noticeNearest(senses, entity, extension.isPlain ? found : dropFaint(senses, entity, found), noticed)
    if (radius >= range || noticed === Perception.notices[entity]) return
  }
}

/** Has each of those in the `Observers` block that watches a kind look for its nearest visible agents. The first so many can by the kernel. */
export function lookForKind(
  senses: Senses,
  simd: PerceptionKernels | undefined,
  kind: number,
  byKernel: number,
  observers: number,
): void {
  const { grid } = senses
  selectAgents(grid, senses.kernels, kind, 0)
  if (grid.count === 0) return
  sortTargets(senses, kind)
  measureExtension(senses)
  if (senses.extension.visibility === 0) return
  const first = grid.folded ? 0 : byKernel
  if (first > 0) simd?.lookAll(kind, first, grid.cellSize, senses.extension.visibility)
  if (first === observers) return
  if (first < byKernel) senses.kernels.note(Pass.Sight, undefined, observers, 0, Hindrance.Scattered)
  const { floats, integers, starts } = senses.kernels.workspace
  const { x, y } = senses.Position
  const { watches, range } = senses.Perception
  for (let place = 0; place < grid.count; place++) {
    floats[starts[Block.TargetsX] + place] = x[grid.sorted[place]]
    floats[starts[Block.TargetsY] + place] = y[grid.sorted[place]]
  }
  for (let index = first; index < observers; index++) {
    const entity = integers[starts[Block.Observers] + index]
    if (watches[entity] & kind && range[entity] > 0) look(senses, entity)
  }
}
