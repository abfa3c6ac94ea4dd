import type { Link } from '../../index.js'
import { NO_MOUTH, type Polygon, Spot } from '../mesh/cells.js'
import { length } from '../mesh/length.js'
import type { Mesh } from '../mesh/mesh.js'
import type { Box } from '../mesh/shapes.js'
import { costOfLink } from '../mesh/shapes.js'
import { Corridor } from './corridor.js'
import type { DoorRule } from './doors.js'
import { Heap, longer, USUAL_ROOM } from './heap.js'
import { Shortcuts } from './shortcuts.js'
import { BY_HOP, NO_WAY, Way, Ways } from './ways.js'

/** A little over 1, so that of many equal ways in the open the search follows one to its end. */
const EAGERNESS = 1.001
/** A further way through a portal is kept only if it makes one of its ends cheaper by this factor. */
const WORTH_KEEPING = 0.998
/** Where the ground's cost changes, a way may cross at the portal's ends, and at the points that split it into so many parts. */
const CROSSING_PARTS = 3
/** No part is shorter than this many radii, and a portal that is shorter is crossed in its middle. */
const SHORTEST_PART_RADII = 6
/** Over more tiles than this, a search for one start goes over regions first, and then keeps near the way that it found. */
const LONG_WAY_TILES = 4
/** A link costs this many radii more than it says, so that one which is free is not taken for nothing. */
const HOP_RADII = 0.01
const LAST_STAMP = 0x3fffffff
const PRICED = -2

/** What is kept for each polygon that the search has come to. */
const enum Entry {
  Stamp,
  /** The latest way into it. `earlier` leads to the rest. */
  LatestWay,
  /** Where its portals' records start. */
  Records,
  Size,
}

/**
 * A* from one origin towards a box. A polygon may be entered by several ways, each the best to some portal's end.
 * The order of its steps depends on nothing but the level and the question, so they can be budgeted, and saved as a count.
 */
export class Search {
  /** Polygons entered so far. */
  steps = 0
  /** The work that it took to begin, in the same unit. */
  stepsToBegin = 0
  readonly ways = new Ways()
  /** The answer of `findWay`. It ends in the start's polygon, or in the one that the start's pocket opens on. */
  best = NO_WAY
  bestCost = NaN
  /** `findWay` gives up on ways that cost more than this. */
  costLimit = Infinity
  /** Whether it spreads evenly from an origin that is the start, and not from a goal towards a box. */
  private isFlood = false
  private readonly open = new Heap()
  /** A way that had no choice but to go on, and so does that without waiting in the heap. */
  private following = NO_WAY
  private entries = new Int32Array(0)
  private stamp = 0
  private earlier = new Int32Array(USUAL_ROOM)
  /** For each portal of a junction: `NO_WAY`, `PRICED`, or twice the one way through it, plus 1 if that was arriving. */
  private firstWays = new Int32Array(USUAL_ROOM)
  /** For those that are priced, the least costs so far to the right end and to the left. */
  private records = new Float64Array(2 * USUAL_ROOM)
  private recordCount = 0
  /** It has the same fields as the corridor's, so that the code that reads both sees one kind of object. */
  private readonly aim = { left: NaN, top: NaN, right: NaN, bottom: NaN, rate: NaN, rest: 0 }
  private readonly crossing = new Spot()
  /** Where the start's pocket opens, and the cost from there to the start. */
  private readonly mouth = new Spot()
  private pocketCost = NaN
  private mesh!: Mesh
  /** The origin's polygon, or the one that its pocket opens on. */
  private hub!: Polygon

  private readonly corridor: Corridor
  private readonly point: Box = { left: NaN, top: NaN, right: NaN, bottom: NaN }

  private readonly shortcuts: Shortcuts

  constructor(private readonly doors: DoorRule) {
    this.shortcuts = new Shortcuts(doors, false)
    this.corridor = new Corridor(doors)
  }

  /** Starts a search that will serve one start, and places near it. */
  beginForOne(mesh: Mesh, origin: Spot, start: Spot): void {
    const { point, corridor } = this
    point.left = point.right = start.x
    point.top = point.bottom = start.y
    this.beginForAll(mesh, origin, point)
    if (Math.abs(origin.x - start.x) + Math.abs(origin.y - start.y) < LONG_WAY_TILES * mesh.tileSize) return
    corridor.find(mesh, start, origin)
    this.stepsToBegin = corridor.steps
  }

