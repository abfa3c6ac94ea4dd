import type { Shape, Vertex } from '../../index.js'
import type { JoinEdge, Polygon, Tile } from './cells.js'
import { length } from './length.js'
import { TILE_UNITS } from './outlines.js'
import { WALL, type Piece } from './pieces.js'
import type { LevelShape } from './shapes.js'

/** Rounding leaves an edge within so many of a tile's units of the join that it lies along. */
const ON_THE_JOIN = 2.5
/** In margins. */
const SILL_DEPTH = 0.3

function endsOf({ shape }: LevelShape): readonly Vertex[] {
  return (shape as Shape & { shape: 'wall' }).points
}

/** A strip just beyond a join. It is cut out of the floor, since whoever steps across has left that. */
export function sillOf(join: LevelShape, margin: number): Shape {
  const [from, to] = endsOf(join)
  const scale = (SILL_DEPTH * margin) / length(to[0] - from[0], to[1] - from[1])
  const beyond = ([x, y]: Vertex): Vertex => [x + (to[1] - from[1]) * scale, y - (to[0] - from[0]) * scale]
  return { shape: 'polygon', points: [to, from, beyond(from), beyond(to)] }
}

export function findJoinEdges(tile: Tile, pieces: readonly Piece[]): void {
  const slack = (ON_THE_JOIN * (tile.right - tile.left)) / TILE_UNITS
  for (const join of tile.joins) {
    const [[x, y], [toX, toY]] = endsOf(join)
    const size = length(toX - x, toY - y)
    tile.polygons.forEach((polygon, index) => {
      const { points } = polygon
      pieces[index].seams.forEach((seam, corner) => {
        if (seam !== WALL) return
        const ends = [0, 1, 2, 3].map((at) => points[(2 * corner + at) % points.length])
        const [from, to] = [0, 2].map(
          (at) => ((ends[at] - x) * (toX - x) + (ends[at + 1] - y) * (toY - y)) / (size * size),
        )
        const asideAt = (share: number): number => {
          const along = (Math.min(Math.max(share, 0), 1) - from) / (to - from)
          return (
            Math.abs(
              (toX - x) * (ends[1] + (ends[3] - ends[1]) * along - y) -
                (toY - y) * (ends[0] + (ends[2] - ends[0]) * along - x),
            ) / size
          )
        }
        if (Math.max(from, 0) < Math.min(to, 1) && asideAt(from) <= slack && asideAt(to) <= slack)
          tile.joinEdges.push({ polygon, join, ends, from, to })
      })
    })
  }
}

/** Gives an edge's polygon a portal to each polygon of a tile that faces it across its join. */
export function linkAcross({ polygon, join, ends, from, to }: JoinEdge, beyond: Tile): void {
  const [start, end] = endsOf(join)
  const pointAt = (share: number): number[] =>
    [0, 1].map((axis) => ends[axis] + ((ends[axis + 2] - ends[axis]) * (share - from)) / (to - from))
  for (const other of beyond.joinEdges) {
    const isTwin = other.join.value === join.floor && String(endsOf(other.join)) === String([end, start])
    const [low, high] = [Math.max(from, 1 - other.to, 0), Math.min(to, 1 - other.from, 1)]
    if (!isTwin || !(high - low > 1e-9)) continue
    polygon.neighbors.push(other.polygon)
    polygon.portals.push(...pointAt(low), ...pointAt(high))
  }
}

/** The polygons that may have neighbours in other tiles. */
export function outerPolygonsOf({ borders, joinEdges }: Tile): Polygon[] {
  return [...borders.flat(), ...joinEdges].map(({ polygon }) => polygon)
}
