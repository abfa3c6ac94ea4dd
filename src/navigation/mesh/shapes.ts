import { hashName, windingOf, type Storeys } from '../../extend/index.js'
import type { Door, LevelEdit, Link, Obstacle, Shape, Zone } from '../../index.js'
import { length } from './length.js'

export interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

/** Something in a level that has a bearing on paths. */
export interface LevelShape extends Readonly<Box> {
  readonly shape: Shape
  /**
   * A solid is cut out of the mesh. A door and ground only mark the polygons that they cover. A link has a shape at each end.
   * The outlines of a floor wind once round where it has ground, and a join has that floor on its left.
   */
  readonly role: 'solid' | 'door' | 'ground' | 'link' | 'floor' | 'join'
  readonly floor: number
  /** Whether it is grown by the agent's radius. A zone is not, because it counts for the agent's centre. */
  readonly grows: boolean
  /** A solid's clearance, the cost of the ground or 0 if it has none, for a link 0 at `from` and 1 at `to`, an outline's winding, or the floor beyond a join. */
  readonly value: number
  /** The ways of moving that it applies to. */
  readonly mask: number
  /** A zone's. A join has 1 if its floor may go on beyond it. */
  readonly priority: number
  /** What breaking a solid costs, or 0 if it cannot be broken. */
  readonly toll: number
  readonly source: Obstacle | Door | Link | undefined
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

type Description = Pick<LevelShape, 'shape' | 'role'> & Partial<LevelShape>

export function describeShape(description: Description): LevelShape {
  const { shape, role, grows = true, value = 0, mask = -1, priority = 0, toll = 0, floor = 0, source } = description
  const { left, top, right, bottom } = boxOf(shape)
  return { left, top, right, bottom, shape, role, floor, grows, value, mask, priority, toll, source }
}

/** A wall that is free to break is still worth walking round, if that is no longer. */
const LEAST_TOLL = 1e-9

/** Radii are float32, so a clearance is rounded the same way before they are compared. */
export function solidOf(source: Obstacle): LevelShape {
  const { clearance = 0, blocks, breakCost } = source
  const toll = breakCost === undefined ? 0 : Math.max(breakCost, LEAST_TOLL)
  return describeShape({
    shape: source,
    role: 'solid',
    value: Math.fround(clearance),
    mask: blocks,
    toll,
    floor: source.floor,
    source,
  })
}

export function shapesOfZone({ points, speed, cost, affects, priority, floor }: Zone): LevelShape[] {
  if ((cost ?? speed ?? priority) === undefined) return []
  const value = cost ?? (speed === undefined ? 0 : 1 / speed)
  return [
    describeShape({
      shape: { shape: 'polygon', points },
      role: 'ground',
      grows: false,
      value,
      mask: affects,
      priority,
      floor,
    }),
  ]
}

export function shapeOfDoor(source: Door): LevelShape {
  return describeShape({
    shape: { shape: 'wall', points: source.points },
    role: 'door',
    mask: source.blocks,
    floor: source.floor,
    source,
  })
}

export function shapesOfLink(source: Link): LevelShape[] {
  return [source.from, source.to].map(({ x, y, floor }, value) =>
    describeShape({
      shape: { shape: 'circle', x, y, radius: 0 },
      role: 'link',
      value,
      mask: source.allows,
      floor,
      source,
    }),
  )
}

/** Where floors end and meet. The edge of a surface is no solid, because it limits centres and not bodies. */
export function shapesOfStoreys({ rings, edges, thresholds, relief }: Storeys): LevelShape[] {
  return [
    ...rings.map(({ floor, points }) =>
      describeShape({ shape: { shape: 'polygon', points }, role: 'floor', floor, value: Math.sign(windingOf(points)) }),
    ),
    ...(relief ? [] : edges).map(({ floor, points }) =>
      describeShape({ shape: { shape: 'wall', points }, role: 'solid', floor }),
    ),
    ...thresholds.map(({ floor, points, beyond, overlaps = false }) =>
      describeShape({ shape: { shape: 'wall', points }, role: 'join', priority: +overlaps, floor, value: beyond }),
    ),
  ]
}

/** The shapes that an edit takes out, and those that it puts in. */
export function shapesOfEdit(edit: Exclude<LevelEdit, { type: 'door' }>, side: 'before' | 'after'): LevelShape[] {
  if (!edit[side]) return []
  if (edit.type === 'zone') return shapesOfZone(edit[side] as Zone)
  if (edit.type === 'link') return shapesOfLink(edit[side] as Link)
  return [edit.type === 'doorway' ? shapeOfDoor(edit[side] as Door) : solidOf(edit[side] as Obstacle)]
}

/** What a link counts for in a path, for one who walks at a speed. */
export function costOfLink({ from, to, cost, seconds }: Link, speed: number): number {
  return cost ?? (seconds === undefined ? length(to.x - from.x, to.y - from.y) : seconds * speed)
}

/** A number that stands for a link or an obstacle in saved data. It has 52 bits, so that no two of a level share one. */
export function keyOf({ role, source }: LevelShape): number {
  const name = JSON.stringify(source?.id)
  return 1 + (hashName(role + name) >>> 6) * 2 ** 26 + (hashName(name + role) >>> 6)
}
