import type { Area, CheckedLevel, Door, Level, Marker, Obstacle, Shape, Vertex, Zone } from '../../components/level.js'
import { checkKeys, fail } from '../../systems/checks.js'
import { adoptLevel, asSaved } from '../../systems/obstacles/index.js'
import { checkObstacle } from '../extend/index.js'
import type { Ground, Join, Link } from '../index.js'
import type { LevelChoice, Warning } from './choice.js'
import { LIMITS } from './limits.js'
import { mergePolygons } from './merge.js'
import { Outlines } from './outlines.js'

/** What a zone is like, without its id and its outline, which come from the map. */
export type ZoneValues = Pick<Zone, 'speed' | 'cost' | 'visibility' | 'affects' | 'priority' | 'floor' | 'properties'>
export type Traits = Pick<Obstacle, 'blocksSight' | 'clearance' | 'blocks' | 'breakCost'>

/** Of each kind of warning only so many are given, because one mistake may have been copied all over a map. */
const WARNINGS_OF_A_KIND = 5

/** Obstacles in order, with their corners packed. */
class ObstacleList {
  readonly outlines = new Outlines()
  /** Each obstacle without its points. Those that are alike share one object. */
  private readonly heads: Partial<Obstacle>[] = []

  add(obstacle: Obstacle): void {
    if (obstacle.shape === 'circle') return void this.heads.push(obstacle)
    const { points, ...head } = obstacle
    const last = this.heads.at(-1)
    this.heads.push(JSON.stringify(last) === JSON.stringify(head) ? (last as Obstacle) : asSaved(head))
    this.outlines.add(points)
  }

  *[Symbol.iterator](): Iterator<Obstacle> {
    let next = 0
    for (const head of this.heads)
      yield (
        head.shape === 'circle' ? head : Object.assign({ shape: head.shape, points: this.outlines.get(next++) }, head)
      ) as Obstacle
  }
}

/** Cells that are alike, and are merged where they touch. */
class CellGroups<Kind> extends Map<string, { kind: Kind; cells: Outlines }> {
  add(key: string, kind: Kind, points: readonly Vertex[]): void {
    if (!this.has(key)) this.set(key, { kind, cells: new Outlines() })
    this.get(key)?.cells.add(points)
  }
}

/** A level that is being put together from an editor's file or a grid. */
export class LevelDraft {
  bounds: Level['bounds']
  properties: Level['properties']
  readonly rooms: Area[] = []
  readonly doors: Door[] = []
  readonly triggers: Area[] = []
  readonly links: Link[] = []
  readonly joins: Join[] = []
  /** The floor of all that is added next. It is undefined where the map names none. */
  floor: number | undefined = undefined
  private readonly groundCells = new CellGroups<number>()
  private readonly grounds: Ground[] = []
  readonly warnings: Warning[] = []
  private readonly markers: Marker[] = []
  private readonly zones: Zone[] = []
  private readonly solidCells = new CellGroups<Traits & Pick<Obstacle, 'floor'>>()
  private readonly zoneCells = new CellGroups<ZoneValues & { id: string }>()
  /** Tiles' circles and lines, and tiles that are broken one by one, which cannot be merged, and the obstacles that were drawn one by one. */
  private readonly unmerged = new ObstacleList()
  private readonly drawn = new ObstacleList()
  private readonly ids = new Map<string, Set<string>>()
  private readonly lastSuffixes = new Map<string, number>()
  private readonly warningCounts = new Map<string, number>()
  private shapeCount = 0
  private cornerCount = 0
  private tileCount = 0

  /** Cells are given in this unit, and scaled once they are merged, so that merging rounds nothing. */
  constructor(private readonly cellUnit = 1) {}

  /** `place` says where. Warnings with one `text` are of a kind. */
  warn(text: string, place?: string, choice?: LevelChoice): void {
    const count = (this.warningCounts.get(text) ?? 0) + 1
    this.warningCounts.set(text, count)
    if (count <= WARNINGS_OF_A_KIND) this.warnings.push({ message: place ? `${place}: ${text}` : text, choice })
    else if (count === WARNINGS_OF_A_KIND + 1) this.warnings.push({ message: `and in more places: ${text}`, choice })
  }

  /** The id that is wanted if no other of its list has it. Otherwise that id with a suffix: the one given, or a count. */
  claimId(list: string, wanted: string, suffix?: string): string {
    const taken = this.ids.get(list) ?? new Set()
    let id = taken.has(wanted) && suffix ? `${wanted} ${suffix}` : wanted
    for (const key = `${list} ${wanted}`; taken.has(id); id = `${wanted} ${this.lastSuffixes.get(key)}`)
      this.lastSuffixes.set(key, (this.lastSuffixes.get(key) ?? 1) + 1)
    this.ids.set(list, taken.add(id))
    return id
  }

