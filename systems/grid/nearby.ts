import type { Point } from '../../components/body.js'
import { NONE, type Ref } from '../../components/columns.js'
import { refuse } from '../checks.js'
import {
  type Activity,
  type Agents,
  type BodySettings,
  entityAt,
  type Feature,
  grownTo,
  type Lineup,
  shortWay,
  type Sleepers,
} from '../core/index.js'
import { Probe } from '../math/index.js'

/** Below this a scan beats building a grid. */
const FEW_AGENTS = 48

/** With more newcomers and jumps than this, the grid is built again. */
const MAX_DISPLACED = 256
const NEVER = -1

/** Shell's sort. An array's own would need a view of the stretch, which is garbage. */
function sortStretch(values: Int32Array, start: number, end: number): void {
  for (let gap = 3280; gap > 0; gap = (gap / 3) | 0)
    for (let index = start + gap; index < end; index++)
      for (let at = index; at >= start + gap && values[at - gap] > values[at]; at -= gap) {
        const value = values[at]
        values[at] = values[at - gap]
        values[at - gap] = value
      }
}

/** Lists at least the agents whose centres were in a circle when it was built. */
export interface NearIndex {
  readonly found: Int32Array
  build(): void
  /** Returns how many it has put into `found`. */
  gather(circle: Probe): number
}

/** Answers hooks' questions about who is near, from a grid that is built at most once in an epoch. */
export class Nearby {
  /** The circle that is asked about. */
  readonly query = new Probe()
  /** Whether it is only about those who are met from its floor. */
  isOnFloor = false
  /** The index of `raycast` and `agentsIn`, once either has been used. */
  bodies: { noteDisplaced(entity: number): void } | undefined = undefined
  /** A part supplies it. Without one, every question goes through all the agents. */
  index: NearIndex | undefined = undefined
  /** A stack, because a score may ask a question of its own. */
  private found: Int32Array = new Int32Array(0)
  private height = 0
  private builtIn = NEVER
  /** Those who have appeared or jumped since the grid was built. */
  private readonly displaced: number[] = []

  constructor(
    private readonly agents: Agents,
    private readonly activity: Activity,
  ) {}

  /** Notes that an agent is not where the grid has it. */
  noteDisplaced(entity: number): void {
    this.agents.roster.sleepers?.disturb()
    this.bodies?.noteDisplaced(entity)
    if (this.builtIn === this.activity.epoch && this.displaced.push(entity) > MAX_DISPLACED) this.builtIn = NEVER
  }

  /** The agents of some kinds (-1 for all) whose centres are within a radius, in Ref order: on one floor, or on any. */
  findWithin(around: Point, radius: number, kinds: number, except = 0, floor?: number): Ref[] {
    const { query } = this
    this.isOnFloor = floor !== undefined
    query.floor = floor ?? 0
    query.x = around.x
    query.y = around.y
    query.radius = radius
    const start = this.gather(kinds, except)
    const found = Array.from(this.found.subarray(start, this.height).sort()) as Ref[]
    this.height = start
    return found.filter((ref, index) => ref !== found[index - 1])
  }

  /** Of the agents in `query` who are met from the floor of `except`, the one with the highest score, and the oldest of equals. -Infinity rules one out. */
  findBest(kinds: number, except: number, score: (other: Ref) => number): Ref {
    this.isOnFloor = true
    this.query.floor = this.agents.floors.of(except)
    const start = this.gather(kinds, except)
    const end = this.height
    // Scores are asked in Ref order, so that no index can change a result.
    sortStretch(this.found, start, end)
    let best = NONE
    let highest = -Infinity
    try {
      for (let index = start; index < end; index++) {
        const ref = this.found[index] as Ref
        if (index > start && ref === this.found[index - 1]) continue
        const value = score(ref)
        if (typeof value !== 'number' || Number.isNaN(value))
          refuse(`The score of agent ${ref}`, 'a number, or -Infinity to rule it out', value)
        if (!(value > highest || (value === highest && ref < best))) continue
        highest = value
        best = ref
      }
    } finally {
      this.height = start
    }
    return best
  }

  /** Puts the Refs of the agents in `query` on top of `found`, some of them perhaps twice. Returns where they start. */
  private gather(kinds: number, except: number): number {
    const { index: grid, activity, query, displaced, height } = this
    const { roster } = this.agents
    const { sleepers } = roster
    if (query.radius === Infinity) {
      this.scan(roster, kinds, except)
      return height
    }
    for (let index = 0, count = sleepers?.gather(query) ?? 0; index < count; index++)
      this.consider((sleepers as Sleepers).found[index], kinds, except)
    // Between systems the host may have moved anybody, so no grid can be trusted.
    if (!grid || !activity.busy || roster.active.living < FEW_AGENTS) {
      this.scan(roster.active, kinds, except)
      return height
    }
    if (this.builtIn !== activity.epoch) this.build(grid)
    for (let index = 0; index < displaced.length; index++) this.consider(displaced[index], kinds, except)
    for (let index = 0, count = grid.gather(query); index < count; index++)
      this.consider(grid.found[index], kinds, except)
    return height
  }

  private scan(lineup: Lineup, kinds: number, except: number): void {
    for (let index = 0; index < lineup.length; index++) this.consider(entityAt(lineup, index), kinds, except)
  }

  private consider(entity: number, kinds: number, except: number): void {
    const { Position, Body, seam, floors } = this.agents
    const { x, y, radius } = this.query
    if (entity === except || Body.ref[entity] === 0 || (kinds !== -1 && !(Body.kind[entity] & kinds))) return
    const offsetX = shortWay(Position.x[entity] - x, seam.halfWidth)
    const offsetY = shortWay(Position.y[entity] - y, seam.halfHeight)
    if (!(radius === Infinity || offsetX * offsetX + offsetY * offsetY <= radius * radius)) return
    if (floors.areInUse && this.isOnFloor && !floors.isMetFrom(this.query, entity)) return
    if (this.height === this.found.length) this.found = grownTo(this.found, 2 * this.height + FEW_AGENTS)
    this.found[this.height++] = Body.ref[entity]
  }

  private build(grid: NearIndex): void {
    grid.build()
    this.builtIn = this.activity.epoch
    this.displaced.length = 0
  }
}

/** Keeps the index true when `attach` or `configure` puts an agent somewhere. */
export function nearbyFeature(nearby: Nearby): Feature<BodySettings> {
  return {
    name: 'nearby',
    configure(entity, { x, y, radius }, isNew) {
      if (isNew || (x ?? y ?? radius) !== undefined) nearby.noteDisplaced(entity)
    },
  }
}
