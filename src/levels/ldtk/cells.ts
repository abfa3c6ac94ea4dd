import type { Vertex } from '../../../components/level.js'
import { checkInteger, checkList, checkNumber, checkPositive, fail } from '../../../systems/checks.js'
import { cornersOf } from '../../../systems/obstacles/index.js'
import { forEachRun } from '../grid.js'
import { LIMITS } from '../limits.js'
import { simplify } from '../properties.js'
import type { Reading } from '../reading.js'
import { Solidity } from '../wall-rules.js'
import type { LdtkDefinitions, LdtkLayer } from './model.js'
import { type Meaning, ValueMeanings } from './value-meanings.js'
import { namesOf } from './value-names.js'

export function offsetOf({ __pxTotalOffsetX: x = 0, __pxTotalOffsetY: y = 0 }: LdtkLayer): Vertex {
  return [checkNumber('__pxTotalOffsetX', x), checkNumber('__pxTotalOffsetY', y)]
}

function valuesOf({ intGridCsv, intGrid }: LdtkLayer, count: number): ArrayLike<number> {
  if (count > LIMITS.tiles) fail(`it has more than ${LIMITS.tiles} cells, which is the limit.`)
  if (intGridCsv || !intGrid) {
    const { length } = checkList('intGridCsv', intGridCsv)
    return length === count
      ? (intGridCsv as number[])
      : fail(`it has ${length} cells, but its size calls for ${count}.`)
  }
  const values = new Int32Array(count)
  for (const cell of checkList('intGrid', intGrid))
    values[checkInteger('coordId', cell?.coordId, 0, count - 1)] = checkInteger('v', cell.v, -1) + 1
  return values
}

export function addIntGrid(reading: Reading, { layers = [] }: LdtkDefinitions, layer: LdtkLayer): void {
  const { walls, draft } = reading
  const names = namesOf(
    layers.find(({ uid }) => uid === layer.layerDefUid) ?? fail(`the project defines no layer ${layer.layerDefUid}.`),
  )
  const [columns, rows] = [checkInteger('__cWid', layer.__cWid, 1), checkInteger('__cHei', layer.__cHei, 1)]
  const values = valuesOf(layer, columns * rows)
  const size = checkPositive('__gridSize', layer.__gridSize)
  const [left, top] = offsetOf(layer)
  const interpreter = new ValueMeanings(reading, layer.__identifier, names)
  const meanings = new Map<number, Meaning>([[0, false]])
  const meaningOf = (value: number): Meaning => {
    if (!meanings.has(value)) {
      meanings.set(value, interpreter.of(checkInteger('a cell', value, 0)))
      walls.hasTiles = true
    }
    return meanings.get(value) as Meaning
  }
  for (let row = 0; row < rows; row++) {
    forEachRun(
      columns,
      (column) => meaningOf(values[row * columns + column]),
      (meaning, column, run) => {
        const outlineOf = (first: number, count: number): Vertex[] =>
          cornersOf({ x: left + (column + first) * size, y: top + row * size, width: count * size, height: size })
        if (meaning && 'wall' in meaning)
          draft.addSolidRun(run, meaning.wall, (first, count) => [outlineOf(first, count)])
        else if (meaning && 'isGround' in meaning) draft.addGroundCell(outlineOf(0, run))
        else if (meaning) draft.addZoneCell(outlineOf(0, run), meaning)
      },
    )
  }
}

/** A tile is solid by its layer, or by an enum value that it is tagged with. Rules only decorate, unless the option says otherwise. */
export function addTiles(
  { walls, draft }: Reading,
  { layers = [], tilesets = [] }: LdtkDefinitions,
  layer: LdtkLayer,
): void {
  const { __identifier: layerName, __type: type, gridTiles = [], autoLayerTiles = [] } = layer
  walls.noteLayer(layerName)
  const isAllSolid =
    type === 'Tiles'
      ? walls.judge({ layerName }, Solidity.Unsaid) >= Solidity.Solid
      : type === 'AutoLayer' && walls.isAsked(layerName)
  const tileset = tilesets.find(({ uid }) => uid === layer.__tilesetDefUid)
  const tags = checkList('enumTags', tileset?.enumTags ?? [])
  const solidTags = tags.filter(
    (tag) => walls.judge({ kind: simplify(tag?.enumValueId) }, Solidity.Unsaid) >= Solidity.Solid,
  )
  const solidTiles = new Set(solidTags.flatMap(({ tileIds }) => checkList('tileIds', tileIds)))
  const cell = checkPositive('__gridSize', layer.__gridSize)
  const size = checkPositive('tileGridSize', tileset?.tileGridSize ?? cell)
  const { tilePivotX = 0, tilePivotY = 0 } = layers.find(({ uid }) => uid === layer.layerDefUid) ?? {}
  const pivot = [checkNumber('tilePivotX', tilePivotX), checkNumber('tilePivotY', tilePivotY)]
  const [left, top] = offsetOf(layer).map((offset, axis) => offset + pivot[axis] * (cell - size))
  for (const tile of [...checkList('gridTiles', gridTiles), ...checkList('autoLayerTiles', autoLayerTiles)]) {
    walls.hasTiles = true
    if (!isAllSolid && !solidTiles.has(tile?.t)) continue
    const [x, y] = [0, 1].map((axis) => checkNumber("a tile's px", tile?.px?.[axis]))
    draft.addSolidCell(
      { shape: 'polygon', points: cornersOf({ x: left + x, y: top + y, width: size, height: size }) },
      {},
    )
  }
}
