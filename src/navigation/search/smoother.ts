import { type Polygon, Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import type { Mesh } from '../mesh/mesh.js'
import type { Ray } from './ray.js'
import type { Route } from './route.js'

/** Rounding may make an equal way seem this much dearer. */
const EQUAL_COST = 1 + 1e-6
/** A lane leaves this share of a passage free, and may be on ground that is this much dearer than the path's own. */
const LANE_ROOM = 0.92
const DEARER_GROUND = 1.1
const ZONE_MARGIN_RADII = 1
/** No body keeps a walker off the corners of a surface, so its path does. */
const RIM_MARGIN_RADII = 0.7
/** A lane that would be on dearer ground is moved halfway in, up to so many times. */
const NARROWINGS = 2

/** Whether a corner of a path may be one that only the mesh has: of a tile, or of a cut for a zone or a door. */
function mayBeInTheOpen(mesh: Mesh, corner: Spot): boolean {
  return (corner.polygon as Polygon).tile.isCut || mesh.isTileCorner(corner)
}

/** Moves the corners of a route, which has to be wholly on the mesh. */
export class Smoother {
  /** For `spread`: where in the stream the agent walks, from 0 on one side to 1 on the other, and the stream's width. */
  lane = NaN
  width = NaN
  private readonly before = new Spot()
  private readonly corner = new Spot()
  private readonly after = new Spot()
  private readonly moved = new Spot()

  constructor(private readonly ray: Ray) {}

  /** Takes out each corner that a straight line does as well without. */
  straighten(mesh: Mesh, route: Route): void {
    const { before, corner, after, ray } = this
    const { costs } = route
    let last = 0
    for (let index = 1; index < route.count; index++) {
      route.read(index, after)
      while (
        last > 0 &&
        !route.gates[last] &&
        !route.isLink(last) &&
        (costs[last] === 0 || costs[index] === 0 || mayBeInTheOpen(mesh, route.read(last, corner)))
      ) {
        if (costs[last] === 0 || costs[index] === 0) costs[index] += costs[last]
        else if (
          ray.cast(mesh, route.read(last - 1, before), after) &&
          ray.cost <= (costs[last] + costs[index]) * EQUAL_COST
        )
          costs[index] = ray.cost
        else break
        last--
      }
      route.write(++last, after)
      costs[last] = costs[index]
    }
    route.count = last + 1
  }

  /**
   * Shifts each corner outwards to the agent's lane, so that a crowd uses the width of a passage. Near a zone the lanes
   * begin a little way out, because an agent that cut the corner of a path along the edge of mud would be in the mud.
   */
  spread(mesh: Mesh, route: Route): void {
    const { before, corner, after, moved, ray } = this
    route.read(0, corner)
    const rim = mesh.shapes.storeys.relief ? RIM_MARGIN_RADII * mesh.radius : 0
    for (let index = 1; index < route.count - 1; index++) {
      // The turn is that of the route as it was, whose last corner may have been moved since.
      const lastX = corner.x
      const lastY = corner.y
      route.read(index - 1, before)
      route.read(index, corner)
      route.read(index + 1, after)
      const margin = (corner.polygon as Polygon).tile.isCut ? ZONE_MARGIN_RADII * mesh.radius : rim
      const inLength = length(corner.x - lastX, corner.y - lastY)
      const outLength = length(after.x - corner.x, after.y - corner.y)
      const alongX = (corner.x - lastX) / inLength + (after.x - corner.x) / outLength
      const alongY = (corner.y - lastY) / inLength + (after.y - corner.y) / outLength
      const turnsLeft = (corner.x - lastX) * (after.y - corner.y) > (corner.y - lastY) * (after.x - corner.x)
      // Near either end of its way, an agent has no room to swing wide.
      const toStart = length(corner.x - route.points[0], corner.y - route.points[1])
      const toGoal = length(corner.x - route.points[2 * route.count - 2], corner.y - route.points[2 * route.count - 1])
      const reach = Math.min(this.width + 2 * margin, toStart, toGoal)
      const scale = (turnsLeft ? reach : -reach) / length(alongX, alongY)
      moved.x = corner.x + alongY * scale
      moved.y = corner.y - alongX * scale
      if (route.pinned[index] || reach === 0 || reach < 2 * margin || !(Math.abs(moved.x + moved.y) < Infinity))
        continue
      ray.cast(mesh, corner, moved)
      const room = ray.clear * LANE_ROOM
      const innermost = Math.min(margin / reach, room / 2)
      const oldLength = length(corner.x - before.x, corner.y - before.y) + outLength
      const rate = (route.costs[index] + route.costs[index + 1]) / oldLength
      let outwards = (room - 2 * innermost) * (turnsLeft ? this.lane : 1 - this.lane)
      for (let tries = 0; tries <= NARROWINGS; tries++, outwards /= 2) {
        moved.x = corner.x + alongY * scale * (innermost + outwards)
        moved.y = corner.y - alongX * scale * (innermost + outwards)
        if (!ray.cast(mesh, before, moved)) break
        const inCost = ray.cost

        if (!ray.cast(mesh, moved, after)) break
        const movedLength =
          length(moved.x - before.x, moved.y - before.y) + length(after.x - moved.x, after.y - moved.y)
        if (inCost + ray.cost > rate * movedLength * DEARER_GROUND) continue
        route.write(index, moved)
        route.costs[index] = inCost
        route.costs[index + 1] = ray.cost
        break
      }
    }
  }
}
