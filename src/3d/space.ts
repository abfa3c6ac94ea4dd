import { checks, Storeys, type Relief } from '../extend/index.js'
import type { Agent, Level, Link, Place, Surface } from '../index.js'

/** A point of the scene, in which y is up. A three.js `Vector3` is one. */
export interface Vector {
  /** The level's x. */
  x: number
  /** The height. */
  y: number
  /** The other axis along the ground, which is the level's y. */
  z: number
}

/** These only spare work. They follow from the surface alone, which no edit changes. */
const indexes = /* @__PURE__ */ new WeakMap<Surface, Storeys>()

function storeysOf(level: Level): Storeys | undefined {
  checks.checkObject('The level', level)
  if ('components' in level) checks.fail('The level is a world. Give ai.level.')
  const { surface } = level
  return surface && (indexes.get(surface) ?? indexes.set(surface, new Storeys({ surface })).get(surface))
}

/** The nearest point of the ground. In a level with no surface, the ground is at height 0. */
export function toGround(level: Level, vector: Readonly<Vector>): Required<Place> {
  const { x, y: height } = checks.checkPoint('The vector', vector)
  const y = checks.checkNumber('The vector.z', vector.z)
  const nearest = storeysOf(level)?.relief?.findNearest({ x, y, height })
  return nearest ? { x: nearest.x, y: nearest.y, floor: nearest.floor } : { x, y, floor: 0 }
}

/** A rider keeps the floor that it entered on until it leaves. If both ends are on that, its place tells which it came from. */
function heightOnLink(relief: Relief, { from, to }: Link, rider: Place, progress: number): number {
  const misfitOf = (start: Place, end: Place): number =>
    (start.floor ?? 0) === rider.floor
      ? Math.abs(start.x + (end.x - start.x) * progress - rider.x) +
        Math.abs(start.y + (end.y - start.y) * progress - rider.y)
      : Infinity
  const [first, last] = (misfitOf(from, to) <= misfitOf(to, from) ? [from, to] : [to, from]).map((end) =>
    relief.heightAt(end, end.floor ?? 0),
  )
  return first + (last - first) * progress
}

/** Where an agent, or any point of the ground, is in the scene. It writes to `out` if that is given. */
export function toSpace(level: Level, point: Readonly<Place>): Vector
export function toSpace<Out extends Vector>(level: Level, point: Readonly<Place>, out: Out): Out
export function toSpace(level: Level, point: Readonly<Place>, out: Vector = { x: 0, y: 0, z: 0 }): Vector {
  const relief = storeysOf(level)?.relief
  const { x, y, floor = 0 } = checks.checkPlace('The point', point, true)
  const { link: ride, ai } = point as Partial<Agent>
  const link = relief && ride && ai?.level.links.find(({ id }) => id === ride.id)
  const height = link ? heightOnLink(relief, link, point, ride.progress) : (relief?.heightAt(point, floor) ?? 0)
  if (Number.isNaN(height)) checks.fail(`The level has no ground on floor ${floor}. Take points from toGround.`)
  out.x = x
  out.y = height
  out.z = y
  return out
}

/** A line through some points that keeps to the ground, with a point at least every `spacing`. It is for drawing a path. */
export function drape(level: Level, points: readonly (Place & { link?: unknown })[], spacing = 0.25): Vector[] {
  const storeys = storeysOf(level)
  checks.checkPositive('spacing', spacing)
  return checks.checkList('The points', points).flatMap((point, index) => {
    const { x, y, floor = 0, link } = points[Math.max(index - 1, 0)]
    const parts =
      storeys && typeof link !== 'string'
        ? Math.ceil(Math.sqrt((point.x - x) * (point.x - x) + (point.y - y) * (point.y - y)) / spacing)
        : 0
    const onTheWay = Array.from({ length: Math.max(parts - 1, 0) }, (_, part) => {
      const [toX, toY] = [x + ((point.x - x) * (part + 1)) / parts, y + ((point.y - y) * (part + 1)) / parts]
      return { x: toX, y: toY, floor: storeys?.floorAtEnd({ x, y, toX, toY, floor, size: spacing }) }
    })
    return [...onTheWay, point].map((place) => toSpace(level, place))
  })
}

/** The turn about y, in radians, that makes a model which faces along z face as an agent does. */
export function yawOf({ heading }: Pick<Agent, 'heading'>): number {
  const { x, y } = checks.checkPoint("The agent's heading", heading)
  return Math.atan2(x, y)
}
