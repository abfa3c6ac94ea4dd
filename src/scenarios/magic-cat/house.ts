import { type Ai, type Area, type CheckedLevel, type Level, type Marker, type Point, ProwlError } from '../../index.js'
import { readLevel } from '../../levels/index.js'
import { type Navigator, navigatorOf, roomAt } from '../../navigation/index.js'
import { HOUSE_MAP } from './house-map.js'

/** A marker, with its place in the level's list. */
export interface Thing extends Marker {
  readonly index: number
}

export interface Stop {
  readonly room: Area
  /** Its interest points and spellbooks, or else its centre. */
  readonly points: readonly Marker[]
}

export interface House {
  readonly patrol: readonly Stop[]
  readonly books: readonly Thing[]
  readonly cages: readonly Thing[]
  readonly breakables: readonly Thing[]
  readonly hideouts: readonly Thing[]
  readonly keeperStart: Point
  readonly catStart: Point
}

/** A designer's property, in any letter case. */
export function propertyOf(item: Pick<Level, 'properties'>, name: string): unknown {
  return Object.entries(item.properties ?? {}).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1]
}

export function centreOf({ points }: Area): Point {
  return {
    x: points.reduce((sum, [x]) => sum + x, 0) / points.length,
    y: points.reduce((sum, [, y]) => sum + y, 0) / points.length,
  }
}

function patrolOrder(level: CheckedLevel): string[] {
  const listed = propertyOf(level, 'patrol')
  const ids = level.rooms.map((room) => room.id)
  const order =
    listed === undefined
      ? ids
      : String(listed)
          .split(/[,;\n]/)
          .map((id) => id.trim())
          .filter(Boolean)
  const unknown = order.find((id) => !ids.includes(id))
  if (unknown !== undefined)
    throw new ProwlError(`The level's patrol names "${unknown}", which is no room. Its rooms are: ${ids.join(', ')}.`)
  return order.length > 0 ? order : ids
}

/** Lays a house out again and again, walled in and too far apart for sound to carry. Each copy's rooms and markers carry its number. */
export function repeatHouse(custom: Level | undefined, copies: number, gap: number): Level {
  const drawn = readLevel('house', { read: () => (custom ? JSON.stringify(custom) : HOUSE_MAP) })
  if (!drawn.bounds) throw new ProwlError('A level for magic-cat needs bounds.')
  const { x: left, y: top, width, height } = drawn.bounds
  const corners: [number, number][] = [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ]
  // A map without rooms is one room.
  const level = drawn.rooms.length > 0 ? drawn : { ...drawn, rooms: [{ id: 'house', points: corners }] }
  const columns = Math.ceil(Math.sqrt(copies))
  const parts = Array.from({ length: copies }, (_, house) => {
    const [dx, dy] = [(house % columns) * (width + gap), Math.floor(house / columns) * (height + gap)]
    const shift = (points: Area['points']): Area['points'] => points.map(([x, y]) => [x + dx, y + dy])
    const rename = (id: string): string => (house === 0 ? id : `${id} #${house + 1}`)
    const fence = copies > 1 ? [{ shape: 'wall', points: [...corners, corners[0]] } as const] : []
    return {
      obstacles: [...level.obstacles, ...fence].map((part) =>
        part.shape === 'circle'
          ? { ...part, id: undefined, x: part.x + dx, y: part.y + dy }
          : { ...part, id: undefined, points: shift(part.points) },
      ),
      rooms: level.rooms.map((room) => ({
        id: rename(room.id),
        points: shift(room.points),
        properties: { ...room.properties, house },
      })),
      doors: level.doors.map((door) => ({
        ...door,
        id: rename(door.id),
        points: shift(door.points),
        rooms: door.rooms && ([rename(door.rooms[0]), rename(door.rooms[1])] as const),
      })),
      zones: level.zones.map((zone) => ({ ...zone, id: rename(zone.id), points: shift(zone.points) })),
      markers: level.markers.map((marker) => ({
        ...marker,
        id: marker.id && rename(marker.id),
        points: marker.points && shift(marker.points),
        x: marker.x + dx,
        y: marker.y + dy,
        properties: { ...marker.properties, house },
      })),
    }
  })
  const doorWidths = level.doors.map(({ points: [from, to] }) => Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]))
  const keeperRadius = Number(propertyOf(level, 'keeperRadius') ?? Math.min(12, 0.375 * Math.min(...doorWidths)))
  const order = patrolOrder(level).map((id) => level.rooms.findIndex((room) => room.id === id))
  return {
    bounds: {
      x: left,
      y: top,
      width: columns * (width + gap) - gap,
      height: Math.ceil(copies / columns) * (height + gap) - gap,
    },
    obstacles: parts.flatMap((part) => part.obstacles),
    rooms: parts.flatMap((part) => part.rooms),
    doors: parts.flatMap((part) => part.doors),
    zones: parts.flatMap((part) => part.zones),
    markers: parts.flatMap((part) => part.markers),
    properties: { copies, keeperRadius, order },
  }
}

export function keeperRadiusOf(ai: Ai): number {
  return ai.level.properties?.keeperRadius as number
}

export function keeperNavigator(ai: Ai): Navigator {
  return navigatorOf(ai, keeperRadiusOf(ai))
}

function readHouses(ai: Ai): House[] {
  const { rooms, markers, properties } = ai.level
  const { copies, order } = properties as { copies: number; order: number[] }
  return Array.from({ length: copies }, (_, house) => {
    const first = (house * markers.length) / copies
    const own = markers
      .slice(first, first + markers.length / copies)
      .map((marker, index) => ({ ...marker, index: first + index }))
    const ofType = (...types: string[]): Thing[] =>
      own.filter((marker) => types.includes(marker.type?.toLowerCase() ?? ''))
    const patrol = order.map((place) => {
      const room = rooms[(house * rooms.length) / copies + place]
      const points = ofType('interest', 'spellbook').filter((point) => roomAt(keeperNavigator(ai), point) === room.id)
      return { room, points: points.length > 0 ? points : [centreOf(room)] }
    })
    return {
      patrol,
      books: ofType('spellbook'),
      cages: ofType('cage'),
      breakables: ofType('breakable'),
      hideouts: ofType('hideout'),
      keeperStart: ofType('keeper')[0] ?? centreOf(patrol[0].room),
      catStart: ofType('cat')[0] ?? centreOf(patrol[patrol.length >> 1].room),
    }
  })
}

/** What follows from a level is worked out once for it. Nothing here is state. */
const housesByMarkers = new WeakMap<object, House[]>()

export function housesOf(ai: Ai): readonly House[] {
  if (!housesByMarkers.has(ai.level.markers)) housesByMarkers.set(ai.level.markers, readHouses(ai))
  return housesByMarkers.get(ai.level.markers) as House[]
}
