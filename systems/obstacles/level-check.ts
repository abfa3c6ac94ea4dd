import type {
  Area,
  Bounds,
  CheckedLevel,
  Door,
  Level,
  Link,
  Marker,
  Obstacle,
  Properties,
  Rectangle,
  Vertex,
  Zone,
} from '../../components/level.js'
import { LEVEL_VERSION } from '../../components/level.js'
import {
  checkFloor,
  checkInteger,
  checkKeys,
  checkKinds,
  checkList,
  checkNumber,
  checkObject,
  checkOneOf,
  checkOptional,
  checkPlace,
  checkPoint,
  checkPositive,
  checkRef,
  checkType,
  fail,
  refuse,
} from '../checks.js'
import { isCompiled } from './compiled.js'
import { checkFloors } from './floors/floor-check.js'
import { Storeys } from './floors/storeys.js'
import { checkLinkEnds } from './link-ends.js'
import { checkVertices } from './vertices.js'

/* These check a level and copy it, with keys in a fixed order so that equal levels hash alike. */

const OBSTACLE_KEYS = ['shape', 'id', 'blocksSight', 'clearance', 'owner', 'blocks', 'breakCost', 'floor']
/** It keeps a count of ticks a small integer. */
const LONGEST_SECONDS = 1e6
const RECTANGLE_KEYS = ['x', 'y', 'width', 'height']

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

/** A mask that may be left out. It is kept as a signed integer, so that equal ones are saved alike. */
export function checkBits(name: string, bits: number | undefined): number | undefined {
  return bits === undefined ? undefined : checkKinds(name, bits)
}

function checkBounds(bounds: Bounds): Bounds {
  const rectangle = checkRectangle('level.bounds', bounds, [...RECTANGLE_KEYS, 'edge'])
  return { ...rectangle, edge: checkOneOf('level.bounds.edge', bounds.edge ?? 'solid', ['solid', 'wrap'] as const) }
}

/** Returns a checked copy of an obstacle, or throws an error that calls it by `name`. */
export function checkObstacle(name: string, obstacle: Obstacle): Obstacle {
  checkObject(name, obstacle)
  checkOneOf(`${name}.shape`, obstacle.shape, ['circle', 'polygon', 'wall'])
  checkKeys(name, obstacle, [...OBSTACLE_KEYS, ...(obstacle.shape === 'circle' ? ['x', 'y', 'radius'] : ['points'])])
  const { id, blocksSight, clearance, owner, breakCost } = obstacle
  const traits = {
    id,
    blocksSight,
    clearance,
    owner,
    blocks: checkBits(`${name}.blocks`, obstacle.blocks),
    breakCost,
    floor: checkFloor(`${name}.floor`, obstacle.floor),
  }
  if (breakCost !== undefined) checkNumber(`${name}.breakCost`, breakCost, 0)
  if (owner !== undefined) checkRef(`${name}.owner`, owner)
  if (id !== undefined) checkId(`${name}.id`, id)
  checkOptional(`${name}.blocksSight`, blocksSight, 'boolean')
  if (clearance !== undefined) checkNumber(`${name}.clearance`, clearance, 0)
  if (obstacle.shape !== 'circle') {
    const points = checkVertices(`${name}.points`, obstacle.points, obstacle.shape === 'wall' ? 2 : 3)
    return { shape: obstacle.shape, points, ...traits }
  }
  const { x, y } = checkPoint(name, obstacle)
  return {
    shape: 'circle',
    x,
    y,
    radius: checkPositive(`${name}.radius`, obstacle.radius),
    ...traits,
  }
}

function checkArea(name: string, area: Area): Area {
  checkKeys(name, area, ['id', 'points', 'properties', 'floor'])
  return {
    id: checkId(`${name}.id`, area.id),
    points: checkVertices(`${name}.points`, area.points, 3),
    properties: checkProperties(name, area.properties),
    floor: checkFloor(`${name}.floor`, area.floor),
  }
}

/** Checks what a zone says of its ground. `otherKeys` are let through. */
export function checkZoneValues(name: string, zone: Partial<Zone>, otherKeys: readonly string[] = []): void {
  checkKeys(name, zone, [...otherKeys, 'speed', 'cost', 'visibility', 'affects', 'priority', 'floor', 'properties'])
  checkBits(`${name}.affects`, zone.affects)
  if (zone.priority !== undefined) checkNumber(`${name}.priority`, zone.priority, 0)
  if (zone.speed !== undefined) checkPositive(`${name}.speed`, zone.speed)
  if (zone.cost !== undefined) checkPositive(`${name}.cost`, zone.cost)
  if (zone.visibility !== undefined) checkNumber(`${name}.visibility`, zone.visibility, 0)
}

export function checkZone(name: string, zone: Zone): Zone {
  checkZoneValues(name, zone, ['id', 'points'])
  const { speed, cost, visibility, affects, priority, ...area } = zone
  return { ...checkArea(name, area), speed, cost, visibility, affects: checkBits(name, affects), priority }
}

