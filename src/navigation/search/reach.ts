import type { Polygon, Region, Tile } from '../mesh/cells.js'
import { Mesh } from '../mesh/mesh.js'
import { DoorRule } from './doors.js'
import { Groups } from './groups.js'
import { Heap, longer } from './heap.js'

/** Marks are stamped so that none need be cleared. Each start takes a stamp for each of these. */
const enum Mark {
  Reached,
  CutOff,
  Waiting,
  Count,
}
const LAST_STAMP = 0x3ffffff0

function tileOf(region: Region): Tile {
  return region.polygons[0].tile
}

function gapBetween(one: Tile, other: Tile): number {
  return (
    Math.max(one.left - other.right, other.left - one.right, 0) +
    Math.max(one.top - other.bottom, other.top - one.bottom, 0)
  )
}

/** Of the tiles of some regions, the nearest to another. A tie goes by position, so that their order does not matter. */
function nearestTile(regions: readonly Region[], aim: Tile): Tile {
  return regions
    .map(tileOf)
    .reduce((best, tile) =>
      (gapBetween(tile, aim) - gapBetween(best, aim) ||
        tile.left - best.left ||
        tile.top - best.top ||
        tile.floor - best.floor) < 0
        ? tile
        : best,
    )
}

/**
 * Tells which regions can be reached from one. It floods from both ends by turns, so a question costs no more than
 * the smaller of two parts that are cut off from each other. What it learns only makes later answers quicker.
 *
 * Under a budget the floods keep to open tiles. It pays for another only when both have come to a halt without an answer,
 * and what they hold then is the same whatever it had learnt.
 */
export class Reach {
  /** The regions that are known to be reached are the first `count`. Those before `flooded` have had their neighbours added. */
  readonly reached: Region[] = []
  count = 0
  /** Goes up whenever the mesh or the doors are not those of the start before. */
  epoch = 0
  private flooded = 0
  private marks = new Int32Array(0)
  private stamp = 0
  /** The flood from the region that is being asked about. */
  private readonly probed: Region[] = []
  private probedCount = 0
  private probeMarks = new Int32Array(0)
  private probeStamp = 0
  private readonly open = new Heap()
  /** The regions at which each flood has halted, because their tiles are not open. */
  private waiting: Region[] = []
  private probeWaiting: Region[] = []
  private hasMet = false
  /** Regions that are known to be joined both ways, from this start or from earlier ones. */
  private readonly joined = new Groups()
  /** What the marks are true of. */
  private mesh!: Mesh
  private revision = -1
  private paidIn: number | undefined = undefined
  private doorChanges = -1
  private opens = false
  private keys = 0
  private only: DoorRule['only'] = undefined
  private origin!: Tile
  /** With links that go one way, a region that is reached need not lead back. */
  private isOneWay = false

  constructor(private readonly doors: DoorRule) {}

  /** That of the start. */
  get floor(): number {
    return this.origin.floor
  }

  /** True if every region that can be reached is known to be in `reached`. */
  isClosed(): boolean {
    // Under a budget, the answer must not go by how far earlier questions have happened to flood.
    while (this.mesh.payer && (this.flooded < this.count || this.resumeFlood())) this.flood()
    return this.flooded === this.count && this.waiting.length === 0
  }

  startFrom(mesh: Mesh, origin: Region): void {
    const { opens, keys, only, states } = this.doors
    const mindsDoors = !opens || (mesh.shapes.keyBits & ~keys) !== 0
    const sameDoors =
      opens === this.opens &&
      keys === this.keys &&
      only === this.only &&
      (!mindsDoors || states.lastingDoorChanges === this.doorChanges)
    mesh.open((this.origin = tileOf(origin)))
    if (mesh !== this.mesh || mesh.revision !== this.revision || mesh.payer?.stamp !== this.paidIn || !sameDoors) {
      this.joined.clear()
      this.epoch++
    } else if (!this.isOneWay ? this.marks[origin.id] === this.stamp + Mark.Reached : this.isJoined(origin)) return
    else if (this.isOneWay) this.epoch++
    this.isOneWay = mesh.shapes.oneWayCount > 0
    this.keys = keys
    this.mesh = mesh
    this.revision = mesh.revision
    this.paidIn = mesh.payer?.stamp
    this.doorChanges = states.lastingDoorChanges
    this.opens = opens
    this.only = only
    if (this.stamp > LAST_STAMP) this.marks.fill((this.stamp = 0))
    this.stamp += Mark.Count
    this.count = this.flooded = this.waiting.length = 0
    this.makeRoom()
    this.addReached(origin)
  }

  has(region: Region): boolean {
    this.makeRoom()
    const mark = this.marks[region.id] - this.stamp
    if (mark === Mark.Reached || mark === Mark.CutOff) return mark === Mark.Reached
    if (this.isJoined(region)) return true
    if (!this.doors.admits(region)) return false
    this.mesh.open(tileOf(region))
    if ((this.probeStamp += 2) > LAST_STAMP) this.probeMarks.fill((this.probeStamp = 2) - 2)
    this.probedCount = this.open.size = this.probeWaiting.length = 0
    this.hasMet = false
    this.addProbed(region)
    while (!this.floodBoth()) if (!this.resumeFlood() && !this.resumeProbe()) this.openNext(tileOf(region))
    // All that were probed lead to the region, but where links go one way, not all of them can be reached.
    for (let index = 0; index < (this.hasMet && this.isOneWay ? 1 : this.probedCount); index++) {
      if (this.hasMet) this.addReached(this.probed[index])
      else this.marks[this.probed[index].id] = this.stamp + Mark.CutOff
    }
    return this.hasMet
  }