  /** Starts a search outwards from where an agent is. Its "starts" are then the places that the agent might go to. */
  beginFlood(mesh: Mesh, origin: Spot): void {
    this.beginForAll(mesh, origin, mesh.extent)
    this.isFlood = true
  }

  /** Whether it has been everywhere. */
  get isExhausted(): boolean {
    return this.following === NO_WAY && this.open.size === 0
  }

  /** Goes on until it has been wherever it can for `costLimit`, or has taken so many steps. */
  spread(stepLimit: number): void {
    while (
      this.steps < stepLimit &&
      !this.isExhausted &&
      (this.following !== NO_WAY || this.open.keys[0] <= this.costLimit)
    )
      this.step()
  }

  /** Starts a search that will serve any start, and those in a box soonest. */
  beginForAll(mesh: Mesh, origin: Spot, aim: Readonly<Box>): void {
    this.corridor.patience = this.stepsToBegin = 0
    this.isFlood = false
    this.mesh = mesh
    this.aim.left = aim.left
    this.aim.top = aim.top
    this.aim.right = aim.right
    this.aim.bottom = aim.bottom
    this.aim.rate = mesh.shapes.lowestCost * EAGERNESS
    this.steps = this.open.size = this.recordCount = this.following = 0
    if (++this.stamp > LAST_STAMP) this.entries.fill((this.stamp = 1) - 1)
    this.ways.slack = mesh.tileSize * mesh.tileSize * 1e-12
    this.entries = longer(this.entries, mesh.idLimit * Entry.Size)
    this.ways.begin(origin)
    this.shortcuts.begin(mesh, aim)
    for (let polygon = origin.polygon as Polygon; ; polygon = polygon.neighbors[polygon.mouth]) {
      this.addEntry((this.hub = polygon))
      if (polygon.mouth === NO_MOUTH) return
    }
  }

  /** Goes on until `steps` has reached a count, or nothing is left. */
  advanceTo(steps: number): void {
    while (this.steps < steps && (this.following !== NO_WAY || this.open.size > 0)) this.step()
  }

  /** Goes on until `best` is the best way to a start, or is known to be `NO_WAY`. False if `steps` reached a limit first. */
  findWay(start: Spot, stepLimit: number): boolean {
    const { open, ways, aim } = this
    const polygon = this.findMouth(start)
    // Estimates include the way on to the box, which for a start outside it is some way off.
    const toAim =
      aim.rate *
      length(Math.max(aim.left - start.x, 0, start.x - aim.right), Math.max(aim.top - start.y, 0, start.y - aim.bottom))
    this.best = NO_WAY
    this.bestCost = Infinity
    for (
      let way = this.hasEntry(polygon) ? this.entries[polygon.id * Entry.Size + Entry.LatestWay] : NO_WAY;
      way !== NO_WAY;
      way = this.earlier[way]
    )
      this.consider(way)
    while (
      this.following !== NO_WAY ||
      (open.size > 0 && open.keys[0] < Math.min(this.bestCost + toAim, this.costLimit))
    ) {
      if (this.steps >= stepLimit) return false
      if (this.mesh.payer) this.openAhead()
      const way = this.step()
      if (way !== NO_WAY && ways.polygons[way] === polygon) this.consider(way)
    }
    return true
  }

  /** Pays for all that the next step can touch, so that a budget never runs out in the middle of one. */
  private openAhead(): void {
    const { mesh } = this
    const polygon = this.ways.polygons[this.following !== NO_WAY ? this.following : this.open.first]
    mesh.open(polygon.tile)
    if (!polygon.linked) mesh.linkPolygon(polygon)
    for (let index = polygon.ownNeighbors; index < polygon.neighbors.length; index++)
      mesh.open(polygon.neighbors[index].tile)
    for (let index = 0; index < polygon.hops.length; index++)
      mesh.open((polygon.hops[index].there.polygon as Polygon).tile)
  }

  /** Of equal ways the first is taken, whether it is met as it is found or afterwards. */
  private consider(way: number): void {
    this.crossing.x = this.mouth.x
    this.crossing.y = this.mouth.y
    this.ways.priceTo(way, this.crossing)
    const cost = this.ways.cost + this.pocketCost
    if (cost > this.bestCost || (cost === this.bestCost && way > this.best)) return
    this.best = way
    this.bestCost = cost
  }

