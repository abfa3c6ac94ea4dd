import type { Place } from '../../index.js'
import { length } from '../mesh/length.js'

/** Places are this many radii apart, and never nearer than so many, which leaves avoidance nothing to do. */
export const SPACING = 2.6
const LEAST_SPACING = 2.3
const FARTHEST_RING = 24

export function distanceBetween(first: Place, second: Place): number {
  return length(first.x - second.x, first.y - second.y)
}

type Disc = Place & { readonly radius: number }

/** Discs by where they are. None is so large that two which touch are more than a cell apart. */
export class Discs {
  count = 0
  private readonly cells = new Map<number, Disc[]>()

  constructor(private readonly cellSize: number) {}

  add({ x, y, floor }: Place, radius: number): void {
    const key = this.keyOf({ x, y }, 0, 0)
    if (this.cells.get(key)?.push({ x, y, floor, radius }) === undefined) this.cells.set(key, [{ x, y, floor, radius }])
    this.count++
  }

  haveRoomFor(point: Place, radius: number): boolean {
    for (let cell = 0; cell < 9; cell++)
      for (const disc of this.cells.get(this.keyOf(point, (cell % 3) - 1, Math.floor(cell / 3) - 1)) ?? [])
        if (distanceBetween(point, disc) < (LEAST_SPACING / 2) * (radius + disc.radius)) return false
    return true
  }

  /** Takes out one of the discs that are nearest to a point. If none is near, any will do. There has to be one. */
  takeNearest(point: Place): Place {
    for (let ring = 1; ring <= FARTHEST_RING; ring++) {
      let [best, bestCell]: [Disc | undefined, Disc[]] = [undefined, []]
      for (let across = -ring; across <= ring; across++) {
        for (let down = -ring; down <= ring; down += ring === 1 || Math.abs(across) === ring ? 1 : 2 * ring) {
          const cell = this.cells.get(this.keyOf(point, across, down))
          for (const disc of cell ?? [])
            if (!best || distanceBetween(disc, point) < distanceBetween(best, point))
              [best, bestCell] = [disc, cell as Disc[]]
        }
      }
      if (!best) continue
      this.count--
      return bestCell.splice(bestCell.indexOf(best), 1)[0]
    }
    const cell = [...this.cells.values()].find((discs) => discs.length > 0) as Disc[]
    this.count--
    return cell.pop() as Disc
  }

  /** Cells that are very far apart may share a key, which does no harm. */
  private keyOf({ x, y }: Place, across: number, down: number): number {
    return (
      (((Math.floor(x / this.cellSize) + across) & 0x7fff) << 15) | ((Math.floor(y / this.cellSize) + down) & 0x7fff)
    )
  }
}
