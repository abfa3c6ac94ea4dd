import type { Hop } from '../mesh/cells.js'
import { type Polygon, Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import type { Box } from '../mesh/shapes.js'
import { longer, USUAL_ROOM } from './heap.js'

/**
 * The values of one way into a polygon. Its last corner is its root, and from there it can go straight to anywhere
 * between the right and the left point. Costs therefore follow the true path, whatever the polygons' shapes.
 */
export const enum Way {
  RootX,
  RootY,
  /** The cost from the origin to the root. */
  Cost,
  /** NaN if the root is in the polygon itself, so that all of it is in sight. */
  RightX,
  RightY,
  LeftX,
  LeftY,
  Size,
}

export const NO_WAY = -1
export const BY_HOP = -1

/** The ways that a search has found, each one polygon on from its parent. Fractions pass between methods in fields. */
export class Ways {
  count = 0
  readonly polygons: Polygon[] = []
  parents = new Int32Array(USUAL_ROOM)
  /** Which of its parent's portals each way came through, or `BY_HOP`, and then the hop. */
  portals = new Int32Array(USUAL_ROOM)
  readonly hops = new Map<number, Hop>()
  values = new Float64Array(USUAL_ROOM * Way.Size)
  /** The answer of `priceTo` and `priceThrough`. */
  cost = NaN
  /** The answer of `priceEnds`: the costs to the right and the left end of the portal that a way came through. */
  readonly toEnds = new Float64Array(2)
  /** A cross product smaller than this is only rounding. */
  slack = NaN
  private readonly point = new Spot()

  /** Forgets all, and adds way 0. */
  begin(origin: Spot): void {
    // The polygons of a longer search would stay at the end of the list, and keep their tiles after those are dropped.
    this.polygons.fill(origin.polygon as Polygon, 0, this.count + 1)
    this.count = 0
    if (this.hops.size > 0) this.hops.clear()
    this.add(origin.polygon as Polygon, NO_WAY, 0)
    this.values[Way.RootX] = origin.x
    this.values[Way.RootY] = origin.y
    this.values[Way.Cost] = 0
    this.values[Way.RightX] = NaN
  }

  /** Adds a way that goes on through a portal. Its view narrows to the portal, and if that is wholly out of view, it turns. */
  extend(parent: number, portal: number): number {
    const { neighbors, portals, cost: rate, toll } = this.polygons[parent]
    const way = this.add(neighbors[portal], parent, portal)
    const { values, slack } = this
    const own = parent * Way.Size
    let rootX = values[own + Way.RootX]
    let rootY = values[own + Way.RootY]
    let cost = values[own + Way.Cost] + Math.max(neighbors[portal].toll - toll, 0)
    let viewRightX = values[own + Way.RightX]
    let viewRightY = values[own + Way.RightY]
    let viewLeftX = values[own + Way.LeftX]
    let viewLeftY = values[own + Way.LeftY]
    let rightX = portals[4 * portal]
    let rightY = portals[4 * portal + 1]
    let leftX = portals[4 * portal + 2]
    let leftY = portals[4 * portal + 3]
    // After a first turn the view is the portal that the parent came through, and after a second it is free.
    for (let turns = 0; turns < 2 && viewRightX === viewRightX; turns++) {
      const toRightX = viewRightX - rootX
      const toRightY = viewRightY - rootY
      const toLeftX = viewLeftX - rootX
      const toLeftY = viewLeftY - rootY
      if (toLeftX * (rightY - rootY) - toLeftY * (rightX - rootX) > slack) {
        cost += rate * Math.sqrt(toLeftX * toLeftX + toLeftY * toLeftY)
        rootX = viewLeftX
        rootY = viewLeftY
      } else if (toRightY * (leftX - rootX) - toRightX * (leftY - rootY) > slack) {
        cost += rate * Math.sqrt(toRightX * toRightX + toRightY * toRightY)
        rootX = viewRightX
        rootY = viewRightY
      } else {
        if (toRightY * (rightX - rootX) - toRightX * (rightY - rootY) > slack) {
          rightX = viewRightX
          rightY = viewRightY
        }
        if (toLeftX * (leftY - rootY) - toLeftY * (leftX - rootX) > slack) {
          leftX = viewLeftX
          leftY = viewLeftY
        }
        break
      }
      const entrances = this.polygons[this.parents[parent]].portals
      const entrance = 4 * this.portals[parent]
      viewRightX = entrances[entrance]
      viewRightY = entrances[entrance + 1]
      viewLeftX = entrances[entrance + 2]
      viewLeftY = entrances[entrance + 3]
    }
    const at = way * Way.Size
    values[at + Way.RootX] = rootX
    values[at + Way.RootY] = rootY
    values[at + Way.Cost] = cost
    values[at + Way.RightX] = rightX
    values[at + Way.RightY] = rightY
    values[at + Way.LeftX] = leftX
    values[at + Way.LeftY] = leftY
    return way
  }

  /** Adds a way like another that turns at a point of its portal, as it has to where the ground's cost changes. */
  turnAt(like: number, crossing: { readonly x: number; readonly y: number }): number {
    this.priceTo(like, crossing)
    const parent = this.parents[like]
    const at = this.add(this.polygons[like], parent, this.portals[like]) * Way.Size
    const { values } = this
    values[at + Way.RootX] = crossing.x
    values[at + Way.RootY] = crossing.y
    values[at + Way.Cost] = this.cost
    values[at + Way.RightX] = NaN
    return this.count - 1
  }

  /** Adds a way that has come along a link, at the cost in `cost`. */
  hop(parent: number, hop: Hop): number {
    const way = this.add(hop.there.polygon as Polygon, parent, BY_HOP)
    const at = way * Way.Size
    this.values[at + Way.RootX] = hop.there.x
    this.values[at + Way.RootY] = hop.there.y
    this.values[at + Way.Cost] = this.cost
    this.values[at + Way.RightX] = NaN
    this.hops.set(way, hop)
    return way
  }

  hasTurnedIn(way: number): boolean {
    return Number.isNaN(this.values[way * Way.Size + Way.RightX])
  }

  priceEnds(way: number): void {
    const { point } = this
    const { portals } = this.polygons[this.parents[way]]
    for (let end = 0; end < 2; end++) {
      point.x = portals[4 * this.portals[way] + 2 * end]
      point.y = portals[4 * this.portals[way] + 2 * end + 1]
      this.priceTo(way, point)
      this.toEnds[end] = this.cost
    }
  }

  /** Sets `cost` to that of going on to a point, round a side of the way's view if need be. */
  priceTo(way: number, { x, y }: { readonly x: number; readonly y: number }): void {
    const { values, slack } = this
    const at = way * Way.Size
    const rootX = values[at + Way.RootX]
    const rootY = values[at + Way.RootY]
    const turned = this.hasTurnedIn(way)
    const turnsLeft =
      (values[at + Way.LeftX] - rootX) * (y - rootY) - (values[at + Way.LeftY] - rootY) * (x - rootX) > slack
    const turnsRight =
      (values[at + Way.RightY] - rootY) * (x - rootX) - (values[at + Way.RightX] - rootX) * (y - rootY) > slack
    const corner = at + (turned ? Way.RootX : turnsLeft ? Way.LeftX : turnsRight ? Way.RightX : Way.RootX)
    const cornerX = values[corner]
    const cornerY = values[corner + 1]
    const distance =
      Math.sqrt((cornerX - rootX) * (cornerX - rootX) + (cornerY - rootY) * (cornerY - rootY)) +
      Math.sqrt((x - cornerX) * (x - cornerX) + (y - cornerY) * (y - cornerY))
    // Until it has turned in its polygon, a way is on its parent's ground.
    this.cost = values[at + Way.Cost] + this.polygons[turned ? way : this.parents[way]].cost * distance
  }

  /** Sets `cost` to the least that going on to a box could cost, if the ground beyond the way's portal is all at `aim.rate`. */
  priceThrough(way: number, aim: Readonly<Box & { rate: number }>): void {
    const { values } = this
    const at = way * Way.Size
    const { portals, cost: rate } = this.polygons[this.parents[way]]
    const portal = 4 * this.portals[way]
    // All points are measured from the root.
    const rootX = values[at + Way.RootX]
    const rootY = values[at + Way.RootY]
    if (this.portals[way] === BY_HOP) {
      const away = length(
        Math.max(aim.left - rootX, 0, rootX - aim.right),
        Math.max(aim.top - rootY, 0, rootY - aim.bottom),
      )
      this.cost = values[at + Way.Cost] + aim.rate * away
      return
    }
    const rightX = portals[portal] - rootX
    const rightY = portals[portal + 1] - rootY
    const leftX = portals[portal + 2] - rootX
    const leftY = portals[portal + 3] - rootY
    const middleX = portals[portal] + (leftX - rightX) / 2
    const middleY = portals[portal + 1] + (leftY - rightY) / 2
    let aimX = (middleX < aim.left ? aim.left : middleX > aim.right ? aim.right : middleX) - rootX
    let aimY = (middleY < aim.top ? aim.top : middleY > aim.bottom ? aim.bottom : middleY) - rootY
    let cornerX = 0
    let cornerY = 0
    let distance = 0
    if (!Number.isNaN(values[at + Way.RightX])) {
      const runX = leftX - rightX
      const runY = leftY - rightY
      const behind = runX * (aimY - rightY) - runY * (aimX - rightX)
      if (behind > 0) {
        // An aim that is behind the portal is as far as its mirror image in front.
        const scale = (2 * behind) / (runX * runX + runY * runY)
        aimX += scale * runY
        aimY -= scale * runX
      }
      // The way bends at a side of its view, and then perhaps at an end of the portal.
      const turnsLeft = (values[at + Way.LeftX] - rootX) * aimY > (values[at + Way.LeftY] - rootY) * aimX
      if (turnsLeft || (values[at + Way.RightX] - rootX) * aimY < (values[at + Way.RightY] - rootY) * aimX) {
        cornerX = values[at + (turnsLeft ? Way.LeftX : Way.RightX)] - rootX
        cornerY = values[at + (turnsLeft ? Way.LeftY : Way.RightY)] - rootY
        distance = Math.sqrt(cornerX * cornerX + cornerY * cornerY)
        const onX = (turnsLeft ? leftX : rightX) - cornerX
        const onY = (turnsLeft ? leftY : rightY) - cornerY
        if ((onX * (aimY - cornerY) - onY * (aimX - cornerX)) * (turnsLeft ? 1 : -1) > this.slack) {
          distance += Math.sqrt(onX * onX + onY * onY)
          cornerX += onX
          cornerY += onY
        }
      }
      // On dear ground, the portal's nearest point may be a better place to cross, so only that much is priced as dear.
      if (rate > aim.rate)
        distance +=
          ((rate / aim.rate - 1) * Math.abs(rightX * leftY - rightY * leftX)) / Math.sqrt(runX * runX + runY * runY)
    }
    distance += Math.sqrt((aimX - cornerX) * (aimX - cornerX) + (aimY - cornerY) * (aimY - cornerY))
    this.cost = values[at + Way.Cost] + aim.rate * distance
  }

  /** Sets `cost` to the least that getting into a way's polygon could cost, if all ground cost `rate`. */
  priceEntry(way: number, { rate }: { readonly rate: number }): void {
    const { values } = this
    const at = way * Way.Size
    this.cost = values[at + Way.Cost]
    if (this.hasTurnedIn(way)) return
    const { portals } = this.polygons[this.parents[way]]
    const portal = 4 * this.portals[way]
    const x = portals[portal] - values[at + Way.RootX]
    const y = portals[portal + 1] - values[at + Way.RootY]
    const runX = portals[portal + 2] - portals[portal]
    const runY = portals[portal + 3] - portals[portal + 1]
    const along = Math.min(Math.max(-(x * runX + y * runY) / (runX * runX + runY * runY), 0), 1) || 0
    this.cost += rate * length(x + runX * along, y + runY * along)
  }

  private add(polygon: Polygon, parent: number, portal: number): number {
    const way = this.count++
    if (way === this.parents.length) this.grow()
    this.polygons[way] = polygon
    this.parents[way] = parent
    this.portals[way] = portal
    return way
  }

  private grow(): void {
    this.parents = longer(this.parents, this.count)
    this.portals = longer(this.portals, this.parents.length)
    this.values = longer(this.values, this.parents.length * Way.Size)
  }
}
