import type { Obstacle } from '../../components/level.js'
import { fail } from '../../systems/checks.js'
import type { Link, Place } from '../index.js'
import { placeDoor, placeLoneDoor } from './doors.js'
import type { LevelDraft } from './draft.js'
import { within } from './errors.js'
import { readLink } from './links.js'
import type { PlacedObject } from './placed-object.js'
import {
  amountProperty,
  bitsProperty,
  flagOf,
  flagProperty,
  floorProperty,
  orNothing,
  propertyOf,
  traitsOf,
  warnOfNonNumbers,
  zoneScopeOf,
  zoneValuesOf,
} from './properties.js'
import { pointsOf } from './shapes.js'
import { Solidity } from './wall-rules.js'

/** The classes of areas, doors and links, which are never solid. */
export const AREA_CLASSES = ['room', 'door', 'trigger', 'zone', 'link']
/** The classes that say only that an object is solid. */
const PLAIN_WALL_CLASSES = ['obstacle', 'wall', 'furniture']

/** Sorts objects into obstacles, areas and markers. */
export class ObjectSorter {
  private readonly doors: PlacedObject[] = []
  private readonly links: PlacedObject[] = []
  private readonly places = new Map<string, Place>()

  constructor(private readonly draft: LevelDraft) {}

  add(object: PlacedObject): void {
    const { type, name } = object.marker
    this.draft.floor = object.floor

    if (this.addFloorPart(object)) return
    const isArea = AREA_CLASSES.includes(type)
    const isObstacle = !isArea && this.addObstacles(object)
    if (type === 'door') this.doors.push(object)
    else if (type === 'link') this.links.push(object)
    else if (isArea) this.addArea(object)
    if (object.isWanted && object.marker.id !== undefined)
      this.places.set(object.marker.id, { x: object.marker.x, y: object.marker.y, floor: object.floor })
    const isOnlyAWall = isObstacle && (type === '' ? !name || object.inSolidLayer : PLAIN_WALL_CLASSES.includes(type))
    if (object.isWanted || !(isOnlyAWall || type === 'room' || type === 'door')) this.addMarker(object)
  }

  /** Adds the doors and links, once every other object is known. Rooms may stop `gap` short of a door. */
  finish(gap: number): void {
    for (const link of this.links) within(link.label, () => this.addLink(link), link.node)
    for (const door of this.doors) within(door.label, () => this.addDoor(door, gap), door.node)
  }

  /** Returns true if it is ground or a join. Maps use those classes for their own ends too, so they count only with a floor. */
  private addFloorPart({ marker: { type, properties }, shape, floor, label }: PlacedObject): boolean {
    const beyond = floorProperty(properties, 'toFloor')
    if (type === 'ground' && floor !== undefined) {
      if (!shape || shape.shape === 'wall') fail('ground needs an area. Draw it as a rectangle or a polygon.')
      this.draft.addGround(pointsOf(shape))
      return true
    }
    if (type !== 'join') return false
    const placed = placeLoneDoor(shape)
    if (beyond === undefined || typeof placed === 'string')
      this.draft.warn('it is only a marker, because a join needs a line and an int property "toFloor".', label)
    else this.draft.joins.push({ points: placed.points, floors: [floor ?? 0, beyond] })
    return beyond !== undefined && typeof placed !== 'string'
  }

  private addLink(object: PlacedObject): void {
    const link = readLink(object, this.places)
    const isAt = ({ x, y, floor }: Place, other: Place): boolean =>
      x === other.x && y === other.y && floor === other.floor
    if (typeof link === 'string') {
      const isFarEnd = this.links.some(({ marker }) => String(propertyOf(marker.properties, 'to')) === object.marker.id)
      return isFarEnd ? undefined : this.draft.warn(`it is only a marker, because ${link}`, object.label)
    }
    // Two ends that refer to each other are one link.
    const isBack = ({ from, to, oneWay }: Link): boolean => !oneWay && isAt(from, link.to) && isAt(to, link.from)
    if (object.shape?.shape !== 'wall' && !link.oneWay && this.draft.links.some(isBack)) return
    if (object.shape?.shape === 'wall' && object.shape.points.length > 2)
      this.draft.warn('a link is straight, so only the two ends of this line count.', object.label)
    warnOfNonNumbers(object.marker.properties, ['seconds', 'cost', 'allows', 'capacity'], this.draft, object.label)
    this.draft.links.push({ id: this.claimId('link', object), ...link })
  }

