import type {
  Area,
  Bounds,
  CheckedLevel,
  Door,
  Level,
  Marker,
  Obstacle,
  Properties,
  Rectangle,
  Vertex,
  Zone,
} from '../../components/level.js'
import {
  checkKeys,
  checkList,
  checkNumber,
  checkObject,
  checkOneOf,
  checkOptional,
  checkPoint,
  checkPositive,
  checkRef,
  checkType,
  fail,
  refuse,
} from '../checks.js'

/* These check a level and copy it, with keys in a fixed order so that equal levels hash alike. */

const OBSTACLE_KEYS = ['shape', 'id', 'blocksSight', 'clearance', 'owner']
const RECTANGLE_KEYS = ['x', 'y', 'width', 'height']

function checkVertices(name: string, points: readonly Vertex[], atLeast: number): Vertex[] {
  return checkList(name, points, atLeast).map((point, index) => {
    if (!Array.isArray(point) || point.length !== 2) refuse(`${name}[${index}]`, 'a pair [x, y]', point)
    return [checkNumber(`${name}[${index}][0]`, point[0]), checkNumber(`${name}[${index}][1]`, point[1])]
  })
}

function checkProperties(name: string, properties: Properties | undefined): Properties | undefined {
  if (properties !== undefined) checkObject(`${name}.properties`, properties)
  return properties
}

function checkId(name: string, id: unknown): string {
  if (typeof id !== 'number') checkType(name, id, 'string')
  return String(id)
}

export function checkRectangle(name: string, rectangle: Rectangle, keys = RECTANGLE_KEYS): Rectangle {
  checkKeys(name, rectangle, keys)
  const { x, y } = checkPoint(name, rectangle)
  return {
    x,
    y,
    width: checkPositive(`${name}.width`, rectangle.width),
    height: checkPositive(`${name}.height`, rectangle.height),
  }
}

function checkBounds(bounds: Bounds): Bounds {
  const rectangle = checkRectangle('level.bounds', bounds, [...RECTANGLE_KEYS, 'edge'])
  return { ...rectangle, edge: checkOneOf('level.bounds.edge', bounds.edge ?? 'solid', ['solid', 'wrap'] as const) }
}

export function checkObstacle(name: string, obstacle: Obstacle): Obstacle {
  checkObject(name, obstacle)
  checkOneOf(`${name}.shape`, obstacle.shape, ['circle', 'polygon', 'wall'])
  checkKeys(name, obstacle, [...OBSTACLE_KEYS, ...(obstacle.shape === 'circle' ? ['x', 'y', 'radius'] : ['points'])])
  const { id, blocksSight, clearance, owner } = obstacle
  if (owner !== undefined) checkRef(`${name}.owner`, owner)
  if (id !== undefined) checkId(`${name}.id`, id)
  checkOptional(`${name}.blocksSight`, blocksSight, 'boolean')
  if (clearance !== undefined) checkNumber(`${name}.clearance`, clearance, 0)
  if (obstacle.shape !== 'circle') {
    const points = checkVertices(`${name}.points`, obstacle.points, obstacle.shape === 'wall' ? 2 : 3)
    return { shape: obstacle.shape, points, id, blocksSight, clearance, owner }
  }
  const { x, y } = checkPoint(name, obstacle)
  return {
    shape: 'circle',
    x,
    y,
    radius: checkPositive(`${name}.radius`, obstacle.radius),
    id,
    blocksSight,
    clearance,
    owner,
  }
}

function checkArea(name: string, area: Area): Area {
  checkKeys(name, area, ['id', 'points', 'properties'])
  return {
    id: checkId(`${name}.id`, area.id),
    points: checkVertices(`${name}.points`, area.points, 3),
    properties: checkProperties(name, area.properties),
  }
}

/** Checks what a zone says of its ground. `otherKeys` are let through. */
export function checkZoneValues(name: string, zone: Partial<Zone>, otherKeys: readonly string[] = []): void {
  checkKeys(name, zone, [...otherKeys, 'speed', 'cost', 'visibility', 'properties'])
  if (zone.speed !== undefined) checkPositive(`${name}.speed`, zone.speed)
  if (zone.cost !== undefined) checkPositive(`${name}.cost`, zone.cost)
  if (zone.visibility !== undefined) checkNumber(`${name}.visibility`, zone.visibility, 0)
}

export function checkZone(name: string, zone: Zone): Zone {
  checkZoneValues(name, zone, ['id', 'points'])
  const { speed, cost, visibility, ...area } = zone
  return { ...checkArea(name, area), speed, cost, visibility }
}

