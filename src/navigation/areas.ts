import type { Point } from '../../components/body.js'
import type { Area } from '../../components/level.js'
import { polygonContains } from '../../systems/math/index.js'
import { capsuleRound, Probe, SegmentIndex } from '../../systems/spatial/index.js'
import { aimProbe } from './roadmap.js'

/** Finds the rooms, or trigger areas, that hold a point. */
export class AreaIndex {
  private readonly index: SegmentIndex
  private readonly probe = new Probe()

  constructor(private readonly areas: readonly Area[]) {
    this.index = new SegmentIndex(new Float64Array(areas.flatMap((area) => capsuleRound(area.points, 0))))
  }

  /** Their numbers, in order. */
  containing(point: Point): number[] {
    const numbers: number[] = []
    for (let index = this.index.gather(aimProbe(this.probe, point, point, 0)) - 1; index >= 0; index--) {
      const number = this.index.found[index]
      if (polygonContains(this.areas[number].points, point.x, point.y)) numbers.push(number)
    }
    return numbers.sort((first, second) => first - second)
  }
}