  private addMarker({ marker }: PlacedObject): void {
    this.draft.addMarker(marker.id === undefined ? marker : { ...marker, id: this.draft.claimId('marker', marker.id) })
  }

  private addObstacles(object: PlacedObject): boolean {
    const { shape, collision, solidity, marker, label } = object
    const isSolid = solidity >= Solidity.Solid
    const parts: readonly Obstacle[] =
      collision.length > 0 && solidity !== Solidity.Open ? collision : isSolid && shape ? [shape] : []
    if (isSolid && !shape && !object.inSolidLayer)
      this.draft.warn('it is marked as a wall, but a point or a text cannot be one. Draw it with a size.', label)
    if (parts.length > 0) warnOfNonNumbers(marker.properties, ['blocks', 'breakCost'], this.draft, label)
    const wanted = propertyOf(marker.properties, 'id')
    for (const part of parts) {
      const traits = traitsOf(marker.properties, traitsOf({ ...part }, object.traits()))
      const id = wanted === undefined || wanted === '' ? undefined : this.claimId('obstacle', object)
      this.draft.addObstacle({
        ...part,
        ...traits,
        id: typeof wanted === 'number' && id === String(wanted) ? wanted : id,
      })
    }
    return parts.length > 0
  }

  private claimId(list: string, { marker, label }: PlacedObject): string {
    const own = propertyOf(marker.properties, 'id')
    const wanted = String(own ?? (marker.name || (marker.id ?? list))).trim()
    const id = this.draft.claimId(list, wanted, marker.id)
    // Many things are often called the same. Only an id, or a room's name, is meant to be referred to.
    if (id !== wanted && (own !== undefined || list === 'room'))
      this.draft.warn(`another ${list} has the id "${wanted}", so this one got a suffix.`, label)
    return id
  }

  private addArea(object: PlacedObject): void {
    const { draft } = this
    const { shape, label, marker } = object
    const { type, properties } = marker
    if (!shape || shape.shape === 'wall') {
      const problem = `a ${type} needs an area. Draw it as a rectangle or a polygon.`
      return type === 'room' ? fail(problem) : draft.warn(`it is only a marker, because ${problem}`, label)
    }
    const area = {
      id: this.claimId(type, object),
      points: pointsOf(shape),
      properties: orNothing(properties),
      floor: object.floor,
    }
    if (type === 'zone')
      draft.addZone({ ...area, ...zoneValuesOf(properties, draft, label), ...zoneScopeOf(properties) })
    else draft[type === 'room' ? 'rooms' : 'triggers'].push(area)
  }

  /** A door that joins no two rooms leads to another map, and is the game's own business, unless the map says otherwise. */
  private addDoor(object: PlacedObject, gap: number): void {
    const { draft } = this
    const { properties } = object.marker
    const [key, closeAfter] = [bitsProperty(properties, 'key') || undefined, amountProperty(properties, 'closeAfter')]
    warnOfNonNumbers(properties, ['key', 'closeAfter', 'blocks'], draft, object.label)
    const isShut = (key ?? closeAfter) !== undefined
    draft.floor = object.floor
    const rooms = draft.rooms.filter((room) => (room.floor ?? 0) === (object.floor ?? 0))
    const joining = rooms.length > 0 ? placeDoor(object.shape, rooms, gap) : undefined
    const isAlone = typeof joining !== 'object' && (flagOf(propertyOf(properties, 'passage')) ?? isShut)
    const placed = isAlone ? placeLoneDoor(object.shape) : joining
    const open =
      placed === undefined || (flagProperty(properties, 'open') ?? !(flagProperty(properties, 'closed') ?? isShut))
    if (typeof placed === 'object') {
      const blocks = bitsProperty(properties, 'blocks')
      draft.doors.push({
        id: this.claimId('door', object),
        ...placed,
        open,
        key,
        closeAfter,
        blocks,
        floor: object.floor,
        properties: orNothing(properties),
      })
      if (isAlone && !object.isWanted) this.addMarker(object)
      return
    }
    // A closed one was meant to stop agents, which as a marker it would not.
    if (placed && !open && !isAlone) fail(placed)
    if (placed) draft.warn(`it is only a marker: ${placed}`, object.label)
    this.addObstacles(object)
    if (!object.isWanted) this.addMarker(object)
  }
}