  /** The search stays out of pockets, so a start in one is served from where it opens. Returns the polygon there. */
  private findMouth(start: Spot): Polygon {
    const { mouth } = this
    let polygon = start.polygon as Polygon
    mouth.copy(start)
    for (
      this.pocketCost = 0;
      polygon.mouth !== NO_MOUTH && !this.hasEntry(polygon);
      polygon = polygon.neighbors[polygon.mouth]
    ) {
      const { portals } = polygon
      const at = 4 * polygon.mouth
      const runX = portals[at + 2] - portals[at]
      const runY = portals[at + 3] - portals[at + 1]
      const along = Math.min(
        Math.max(
          ((mouth.x - portals[at]) * runX + (mouth.y - portals[at + 1]) * runY) / (runX * runX + runY * runY),
          0,
        ),
        1,
      )
      this.pocketCost +=
        polygon.cost * length(portals[at] + runX * along - mouth.x, portals[at + 1] + runY * along - mouth.y)
      mouth.x = portals[at] + runX * along
      mouth.y = portals[at + 1] + runY * along
    }
    return polygon
  }

  private hasEntry({ id }: Polygon): boolean {
    return id * Entry.Size < this.entries.length && this.entries[id * Entry.Size + Entry.Stamp] === this.stamp
  }

  private addEntry(polygon: Polygon): void {
    if (!polygon.linked) this.mesh.linkPolygon(polygon)
    const at = polygon.id * Entry.Size
    const end = this.recordCount + polygon.neighbors.length + polygon.hops.length
    if (at >= this.entries.length) this.entries = longer(this.entries, this.mesh.idLimit * Entry.Size)
    if (end > this.firstWays.length) {
      this.firstWays = longer(this.firstWays, end)
      this.records = longer(this.records, 2 * this.firstWays.length)
    }
    const { entries, firstWays } = this
    entries[at + Entry.Stamp] = this.stamp
    entries[at + Entry.LatestWay] = NO_WAY
    entries[at + Entry.Records] = this.recordCount
    for (let record = this.recordCount; record < end; record++) firstWays[record] = NO_WAY
    this.recordCount = end
  }

  /** Takes the next way into its polygon and returns it, or `NO_WAY` if better ones have been there. */
  private step(): number {
    const { ways } = this
    const way = this.following !== NO_WAY ? this.following : this.open.pop()
    const polygon = ways.polygons[way]
    this.following = NO_WAY
    this.steps++
    if (!this.hasEntry(polygon)) this.addEntry(polygon)
    const entry = polygon.id * Entry.Size
    const { neighbors, exits } = polygon
    const parent = way === 0 || ways.portals[way] === BY_HOP ? undefined : ways.polygons[ways.parents[way]]
    const isJunction = this.isJunction(polygon)
    const records = this.entries[entry + Entry.Records]
    if (
      isJunction &&
      !ways.hasTurnedIn(way) &&
      !this.improves(way, records + neighbors.indexOf(parent as Polygon), true)
    )
      return NO_WAY
    if (way >= this.earlier.length) this.earlier = longer(this.earlier, ways.count)
    this.earlier[way] = this.entries[entry + Entry.LatestWay]
    this.entries[entry + Entry.LatestWay] = way
    for (let index = 0; index < exits.length; index++) {
      const next = neighbors[exits[index]]
      // It can pay to step out of dear ground, and back in further along.
      if ((next === parent && next.cost <= polygon.cost) || (next.doors.length > 0 && !this.doors.admits(next)))
        continue
      const onward = ways.extend(way, exits[index])
      if (isJunction && !this.improves(onward, records + exits[index], false)) ways.count--
      else if (next.cost !== polygon.cost || next.toll !== polygon.toll) this.addCrossings(onward)
      else if (isJunction || this.isJunction(next)) this.wait(onward)
      else this.following = onward
    }
    if (polygon.hops.length > 0) this.addHops(way, records + neighbors.length)
    return way
  }

  /** Unless it is a flood, the search runs backwards, and so takes the links that arrive. Each has a record of the least cost to its other end. */
  private addHops(way: number, firstRecord: number): void {
    const { ways, records, firstWays, doors } = this
    const { hops } = ways.polygons[way]
    for (let index = 0, record = firstRecord; index < hops.length; index++, record++) {
      const hop = hops[index]
      if (!(this.isFlood ? hop.leaves : hop.arrives) || !doors.admits(hop.there.polygon as Polygon)) continue
      ways.priceTo(way, hop.here)
      ways.cost += costOfLink(hop.own.source as Link, doors.speed) + HOP_RADII * this.mesh.radius
      if (firstWays[record] === PRICED && ways.cost >= records[2 * record] * WORTH_KEEPING) continue
      firstWays[record] = PRICED
      records[2 * record] = ways.cost
      this.wait(ways.hop(way, hop))
    }
  }

