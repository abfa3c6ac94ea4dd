import type { Rectangle, Vertex } from '../../../components/level.js'
import { checkInteger, checkOneOf, checkPositive } from '../../../systems/checks.js'
import { cornersOf } from '../../../systems/obstacles/index.js'
import type { Transform } from '../shapes.js'
import type { TiledMap } from './model.js'

/** Where Tiled draws a map's cells and objects, in pixels. */
export interface Projection {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal'
  /** The size of the box round a cell. */
  readonly cell: Vertex
  /** The top left of that box. */
  cornerOf(column: number, row: number): Vertex
  /** The outlines that cover some cells of a row. */
  outlinesOf(column: number, row: number, run: number): Vertex[][]
  /** From the coordinates that objects are saved in. */
  readonly toPixels: Transform
  boundsOf(columns: number, rows: number): Rectangle
}

const unchanged: Transform = (vertex) => vertex

export function orthogonal([width, height]: Vertex): Projection {
  return {
    orientation: 'orthogonal',
    cell: [width, height],
    cornerOf: (column, row) => [column * width, row * height],
    outlinesOf: (column, row, run) => [cornersOf({ x: column * width, y: row * height, width: run * width, height })],
    toPixels: unchanged,
    boundsOf: (columns, rows) => ({ x: 0, y: 0, width: columns * width, height: rows * height }),
  }
}

/** Objects are saved along the diamond's two axes, where a cell is as long each way as it is high on the screen. */
export function isometric([width, height]: Vertex, mapRows: number): Projection {
  const fromCells: Transform = ([column, row]) => [
    ((column - row + mapRows) * width) / 2,
    ((column + row) * height) / 2,
  ]
  return {
    orientation: 'isometric',
    cell: [width, height],
    cornerOf: (column, row) => fromCells([column - 0.5, row + 0.5]),
    outlinesOf: (column, row, run) => [cornersOf({ x: column, y: row, width: run, height: 1 }).map(fromCells)],
    toPixels: ([x, y]) => fromCells([x / height, y / height]),
    boundsOf: (columns, rows) => ({
      x: 0,
      y: 0,
      width: ((columns + rows) * width) / 2,
      height: ((columns + rows) * height) / 2,
    }),
  }
}

/** A staggered map is a hexagonal one whose flat sides have no length. Tiled rounds each slope down to whole pixels. */
function staggered(map: TiledMap, size: Vertex, orientation: 'staggered' | 'hexagonal'): Projection {
  // It is worked out as if rows were shifted. Where columns are, x and y change places.
  const shiftsColumns = checkOneOf('staggeraxis', map.staggeraxis ?? 'y', ['x', 'y']) === 'x'
  const turn: Transform = shiftsColumns ? ([x, y]) => [y, x] : unchanged
  const shifted = checkOneOf('staggerindex', map.staggerindex ?? 'odd', ['odd', 'even']) === 'odd' ? 1 : 0
  const [width, height] = turn(size)
  const side = orientation === 'hexagonal' ? checkInteger('hexsidelength', map.hexsidelength ?? 0, 0, height) : 0
  const half = Math.floor(width / 2)
  const slope = Math.floor((height - side) / 2)
  const ring: Vertex[] = [
    [half, 0],
    [2 * half, slope],
    [2 * half, slope + side],
    [half, 2 * slope + side],
    [0, slope + side],
    [0, slope],
  ]
  const outline = ring.filter((_, index) => side > 0 || index % 3 !== 2).map(turn)
  const cornerOf = (column: number, row: number): Vertex => {
    const [across, down] = turn([column, row])
    return turn([(2 * across + ((down & 1) === shifted ? 1 : 0)) * half, down * (slope + side)])
  }
  return {
    orientation,
    cell: turn([2 * half, 2 * slope + side]),
    cornerOf,
    outlinesOf: (column, row, run) =>
      Array.from({ length: run }, (_, step) => {
        const [left, top] = cornerOf(column + step, row)
        return outline.map(([x, y]) => [left + x, top + y])
      }),
    toPixels: unchanged,
    boundsOf(columns, rows) {
      const [across, down] = turn([columns, rows])
      const [wide, tall] = turn([(2 * across + (down > 1 ? 1 : 0)) * half, down * (slope + side) + slope])
      return { x: 0, y: 0, width: wide, height: tall }
    },
  }
}

export function projectionOf(map: TiledMap): Projection {
  const orientation = checkOneOf('its orientation', map.orientation, [
    'orthogonal',
    'isometric',
    'staggered',
    'hexagonal',
  ] as const)
  const cell: Vertex = [checkPositive('tilewidth', map.tilewidth), checkPositive('tileheight', map.tileheight)]
  if (orientation === 'orthogonal') return orthogonal(cell)
  if (orientation === 'isometric') return isometric(cell, checkInteger('height', map.height, 0))
  return staggered(map, cell, orientation)
}
