import type { Marker, Obstacle, Properties, Shape } from '../../components/level.js'
import { fail } from '../../systems/checks.js'
import { placeDoor } from './doors.js'
import type { LevelDraft, Traits } from './draft.js'
import { within } from './errors.js'
import { flagProperty, orNothing, propertyOf, traitsOf, zoneValuesOf } from './properties.js'
import { pointsOf } from './shapes.js'
import { Solidity } from './wall-rules.js'

/** The classes of areas, which are never solid. */
const AREA_CLASSES = ['room', 'door', 'trigger', 'zone']
/** The classes that say only that an object is solid. */
const PLAIN_WALL_CLASSES = ['obstacle', 'wall', 'furniture']

/** A Tiled object or an LDtk entity, where it lies in the level. */
export interface PlacedObject {
  /** For messages: what to call it, and the part of the file that it came from. */
  readonly label: string
  readonly node: object
  /** What it becomes if it is a marker. Its `type` is its class, in lower case. */
  readonly marker: Marker & { readonly type: string; readonly properties: Properties }
  /** A point and a text have none. */
  readonly shape: Shape | undefined
  /** Its tile's collision shapes. */
  readonly collision: readonly Obstacle[]
  readonly solidity: Solidity
  /** What its layer says. */
  readonly inSolidLayer: boolean
  readonly traits: () => Traits
  /** The game is sure to want it as a marker, whatever else it is. */
  readonly isWanted: boolean
}

/** Sorts objects into obstacles, areas and markers. */
export class ObjectSorter {
  private readonly doors: PlacedObject[] = []

  constructor(private readonly draft: LevelDraft) {}

  add(object: PlacedObject): void {
    const { type, name } = object.marker
    const isArea = AREA_CLASSES.includes(type)
    const isObstacle = !isArea && this.addObstacles(object)
    if (type === 'door') this.doors.push(object)
    else if (isArea) this.addArea(object)
    const isOnlyAWall = isObstacle && (type === '' ? !name || object.inSolidLayer : PLAIN_WALL_CLASSES.includes(type))
    if (object.isWanted || !(isOnlyAWall || type === 'room' || type === 'door')) this.addMarker(object)
  }

  /** Call it once every room is known. Rooms may stop `gap` short of a door. */
  addDoors(gap: number): void {
    for (const door of this.doors) within(door.label, () => this.addDoor(door, gap), door.node)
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
    const area = { id: this.claimId(type, object), points: pointsOf(shape), properties: orNothing(properties) }
    if (type === 'zone') draft.addZone({ ...area, ...zoneValuesOf(properties, draft, label) })
    else draft[type === 'room' ? 'rooms' : 'triggers'].push(area)
  }

  /** A door that joins no two rooms leads to another map, and is the game's own business. */
  private addDoor(object: PlacedObject, gap: number): void {
    const { draft } = this
    const { properties } = object.marker
    const placed = draft.rooms.length > 0 ? placeDoor(object.shape, draft.rooms, gap) : undefined
    const open = placed === undefined || (flagProperty(properties, 'open') ?? !flagProperty(properties, 'closed'))
    if (typeof placed === 'object')
      return void draft.doors.push({
        id: this.claimId('door', object),
        ...placed,
        open,
        properties: orNothing(properties),
      })
    // A closed one was meant to stop agents, which as a marker it would not.
    if (placed && !open) fail(placed)
    if (placed) draft.warn(`it is only a marker: ${placed}`, object.label)
    this.addObstacles(object)
    if (!object.isWanted) this.addMarker(object)
  }
}
