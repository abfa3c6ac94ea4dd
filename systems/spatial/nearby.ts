import type { Point } from '../../components/body.js'
import type { Ref } from '../../components/columns.js'
import { entityAt } from '../agent/roster.js'
import type { Runtime } from '../runtime.js'

/** Below this a scan beats building a grid. */
const FEW_AGENTS = 48

/** With more newcomers and jumps than this, the grid is built again. */
const MAX_DISPLACED = 256

/** Tells queries that an agent is not where the grid has it. */
export function noteDisplaced(runtime: Runtime, entity: number): void {
  if (runtime.queryGridFresh && runtime.displaced.push(entity) > MAX_DISPLACED) runtime.queryGridFresh = false
}

function visitCandidates(runtime: Runtime, around: Point, radius: number, visit: (entity: number) => void): void {
  // Between systems the host may have moved anybody, so no grid can be trusted.
  if (!runtime.busy || radius === Infinity || runtime.roster.living < FEW_AGENTS) {
    for (let index = 0; index < runtime.roster.length; index++) visit(entityAt(runtime, index))
    return
  }
  const grid = runtime.queryGrid
  if (!runtime.queryGridFresh) {
    grid.select(runtime, -1)
    grid.fitCells(3)
    grid.sort(runtime, grid.count)
    grid.list()
    runtime.queryGridFresh = true
    runtime.displaced.length = 0
  }
  for (const entity of runtime.displaced) visit(entity)
  grid.queryX = around.x
  grid.queryY = around.y
  grid.queryRadius = radius
  grid.cover()
  for (let row = grid.firstRow; row <= grid.lastRow; row++) {
    for (let place = grid.rowStart(row), end = grid.rowEnd(row); place < end; place++) visit(grid.sorted[place])
  }
}

/** The agents of some kinds (-1 for all) whose centres are within a radius, in Ref order. */
export function findWithin(runtime: Runtime, around: Point, radius: number, kinds: number, except = 0): Ref[] {
  const { Position, Body } = runtime
  const found: Ref[] = []
  visitCandidates(runtime, around, radius, (entity) => {
    if (entity === except || Body.ref[entity] === 0 || (kinds !== -1 && !(Body.kind[entity] & kinds))) return
    const offsetX = Position.x[entity] - around.x
    const offsetY = Position.y[entity] - around.y
    if (radius === Infinity || offsetX * offsetX + offsetY * offsetY <= radius * radius)
      found.push(Body.ref[entity] as Ref)
  })
  return found.sort((first, second) => first - second).filter((ref, index) => ref !== found[index - 1])
}