export function checkDoor(name: string, door: Door, roomIds: ReadonlySet<string>): Door {
  checkKeys(name, door, ['id', 'points', 'rooms', 'open', 'key', 'closeAfter', 'blocks', 'floor', 'properties'])
  const id = checkId(`${name}.id`, door.id)
  const rooms = door.rooms === undefined ? undefined : checkList(`${name}.rooms`, door.rooms).map(String)
  if (rooms && (rooms.length !== 2 || rooms[0] === rooms[1] || !rooms.every((room) => roomIds.has(room))))
    fail(`Door "${id}" (${name}) must join two different rooms of level.rooms, but names [${rooms.join(', ')}].`)
  const points = checkVertices(`${name}.points`, door.points, 2)
  if (points.length > 2) refuse(`${name}.points`, 'the two ends of the doorway', points)
  checkOptional(`${name}.open`, door.open, 'boolean')
  const { closeAfter } = door
  const key = checkBits(`${name}.key`, door.key)
  if (closeAfter !== undefined) checkNumber(`${name}.closeAfter`, closeAfter, 0, LONGEST_SECONDS)
  return {
    id,
    points,
    rooms: rooms && [rooms[0], rooms[1]],
    open: door.open ?? (key ?? closeAfter) === undefined,
    properties: checkProperties(name, door.properties),
    key,
    closeAfter,
    blocks: checkBits(`${name}.blocks`, door.blocks),
    floor: checkFloor(`${name}.floor`, door.floor),
  }
}

/** It may be given as a pair, as a level's other places are. */
function checkEnd(name: string, end: Link['from'] | Vertex): Link['from'] {
  const { x, y, floor } = checkPlace(
    name,
    Array.isArray(end) ? { x: (end as Vertex)[0], y: (end as Vertex)[1] } : end,
    true,
  )
  return { x, y, floor }
}

export function checkLink(name: string, link: Link): Link {
  checkKeys(name, link, ['id', 'from', 'to', 'oneWay', 'seconds', 'cost', 'allows', 'capacity', 'properties'])
  const { oneWay, seconds, cost, capacity } = link
  checkOptional(`${name}.oneWay`, oneWay, 'boolean')
  if (seconds !== undefined) checkNumber(`${name}.seconds`, seconds, 0, LONGEST_SECONDS)
  if (cost !== undefined) checkNumber(`${name}.cost`, cost, 0)
  if (capacity !== undefined) checkInteger(`${name}.capacity`, capacity, 1)
  return {
    id: checkId(`${name}.id`, link.id),
    from: checkEnd(`${name}.from`, link.from),
    to: checkEnd(`${name}.to`, link.to),
    oneWay,
    seconds,
    cost,
    allows: checkBits(`${name}.allows`, link.allows),
    capacity,
    properties: checkProperties(name, link.properties),
  }
}

/** Whoever is to break an obstacle has to be able to name it. */
function nameBreakables(obstacles: Obstacle[]): Obstacle[] {
  let taken: Set<unknown> | undefined
  for (let index = 0, id = 0; index < obstacles.length; index++) {
    if (obstacles[index].breakCost === undefined || obstacles[index].id !== undefined) continue
    taken ??= new Set(obstacles.map((obstacle) => obstacle.id))
    while (taken.has(++id));
    obstacles[index] = asSaved(checkObstacle('obstacle', { ...obstacles[index], id }))
  }
  return obstacles
}

function checkMarker(name: string, marker: Marker): Marker {
  checkKeys(name, marker, [
    'type',
    'name',
    'x',
    'y',
    'properties',
    'id',
    'rotation',
    'width',
    'height',
    'points',
    'floor',
  ])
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
    floor: checkFloor(`${name}.floor`, marker.floor),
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
  if (isCompiled(level)) return level as CheckedLevel
  const copyOf = (value: unknown): unknown => (Array.isArray(value) ? [...(value as unknown[])] : value)
  return adoptLevel(Object.fromEntries(Object.entries(level).map(([key, value]) => [key, copyOf(value)])))
}

/** The same for a level whose lists nobody else holds. They are changed in place, so a large level is never there twice. */
export function adoptLevel(level: Level): CheckedLevel {
  const checked = adoptSavedLevel(level)
  const storeys = checked.links.length > 0 || checked.joins ? new Storeys(checked) : undefined
  checked.links.forEach((link, index) => checkLinkEnds(`level.links[${index}]`, link, checked, storeys as Storeys))
  return checked
}

/** The same for a level that has been edited while running, which may have put an obstacle on the end of a link. */
export function adoptSavedLevel(level: Level): CheckedLevel {
  const { version = LEVEL_VERSION }: { version?: unknown } = level
  if (version !== 1 && version !== LEVEL_VERSION)
    refuse(
      'level.version',
      Number.isInteger(version)
        ? '1 or 2 (a newer level needs a newer prowl-ecs)'
        : 'the number 1 or 2, without quotes',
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
    'links',
    'grounds',
    'joins',
    'surface',
    'properties',
  ])
  const rooms = checkEach('rooms', level.rooms, checkArea)
  const roomIds = new Set(rooms.map((room) => room.id))
  const properties = checkProperties('level', level.properties)
  return {
    version: LEVEL_VERSION,
    ...(level.bounds === undefined ? {} : { bounds: asSaved(checkBounds(level.bounds)) }),
    obstacles: nameBreakables(checkEach('obstacles', level.obstacles, checkObstacle)),
    rooms,
    doors: checkEach('doors', level.doors, (name, door) => checkDoor(name, door, roomIds)),
    triggers: checkEach('triggers', level.triggers, checkArea),
    markers: checkEach('markers', level.markers, checkMarker),
    zones: checkEach('zones', level.zones, checkZone),
    links: checkEach('links', level.links, checkLink),
    ...checkFloors(level),
    ...(properties && { properties: asSaved(properties) }),
  }
}

export function isEmptyLevel(level: CheckedLevel): boolean {
  return Object.entries(level).every(
    ([key, value]) => key === 'version' || (Array.isArray(value) && value.length === 0),
  )
}
