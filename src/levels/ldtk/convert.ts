import type { Properties, Vertex } from '../../../components/level.js'
import { checkList, checkNumber, checkObject, checkOneOf, checkPositive, checkType } from '../../../systems/checks.js'
import { within } from '../errors.js'
import { ObjectSorter } from '../objects.js'
import type { PlacedObject } from '../placed-object.js'
import { floorProperty, orNothing, propertyOf, simplify } from '../properties.js'
import type { Reading } from '../reading.js'
import { boxShape, transformShape } from '../shapes.js'
import { Solidity } from '../wall-rules.js'
import { addIntGrid, addTiles, offsetOf } from './cells.js'
import { chooseLevel } from './choose-level.js'
import type { LdtkDefinitions, LdtkEntity, LdtkField, LdtkLayer, LdtkLevel, LdtkProject } from './model.js'
import { namesOf } from './value-names.js'

const DEFAULT_GRID_SIZE = 16

/** A reference becomes the id of its marker, and a point the middle of its cell. */
function readFields(fields: readonly LdtkField[] = [], gridSize: number, [left, top]: Vertex): Properties {
  const convert = (type: string, value: unknown): unknown => {
    if (value === null || value === undefined) return null
    const { entityIid, cx, cy } = value as Record<string, unknown>
    if (type === 'EntityRef') checkType('entityIid', entityIid, 'string')
    if (type !== 'Point') return type === 'EntityRef' ? entityIid : value
    return { x: left + (checkNumber('cx', cx) + 0.5) * gridSize, y: top + (checkNumber('cy', cy) + 0.5) * gridSize }
  }
  const entries = checkList('fieldInstances', fields).map((field) =>
    within(
      `field "${field?.__identifier}"`,
      () => {
        checkType('its __type', field?.__type, 'string')
        const { __identifier: name, __type: type, __value: value } = field
        const itemType = /^Array<(.*)>$/.exec(type)?.[1]
        return [
          name,
          itemType
            ? checkList('its value', (value ?? []) as unknown[]).map((item) => convert(itemType, item))
            : convert(type, value),
        ]
      },
      field,
    ),
  )
  return Object.fromEntries(entries) as Properties
}

/** LDtk's layers have no fields, so a name such as `Walls_floor1` or `Walls_floorMinus1` says it. */
function floorOfLayer({ __identifier: name }: LdtkLayer): number | undefined {
  const [, below, digits] = /_floor(minus)?(\d{1,3})$/i.exec(name) ?? []
  return digits === undefined ? undefined : below ? 0 - Number(digits) : Number(digits)
}

function placeEntity(
  { walls }: Reading,
  defs: LdtkDefinitions,
  layer: LdtkLayer,
  entity: LdtkEntity,
  solidity: Solidity,
): Omit<PlacedObject, 'label'> {
  checkType('its __identifier', entity?.__identifier, 'string')
  const definition = defs.entities?.find(({ uid }) => uid === entity.defUid)
  const width = checkNumber('width', entity.width ?? definition?.width, 0)
  const height = checkNumber('height', entity.height ?? definition?.height, 0)
  const offset = offsetOf(layer)
  const [left, top] = [width, height].map(
    (size, axis) =>
      offset[axis] + checkNumber('px', entity.px?.[axis]) - checkNumber('__pivot', entity.__pivot?.[axis] ?? 0) * size,
  )
  const properties = readFields(entity.fieldInstances, checkPositive('__gridSize', layer.__gridSize), offset)
  const [kind, name] = [simplify(entity.__identifier), propertyOf(properties, 'name')]
  const shape = boxShape([width, height], definition?.renderMode === 'Ellipse' ? 'ellipse' : 'rectangle')
  return {
    node: entity,
    marker: {
      type: kind,
      name: typeof name === 'string' ? name : entity.__identifier,
      x: left + width / 2,
      y: top + height / 2,
      properties,
      id: entity.iid === undefined ? undefined : String(entity.iid),
      width,
      height,
    },
    shape: shape && transformShape(shape, ([x, y]) => [left + x, top + y]),
    collision: [],
    solidity: walls.judge({ kind, properties }, solidity),
    floor: floorProperty(properties) ?? floorOfLayer(layer),
    inSolidLayer: solidity >= Solidity.Solid,
    traits: () => ({}),
    isWanted: true,
  }
}

function addLayer(reading: Reading, defs: LdtkDefinitions, layer: LdtkLayer, sorter: ObjectSorter): void {
  checkType('its __identifier', layer?.__identifier, 'string')
  const type = checkOneOf('its __type', layer.__type, ['IntGrid', 'Entities', 'Tiles', 'AutoLayer'])
  reading.draft.floor = floorOfLayer(layer)
  if (type === 'IntGrid') addIntGrid(reading, defs, layer)
  if (type !== 'Entities') return addTiles(reading, defs, layer)
  const solidity = reading.walls.judge({ layerName: layer.__identifier }, Solidity.Unsaid)
  for (const entity of checkList('entityInstances', layer.entityInstances)) {
    const label = `entity "${entity?.__identifier}"`
    within(label, () => sorter.add({ label, ...placeEntity(reading, defs, layer, entity, solidity) }), entity)
  }
}

function fillDraft(
  reading: Reading,
  { defs, defaultGridSize = DEFAULT_GRID_SIZE }: LdtkProject,
  level: LdtkLevel,
): void {
  const { draft, walls } = reading
  const sorter = new ObjectSorter(draft)
  for (const layer of checkList('layerInstances', level.layerInstances ?? undefined))
    within(`layer "${layer?.__identifier}"`, () => addLayer(reading, defs, layer, sorter), layer)
  sorter.finish(checkPositive('defaultGridSize', defaultGridSize))
  draft.bounds = { x: 0, y: 0, width: checkPositive('pxWid', level.pxWid), height: checkPositive('pxHei', level.pxHei) }
  draft.properties = orNothing(readFields(level.fieldInstances, defaultGridSize, [0, 0]))
  // A game gives one option for all its levels, and this one may have nothing that the option is for.
  for (const entity of defs.entities ?? []) walls.isAsked(entity.identifier)
  for (const layer of defs.layers ?? [])
    for (const [value, names] of namesOf(layer))
      for (const name of [...names, `${layer.identifier}=${value}`]) walls.isAsked(name)
}

export function convertProject(reading: Reading): void {
  const project = reading.documents.get<LdtkProject>(reading.path)
  checkObject('defs', project.defs)
  for (const key of ['layers', 'entities', 'tilesets'] as const)
    for (const item of checkList<{ uid: number }>(`defs.${key}`, project.defs[key] ?? [])) {
      checkObject(`an item of defs.${key}`, item)
      // A uid in quotes would match nothing, and its definition would be passed over.
      if (item.uid !== undefined) within('', () => checkNumber(`a uid in defs.${key}`, item.uid), item)
    }
  const level = chooseLevel(reading, project)
  within(`level "${level.identifier}"`, () => fillDraft(reading, project, level), level)
}
