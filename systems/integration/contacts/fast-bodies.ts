import { vectorSchema } from '../../../components/body.js'
import { Flag } from '../../../components/flags.js'
import { areApart, isPushable, shortWay, type Store, Stores, useStore } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import { A_FRACTION } from '../../math/index.js'
import { FAST } from '../kernel-constants.js'
import { type Mover, push } from '../mover.js'

/** Two that meet are left overlapping by this share of the smaller radius, so that the contact which follows acts on them. */
const BITE = 0.25
/** Holding one agent back can put it in the way of the next, so it is done up to this many times. */
const ROUNDS = 4

/** Takes fast solid agents back along their moves to where they first met another, so that none passes through. */
export class FastBodies {
  private readonly starts: Store<typeof vectorSchema>

  /** The share of its move that the agent under test gets to make. */
  private share = A_FRACTION

  constructor(stores: Stores) {
    this.starts = stores.add('moveStart', vectorSchema, {
      lazy: true,
      unsaved: true,
      blocks: { x: Block.StartX, y: Block.StartY },
    })
  }

  /** Before anybody moves. */
  noteStarts({ roster, Position, kernels }: Mover): void {
    const { x, y } = useStore(this.starts)
    if (kernels.begin()) {
      kernels.copyBlock(Block.X, Block.StartX)
      return kernels.copyBlock(Block.Y, Block.StartY)
    }
    for (let index = 0; index < roster.active.length; index++) {
      const entity = roster.active.entities[index]
      x[entity] = Position.x[entity]
      y[entity] = Position.y[entity]
    }
  }

  /** After they have moved, with the solid agents sorted into the grid. Returns true if it has moved any. */
  holdBack(mover: Mover): boolean {
    const { kernels, grid, clock } = mover
    const simd = kernels.begin()
    const count = simd && !kernels.isWide ? simd.listFast(grid.count, clock.tickRate) : this.listFast(mover)
    const { integers, starts } = kernels.workspace
    let rounds = 0
    for (let held = true; held && rounds < ROUNDS; rounds += +held) {
      held = false
      for (let index = 0; index < count; index++)
        held = this.holdOne(mover, integers[starts[Block.Left] + index]) || held
    }
    return rounds > 0
  }

  /** Lists them in the `Left` block, and returns how many they are. */
  private listFast({ grid, Position, Velocity, Body, clock, kernels }: Mover): number {
    const { x, y } = this.starts.columns
    const { integers, starts } = kernels.workspace
    let count = 0
    for (let member = 0; member < grid.count; member++) {
      const entity = grid.members[member]
      const radius = Body.radius[entity]
      const moved = Math.abs(Position.x[entity] - x[entity]) + Math.abs(Position.y[entity] - y[entity])
      const speed = Math.sqrt(Velocity.x[entity] * Velocity.x[entity] + Velocity.y[entity] * Velocity.y[entity])

      const isMoved = (Body.flags[entity] & (Flag.Steers | Flag.Held)) === Flag.Steers
      if (isMoved && Math.min(moved, speed / clock.tickRate) > FAST * radius)
        integers[starts[Block.Left] + count++] = entity
    }
    return count
  }

  private holdOne(mover: Mover, entity: number): boolean {
    const { grid, Position, Body, probe } = mover
    const { x, y } = this.starts.columns
    const backX = x[entity] - Position.x[entity]
    const backY = y[entity] - Position.y[entity]
    // Of two that meet, the faster looks far enough to find the other wherever that has ended up.
    grid.queryX = Position.x[entity] + backX / 2
    grid.queryY = Position.y[entity] + backY / 2
    grid.queryRadius = 1.5 * Math.sqrt(backX * backX + backY * backY) + Body.radius[entity] + grid.largestRadius

    this.share = 1
    let met = 0
    for (let index = 0, count = grid.gather(); index < count; index++)
      if (!areApart(mover, entity, grid.found[index]) && this.meetsSooner(mover, entity, grid.found[index]))
        met = grid.found[index]
    if (met === 0) return false
    for (let side = 0, each = entity; side < 2; side++, each = met) {
      if (!isPushable(Body.flags[each])) continue
      probe.toX = (x[each] - Position.x[each]) * (1 - this.share)
      probe.toY = (y[each] - Position.y[each]) * (1 - this.share)
      push(mover, each, probe)
    }
    return true
  }

  /** Lowers `share`, and returns true, if two agents' moves take them deep into each other before that. */
  private meetsSooner({ Position, Body, seam }: Mover, entity: number, other: number): boolean {
    if (other === entity || Body.flags[other] & Flag.Carried) return false
    const { x, y } = this.starts.columns
    const fromX = shortWay(x[other] - x[entity], seam.halfWidth)
    const fromY = shortWay(y[other] - y[entity], seam.halfHeight)
    const runX = Position.x[other] - Position.x[entity] - (x[other] - x[entity])
    const runY = Position.y[other] - Position.y[entity] - (y[other] - y[entity])
    const closing = -(fromX * runX + fromY * runY)
    if (!(closing > 0)) return false
    const bite = BITE * Math.min(Body.radius[entity], Body.radius[other])
    const apart = Math.sqrt(fromX * fromX + fromY * fromY)
    const reach = Math.max(Math.min(Body.radius[entity] + Body.radius[other], apart) - bite, 0)
    const runSquared = runX * runX + runY * runY
    // One bite more is let through, or the pair would be found again in the next round.
    const nearest = Math.min(closing / runSquared, 1)
    const leastSquared = apart * apart - nearest * (2 * closing - nearest * runSquared)
    if (leastSquared >= (reach - bite) * Math.abs(reach - bite)) return false
    const share = (closing - Math.sqrt(closing * closing - runSquared * (apart * apart - reach * reach))) / runSquared
    if (!(share < this.share)) return false
    this.share = share
    return true
  }
}
