import type { Link, Point } from '../../index.js'
import { length } from '../mesh/length.js'
import { Mesh } from '../mesh/mesh.js'
import type { Box } from '../mesh/shapes.js'
import { costOfLink } from '../mesh/shapes.js'
import { DoorRule } from './doors.js'

/** Where a shortcut's values are: its end that is nearer to the aim, its other end, and its cost. */
const enum Value {
  NearX,
  NearY,
  FarX,
  FarY,
  Cost,
  Size,
}

/**
 * A search takes the straight line to its aim for the least that the rest of a way can cost. That is not so with links that
 * are cheaper than walking. These are their far ends, each with the least cost between it and the aim, in order of that. They
 * are found only as far as they are asked for, so those that are far from the aim cost next to nothing.
 */
export class Shortcuts {
  /** False if the mesh has none. */
  exist = false
  /** What `load` gives: a far end, as a box, the least cost of a unit of walking, and that between the end and the aim. */
  readonly end = { left: NaN, top: NaN, right: NaN, bottom: NaN, rate: NaN, rest: NaN }
  /** The answer of `estimate`. */
  least = NaN
  private values: number[] = []
  /** For each shortcut, the least cost that is known from the aim to its far end. It is NaN once that is final. */
  private costs = new Float64Array(0)
  /** x, y and cost of those that are final, and better than walking from the aim. */
  private found = new Float64Array(0)
  private foundCount = 0
  private isExhausted = false
  private readonly aim: Box = { left: NaN, top: NaN, right: NaN, bottom: NaN }
  /** What `values` are of. */
  private mesh: Mesh | undefined = undefined
  private revision = 0
  private speed = NaN

  /** `leadsToAim` says whether agents go towards the aim, or come from it. */
  constructor(
    private readonly rule: DoorRule,
    private readonly leadsToAim: boolean,
  ) {}

  begin(mesh: Mesh, aim: Readonly<Box>): void {
    this.exist = mesh.shapes.links.size > 0 && this.list(mesh)
    if (!this.exist) return
    const { values, end } = this
    this.aim.left = aim.left
    this.aim.top = aim.top
    this.aim.right = aim.right
    this.aim.bottom = aim.bottom
    this.foundCount = 0
    this.isExhausted = false
    for (let at = 0; at < values.length; at += Value.Size)
      this.costs[at / Value.Size] = end.rate * this.distanceFromAim(at + Value.NearX) + values[at + Value.Cost]
  }

  /** Sets `end` to the one at a place in the order, or returns false if there are not so many. */
  load(place: number): boolean {
    while (place >= this.foundCount && !this.isExhausted) this.settleNext()
    if (place >= this.foundCount) return false
    const { end, found } = this
    end.left = end.right = found[3 * place]
    end.top = end.bottom = found[3 * place + 1]
    end.rest = found[3 * place + 2]
    return true
  }

  /** Lowers `least` to what the way between a point and the aim could cost by a shortcut. */
  estimate({ x, y }: Point): void {
    const { end } = this
    for (let place = 0; this.exist && this.load(place) && end.rest < this.least; place++)
      this.least = Math.min(this.least, end.rest + end.rate * length(end.left - x, end.top - y))
  }

  private distanceFromAim(at: number): number {
    const { aim, values } = this
    return length(
      Math.max(aim.left - values[at], 0, values[at] - aim.right),
      Math.max(aim.top - values[at + 1], 0, values[at + 1] - aim.bottom),
    )
  }

  /** One step of Dijkstra's search, with straight lines between the shortcuts. */
  private settleNext(): void {
    const { values, costs, end } = this
    const count = values.length / Value.Size
    let best = -1
    for (let each = 0; each < count; each++) if (costs[each] < (best < 0 ? Infinity : costs[best])) best = each
    this.isExhausted = best < 0
    if (best < 0) return
    const cost = costs[best]
    const x = values[best * Value.Size + Value.FarX]
    const y = values[best * Value.Size + Value.FarY]
    costs[best] = NaN
    if (cost >= end.rate * this.distanceFromAim(best * Value.Size + Value.FarX)) return
    this.found[3 * this.foundCount] = x
    this.found[3 * this.foundCount + 1] = y
    this.found[3 * this.foundCount++ + 2] = cost
    for (let at = 0; at < values.length; at += Value.Size) {
      const onward =
        cost + end.rate * length(values[at + Value.NearX] - x, values[at + Value.NearY] - y) + values[at + Value.Cost]
      if (onward < costs[at / Value.Size]) costs[at / Value.Size] = onward
    }
  }

  private list(mesh: Mesh): boolean {
    const { speed } = this.rule
    const rate = mesh.shapes.lowestCost
    if (mesh !== this.mesh || mesh.revision !== this.revision || speed !== this.speed || rate !== this.end.rate) {
      this.mesh = mesh
      this.revision = mesh.revision
      this.speed = speed
      this.end.rate = rate
      this.values = [...mesh.shapes.links].flatMap((shape) =>
        mesh.minds(shape) ? this.describe(shape.source as Link) : [],
      )
      this.costs = new Float64Array(this.values.length / Value.Size)
      this.found = new Float64Array(3 * this.costs.length)
    }
    return this.values.length > 0
  }

  /** The values of a link, for each way in which it is a shortcut. */
  private describe(link: Link): number[] {
    const [near, far] = this.leadsToAim ? [link.to, link.from] : [link.from, link.to]
    const cost = costOfLink(link, this.speed)
    if (cost >= this.end.rate * length(far.x - near.x, far.y - near.y)) return []
    return [near.x, near.y, far.x, far.y, cost, ...(link.oneWay ? [] : [far.x, far.y, near.x, near.y, cost])]
  }
}