function checkDoor(name: string, door: Door, roomIds: ReadonlySet<string>): Door {
  checkKeys(name, door, ['id', 'points', 'rooms', 'open', 'properties'])
  const id = checkId(`${name}.id`, door.id)
  const rooms = checkList(`${name}.rooms`, door.rooms).map(String)
  if (rooms.length !== 2 || rooms[0] === rooms[1] || !rooms.every((room) => roomIds.has(room))) {
    fail(`Door "${id}" (${name}) must join two different rooms of level.rooms, but names [${rooms.join(', ')}].`)
  }
  const points = checkVertices(`${name}.points`, door.points, 2)
  if (points.length > 2) refuse(`${name}.points`, 'the two ends of the doorway', points)
  checkOptional(`${name}.open`, door.open, 'boolean')
  return {
    id,
    points,
    rooms: [rooms[0], rooms[1]],
    open: door.open ?? true,
    properties: checkProperties(name, door.properties),
  }
}

function checkMarker(name: string, marker: Marker): Marker {
  checkKeys(name, marker, ['type', 'name', 'x', 'y', 'properties', 'id', 'rotation', 'width', 'height', 'points'])
  checkOptional(`${name}.type`, marker.type, 'string')
  checkOptional(`${name}.name`, marker.name, 'string')
  const { x, y } = checkPoint(name, marker)
  const { id, rotation, width, height, points } = marker
  if (rotation !== undefined) checkNumber(`${name}.rotation`, rotation)
  if (width !== undefined) checkNumber(`${name}.width`, width, 0)
  if (height !== undefined) checkNumber(`${name}.height`, height, 0)
  return {
    type: marker.type,
    name: marker.name,
    x,
    y,
    properties: checkProperties(name, marker.properties),
    id: id === undefined ? undefined : checkId(`${name}.id`, id),
    rotation,
    width,
    height,
    points: points === undefined ? undefined : checkVertices(`${name}.points`, points, 1),
  }
}

/** Replaces each item of a list by its checked copy. */
function checkEach<Item>(key: string, items: readonly Item[] = [], check: (name: string, item: Item) => Item): Item[] {
  const list = checkList(`level.${key}`, items) as Item[]
  const ids = new Set<unknown>()
  for (let index = 0; index < list.length; index++) {
    const name = `level.${key}[${index}]`
    const { id } = (list[index] = asSaved(check(name, list[index]))) as Partial<Area>
    if (ids.has(id)) fail(`Two ${key} are called ${JSON.stringify(id)}. Rename one, such as ${name}.`)
    if (id !== undefined) ids.add(id)
  }
  return list
}

/** Exactly what a snapshot would hold of a value, and nothing that its caller can still change. */
export function asSaved<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value)) as Value
}

/** Returns a checked copy of a level, or throws an error that names the part at fault. */
export function checkLevel(level: Level): CheckedLevel {
  checkObject('level', level)
  const copyOf = (value: unknown): unknown => (Array.isArray(value) ? [...(value as unknown[])] : value)
  return adoptLevel(Object.fromEntries(Object.entries(level).map(([key, value]) => [key, copyOf(value)])))
}

/** The same for a level whose lists nobody else holds. They are changed in place, so a large level is never there twice. */
export function adoptLevel(level: Level): CheckedLevel {
  const { version = 1 }: { version?: unknown } = level
  if (version !== 1)
    refuse(
      'level.version',
      Number.isInteger(version) ? '1 (a newer level needs a newer prowl-ecs)' : 'the number 1, without quotes',
      version,
    )
  checkKeys('level', level, [
    '$schema',
    'version',
    'bounds',
    'obstacles',
    'rooms',
    'doors',
    'triggers',
    'markers',
    'zones',
    'properties',
  ])
  const rooms = checkEach('rooms', level.rooms, checkArea)
  const roomIds = new Set(rooms.map((room) => room.id))
  const properties = checkProperties('level', level.properties)
  return {
    version,
    ...(level.bounds === undefined ? {} : { bounds: asSaved(checkBounds(level.bounds)) }),
    obstacles: checkEach('obstacles', level.obstacles, checkObstacle),
    rooms,
    doors: checkEach('doors', level.doors, (name, door) => checkDoor(name, door, roomIds)),
    triggers: checkEach('triggers', level.triggers, checkArea),
    markers: checkEach('markers', level.markers, checkMarker),
    zones: checkEach('zones', level.zones, checkZone),
    ...(properties && { properties: asSaved(properties) }),
  }
}

export function isEmptyLevel(level: CheckedLevel): boolean {
  return Object.entries(level).every(
    ([key, value]) => key === 'version' || (Array.isArray(value) && value.length === 0),
  )
}
