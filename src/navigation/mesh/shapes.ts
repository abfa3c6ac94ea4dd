import { imagesOf } from '../../extend/index.js'
import type { Bounds, CheckedLevel, LevelEdit, Obstacle, Shape, Zone } from '../../index.js'

export interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

/** Something in a level that has a bearing on paths. */
export interface LevelShape extends Readonly<Box> {
  readonly shape: Shape
  /** A solid is cut out of the mesh. The others only mark the polygons that they cover. */
  readonly role: 'solid' | 'door' | 'ground'
  /** Whether it is grown by the agent's radius. A zone is not, because it counts for the agent's centre. */
  readonly grows: boolean
  /** A solid's clearance, a door's place in the level's list, or the cost of the ground. */
  readonly value: number
}

export function boxOf(shape: Shape): Box {
  if (shape.shape === 'circle') {
    const { x, y, radius } = shape
    return { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius }
  }
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
  for (const point of shape.points) {
    box.left = Math.min(box.left, point[0])
    box.top = Math.min(box.top, point[1])
    box.right = Math.max(box.right, point[0])
    box.bottom = Math.max(box.bottom, point[1])
  }
  return box
}

export function describeShape(shape: Shape, role: LevelShape['role'], grows: boolean, value: number): LevelShape {
  const { left, top, right, bottom } = boxOf(shape)
  return { left, top, right, bottom, shape, role, grows, value }
}

/** Radii are float32, so a clearance is rounded the same way before they are compared. */
export function solidOf(obstacle: Obstacle): LevelShape {
  return describeShape(obstacle, 'solid', true, Math.fround(obstacle.clearance ?? 0))
}

/** Undefined for a zone that says nothing of speed or cost. */
export function costOf({ cost, speed }: Zone): number | undefined {
  return cost ?? (speed === undefined ? undefined : 1 / speed)
}

function groundOf(zone: Zone): LevelShape | undefined {
  const cost = costOf(zone)
  return cost === undefined
    ? undefined
    : describeShape({ shape: 'polygon', points: zone.points }, 'ground', false, cost)
}

/** All of a level's shapes, kept up to date under edits. The meshes of every radius share one. */
export class LevelShapes {
  /** The lowest cost of any ground, and at most 1. No path can cost less than its length times this. */
  lowestCost = 1
  private groundCount = 0

  private readonly bySource = new Map<object, readonly LevelShape[]>()
  private readonly bounds: Bounds | undefined
  private readonly clearances = new Map<number, number>()
  private listed: LevelShape[] | undefined = undefined
  private readonly cheapGround = new Set<LevelShape>()

  constructor({ bounds, obstacles, doors, zones }: CheckedLevel) {
    this.bounds = bounds
    for (const obstacle of obstacles) this.add(obstacle, solidOf(obstacle))
    doors.forEach((door, number) =>
      this.add(door, describeShape({ shape: 'wall', points: door.points }, 'door', true, number)),
    )
    for (const zone of zones) this.add(zone, groundOf(zone))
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

  /** A shape, with its copies across a seam. */
  imagesOf(shape: LevelShape): LevelShape[] {
    if (this.bounds?.edge !== 'wrap') return [shape]
    return imagesOf(this.bounds, shape.shape).map((image) => describeShape(image, shape.role, shape.grows, shape.value))
  }

  /** The largest radius that passes under just what this one does. */
  largestAlike(radius: number): number {
    let largest = Infinity
    for (const clearance of this.clearances.keys()) if (clearance >= radius) largest = Math.min(largest, clearance)
    return largest
  }

  /** Returns the shapes that the edit has taken out and put in. */
  apply(edit: Exclude<LevelEdit, { type: 'door' }>): [removed: readonly LevelShape[], added: readonly LevelShape[]] {
    const shape = edit.type === 'zone' ? edit.after && groundOf(edit.after) : edit.after && solidOf(edit.after)
    return [edit.before ? this.remove(edit.before) : [], edit.after ? this.add(edit.after, shape) : []]
  }

  /** Returns the shape, with its copies across a seam. */
  add(source: object, shape: LevelShape | undefined): readonly LevelShape[] {
    if (!shape) return []
    const shapes = this.imagesOf(shape)
    this.bySource.set(source, shapes)
    for (const each of shapes) this.tally(each, 1)
    return shapes
  }

  remove(source: object): readonly LevelShape[] {
    const shapes = this.bySource.get(source) ?? []
    this.bySource.delete(source)
    for (const shape of shapes) this.tally(shape, -1)
    return shapes
  }

  private tally(shape: LevelShape, change: 1 | -1): void {
    this.listed = undefined
    const { role, value } = shape
    if (role === 'ground') this.groundCount += change
    if (role === 'solid' && value > 0) {
      const count = (this.clearances.get(value) ?? 0) + change
      if (count > 0) this.clearances.set(value, count)
      else this.clearances.delete(value)
    } else if (role === 'ground' && value < 1 && change > 0) {
      this.cheapGround.add(shape)
      this.lowestCost = Math.min(this.lowestCost, value)
    } else if (this.cheapGround.delete(shape))
      this.lowestCost = [...this.cheapGround].reduce((lowest, ground) => Math.min(lowest, ground.value), 1)
  }
}
