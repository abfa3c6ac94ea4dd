import type { Place } from '../../components/body.js'
import type { Bounds, CheckedLevel, Door, LevelEdit, Link, Obstacle, ObstacleId, Zone } from '../../components/level.js'
import { AreaIndex } from './area-index.js'
import { isCompiled, sharedBy, storeysOf } from './compiled.js'
import { Storeys } from './floors/storeys.js'
import { Geometry, imagesOf } from './geometry.js'

/** A place that an agent has considered, for the overlays. */
export interface Sketch extends Readonly<Place> {
  /** What the agent made of the place, which decides how it is drawn. */
  readonly verdict: 'chosen' | 'possible' | 'ruledOut' | 'suspected'
  /** Its score, or the test that ruled it out. */
  readonly text?: string
}

/** Something that follows from a level, such as a navigation mesh. It is never saved, and must never change a result. */
export interface LevelCache {
  /** Brings it up to date with an edit. */
  edited?(edit: LevelEdit): void
  /** What it has to show of one agent. */
  marks?(entity: number): Iterable<Sketch>
  /** Its polygons in part of the world, as x, y, x, y..., for the mesh overlay. It is asked for one radius and way of moving at a time. */
  outlines?(view: Bounds, radius: number, moves: number, floor: number): Iterable<readonly number[]>
}

/** The lists of a level that can change while it runs, each with the type of its edits. */
export const EDITED_LISTS = [
  ['obstacles', 'obstacle'],
  ['zones', 'zone'],
  ['doors', 'doorway'],
  ['links', 'link'],
] as const

export type EditedLists = Pick<CheckedLevel, (typeof EDITED_LISTS)[number][0]>

/** A list that keeps its order under edits, each of which costs the same however long it is. */
class EditableList<Item extends { readonly id?: ObstacleId }> {
  /** By id, or by the item itself if it has none. It is made when it is first needed. */
  private byId: Map<unknown, Item> | undefined = undefined

  constructor(private listed: readonly Item[] | undefined) {}

  /** The same array until the next edit, which leaves that array as it was. */
  get items(): readonly Item[] {
    return (this.listed ??= [...this.index().values()])
  }

  find(id: unknown): Item | undefined {
    return typeof id === 'object' ? undefined : this.index().get(id)
  }

  replace(before: Item | undefined, after: Item | undefined): void {
    if (after) this.index().set(after.id, after)
    else this.index().delete(before?.id)
    this.listed = undefined
  }

  private index(): Map<unknown, Item> {
    return (this.byId ??= new Map(this.listed?.map((item) => [item.id ?? item, item])))
  }
}

/* A zone with a priority belongs in every index, because it hides those beneath it. */

function slows({ speed, priority }: Zone): boolean {
  return (speed ?? priority) !== undefined
}

function isPriced({ speed, cost, priority }: Zone): boolean {
  return (cost ?? speed ?? priority) !== undefined
}

function veils({ visibility, priority }: Zone): boolean {
  return (visibility ?? priority) !== undefined
}

/** A running level with its indexes. Each is made on first use, and edited in place from then on. */
export class Terrain {
  readonly bounds: Bounds | undefined
  readonly storeys: Storeys

  /** Goes up whenever a door may have opened or closed. */
  doorChanges = 0
  /** The same, but for those that close by themselves. */
  lastingDoorChanges = 0
  /** The last few states that were saved, the latest first, so that going back to one takes no decoding. */
  readonly encodings: CheckedLevel[] = []
  readonly caches = new Map<unknown, LevelCache>()
  private obstacles: EditableList<Obstacle>
  private zones: EditableList<Zone>
  private doorList: EditableList<Door>
  private links: EditableList<Link>
  private doorNumbers: Map<Door, number> | undefined = undefined
  private outdated = false
  private readonly zoneImages = new WeakMap<Zone, readonly Zone[]>()
  private brightest: number | undefined = undefined
  private built: Geometry | undefined = undefined
  /** The compiled level whose geometry it uses, until a solid or a door changes. */
  private compiled: CheckedLevel | undefined
  private slowing: AreaIndex<Zone> | undefined = undefined
  private priced: AreaIndex<Zone> | undefined = undefined
  private veiling: AreaIndex<Zone> | undefined = undefined
  private readonly zoneIndexes = new Map<(zone: Zone) => boolean, AreaIndex<Zone>>()

  constructor(
    private latest: CheckedLevel,
    private openDoors: readonly number[],
  ) {
    this.bounds = latest.bounds
    this.compiled = isCompiled(latest) ? latest : undefined
    this.storeys = storeysOf(latest)
    this.doorList = new EditableList(latest.doors)
    this.links = new EditableList(latest.links)
    this.obstacles = new EditableList(latest.obstacles)
    this.zones = new EditableList(latest.zones)
  }

  /** A new object after each edit, but for a door that opens or closes. */
  get level(): CheckedLevel {
    if (this.outdated)
      this.latest = {
        ...this.latest,
        obstacles: this.obstacles.items,
        zones: this.zones.items,
        doors: this.doors,
        links: this.links.items,
      }
    this.outdated = false
    return this.latest
  }

  get doors(): readonly Door[] {
    return this.doorList.items
  }

  get geometry(): Geometry {
    const geometry = this.built ?? this.build()
    geometry.segments.settle()
    return geometry
  }

  /** The zones that have a speed. */
  get speedZones(): AreaIndex<Zone> {
    return (this.slowing ??= this.zonesWhere(slows))
  }

  /** The zones that have a cost, or a speed that gives them one. */
  get pricedZones(): AreaIndex<Zone> {
    return (this.priced ??= this.zonesWhere(isPriced))
  }

