import type { Link } from '../../index.js'
import { type Polygon, type Region, type Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import type { Mesh } from '../mesh/mesh.js'
import type { Box } from '../mesh/shapes.js'
import { costOfLink } from '../mesh/shapes.js'
import type { DoorRule } from './doors.js'
import { Heap, longer } from './heap.js'
import { Shortcuts } from './shortcuts.js'

/** A corridor is trusted until the way along it costs this many times what its regions promised. */
const PATIENCE = 1.2
/** Within it, a search aims this many regions ahead, and takes the rest of the way to cost this many times the promise. */
const LOOK_AHEAD = 2
const DETOURS = 1.1
/** The search over regions is only a guide, so it may be this much more eager than one that is sure to find the best. */
const EAGERNESS = 1.2
/** What it takes to settle a region, and to try its portals, in a search's steps. */
const STEPS_PER_REGION = 2
const PORTALS_PER_STEP = 2
const LAST_STAMP = 0x3fffffff
const SETTLED = -1
const NO_VISIT = -1

/** The values of a visit to a region: where it is entered, the cost to there, and that of the whole way through. */
const enum Visit {
  X,
  Y,
  Cost,
  Estimate,
  Size,
}

/** The regions that a long path will probably go through, found by A* as if each could be crossed in a straight line. */
export class Corridor {
  /** A search leaves the corridor only once its estimates have risen to this. 0 if there is no corridor. */
  patience = 0
  /** The work of the latest `find`, in a search's steps. */
  steps = 0
  /** The point that `guide` gives to aim for, the least cost of a unit on the way to it, and the likely cost from there on. */
  readonly ahead = { left: NaN, top: NaN, right: NaN, bottom: NaN, rate: NaN, rest: NaN }
  private readonly regions: Region[] = []
  private count = 0
  private parents = new Int32Array(0)
  private values = new Float64Array(0)
  /** By region id. An entry of `visits` counts only if `regions` agrees, so none has to be cleared. */
  private visits = new Int32Array(0)
  /** For each region's id, `stamp` if it is in the corridor, and then the visit to aim for. */
  private marks = new Int32Array(0)
  private stamp = 0
  private readonly open = new Heap()

  /** Whether each visit has come by a link at some time. */
  private hopped = new Int32Array(0)
  private readonly shortcuts: Shortcuts
  /** A box round the aim, and the way that is being offered: where it enters a region, and its cost. */
  private readonly box: Box = { left: NaN, top: NaN, right: NaN, bottom: NaN }
  private readonly offer = { x: NaN, y: NaN, cost: NaN }

  constructor(private readonly doors: DoorRule) {
    this.shortcuts = new Shortcuts(doors, true)
  }

  /** Sets `ahead` for a region, or returns false if that is not in the corridor. */
  guide({ id }: Region): boolean {
    const { marks, values, ahead } = this
    if (this.patience === 0 || 2 * id >= marks.length || marks[2 * id] !== this.stamp) return false
    const at = marks[2 * id + 1] * Visit.Size
    ahead.left = ahead.right = values[at + Visit.X]
    ahead.top = ahead.bottom = values[at + Visit.Y]
    ahead.rest = DETOURS * values[at + Visit.Cost]
    return true
  }

  /** The ends have to be joined. It gives no corridor if the way is by a link. The search that it guides runs the other way, from `aim` back to `origin`. */
  find(mesh: Mesh, origin: Spot, aim: Spot): void {
    const last = (aim.polygon as Polygon).region
    this.steps = this.count = this.open.size = 0
    this.makeRoom(mesh, 1)
    this.regions[0] = (origin.polygon as Polygon).region
    this.visits[this.regions[0].id] = this.count++
    this.parents[0] = NO_VISIT
    this.hopped[0] = 0
    this.box.left = this.box.right = aim.x
    this.box.top = this.box.bottom = aim.y
    this.shortcuts.begin(mesh, this.box)
    this.values[Visit.X] = origin.x
    this.values[Visit.Y] = origin.y
    this.values[Visit.Cost] = 0
    let visit = 0
    while (this.regions[visit] !== last) {
      this.values[visit * Visit.Size + Visit.Estimate] = SETTLED
      this.expand(mesh, visit, aim)
      do {
        if (this.open.size === 0) return
        visit = this.open.pop()
      } while (this.values[visit * Visit.Size + Visit.Estimate] === SETTLED)
    }
    if (this.hopped[visit]) return
    const at = visit * Visit.Size
    const { values } = this
    this.patience =
      PATIENCE *
      (values[at + Visit.Cost] + last.cost * length(aim.x - values[at + Visit.X], aim.y - values[at + Visit.Y]))
    this.mark(mesh, visit)
  }

  /** Marks the regions on the way to a visit, and those beside them. */
  private mark(mesh: Mesh, last: number): void {
    if (!this.regions[last].linked) mesh.linkRegion(this.regions[last])
    const marks = (this.marks = longer(this.marks, 2 * mesh.idLimit))
    if (++this.stamp > LAST_STAMP) marks.fill((this.stamp = 1) - 1)
    this.ahead.rate = mesh.shapes.lowestCost * DETOURS
    // Each region ends up with the aim of the furthest one that it touches.
    for (let visit = last; visit !== NO_VISIT; visit = this.parents[visit]) {
      const { id, neighbors } = this.regions[visit]
      let aim = visit
      for (let hop = 1; hop < LOOK_AHEAD && aim > 0; hop++) aim = this.parents[aim]
      for (let index = -1; index < neighbors.length; index++) {
        const at = 2 * (index < 0 ? id : neighbors[index].id)
        marks[at] = this.stamp
        marks[at + 1] = aim
      }
    }
  }

  private makeRoom(mesh: Mesh, visits: number): void {
    this.visits = longer(this.visits, mesh.idLimit)
    this.parents = longer(this.parents, visits)
    this.hopped = longer(this.hopped, this.parents.length)
    this.values = longer(this.values, this.parents.length * Visit.Size)
  }

  private expand(mesh: Mesh, visit: number, aim: Spot): void {
    const { regions } = this
    const region = regions[visit]
    mesh.open(region.polygons[0].tile)
    if (!region.linked) mesh.linkRegion(region)
    const { neighbors, portals, hops, cost: rate } = region
    const room = this.count + neighbors.length + hops.length
    if (room > this.parents.length || this.visits.length < mesh.idLimit) this.makeRoom(mesh, room)
    const { values, offer } = this

    const x = values[visit * Visit.Size + Visit.X]
    const y = values[visit * Visit.Size + Visit.Y]
    const aimX = aim.x - x
    const aimY = aim.y - y
    this.steps += STEPS_PER_REGION + Math.floor(neighbors.length / PORTALS_PER_STEP)
    for (let index = 0; index < neighbors.length; index++) {
      const next = neighbors[index]
      if (!this.isWorthVisiting(next)) continue
      // The best place to cross is on the line to the aim, or to the aim's mirror image.
      const portalX = portals[4 * index] - x
      const portalY = portals[4 * index + 1] - y
      const runX = portals[4 * index + 2] - portals[4 * index]
      const runY = portals[4 * index + 3] - portals[4 * index + 1]
      const height = Math.abs(runX * portalY - runY * portalX)
      const aimHeight = Math.abs(runX * (aimY - portalY) - runY * (aimX - portalX))
      const reach = ((runX * aimX + runY * aimY) * height) / (height + aimHeight)
      const exact = (reach - runX * portalX - runY * portalY) / (runX * runX + runY * runY)
      const along = exact > 0 ? (exact < 1 ? exact : 1) : 0
      const crossX = portalX + runX * along
      const crossY = portalY + runY * along
      offer.x = x + crossX
      offer.y = y + crossY
      offer.cost =
        values[visit * Visit.Size + Visit.Cost] +
        rate * Math.sqrt(crossX * crossX + crossY * crossY) +
        Math.max(next.toll - region.toll, 0)
      this.enter(mesh, next, visit, 0)
    }
    for (let index = 0; index < hops.length; index++) {
      const { here, there, own, leaves } = hops[index]
      const next = (there.polygon as Polygon).region
      if (!leaves) continue
      offer.x = there.x
      offer.y = there.y
      offer.cost =
        values[visit * Visit.Size + Visit.Cost] +
        rate * length(here.x - x, here.y - y) +
        costOfLink(own.source as Link, this.doors.speed)
      if (this.isWorthVisiting(next)) this.enter(mesh, next, visit, 1)
    }
  }

  /** The number of the visit to a region, or `NO_VISIT`. */
  private visitTo(region: Region): number {
    const visit = this.visits[region.id]
    return visit < this.count && this.regions[visit] === region ? visit : NO_VISIT
  }

  private isWorthVisiting(region: Region): boolean {
    const visit = this.visitTo(region)
    return visit === NO_VISIT ? this.doors.admits(region) : this.values[visit * Visit.Size + Visit.Estimate] !== SETTLED
  }

  /** Takes the way in `offer`, if it is the best so far through a region. */
  private enter(mesh: Mesh, region: Region, parent: number, hopped: number): void {
    const { values, offer, box, shortcuts } = this
    const awayX = box.left - offer.x
    const awayY = box.top - offer.y
    shortcuts.least = mesh.shapes.lowestCost * Math.sqrt(awayX * awayX + awayY * awayY)
    if (shortcuts.exist) shortcuts.estimate(offer)
    const estimate = offer.cost + EAGERNESS * shortcuts.least
    let visit = this.visitTo(region)
    if (visit !== NO_VISIT && estimate >= values[visit * Visit.Size + Visit.Estimate]) return
    if (visit === NO_VISIT) this.regions[(visit = this.visits[region.id] = this.count++)] = region
    const at = visit * Visit.Size
    values[at + Visit.X] = offer.x
    values[at + Visit.Y] = offer.y
    values[at + Visit.Cost] = offer.cost
    values[at + Visit.Estimate] = this.open.key = estimate
    this.parents[visit] = parent
    this.hopped[visit] = this.hopped[parent] | hopped
    this.open.push(visit)
  }
}
