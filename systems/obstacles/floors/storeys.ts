import type { Point } from '../../../components/body.js'
import type { Ground, Level, Vertex } from '../../../components/level.js'
import { A_FRACTION, boxRound, length, Probe } from '../../math/index.js'
import { AreaIndex } from '../area-index.js'
import { SegmentIndex } from '../segment-index.js'
import { STRIDE } from '../tiling.js'
import type { Edge, Outline, Threshold } from './outline.js'
import { outlineGrounds, outlineSurface } from './outline.js'
import { Relief } from './relief.js'

/** Within this many of its radii of a join, an agent counts as being on it. Rounding may have left it on either side. */
const ON_JOIN_RADII = 0.01
/** A line is followed across at most so many joins. */
export const MOST_JOINS = 32

/** A straight way for a body of a radius of `size`, which starts on `floor`. */
export type Line = Pick<Probe, 'x' | 'y' | 'toX' | 'toY' | 'size' | 'floor'>

/** Where a level's floors have ground, and where they join. None of it changes while running. */
export class Storeys implements Outline {
  /** The lines at which a floor's ground ends. */
  readonly edges: Edge[]
  /** The lines at which a floor meets another. Each join has one for both of its floors. */
  readonly thresholds: Threshold[]
  /** Closed outlines that wind once round all of each floor's ground. */
  readonly rings: Edge[]
  /** The heights of the ground, if the level is from a mesh. */
  readonly relief: Relief | undefined
  /** Whether any floor has less than the whole plane. */
  readonly isLimited: boolean
  /** The floor beyond the join that `findJoin` found. */
  beyond = 0
  /** The share of the line, from 0 to 1, up to the join that `findJoin` found. */
  share = A_FRACTION
  private readonly limited: ReadonlySet<number>
  private readonly grounds: AreaIndex<Ground>
  private readonly joins = new SegmentIndex()
  private readonly line = new Probe()
  private readonly wide = new Probe()

  constructor({ grounds = [], joins = [], surface }: Level) {
    this.relief = surface && new Relief(surface)
    this.grounds = this.relief?.facets ?? new AreaIndex(grounds)
    const outline = this.relief ? outlineSurface(this.relief) : outlineGrounds(this.grounds, joins)
    this.edges = outline.edges
    this.thresholds = outline.thresholds
    this.rings = outline.rings
    this.limited = new Set(this.rings.map(({ floor }) => floor))
    this.isLimited = this.limited.size > 0
    this.thresholds.forEach(({ points: [[x, y], [toX, toY]] }, place) =>
      this.joins.add(Object.assign(this.line, { x, y, toX, toY, radius: 0 }), place),
    )
    this.joins.settle()
  }

  /** Whether a floor has ground of its own. */
  has(floor: number): boolean {
    return this.limited.has(floor)
  }

  /** Whether a floor has ground only in places, and not on the whole plane. */
  limits(floor: number): boolean {
    return this.relief !== undefined || this.limited.has(floor)
  }

  /** Whether the probe's floor has ground at its start. */
  hasGround(probe: Probe): boolean {
    if (!this.isLimited || !this.limits(probe.floor) || this.covers(probe, probe.floor)) return true
    const { wide, joins } = this
    wide.x = wide.toX = probe.x
    wide.y = wide.toY = probe.y
    wide.radius = ON_JOIN_RADII * probe.size + (Math.abs(probe.x) + Math.abs(probe.y)) * 2e-7
    for (let index = joins.gather(wide) - 1; index >= 0; index--)
      if (this.foundJoin(index).floor === probe.floor) return true
    return false
  }

  /** Whether a floor's own ground lies at a point. */
  covers(place: Point, floor: number): boolean {
    const { grounds } = this
    for (let index = grounds.holding(place) - 1; index >= 0; index--)
      if (grounds.areas[grounds.found[index]].floor === floor) return true
    return false
  }

  /** Whether a point is beneath a floor that is above one floor, and no higher than another. */
  isRoofed(place: Point, lower: number, upper: number): boolean {
    const { grounds } = this
    for (let index = grounds.holding(place) - 1; index >= 0; index--) {
      const { floor = 0 } = grounds.areas[grounds.found[index]]
      if (floor > lower && floor <= upper) return true
    }
    return !this.limits(upper)
  }

