import type { Bounds, CheckedLevel, Door, LevelEdit, Obstacle, ObstacleId, Zone } from '../../components/level.js'
import { AreaIndex } from './area-index.js'
import { Geometry, imagesOf } from './geometry.js'

/** Something that follows from a level, such as a navigation mesh. It is never saved, and must never change a result. */
export interface LevelCache {
  /** Brings it up to date with an edit. */
  edited?(edit: LevelEdit): void
  /** Its polygons in part of the world, as x, y, x, y..., for the mesh overlay. It is asked for one radius at a time. */
  outlines?(view: Bounds, radius: number): Iterable<readonly number[]>
}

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

function slows({ speed }: Zone): boolean {
  return speed !== undefined
}

function isPriced({ speed, cost }: Zone): boolean {
  return (cost ?? speed) !== undefined
}

function veils({ visibility }: Zone): boolean {
  return visibility !== undefined
}

/** A running level with its indexes. Each is made on first use, and edited in place from then on. */
export class Terrain {
  readonly bounds: Bounds | undefined
  readonly doors: readonly Door[]
  readonly doorNumbers: ReadonlyMap<string, number>
  /** Goes up whenever a door may have opened or closed. */
  doorChanges = 0
  /** The level's JSON text as bytes, kept by the snapshot code. */
  encoded: Uint8Array | undefined = undefined
  /** The last few states that were encoded, the latest first, so that going back to one takes no decoding. */
  readonly encodings: { bytes: Uint8Array; level: CheckedLevel }[] = []
  readonly caches = new Map<unknown, LevelCache>()
  private obstacles: EditableList<Obstacle>
  private zones: EditableList<Zone>
  private outdated = false
  private readonly zoneImages = new WeakMap<Zone, readonly Zone[]>()
  private brightest: number | undefined = undefined
  private built: Geometry | undefined = undefined
  private slowing: AreaIndex<Zone> | undefined = undefined
  private priced: AreaIndex<Zone> | undefined = undefined
  private veiling: AreaIndex<Zone> | undefined = undefined
  private readonly zoneIndexes = new Map<(zone: Zone) => boolean, AreaIndex<Zone>>()

  constructor(
    private latest: CheckedLevel,
    private openDoors: readonly number[],
  ) {
    this.bounds = latest.bounds
    this.doors = latest.doors
    this.doorNumbers = new Map(latest.doors.map((door, number) => [door.id, number]))
    this.obstacles = new EditableList(latest.obstacles)
    this.zones = new EditableList(latest.zones)
  }

  /** A new object after each edit of an obstacle or a zone. */
  get level(): CheckedLevel {
    if (this.outdated) this.latest = { ...this.latest, obstacles: this.obstacles.items, zones: this.zones.items }
    this.outdated = false
    return this.latest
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
    if (this.bounds?.edge !== 'wrap') return [zone]
    if (!this.zoneImages.has(zone))
      this.zoneImages.set(zone, imagesOf(this.bounds, { ...zone, shape: 'polygon' as const }))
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

  isDoorOpen(door: number): boolean {
    return this.openDoors[door] === 1
  }

  /** For a door, the list of open doors has been changed already. */
  apply(edit: LevelEdit): void {
    if (edit.type === 'door') {
      this.doorChanges++
      if (this.built) this.built.setDoor(edit.door, this.doorNumbers.get(edit.door.id) as number, edit.open)
    } else {
      if (edit.type === 'zone') {
        this.zones.replace(edit.before, edit.after)
        if ((edit.before?.visibility ?? edit.after?.visibility) !== undefined) this.brightest = undefined
        for (const [test, index] of this.zoneIndexes) {
          for (const image of edit.before ? this.imagesOfZone(edit.before) : []) index.replace(image, undefined)
          for (const image of edit.after && test(edit.after) ? this.imagesOfZone(edit.after) : [])
            index.replace(undefined, image)
        }
      } else {
        this.obstacles.replace(edit.before, edit.after)
        this.built?.replace(edit.before, edit.after)
      }
      this.outdated = true
      this.encoded = undefined
    }
    for (const cache of this.caches.values()) cache.edited?.(edit)
  }

  /** For a restore: edits it until it has these lists, which hold the very same objects where nothing has changed. */
  become(obstacles: readonly Obstacle[], zones: readonly Zone[], encoded: Uint8Array | undefined): this {
    const { level } = this
    const lacking = <Item>(items: readonly Item[], others: readonly Item[]): Item[] => {
      const known = new Set(items === others ? [] : others)
      return items === others ? [] : items.filter((item) => !known.has(item))
    }
    for (const before of lacking(level.obstacles, obstacles)) this.apply({ type: 'obstacle', before })
    for (const before of lacking(level.zones, zones)) this.apply({ type: 'zone', before })
    for (const after of lacking(obstacles, level.obstacles)) this.apply({ type: 'obstacle', after })
    for (const after of lacking(zones, level.zones)) this.apply({ type: 'zone', after })
    this.obstacles = new EditableList(obstacles)
    this.zones = new EditableList(zones)
    this.outdated = true
    this.encoded = encoded
    return this
  }

  /** For a restore, which replaces the whole list. */
  setOpenDoors(openDoors: readonly number[]): void {
    this.openDoors = openDoors
    this.doorChanges++
    if (this.built) this.markDoors(this.built)
  }

  private build(): Geometry {
    this.built = new Geometry(this.bounds, this.obstacles.items)
    this.markDoors(this.built)
    return this.built
  }

  private markDoors(geometry: Geometry): void {
    for (let door = 0; door < this.doors.length; door++) geometry.setDoor(this.doors[door], door, this.isDoorOpen(door))
  }
}
