import type { Vertex } from '../../../components/level.js'
import { checkInteger, checkList, checkNumber, checkPositive, fail } from '../../../systems/checks.js'
import { checkZoneValues, cornersOf } from '../../../systems/obstacles/index.js'
import type { Traits, ZoneValues } from '../draft.js'
import { checkTraits } from '../draft.js'
import { forEachRun } from '../grid.js'
import { LIMITS } from '../limits.js'
import { simplify } from '../properties.js'
import type { Reading } from '../reading.js'
import { isWallName, Solidity } from '../wall-rules.js'
import type { LdtkDefinitions, LdtkLayer, LdtkLayerDefinition } from './model.js'

/** In a collision layer, a value with one of these words in its name is no wall. */
const PASSABLE_WORDS = new Set(
  `ladder water lava acid mud swamp ice grass bush floor path road bridge stair rope vine climb platform oneway door
   spike hazard trigger spawn air empty none walkable passable shadow`.split(/\s+/),
)

/** False for open ground. */
type Meaning = false | { isGround: true } | { wall: Traits } | (ZoneValues & { id: string })

const PLAIN_WALL = { wall: {} }

export function offsetOf({ __pxTotalOffsetX: x = 0, __pxTotalOffsetY: y = 0 }: LdtkLayer): Vertex {
  return [checkNumber('__pxTotalOffsetX', x), checkNumber('__pxTotalOffsetY', y)]
}

function wordsOf(name: string): string[] {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  return [...words, words.join('')].flatMap((word) => [word, word.replace(/s$/, ''), word.replace(/es$/, '')])
}

/** The last word says what a thing is: `ice_wall` is a wall, and `wall_ladder` is not. */
function endsInWall(name: string): boolean {
  return (
    !/^(no|non|not)[^a-z]/.test(name) &&
    (isWallName(name) || isWallName(/[A-Z]?[a-z]+(?=[\d_]*$)/.exec(name)?.[0] ?? ''))
  )
}

/** An IntGrid value's name, and its group's. */
export function namesOf({ intGridValues = [], intGridValuesGroups = [] }: LdtkLayerDefinition): Map<number, string[]> {
  return new Map(
    checkList('intGridValues', intGridValues).map((value, index) => {
      const group = checkList('intGridValuesGroups', intGridValuesGroups).find(
        (other) => other?.uid === value?.groupUid,
      )
      return [
        value?.value ?? index + 1,
        [value?.identifier, group?.identifier].flatMap((name) => (name ? String(name) : [])),
      ]
    }),
  )
}

function interpret(
  { walls, options, draft }: Reading,
  layer: LdtkLayer,
  solidity: Solidity,
  value: number,
  names: readonly string[],
): Meaning {
  const layerName = layer.__identifier
  const [name] = names
  if (draft.floor !== undefined && simplify(name) === 'ground') return { isGround: true }
  const traits = name !== undefined && options.obstacle?.(name)
  if (traits) return { wall: checkTraits(`The obstacle of "${name}"`, traits) }
  if ([...names, `${layerName}=${value}`].some((candidate) => walls.isAsked(candidate))) return PLAIN_WALL
  const [own = '', group = ''] = names
  const isPassable = wordsOf(own).some((word) => PASSABLE_WORDS.has(word))
  if (endsInWall(own) || (!isPassable && (endsInWall(group) || solidity >= Solidity.Solid))) return PLAIN_WALL
  if (name === undefined) {
    draft.warn(
      `its value ${value} has no name, and was ignored. Name it to make it a zone. If it is a wall, give the option solid: ["${layerName}"], or ["${layerName}=${value}"] for that value alone.`,
      `layer "${layerName}"`,
    )
    return false
  }
  walls.judge({ kind: simplify(name) }, Solidity.Unsaid)
  const values = options.zone?.(name) || {}
  checkZoneValues(`The zone of "${name}"`, values)
  return { id: name, ...values, properties: { name, value, layer: layerName, ...values.properties } }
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
  const solidity = walls.judge({ layerName: layer.__identifier }, Solidity.Unsaid)
  const names = namesOf(
    layers.find(({ uid }) => uid === layer.layerDefUid) ?? fail(`the project defines no layer ${layer.layerDefUid}.`),
  )
  const [columns, rows] = [checkInteger('__cWid', layer.__cWid, 1), checkInteger('__cHei', layer.__cHei, 1)]
  const values = valuesOf(layer, columns * rows)
  const size = checkPositive('__gridSize', layer.__gridSize)
  const [left, top] = offsetOf(layer)
  const meanings = new Map<number, Meaning>([[0, false]])
  const meaningOf = (value: number): Meaning => {
    if (!meanings.has(value)) {
      meanings.set(value, interpret(reading, layer, solidity, checkInteger('a cell', value, 0), names.get(value) ?? []))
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
export function addTiles({ walls, draft }: Reading, { tilesets = [] }: LdtkDefinitions, layer: LdtkLayer): void {
  const { __identifier: layerName, __type: type, gridTiles = [], autoLayerTiles = [] } = layer
  walls.noteLayer(layerName)
  const isAllSolid =
    type === 'Tiles'
      ? walls.judge({ layerName }, Solidity.Unsaid) >= Solidity.Solid
      : type === 'AutoLayer' && walls.isAsked(layerName)
  const tags = checkList('enumTags', tilesets.find(({ uid }) => uid === layer.__tilesetDefUid)?.enumTags ?? [])
  const solidTags = tags.filter(
    (tag) => walls.judge({ kind: simplify(tag?.enumValueId) }, Solidity.Unsaid) >= Solidity.Solid,
  )
  const solidTiles = new Set(solidTags.flatMap(({ tileIds }) => checkList('tileIds', tileIds)))
  const size = checkPositive('__gridSize', layer.__gridSize)
  const [left, top] = offsetOf(layer)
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
