import type { Region } from '../mesh/cells.js'
import type { Mesh } from '../mesh/mesh.js'
import type { DoorRule } from './doors.js'
import { Groups } from './groups.js'
import { Heap, longer } from './heap.js'

/** Marks are stamped so that none need be cleared. Each start takes two stamps: one for reached, and one for cut off. */
const LAST_STAMP = 0x3ffffff0

/**
 * Tells which regions can be reached from one. It floods from both ends by turns, so a question costs no more than
 * the smaller of two parts that are cut off from each other. What it learns only makes later answers quicker.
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
  /** Regions that are known to be joined, from this start or from earlier ones. */
  private readonly joined = new Groups()
  /** What the marks are true of. */
  private mesh!: Mesh
  private revision = -1
  private doorChanges = -1
  private opens = false
  private only: DoorRule['only'] = undefined

  constructor(private readonly doors: DoorRule) {}

  /** True once every region that can be reached is in `reached`. */
  get isComplete(): boolean {
    return this.flooded === this.count
  }

  startFrom(mesh: Mesh, origin: Region): void {
    const { opens, only, states } = this.doors
    const sameDoors = opens === this.opens && only === this.only && (opens || states.doorChanges === this.doorChanges)
    if (mesh !== this.mesh || mesh.revision !== this.revision || !sameDoors) {
      this.joined.clear()
      this.epoch++
    } else if (this.marks[origin.id] === this.stamp) return
    this.mesh = mesh
    this.revision = mesh.revision
    this.doorChanges = states.doorChanges
    this.opens = opens
    this.only = only
    if (this.stamp > LAST_STAMP) this.marks.fill((this.stamp = 0))
    this.stamp += 2
    this.count = this.flooded = 0
    this.makeRoom()
    this.addReached(origin)
  }

  has(region: Region): boolean {
    this.makeRoom()
    const mark = this.marks[region.id]
    if (mark === this.stamp || mark === this.stamp + 1) return mark === this.stamp
    if (this.isJoined(region)) return true
    if (this.isComplete || !this.doors.admits(region)) return false
    if (this.probeStamp++ > LAST_STAMP) this.probeMarks.fill((this.probeStamp = 1) - 1)
    this.probedCount = this.open.size = 0
    this.addProbed(region)
    let met = false
    // The probe heads for the origin, and mostly gets there, so it takes two steps for each of the flood's.
    for (let step = 1; !met && this.open.size > 0 && !this.isComplete; step++)
      met = step % 3 === 0 ? this.flood() : this.probe()
    for (let index = 0; index < this.probedCount; index++) {
      if (met) this.addReached(this.probed[index])
      else this.marks[this.probed[index].id] = this.stamp + 1
    }
    return met
  }

  /** Each of these two takes one step, and returns true if that met the other. */
  private flood(): boolean {
    const neighbors = this.neighborsOf(this.reached[this.flooded++])
    let met = false
    for (let index = 0; index < neighbors.length; index++) {
      if (!this.doors.admits(neighbors[index])) continue
      this.addReached(neighbors[index])
      met ||= this.probeMarks[neighbors[index].id] === this.probeStamp
    }
    return met
  }

  private probe(): boolean {
    const neighbors = this.neighborsOf(this.probed[this.open.pop()])
    for (let index = 0; index < neighbors.length; index++) {
      const next = neighbors[index]
      if (this.isJoined(next)) return true
      if (this.probeMarks[next.id] !== this.probeStamp && this.doors.admits(next)) this.addProbed(next)
    }
    return false
  }

  private neighborsOf(region: Region): readonly Region[] {
    if (!region.linked) this.mesh.linkRegion(region)
    this.makeRoom()
    return region.neighbors
  }

  private isJoined({ id }: Region): boolean {
    return this.joined.rootOf(id) === this.joined.rootOf(this.reached[0].id)
  }

  private makeRoom(): void {
    this.marks = longer(this.marks, this.mesh.idLimit)
    this.probeMarks = longer(this.probeMarks, this.mesh.idLimit)
  }

  private addReached(region: Region): void {
    if (this.marks[region.id] === this.stamp) return
    this.marks[region.id] = this.stamp
    this.reached[this.count++] = region
    this.joined.merge(region.id, this.reached[0].id)
  }

  private addProbed(region: Region): void {
    const { tile } = region.polygons[0]
    const origin = this.reached[0].polygons[0].tile
    this.probeMarks[region.id] = this.probeStamp
    this.open.key = Math.abs(tile.column - origin.column) + Math.abs(tile.row - origin.row)
    this.open.push(this.probedCount)
    this.probed[this.probedCount++] = region
  }
}
