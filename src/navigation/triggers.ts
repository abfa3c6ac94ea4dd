import { AreaIndex, type Bodies, bodiesOf, checks, levelCache } from '../extend/index.js'
import { type Ai, defineExtension, type Extension } from '../index.js'
import { Spot } from './mesh/cells.js'
import { length } from './mesh/length.js'

const schema = {
  /** The areas that it is in, by their place in the level's list. */
  inside: 'list',
  /** Where it was in the last tick, if it was anywhere. */
  placed: 'bool',
  x: 'f64',
  y: 'f64',
} as const

/** A move of more than this many ticks' travel and a radius is a jump, which crosses nothing on its way. */
const LONGEST_STRIDE_TICKS = 2

/** Follows agents through one level's trigger areas. */
class Lookout {
  private readonly index: AreaIndex
  private readonly bodies: Bodies
  private readonly before = new Spot()
  private readonly now = new Spot()

  constructor(private readonly ai: Ai) {
    this.index = new AreaIndex(ai.level.triggers)
    this.bodies = bodiesOf(ai)
  }

  run(): void {
    const { ai, index, bodies, before, now } = this
    if (index.areas.length === 0) return
    const { inside, placed, x, y } = extension.agents(ai)
    const { Position, Velocity, Body } = ai.components
    const strideSeconds = LONGEST_STRIDE_TICKS / ai.tickRate
    for (let place = 0; place < bodies.awakeCount; place++) {
      const entity = bodies.awakeAt(place)
      if (entity === 0) continue
      before.x = x[entity]
      before.y = y[entity]
      x[entity] = now.x = Position.x[entity]
      y[entity] = now.y = Position.y[entity]
      const speed = Math.max(length(Velocity.x[entity], Velocity.y[entity]), bodies.maxSpeedOf(entity))
      const walked =
        placed[entity] === 1 &&
        length(now.x - before.x, now.y - before.y) <= speed * strideSeconds + 2 * Body.radius[entity]
      placed[entity] = 1
      now.floor = bodies.floorOf(entity)
      const crossings = walked ? index.crossedBy(before, now) : 0
      if (crossings > 0 || !this.isStillIn(inside[entity])) this.report(entity, crossings > 0)
    }
  }

  /** Of so many areas that have been found, keeps those on the floor of `now`, and returns how many they are. */
  private keepOnFloor(count: number): number {
    const { found, areas } = this.index
    let kept = 0
    for (let at = 0; at < count; at++) if ((areas[found[at]].floor ?? 0) === this.now.floor) found[kept++] = found[at]
    return kept
  }

  private isStillIn(areas: readonly number[] | undefined): boolean {
    const count = this.keepOnFloor(this.index.holding(this.now))
    if (count !== (areas?.length ?? 0)) return false
    for (let at = 0; at < count; at++) if (!areas?.includes(this.index.found[at])) return false
    return true
  }

  private report(entity: number, hasCrossed: boolean): void {
    const { index, bodies } = this
    const { inside } = extension.agents(this.ai)
    const listFound = (count: number): number[] => [...index.found.slice(0, this.keepOnFloor(count)).sort()]
    const [was, is] = [inside[entity] ?? [], listFound(index.holding(this.now))]
    const crossed = hasCrossed ? listFound(index.crossedBy(this.before, this.now)) : []
    inside[entity] = is
    for (const area of was) if (!is.includes(area)) bodies.signal(entity, 'AREA_LEFT', area)
    for (const area of crossed.filter((each) => !was.includes(each) && !is.includes(each))) {
      bodies.signal(entity, 'AREA_ENTERED', area)
      bodies.signal(entity, 'AREA_LEFT', area)
    }
    for (const area of is) if (!was.includes(area)) bodies.signal(entity, 'AREA_ENTERED', area)
  }
}

function createLookout(ai: Ai): Lookout {
  return new Lookout(ai)
}

const extension: Extension<typeof schema> = defineExtension({
  name: 'triggers',
  after: 'endTick',
  needs: ['obstacles'],
  agentData: schema,
  run: (ai) => levelCache(ai, createLookout).run(),
  inspect: (ai, entity) => ({ inside: (extension.agents(ai).inside[entity] ?? []).map((area) => triggerId(ai, area)) }),
})

/**
 * List this under `extensions` to have agents signalled AREA_ENTERED and AREA_LEFT as their centres
 * cross the level's `triggers`, however fast. The signal's `value` is the area's place in that list.
 */
export const triggers: Extension<{
  /** The areas that the agent is in, by their places in the level's `triggers`. */
  inside: 'list'
}> = extension

/** The id of the trigger area that a signal's `value` stands for. */
export function triggerId(ai: Ai, value: number): string {
  const areas = ai.level.triggers
  return areas[checks.checkInteger("The signal's value", value, 0, areas.length - 1)].id
}
