import { Segment } from '../../components/flags.js'
import type { Point } from '../../components/body.js'
import { length } from '../../systems/math/index.js'
import { gatherSolid, type Geometry, Probe, STRIDE } from '../../systems/spatial/index.js'

const SECTORS = 128
const QUARTER = SECTORS / 4

/** Grows with the angle, from 0 up to `SECTORS`, without trigonometry. */
function bearingOf(x: number, y: number): number {
  const slope = y / (Math.abs(x) + Math.abs(y))
  return QUARTER * (x < 0 ? 2 - slope : slope < 0 ? 4 + slope : slope)
}

/** The unit vector along each sector's first edge, and once more at the end. */
const EDGES = Array.from({ length: SECTORS + 1 }, (_, sector): Point => {
  const turn = sector / QUARTER
  const x = Math.abs(turn - 2) - 1
  const y = turn <= 2 ? 1 - Math.abs(turn - 1) : Math.abs(turn - 3) - 1
  return { x: x / length(x, y), y: y / length(x, y) }
})

/**
 * For each sector round a point, a distance beyond which everything is surely behind a wall.
 * It keeps the search for visible corners local, however large the level is.
 */
export class Horizon {
  private readonly depths = new Float64Array(SECTORS)
  private readonly probe = new Probe()

  constructor(
    private readonly geometry: Geometry,
    private readonly radius: number,
  ) {}

  /** Looks round a point, in the directions that `matters` accepts. Returns how far the farthest sector is open. */
  scan(from: Point, matters: (direction: Point) => boolean): number {
    const { depths, probe, geometry } = this
    const { segments } = geometry
    for (let sector = 0; sector < SECTORS; sector++)
      depths[sector] = matters(EDGES[sector]) || matters(EDGES[sector + 1]) ? Infinity : 0
    const everything = Math.max(
      from.x - segments.left,
      segments.right - from.x,
      from.y - segments.top,
      segments.bottom - from.y,
    )
    probe.x = probe.toX = from.x
    probe.y = probe.toY = from.y
    probe.size = Math.fround(this.radius)
    for (probe.radius = 3 * segments.cellSize + this.radius; ; probe.radius *= 2.5) {
      for (let index = gatherSolid(geometry, probe, Segment.Solid, Segment.Door) - 1; index >= 0; index--)
        this.addSegment(segments.found[index] * STRIDE, from)
      let farthest = 0
      for (let sector = 0; sector < SECTORS; sector++) farthest = Math.max(farthest, depths[sector])
      if (farthest <= probe.radius || probe.radius > everything) return farthest
    }
  }

  hides(offsetX: number, offsetY: number): boolean {
    return length(offsetX, offsetY) > this.depths[Math.floor(bearingOf(offsetX, offsetY)) % SECTORS]
  }

  /** A segment blocks as a line does that is nearly a radius longer at each end, so that neighbouring segments overlap. */
  private addSegment(at: number, from: Point): void {
    const { capsules } = this.geometry.segments
    const middleX = (capsules[at] + capsules[at + 2]) / 2 - from.x
    const middleY = (capsules[at + 1] + capsules[at + 3]) / 2 - from.y
    const span = length(capsules[at + 2] - capsules[at], capsules[at + 3] - capsules[at + 1])
    const alongX = span > 0 ? capsules[at + 2] - capsules[at] : -middleY
    const alongY = span > 0 ? capsules[at + 3] - capsules[at + 1] : middleX
    const side = middleX * alongY - middleY * alongX
    const scale = (Math.sign(side) * (span / 2 + capsules[at + 4] + 0.95 * this.radius)) / length(alongX, alongY)
    if (!scale) return
    const first = bearingOf(middleX - alongX * scale, middleY - alongY * scale)
    const last = bearingOf(middleX + alongX * scale, middleY + alongY * scale)
    const sweep = last < first ? last + SECTORS - first : last - first
    if (sweep > SECTORS / 2) return
    for (let edge = Math.ceil(first); edge + 1 <= first + sweep; edge++) {
      const near = EDGES[edge % SECTORS]
      const far = EDGES[(edge % SECTORS) + 1]
      const depth = Math.max(side / (near.x * alongY - near.y * alongX), side / (far.x * alongY - far.y * alongX))
      if (depth > 0 && depth < this.depths[edge % SECTORS]) this.depths[edge % SECTORS] = depth
    }
  }
}
