import { type Polygon, Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import { Planner } from '../search/planner.js'

/** The berths that are tried, in radii, the widest first. */
const BERTHS = [2, 1, 0.5]
/** Ground is worth keeping off if it costs this many times as much as what is beside it. */
const DEARER = 1.2
/** A turn of less than this many radians is only rounding. */
const STRAIGHT = 1e-5
const SHORTEST_LEG_RADII = 4
/** The files of a crowd on a road keep this many radii from its edges. */
const VERGE_RADII = 1.25
/** Two corners that are this many radii apart are one, which the cheapest way has only just cut. */
const SAME_CORNER_RADII = 0.25

/**
 * The cheapest path runs along the very edge of dear ground, which no walker can keep to: it cuts a corner, or is
 * jostled, and is in. This moves each leg that runs along such ground, and each corner that bends round it, away from it, where there is room.
 */
export class Berth {
  private readonly before = new Spot()
  private readonly corner = new Spot()
  private readonly after = new Spot()
  private readonly moved = new Spot()
  /** From the corner towards the outside of its bend, one radius long. */
  private outX = NaN
  private outY = NaN

  /** The planner's smoother has the agent's lane. The corners that are moved are pinned, so that it leaves them there. */
  leaveEdges(planner: Planner, entity: number, radii: Float32Array): void {
    this.dropStraightCorners(planner)
    for (let index = 1; index < planner.route.count; index++) this.leaveEdge(planner, index, entity, radii)
  }

  /** A way along an edge keeps a point wherever the mesh has one, and has to be one leg to be moved as one. */
  private dropStraightCorners({ route, ray, mesh }: Planner): void {
    const { before, corner, after } = this
    let last = 0
    for (let index = 1; index < route.count; index++) {
      route.read(index, after)
      if (last > 0) {
        route.read(last - 1, before)
        route.read(last, corner)
        const ahead = (corner.x - before.x) * (after.x - corner.x) + (corner.y - before.y) * (after.y - corner.y)
        const aside = (corner.x - before.x) * (after.y - corner.y) - (corner.y - before.y) * (after.x - corner.x)
        const isDoubled = length(after.x - corner.x, after.y - corner.y) < SAME_CORNER_RADII * mesh.radius
        if (Math.abs(aside) <= STRAIGHT * ahead || (isDoubled && ray.cast(mesh, before, after)))
          route.costs[index] += route.costs[last--]
      }
      route.write(++last, after)
      route.costs[last] = route.costs[index]
    }
    route.count = Math.min(route.count, last + 1)
  }

  /** Moves the leg that ends at a point sideways, if it runs along the edge of cheaper ground, such as a road. */
  private leaveEdge(planner: Planner, index: number, entity: number, radii: Float32Array): void {
    const { route, ray, mesh } = planner
    const { before, corner, after, moved } = this
    route.read(index - 1, before)
    route.read(index, after)
    const scale = radii[entity] / route.legLength(index)
    corner.x = (before.x + after.x) / 2
    corner.y = (before.y + after.y) / 2
    corner.floor = NaN
    if (route.count < 3 || !before.polygon || !(scale < 1 / SHORTEST_LEG_RADII) || !ray.cast(mesh, before, corner))
      return
    for (let side = -1; side <= 1; side += 2) {
      this.outX = side * scale * (before.y - after.y)
      this.outY = side * scale * (after.x - before.x)
      if (!this.step(planner, corner, -1 / 8)) return
      const dear = (moved.polygon as Polygon).cost
      if (!this.step(planner, corner, 1 / 8) || !(dear > DEARER * (moved.polygon as Polygon).cost)) continue
      const { lane, width } = planner.smoother
      const widest = 2 * BERTHS[0] + width / radii[entity]
      let room = 0
      while (
        room < widest &&
        this.step(planner, corner, room + 1 / 2) &&
        dear > DEARER * (moved.polygon as Polygon).cost
      )
        room += 1 / 2
      if (room < 1) continue
      const verge = width > 0 ? Math.min(VERGE_RADII, room / 2) : room / 2
      this.outX *= verge + (room - 2 * verge) * lane
      this.outY *= verge + (room - 2 * verge) * lane
      this.shift(planner, index - 1)
      return this.shift(planner, index)
    }
  }

  /** Sets `moved` to so many radii outwards from a place, and returns whether the way there is clear. */
  private step({ ray, mesh }: Planner, from: Spot, radii: number): boolean {
    this.moved.x = from.x + this.outX * radii
    this.moved.y = from.y + this.outY * radii
    return ray.cast(mesh, from, this.moved)
  }

  /** Moves a corner outwards, if both of its legs stay clear. */
  private shift(planner: Planner, index: number): void {
    const { route, ray, mesh } = planner
    const { before, corner, after, moved } = this
    if (
      index === 0 ||
      index === route.count - 1 ||
      !route.read(index, corner).polygon ||
      !this.step(planner, corner, 1)
    )
      return
    if (ray.cast(mesh, moved, route.read(index - 1, before)) && ray.cast(mesh, moved, route.read(index + 1, after)))
      route.pin(index, moved)
  }

  roundCorners(planner: Planner, entity: number, radii: Float32Array): void {
    const { route } = planner
    const { before, corner, after } = this
    for (let index = 1; index < route.count - 1; index++) {
      route.read(index - 1, before)
      route.read(index, corner)
      route.read(index + 1, after)
      // No call, since V8 would box the results of any that it did not inline.
      const inLeg = Math.sqrt(
        (corner.x - before.x) * (corner.x - before.x) + (corner.y - before.y) * (corner.y - before.y),
      )
      const outLeg = Math.sqrt(
        (corner.x - after.x) * (corner.x - after.x) + (corner.y - after.y) * (corner.y - after.y),
      )
      const x = (corner.x - before.x) / inLeg + (corner.x - after.x) / outLeg
      const y = (corner.y - before.y) / inLeg + (corner.y - after.y) / outLeg
      const size = Math.sqrt(x * x + y * y)
      this.outX = (x * radii[entity]) / size
      this.outY = (y * radii[entity]) / size
      if (size > 0 && !route.pinned[index] && before.polygon && corner.polygon && this.findBerth(planner))
        route.write(index, this.moved)
    }
  }

  /** Leaves the corner's new place in `moved`, and returns true, if it should have one. */
  private findBerth(planner: Planner): boolean {
    const { ray, mesh } = planner
    const { before, corner, after, moved } = this

    // A corner that bends round a wall has the agent's radius for a berth already.
    if (!this.step(planner, corner, -1 / 8)) return false
    const inside = (moved.polygon as Polygon).cost
    let allowed = ray.cast(mesh, before, corner) ? ray.cost : 0
    allowed += ray.cast(mesh, corner, after) ? ray.cost : 0
    for (let index = 0; index < BERTHS.length; index++) {
      if (!this.step(planner, corner, BERTHS[index]) || !(inside > DEARER * (moved.polygon as Polygon).cost)) continue
      // The detour may cost as much as going out to the new place and back, and no more.
      let spare = allowed + 2 * ray.cost
      if (!ray.cast(mesh, before, moved)) continue
      spare -= ray.cost
      if (ray.cast(mesh, moved, after) && ray.cost <= spare) return true
    }
    return false
  }
}
