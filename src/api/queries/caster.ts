import { shortWay, type Agents } from '../../../systems/core/index.js'
import { BodyIndex } from '../../../systems/grid/index.js'
import { Probe } from '../../../systems/math/index.js'
import type { Simulation } from '../../simulation/simulation.js'

/** However long a ray is, it is looked along in no more pieces than this. */
const MOST_PIECES = 64

/** What `raycast` and `agentsIn` keep for one world. */
export class Caster extends BodyIndex {
  /** The ray as it was asked for, a copy for the level to use up, and its first hit so far. */
  readonly ray = new Probe()
  readonly scratch = new Probe()
  readonly hit = new Probe()
  private readonly world: Agents

  constructor({ agents, activity }: Simulation) {
    super(agents, activity)
    this.world = agents
  }

  /** The entity that the ray meets before `hit.time`, which it then lowers, or 0. Of equals it is the oldest. */
  castAtBodies(kinds: number, ignored: number): number {
    const { ray, hit, scratch: circle } = this
    const { Body, seam, floors } = this.world
    const runX = ray.toX - ray.x
    const runY = ray.toY - ray.y
    const runSquared = runX * runX + runY * runY
    const size = Math.sqrt(runSquared)
    let first = 0
    this.refresh()
    circle.normalX = size > 0 ? runY / size : 0
    circle.normalY = size > 0 ? -runX / size : 0
    circle.gap = ray.radius
    const pieces = Math.min(Math.floor((size * hit.time) / this.stride) + 1, MOST_PIECES)
    const share = hit.time / pieces
    for (let piece = 0; piece < pieces && piece * share <= hit.time; piece++) {
      circle.x = ray.x + runX * (piece + 0.5) * share
      circle.y = ray.y + runY * (piece + 0.5) * share
      const aheadX = circle.x - ray.x
      const aheadY = circle.y - ray.y
      circle.radius = (size * share) / 2 + ray.radius
      for (let index = 0, count = this.gather(circle); index < count; index++) {
        const entity = this.found[index]
        const x = aheadX + shortWay(this.places[2 * index] - circle.x, seam.halfWidth)
        const y = aheadY + shortWay(this.places[2 * index + 1] - circle.y, seam.halfHeight)
        const reach = ray.radius + Body.radius[entity]
        const closing = x * runX + y * runY
        const apart = x * x + y * y - reach * reach
        const discriminant = closing * closing - runSquared * apart
        if (!(apart < 0 || (closing > 0 && discriminant > 0))) continue
        const time = apart < 0 ? 0 : (closing - Math.sqrt(discriminant)) / runSquared
        if (time > hit.time || (time === hit.time && (first === 0 || Body.ref[entity] >= Body.ref[first]))) continue
        if (entity === ignored || Body.ref[entity] === 0 || (kinds !== -1 && !(Body.kind[entity] & kinds))) continue
        if (floors.areInUse && floors.of(entity) !== ray.toFloor && !floors.isMetFrom(ray, entity)) continue
        const distance = Math.sqrt((runX * time - x) * (runX * time - x) + (runY * time - y) * (runY * time - y))
        first = entity
        hit.time = time
        hit.normalX = (runX * time - x) / distance
        hit.normalY = (runY * time - y) / distance
      }
    }
    return first
  }
}

export function casterOf(simulation: Simulation): Caster {
  return (simulation.nearby.bodies ??= new Caster(simulation)) as Caster
}