  /** The zones that have a visibility. */
  get veilingZones(): AreaIndex<Zone> {
    return (this.veiling ??= this.zonesWhere(veils))
  }

  /** The most by which any ground extends the range at which an agent is seen. */
  get highestVisibility(): number {
    return (this.brightest ??= this.veilingZones.areas.reduce(
      (most, { visibility = 1 }) => Math.max(most, visibility),
      1,
    ))
  }

  private imagesOfZone(zone: Zone): readonly Zone[] {
    if (this.bounds?.edge !== 'wrap' && !this.storeys.relief) return [zone]
    if (!this.zoneImages.has(zone))
      this.zoneImages.set(
        zone,
        imagesOf(this.bounds, { ...zone, shape: 'polygon' as const }).flatMap((image) =>
          this.storeys.spread(image, image.points),
        ),
      )
    return this.zoneImages.get(zone) as readonly Zone[]
  }

  private zonesWhere(test: (zone: Zone) => boolean): AreaIndex<Zone> {
    const index = new AreaIndex(this.zones.items.filter(test).flatMap((zone) => this.imagesOfZone(zone)))
    this.zoneIndexes.set(test, index)
    return index
  }

  obstacleWithId(id: ObstacleId): Obstacle | undefined {
    return this.obstacles.find(id)
  }

  zoneWithId(id: string): Zone | undefined {
    return this.zones.find(String(id))
  }

  doorWithId(id: string): Door | undefined {
    return this.doorList.find(String(id))
  }

  linkWithId(id: string): Link | undefined {
    return this.links.find(String(id))
  }

  /** Its place in `doors`. */
  numberOf(door: Door): number {
    return (this.doorNumbers ??= new Map(this.doors.map((each, number) => [each, number]))).get(door) as number
  }

  isDoorOpen(door: number): boolean {
    return this.openDoors[door] === 1
  }

  /** For a door, the list of open doors has been changed already. */
  apply(edit: LevelEdit): void {
    if (edit.type !== 'zone' && edit.type !== 'link') this.stopSharing()
    if (edit.type === 'door') {
      if (edit.door.closeAfter === undefined) this.lastingDoorChanges++
      this.doorChanges++
      this.built?.setDoor(edit.door, edit.open)
    } else {
      if (edit.type === 'zone') this.replaceZone(edit.before, edit.after)
      else if (edit.type === 'doorway') this.replaceDoor(edit.before, edit.after)
      else if (edit.type === 'link') this.links.replace(edit.before, edit.after)
      else {
        this.obstacles.replace(edit.before, edit.after)
        this.built?.replace(edit.before, edit.after)
      }
      this.outdated = true
    }
    for (const cache of this.caches.values()) cache.edited?.(edit)
  }

  private replaceZone(before: Zone | undefined, after: Zone | undefined): void {
    this.zones.replace(before, after)
    if ((before?.visibility ?? after?.visibility) !== undefined) this.brightest = undefined
    for (const [test, index] of this.zoneIndexes) {
      for (const image of before ? this.imagesOfZone(before) : []) index.replace(image, undefined)
      for (const image of after && test(after) ? this.imagesOfZone(after) : []) index.replace(undefined, image)
    }
  }

  private replaceDoor(before: Door | undefined, after: Door | undefined): void {
    this.doorList.replace(before, after)
    this.doorNumbers = undefined
    this.lastingDoorChanges++
    this.doorChanges++
    if (before) this.built?.setDoor(before, true)
    if (after) this.built?.setDoor(after, after.open === true)
  }

  /** For a restore: edits it until it is another state of itself, which holds the very same objects where nothing has changed. */
  become(lists: CheckedLevel): this {
    const { level } = this
    if (lists === level) return this
    const lacking = <Item>(items: readonly Item[], others: readonly Item[]): Item[] => {
      const known = new Set(items === others ? [] : others)
      return items === others ? [] : items.filter((item) => !known.has(item))
    }
    for (const [key, type] of EDITED_LISTS) {
      for (const before of lacking<object>(level[key], lists[key])) this.apply({ type, before } as LevelEdit)
      for (const after of lacking<object>(lists[key], level[key])) this.apply({ type, after } as LevelEdit)
    }
    this.obstacles = new EditableList(lists.obstacles)
    this.zones = new EditableList(lists.zones)
    this.doorList = new EditableList(lists.doors)
    this.links = new EditableList(lists.links)
    this.doorNumbers = undefined
    this.outdated = false
    this.latest = lists
    return this
  }

  /** For a list that has been replaced by a longer one. */
  followDoors(openDoors: readonly number[]): void {
    this.openDoors = openDoors
  }

  /** For a restore, which replaces the whole list. */
  setOpenDoors(openDoors: readonly number[]): void {
    const old = this.openDoors
    this.openDoors = openDoors
    if (openDoors.length !== old.length || openDoors.some((open, door) => open !== old[door])) {
      this.lastingDoorChanges++
      this.doorChanges++
      this.stopSharing()
    }
    if (this.built && !this.compiled) this.markDoors(this.built)
  }

  private stopSharing(): void {
    if (this.compiled) this.built = this.compiled = undefined
  }

  private build(): Geometry {
    const create = (): Geometry => {
      const geometry = new Geometry(this.bounds, this.storeys, this.obstacles.items)
      this.markDoors(geometry)
      return geometry
    }
    return (this.built = this.compiled ? sharedBy(this.compiled, Geometry, create) : create())
  }

  private markDoors(geometry: Geometry): void {
    for (let door = 0; door < this.doors.length; door++) geometry.setDoor(this.doors[door], this.isDoorOpen(door))
  }
}
