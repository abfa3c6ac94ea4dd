import type { Area, Door, Level, Marker, Obstacle, Shape, Vertex } from '../../components/level.js'
import { checkList, checkNumber, checkObject, checkPositive, fail } from '../../systems/checks.js'
import { cornersOf } from '../../systems/spatial/index.js'
import { type Documents, within } from './documents.js'
import { placeDoor } from './doors.js'
import { LIMITS } from './limits.js'
import type { TiledLayer, TiledMap, TiledObject } from './model.js'
import { flagProperty, propertyOf, readProperties } from './properties.js'
import {
  boxOf,
  centreOf,
  placementOf,
  pointsOf,
  shapeOf,
  sizeOf,
  tidyNumber,
  type Transform,
  transformShape,
} from './shapes.js'
import { TileLayers } from './tile-layers.js'
import { fitTile, type ResolvedObject, Tilesets, traitsOf } from './tilesets.js'

const SOLID_CLASSES = ['obstacle', 'wall', 'furniture']
const SOLID_LAYERS = ['collision', 'walls', 'obstacles']

/** An object where it lies on the map. */
interface Placed {
  readonly object: ResolvedObject
  /** For error messages. */
  readonly label: string
  readonly shape: Shape | undefined
  readonly origin: Vertex
  /** Its tile's collision shapes. */
  readonly collision: readonly Obstacle[]
  readonly inSolidLayer: boolean
}

function labelOf({ id, name }: TiledObject): string {
  return `object${id === undefined ? '' : ` ${id}`}${name ? ` "${name}"` : ''}`
}

function place(object: ResolvedObject, offset: Vertex): Pick<Placed, 'shape' | 'origin' | 'collision'> {
  const placement = placementOf(object as TiledObject, offset)
  const { tile } = object
  if (!tile) {
    const shape = shapeOf(object as TiledObject)
    return { shape: shape && transformShape(shape, placement), origin: placement([0, 0]), collision: [] }
  }
  const [width, height] = sizeOf(object as TiledObject).map((size, axis) => size || tile.size[axis])
  const fit = fitTile(tile, object.gid ?? 0, [width, height])
  const toMap: Transform = (vertex) => {
    const [x, y] = fit(vertex)
    return placement([x - tile.alignment[0] * width, y - tile.alignment[1] * height])
  }
  const outline: Shape = {
    shape: 'polygon',
    points: cornersOf({ x: 0, y: 0, width: tile.size[0], height: tile.size[1] }),
  }
  const collision = tile.collision.map((part) => ({
    ...transformShape(part, toMap),
    blocksSight: part.blocksSight,
    clearance: part.clearance,
  }))
  return { shape: transformShape(outline, toMap), origin: placement([0, 0]), collision }
}

function orNothing<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined
}

function idOf({ object }: Placed): string {
  return String(propertyOf(object.properties, 'id') ?? (object.name || object.id)).trim()
}

function readAreas(placed: readonly Placed[], kind: string): Area[] {
  const labels = new Map<string, string>()
  return placed
    .filter(({ object }) => object.kind === kind)
    .map((area) =>
      within(area.label, () => {
        const id = idOf(area)
        if (!area.shape || area.shape.shape === 'wall')
          fail(`a ${kind} needs an area. Draw it as a rectangle or a polygon.`)
        if (labels.has(id)) fail(`duplicate ${kind} id "${id}": ${labels.get(id)} has it too. Rename one.`)
        labels.set(id, area.label)
        return { id, points: pointsOf(area.shape), properties: orNothing(area.object.properties) }
      }),
    )
}

function readDoors(placed: readonly Placed[], rooms: readonly Area[], gap: number): Door[] {
  const ids = new Set<string>()
  return placed
    .filter(({ object }) => object.kind === 'door')
    .map((door) =>
      within(door.label, () => {
        const { properties } = door.object
        // Doors are often all called the same, and nothing has to refer to them.
        const id = ids.has(idOf(door)) ? `${idOf(door)} ${door.object.id}` : idOf(door)
        ids.add(id)
        const open = flagProperty(properties, 'open') ?? !flagProperty(properties, 'closed')
        return { id, ...placeDoor(door.shape, rooms, gap), open, properties: orNothing(properties) }
      }),
    )
}

