import { type Polygon, Spot } from '../mesh/cells.js'
import { Planner } from '../search/planner.js'

/** The berths that are tried, in radii, the widest first. */
const BERTHS = [2, 1, 0.5]
/** Ground is worth keeping off if it costs this many times as much as what is beside it. */
const DEARER = 1.2

/**
 * The cheapest path runs along the very edge of dear ground, which no walker can keep to: it cuts a corner, or is
 * jostled, and is in. This moves each corner that bends round such ground away from it, where there is room.
 */
export class Berth {
  private readonly before = new Spot()
  private readonly corner = new Spot()
  private readonly after = new Spot()
  private readonly moved = new Spot()
  /** From the corner towards the outside of its bend, one radius long. */
  private outX = NaN
  private outY = NaN

  widen(planner: Planner, entity: number, radii: Float32Array): void {
    const { route } = planner
    const { before, corner, after } = this
    for (let index = 1; index < route.count - 1; index++) {
      route.read(index - 1, before)
      route.read(index, corner)
      route.read(index + 1, after)
      const inLeg = route.legLength(index)
      const outLeg = route.legLength(index + 1)
      const x = (corner.x - before.x) / inLeg + (corner.x - after.x) / outLeg
      const y = (corner.y - before.y) / inLeg + (corner.y - after.y) / outLeg
      const size = Math.sqrt(x * x + y * y)
      this.outX = (x * radii[entity]) / size
      this.outY = (y * radii[entity]) / size
      if (size > 0 && before.polygon && corner.polygon && this.findBerth(planner)) route.write(index, this.moved)
    }
  }

  /** Leaves the corner's new place in `moved`, and returns true, if it should have one. */
  private findBerth({ ray, mesh }: Planner): boolean {
    const { before, corner, after, moved } = this
    moved.x = corner.x - this.outX / 8
    moved.y = corner.y - this.outY / 8
    // A corner that bends round a wall has the agent's radius for a berth already.
    if (!ray.cast(mesh, corner, moved)) return false
    const inside = (moved.polygon as Polygon).cost
    let allowed = ray.cast(mesh, before, corner) ? ray.cost : 0
    allowed += ray.cast(mesh, corner, after) ? ray.cost : 0
    for (let index = 0; index < BERTHS.length; index++) {
      moved.x = corner.x + this.outX * BERTHS[index]
      moved.y = corner.y + this.outY * BERTHS[index]
      if (!ray.cast(mesh, corner, moved) || !(inside > DEARER * (moved.polygon as Polygon).cost)) continue
      // The detour may cost as much as going out to the new place and back, and no more.
      let spare = allowed + 2 * ray.cost
      if (!ray.cast(mesh, before, moved)) continue
      spare -= ray.cost
      if (ray.cast(mesh, moved, after) && ray.cost <= spare) return true
    }
    return false
  }
}