  /** Returns true once the two floods have met or either is closed in, and false if both have come to a halt. */
  private floodBoth(): boolean {
    for (let step = 1; !this.hasMet; step++) {
      const canProbe = this.open.size > 0
      const canFlood = this.flooded < this.count
      if ((!canProbe && this.probeWaiting.length === 0) || (!canFlood && this.waiting.length === 0)) break
      if (!canProbe && !canFlood) return false
      // The probe heads for the origin, and mostly gets there, so it takes two steps for each of the flood's.
      if (canFlood && (step % 3 === 0 || !canProbe)) this.flood()
      else this.probe()
    }
    return true
  }

  /** The smaller flood goes on, towards the other's beginning. */
  private openNext(goal: Tile): void {
    this.mesh.open(
      this.count < this.probedCount ? nearestTile(this.waiting, goal) : nearestTile(this.probeWaiting, this.origin),
    )
  }

  /** Each of these two lets in the regions whose tiles have been opened, and returns true if there were any. */
  private resumeFlood(): boolean {
    const { waiting, count } = this
    if (waiting.length === 0) return false
    this.waiting = []
    for (const region of waiting) {
      if (this.mesh.isOpen(tileOf(region))) this.addReached(region)
      else this.waiting.push(region)
    }
    return this.count > count || this.waiting.length === 0
  }

  private resumeProbe(): boolean {
    const { probeWaiting: waiting } = this
    this.probeWaiting = []
    for (const region of waiting) {
      if (this.mesh.isOpen(tileOf(region))) this.addProbed(region)
      else this.probeWaiting.push(region)
    }
    return this.probeWaiting.length < waiting.length
  }

  private flood(): void {
    if (this.flooded === this.count) return
    const region = this.link(this.reached[this.flooded++])
    const { neighbors, hops } = region
    for (let index = 0; index < neighbors.length; index++) this.floodInto(neighbors[index])
    for (let index = 0; index < hops.length; index++)
      if (hops[index].leaves) this.floodInto((hops[index].there.polygon as Polygon).region)
    if (this.isOneWay) this.noteJoins(region)
  }

  private floodInto(next: Region): void {
    const mark = this.marks[next.id] - this.stamp
    if (mark === Mark.Reached || mark === Mark.Waiting || !this.doors.admits(next)) return
    if (this.mesh.isOpen(tileOf(next))) return this.addReached(next)
    this.marks[next.id] = this.stamp + Mark.Waiting
    this.waiting.push(next)
  }

  private probe(): void {
    const region = this.link(this.probed[this.open.pop()])
    const { neighbors, hops } = region
    for (let index = 0; index < neighbors.length; index++) this.probeInto(neighbors[index])
    for (let index = 0; index < hops.length; index++)
      if (hops[index].arrives) this.probeInto((hops[index].there.polygon as Polygon).region)
    if (this.isOneWay) this.noteJoins(region)
  }

  private probeInto(next: Region): void {
    if (this.probeMarks[next.id] >= this.probeStamp || !this.doors.admits(next)) return
    if (this.mesh.isOpen(tileOf(next))) return this.addProbed(next)
    this.probeMarks[next.id] = this.probeStamp + 1
    this.probeWaiting.push(next)
  }

  /** Joins a region to those beside it that a flood could go on into. */
  private noteJoins({ id, neighbors }: Region): void {
    for (let index = 0; index < neighbors.length; index++)
      if (this.doors.admits(neighbors[index]) && this.mesh.isOpen(tileOf(neighbors[index])))
        this.joined.merge(neighbors[index].id, id)
  }

  private link(region: Region): Region {
    if (!region.linked) this.mesh.linkRegion(region)
    this.makeRoom()
    return region
  }

  private isJoined({ id }: Region): boolean {
    return this.joined.rootOf(id) === this.joined.rootOf(this.reached[0].id)
  }

  private makeRoom(): void {
    this.marks = longer(this.marks, this.mesh.idLimit)
    this.probeMarks = longer(this.probeMarks, this.mesh.idLimit)
  }

  private addReached(region: Region): void {
    if (this.marks[region.id] === this.stamp + Mark.Reached) return
    this.marks[region.id] = this.stamp + Mark.Reached
    this.reached[this.count++] = region
    if (!this.isOneWay) this.joined.merge(region.id, this.reached[0].id)
    this.hasMet ||= this.probeMarks[region.id] === this.probeStamp
  }

  private addProbed(region: Region): void {
    this.probeMarks[region.id] = this.probeStamp
    this.open.key = gapBetween(tileOf(region), this.origin)
    this.open.push(this.probedCount)
    this.probed[this.probedCount++] = region
    this.hasMet ||= this.isJoined(region) || this.marks[region.id] === this.stamp + Mark.Reached
  }
}