function readObstacles({ object, label, shape, collision, inSolidLayer }: Placed): readonly Obstacle[] {
  if (['room', 'door', 'trigger'].includes(object.kind)) return []
  const solid = shape && (inSolidLayer || SOLID_CLASSES.includes(object.kind))
  const parts: readonly Obstacle[] = collision.length > 0 ? collision : solid ? [shape] : []
  return parts.map((part) => {
    const { blocksSight = part.blocksSight, clearance = part.clearance } = within(label, () =>
      traitsOf(object.properties),
    )
    return { ...part, blocksSight, clearance }
  })
}

/** An object with a class of the game's own is a marker even if its tile is solid. */
function isMarker({ object: { kind }, inSolidLayer }: Placed, isObstacle: boolean): boolean {
  return (
    !['room', 'door'].includes(kind) && (!isObstacle || (kind !== '' && !inSolidLayer && !SOLID_CLASSES.includes(kind)))
  )
}

function readMarker({ object, shape, origin }: Placed): Marker {
  const centre = shape ? centreOf(shape) : { x: tidyNumber(origin[0]), y: tidyNumber(origin[1]) }
  return { type: object.kind, name: String(object.name ?? ''), ...centre, properties: object.properties }
}

function simplify(name: unknown): string {
  return String(name ?? '')
    .trim()
    .toLowerCase()
}

export function convertMap(documents: Documents, path: string, solid: readonly string[]): Level {
  const map = documents.get<TiledMap>(path)
  if (map.orientation !== 'orthogonal')
    fail(`its orientation is ${map.orientation}, but only orthogonal maps can be levels.`)
  const cell: Vertex = [checkPositive('tilewidth', map.tilewidth), checkPositive('tileheight', map.tileheight)]
  const tilesets = new Tilesets(documents, path, map.tilesets)
  const tileLayers = new TileLayers(tilesets, cell, map.infinite === true)
  const solidNames = [...SOLID_LAYERS, ...solid.map(simplify)]
  const layerNames: string[] = []
  const placed: Placed[] = []
  const visit = (layers: TiledLayer[] | undefined, origin: Vertex, inSolidGroup: boolean, depth: number): void => {
    if (depth > LIMITS.nesting) fail(`its groups are nested more than ${LIMITS.nesting} deep, which is the limit.`)
    for (const layer of checkList('layers', layers)) {
      checkObject('a layer', layer)
      layerNames.push(simplify(layer.name))
      const inSolidLayer = inSolidGroup || solidNames.includes(simplify(layer.name))
      const offset: Vertex = [
        origin[0] + checkNumber('offsetx', layer.offsetx ?? 0),
        origin[1] + checkNumber('offsety', layer.offsety ?? 0),
      ]
      if (layer.type === 'group') visit(layer.layers ?? [], offset, inSolidLayer, depth + 1)
      if (layer.type === 'tilelayer') within(`layer "${layer.name}"`, () => tileLayers.add(layer, offset, inSolidLayer))
      for (const listed of checkList('objects', layer.objects ?? [])) {
        checkObject('an object', listed)
        const label = `layer "${layer.name}", ${labelOf(listed)}`
        const object = within(label, () => tilesets.resolve(listed))
        placed.push({ object, label, inSolidLayer, ...within(label, () => place(object, offset)) })
      }
    }
  }
  visit(map.layers, [0, 0], false, 0)
  for (const name of solid)
    if (!layerNames.includes(simplify(name)))
      fail(`it has no layer "${name}" to make solid. Its layers are: ${layerNames.join(', ')}.`)

  const rooms = readAreas(placed, 'room')
  const parts = placed.map(readObstacles)
  const drawn = boxOf([
    ...tileLayers.extremes,
    ...placed.flatMap(({ shape, origin }) => (shape ? pointsOf(shape) : [origin])),
  ])
  const area = map.infinite
    ? drawn
    : {
        x: 0,
        y: 0,
        width: checkPositive('width', map.width) * cell[0],
        height: checkPositive('height', map.height) * cell[1],
      }
  return {
    version: 1,
    bounds: area.width > 0 && area.height > 0 && (!map.infinite || tileLayers.extremes.length > 0) ? area : undefined,
    obstacles: [...tileLayers.obstacles(), ...parts.flat()],
    rooms,
    doors: readDoors(placed, rooms, Math.max(...cell)),
    triggers: readAreas(placed, 'trigger'),
    markers: placed.filter((item, index) => isMarker(item, parts[index].length > 0)).map(readMarker),
    properties: orNothing(readProperties(map.properties)),
  }
}