  /** Ways are compared only where they can part or meet. The hub counts, so that none circles for ever. */
  private isJunction(polygon: Polygon): boolean {
    if (!polygon.linked) this.mesh.linkPolygon(polygon)
    return polygon.exits.length !== 2 || polygon.tile.isCut || polygon.hops.length > 0 || polygon === this.hub
  }

  /**
   * Whether a way is the first through a portal, or better than those before it at either end. Few portals see a second,
   * so the first is priced only when one comes.
   */
  private improves(way: number, record: number, isArriving: boolean): boolean {
    const first = this.firstWays[record]
    this.firstWays[record] = first === NO_WAY ? 2 * way + +isArriving : PRICED
    if (first === NO_WAY) return true
    if (first !== PRICED) {
      this.records[2 * record] = this.records[2 * record + 1] = Infinity
      this.lowerRecord(first >> 1, record, (first & 1) === 1)
    }
    return this.lowerRecord(way, record, isArriving)
  }

  private lowerRecord(way: number, record: number, isArriving: boolean): boolean {
    const { records, ways } = this
    ways.priceEnds(way)
    // A record is of its portal as that is left, so for a way that arrives, right and left change places.
    const toRight = ways.toEnds[+isArriving]
    const toLeft = ways.toEnds[1 - +isArriving]
    if (toRight >= records[2 * record] * WORTH_KEEPING && toLeft >= records[2 * record + 1] * WORTH_KEEPING)
      return false
    records[2 * record] = Math.min(records[2 * record], toRight)
    records[2 * record + 1] = Math.min(records[2 * record + 1], toLeft)
    return true
  }

  private wait(way: number): void {
    const { ways, corridor, open } = this
    if (this.isFlood) {
      ways.priceEntry(way, this.aim)
      open.key = ways.cost
      return open.push(way)
    }
    const isGuided = corridor.guide(ways.polygons[way].region)
    ways.priceThrough(way, isGuided ? corridor.ahead : this.aim)
    open.key = isGuided ? ways.cost + corridor.ahead.rest : ways.cost
    if (this.shortcuts.exist) this.lowerByShortcuts(way)
    if (!isGuided) open.key = Math.max(open.key, corridor.patience)
    open.push(way)
  }

  /** Lowers the heap's `key` to the least that a way could cost by a link that is cheaper than walking. */
  private lowerByShortcuts(way: number): void {
    const { ways, shortcuts, open } = this
    const { end } = shortcuts
    const at = way * Way.Size
    const cost = ways.values[at + Way.Cost]
    for (let place = 0; shortcuts.load(place) && cost + end.rest < open.key; place++) {
      const away = length(end.left - ways.values[at + Way.RootX], end.top - ways.values[at + Way.RootY])
      if (cost + end.rest + end.rate * away >= open.key) continue
      ways.priceThrough(way, end)
      open.key = Math.min(open.key, ways.cost + end.rest)
    }
  }

  /** Beside the even points, it tries those nearest to where the way comes from and to where it is going. */
  private addCrossings(way: number): void {
    const { ways, crossing, aim } = this
    const { portals } = ways.polygons[ways.parents[way]]
    const at = 4 * ways.portals[way]
    const runX = portals[at + 2] - portals[at]
    const runY = portals[at + 3] - portals[at + 1]
    const parts = Math.min(CROSSING_PARTS, Math.floor(length(runX, runY) / (SHORTEST_PART_RADII * this.mesh.radius)))
    for (let part = 0; part <= (parts === 0 ? 0 : parts + 2); part++) {
      const x = part === parts + 1 ? ways.values[way * Way.Size + Way.RootX] : (aim.left + aim.right) / 2
      const y = part === parts + 1 ? ways.values[way * Way.Size + Way.RootY] : (aim.top + aim.bottom) / 2
      const nearest = ((x - portals[at]) * runX + (y - portals[at + 1]) * runY) / (runX * runX + runY * runY)
      const along = parts === 0 ? 0.5 : part <= parts ? part / parts : nearest
      if (!(along >= 0 && along <= 1)) continue
      crossing.x = portals[at] + runX * along
      crossing.y = portals[at + 1] + runY * along
      this.wait(ways.turnAt(way, crossing))
    }
  }
}