  addSolidCell(shape: Shape, traits: Traits): void {
    this.countShapes(1)
    if (shape.shape !== 'polygon' || traits.breakCost !== undefined)
      this.unmerged.add({ ...shape, ...traits, floor: this.floor })
    else
      this.solidCells.add(
        `${traits.blocksSight ?? true} ${traits.clearance ?? 0} ${traits.blocks} ${this.floor}`,
        { ...traits, floor: this.floor },
        shape.points,
      )
  }

  /** Cells in a row, given the outlines of any stretch of them. Those that can be broken are obstacles of their own. */
  addSolidRun(
    count: number,
    traits: Traits,
    outlinesOf: (first: number, count: number) => Iterable<readonly Vertex[]>,
  ): void {
    const each = traits.breakCost === undefined ? count : 1
    const unit = traits.breakCost === undefined ? 1 : this.cellUnit
    for (let first = 0; first < count; first += each)
      for (const points of outlinesOf(first, each))
        this.addSolidCell(
          { shape: 'polygon', points: unit === 1 ? points : points.map(([x, y]) => [x * unit, y * unit]) },
          traits,
        )
  }

  addZoneCell(points: readonly Vertex[], zone: ZoneValues & { id: string }): void {
    this.countShapes(1)
    const placed = { floor: this.floor, ...zone }
    this.zoneCells.add(JSON.stringify(placed), placed, points)
  }

  addGroundCell(points: readonly Vertex[]): void {
    this.countShapes(1)
    this.groundCells.add(String(this.floor), this.floor ?? 0, points)
  }

  addGround(points: readonly Vertex[]): void {
    this.countShapes(1, points.length)
    this.grounds.push({ floor: this.floor, points })
  }

  addObstacle(obstacle: Obstacle): void {
    this.countShapes(1)
    this.drawn.add({ ...obstacle, floor: this.floor })
  }

  addZone(zone: Zone): void {
    this.countShapes(1, zone.points.length)
    this.zones.push(zone)
  }

  addMarker(marker: Marker): void {
    this.countShapes(1, marker.points?.length)
    this.markers.push(this.floor === undefined ? marker : { ...marker, floor: this.floor })
  }

  finish(): CheckedLevel {
    const obstacles: Obstacle[] = []
    this.countShapes(0, this.unmerged.outlines.corners + this.drawn.outlines.corners)
    for (const { kind, cells } of this.solidCells.values()) {
      for (const points of mergePolygons(cells, this.cellUnit)) {
        this.countShapes(0, points.length)
        obstacles.push({
          shape: 'polygon',
          points,
          blocksSight: kind.blocksSight,
          clearance: kind.clearance,
          blocks: kind.blocks,
          floor: kind.floor,
        })
      }
    }
    for (const { kind, cells } of this.zoneCells.values())
      for (const points of mergePolygons(cells, this.cellUnit))
        this.addZone({ ...kind, id: this.claimId('zone', kind.id), points })
    for (const { kind: floor, cells } of this.groundCells.values())
      for (const points of mergePolygons(cells, this.cellUnit)) this.grounds.push({ floor, points })
    this.ids.clear()
    for (const list of [this.unmerged, this.drawn]) for (const obstacle of list) obstacles.push(obstacle)
    const { bounds, rooms, doors, triggers, markers, zones, links, grounds, joins, properties } = this
    return adoptLevel({ bounds, obstacles, rooms, doors, triggers, markers, zones, links, grounds, joins, properties })
  }

  /** Call this before tiles are unpacked. */
  countTiles(tiles: number): void {
    if ((this.tileCount += tiles) > LIMITS.tiles)
      fail(`the map has more than ${LIMITS.tiles} tiles, which is the limit.`)
  }

  private countShapes(shapes: number, corners = 0): void {
    if ((this.shapeCount += shapes) > LIMITS.shapes)
      fail(`the map has more than ${LIMITS.shapes} solid shapes, zones and markers, which is the limit.`)
    if ((this.cornerCount += corners) > LIMITS.corners)
      fail(`the map's shapes have more than ${LIMITS.corners} corners, which is the limit. Use simpler shapes.`)
  }
}

/** For what a user's function has said of some cells. */
export function checkTraits(name: string, traits: Traits): Traits {
  checkKeys(name, traits, ['blocks', 'breakCost', 'blocksSight', 'clearance'])
  checkObstacle(name, { shape: 'circle', x: 0, y: 0, radius: 1, ...traits })
  return traits
}
