import { imagesOf, Storeys, storeysOf } from '../../extend/index.js'
import type { Bounds, CheckedLevel, Door, Link } from '../../index.js'
import type { LevelShape } from './shapes.js'
import { describeShape, keyOf, shapeOfDoor, shapesOfLink, shapesOfStoreys, shapesOfZone, solidOf } from './shapes.js'

/** Counts how often each value is there, and forgets those that no longer are. */
class Tally extends Map<number, number> {
  add(value: number, change: 1 | -1): void {
    const count = (this.get(value) ?? 0) + change
    if (count > 0) this.set(value, count)
    else this.delete(value)
  }
}

/** All of a level's shapes, kept up to date under edits. Every mesh shares one. */
export class LevelShapes {
  /** The lowest cost of any ground, and at most 1. No walk can cost less than its length times this. */
  lowestCost = 1
  doorCount = 0
  /** The bits that some door's `key` has. */
  keyBits = 0
  /** The shape at `from` of each link. */
  readonly links = new Set<LevelShape>()
  oneWayCount = 0
  /** How many links cost more for a faster agent. */
  timedCount = 0
  breakableCount = 0
  private groundCount = 0
  private readonly bySource = new Map<object, readonly LevelShape[]>()
  private readonly byKey = new Map<number, LevelShape>()
  readonly bounds: Bounds | undefined
  private readonly clearances = new Tally()
  private readonly cheapCosts = new Tally()
  private readonly masks = new Tally()
  private readonly keys = new Tally()
  private listed: LevelShape[] | undefined = undefined

  readonly storeys: Storeys
  private readonly floorCounts = new Tally()

  /** `model`, if there is one, is of the same level, and its very shapes are used. */
  constructor(level: CheckedLevel, model?: LevelShapes) {
    const { bounds, obstacles, doors, zones, links } = level
    this.bounds = bounds
    this.storeys = storeysOf(level)
    for (const [source, shapes] of model?.bySource ?? []) this.enter(source, shapes)
    if (model) return
    for (const shape of shapesOfStoreys(this.storeys)) this.add(shape, [shape])
    for (const obstacle of obstacles) this.add(obstacle, [solidOf(obstacle)])
    for (const door of doors) this.add(door, [shapeOfDoor(door)])
    for (const zone of zones) this.add(zone, shapesOfZone(zone))
    for (const link of links) this.add(link, shapesOfLink(link))
  }

  /** Those that have any shape, lowest first. */
  get floors(): number[] {
    return [...this.floorCounts.keys()].sort((first, second) => first - second)
  }

  get hasFloors(): boolean {
    return this.storeys.isLimited || this.floorCounts.size > +this.floorCounts.has(0)
  }

  /** Whether any ground has a cost of its own. */
  get hasGround(): boolean {
    return this.groundCount > 0
  }

  /** In no particular order. */
  all(): readonly LevelShape[] {
    if (this.listed) return this.listed
    const listed: LevelShape[] = (this.listed = [])
    for (const shapes of this.bySource.values()) for (const shape of shapes) listed.push(shape)
    return listed
  }

  /** The link or the breakable obstacle that has a `keyOf`. */
  withKey(key: number): LevelShape | undefined {
    return this.byKey.get(key)
  }

  /** Those of an obstacle, a zone or a door, or of a link's `from` and `to`. */
  of(source: object): readonly LevelShape[] {
    return this.bySource.get(source) ?? []
  }

  /** A shape, with its copies across a seam or a join. */
  imagesOf(shape: LevelShape): LevelShape[] {
    const { role, left, top, right, bottom } = shape
    if (role === 'link' || role === 'floor' || role === 'join') return [shape]
    if (this.bounds?.edge !== 'wrap')
      return this.storeys.spread(shape, [
        [left, top],
        [right, bottom],
      ])
    return imagesOf(this.bounds, shape.shape).map((image) => describeShape({ ...shape, shape: image }))
  }

  /** The largest radius that passes under just what this one does. */
  largestAlike(radius: number): number {
    let largest = Infinity
    for (const clearance of this.clearances.keys()) if (clearance >= radius) largest = Math.min(largest, clearance)
    return largest
  }

  /** Whether nothing in the level tells two ways of moving apart. */
  areAlike(moves: number, other: number): boolean {
    if (moves === other) return true
    for (const mask of this.masks.keys()) if (((mask & moves) === 0) !== ((mask & other) === 0)) return false
    return (moves === 0) === (other === 0)
  }

  /** Returns the shapes, with their copies. */
  add(source: object, own: readonly LevelShape[]): readonly LevelShape[] {
    const shapes =
      this.bounds?.edge === 'wrap' || this.storeys.relief ? own.flatMap((shape) => this.imagesOf(shape)) : own
    return this.enter(source, shapes)
  }

  private enter(source: object, shapes: readonly LevelShape[]): readonly LevelShape[] {
    if (shapes.length > 0) this.bySource.set(source, shapes)
    if (shapes.length > 0) this.tally(shapes[0], 1)
    for (const { floor } of shapes) this.floorCounts.add(floor, 1)
    return shapes
  }

  remove(source: object): readonly LevelShape[] {
    const shapes = this.of(source)
    this.bySource.delete(source)
    if (shapes.length > 0) this.tally(shapes[0], -1)
    for (const { floor } of shapes) this.floorCounts.add(floor, -1)
    return shapes
  }

  private tally(shape: LevelShape, change: 1 | -1): void {
    const { role, value, mask, toll } = shape
    this.listed = undefined
    if (mask !== -1) this.masks.add(mask, change)
    if (role === 'solid' && value > 0) this.clearances.add(value, change)
    if (role === 'ground') this.tallyGround(value, change)
    if (role === 'door') this.tallyDoor(shape.source as Door, change)
    if (role === 'link') this.tallyLink(shape, change)
    if (toll > 0) this.breakableCount += change
    if (toll > 0 || role === 'link') {
      if (change > 0) this.byKey.set(keyOf(shape), shape)
      else this.byKey.delete(keyOf(shape))
    }
  }

  private tallyGround(cost: number, change: 1 | -1): void {
    this.groundCount += change
    if (cost === 0 || cost >= 1) return
    this.cheapCosts.add(cost, change)
    if (change > 0) this.lowestCost = Math.min(this.lowestCost, cost)
    else this.lowestCost = [...this.cheapCosts.keys()].reduce((lowest, each) => Math.min(lowest, each), 1)
  }

  private tallyDoor({ key }: Door, change: 1 | -1): void {
    this.doorCount += change
    if (key === undefined) return
    this.keys.add(key, change)
    this.keyBits = [...this.keys.keys()].reduce((bits, each) => bits | each, 0)
  }

  private tallyLink(shape: LevelShape, change: 1 | -1): void {
    const { oneWay, cost, seconds } = shape.source as Link
    if (change > 0) this.links.add(shape)
    else this.links.delete(shape)
    if (oneWay) this.oneWayCount += change
    if (cost === undefined && seconds) this.timedCount += change
  }
}