  /** Finds the first join that the probe's line crosses from the side of its floor. */
  findJoin(probe: Probe): boolean {
    const { wide, joins } = this
    this.share = Number.POSITIVE_INFINITY
    if (joins.count === 0) return false
    wide.x = probe.x
    wide.y = probe.y
    wide.toX = probe.toX
    wide.toY = probe.toY
    const slack = (wide.radius = 2 * ON_JOIN_RADII * probe.size + (Math.abs(probe.x) + Math.abs(probe.y)) * 4e-7)
    for (let index = joins.gather(wide) - 1; index >= 0; index--) {
      const { floor, beyond, points } = this.foundJoin(index)
      const runX = points[1][0] - points[0][0]
      const runY = points[1][1] - points[0][1]
      const size = Math.sqrt(runX * runX + runY * runY)
      const start = (runX * (probe.y - points[0][1]) - runY * (probe.x - points[0][0])) / size
      const end = (runX * (probe.toY - points[0][1]) - runY * (probe.toX - points[0][0])) / size
      if (floor !== probe.floor || !(start > -slack && end < 0 && end < start)) continue
      const share = Math.max(start, 0) / (Math.max(start, 0) - end)
      const along =
        (runX * (probe.x + (probe.toX - probe.x) * share - points[0][0]) +
          runY * (probe.y + (probe.toY - probe.y) * share - points[0][1])) /
        size
      if (along < -1e-9 * size || along > (1 + 1e-9) * size || share >= this.share) continue
      this.share = share
      this.beyond = beyond
    }
    return this.share <= 1
  }

  /** Moves the probe's start up to the join that has been found, and onto the floor beyond. */
  crossJoin(probe: Probe): void {
    probe.x += (probe.toX - probe.x) * this.share
    probe.y += (probe.toY - probe.y) * this.share
    probe.floor = this.beyond
  }

  /** The floor on which one would end who walked the probe's line. */
  floorAtEnd(probe: Line): number {
    const line = copyLine(this.line, probe)
    for (let joins = 0; joins < MOST_JOINS && this.findJoin(line); joins++) this.crossJoin(line)
    return line.floor
  }

  /** The length of the probe's line along the ground. */
  measure(probe: Line): number {
    const line = copyLine(this.line, probe)
    let size = length(probe.toX - probe.x, probe.toY - probe.y)
    for (let joins = 0; this.relief && joins < MOST_JOINS; joins++) {
      const goesOn = this.findJoin(line)
      size += this.relief.measureClimb(line, Math.min(this.share, 1))
      if (!goesOn) break
      this.crossJoin(line)
    }
    return size
  }

  /** Something on a floor, and copies on the floors that it reaches onto. A mesh's joins fall anywhere, so nobody can keep things off them. */
  spread<
    Part extends {
      /** The floor that the part is on. Default 0. */
      readonly floor?: number
    },
  >(part: Part, outline: readonly Vertex[]): Part[] {
    if (!this.relief || this.joins.count === 0) return [part]
    const { left, top, right, bottom } = boxRound(outline)
    const floors = new Set([part.floor ?? 0])
    const y = (top + bottom) / 2
    const count = this.joins.gather(
      Object.assign(this.wide, { x: left, y, toX: right, toY: y, radius: (bottom - top) / 2 }),
    )
    for (let index = 0; index < count; index++) {
      const { floor, beyond, points } = this.foundJoin(index)
      const own = boxRound(points)
      if (floor === (part.floor ?? 0) && own.left <= right && own.right >= left) floors.add(beyond)
    }
    return [part, ...[...floors].slice(1).map((floor) => ({ ...part, floor }))]
  }

  private foundJoin(index: number): Threshold {
    return this.thresholds[this.joins.capsules[this.joins.found[index] * STRIDE + 5]]
  }
}

function copyLine(line: Probe, probe: Line): Probe {
  line.x = probe.x
  line.y = probe.y
  line.toX = probe.toX
  line.toY = probe.toY
  line.size = probe.size
  line.floor = probe.floor
  return line
}
