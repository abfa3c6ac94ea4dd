import type { Columns, Ref } from '../../../components/columns.js'
import { BehaviorBit, Flag } from '../../../components/flags.js'
import { Aim } from '../../../components/steering.js'
import { findEntity, useStore } from '../../core/index.js'
import { Block, Hindrance, Pass } from '../../kernels/index.js'
import { length } from '../../math/index.js'
import { type Desire, Want } from '../blending/desire.js'
import { STUCK_SECONDS } from '../blending/progress.js'
import { HEAD_ON } from '../kernel-constants.js'
import type { Behavior, InstalledBehavior, Steerers, SteeringSystem } from '../steering.js'
import { resetProgress } from '../switches/bits.js'
import { answer } from '../switches/orders.js'
import {
  approachAndStop,
  checkDistance,
  checkTarget,
  deceleration,
  hasLostTarget,
  headAtFullSpeed,
  isSameTarget,
  keepStation,
  priority,
  setTarget,
} from './shared/motion.js'
import { retarget } from './shared/nearest.js'
import type { ArriveOptions } from './shared/options.js'

const schema = { target: 'ref', within: 'f32', arrived: 'bool', lost: 'bool', nearestOf: 'i32' } as const
/** Once the target is this many radii out of range, it has to be arrived at again. */
const SLACK_RADII = 1

export function aimAtAgent(steering: SteeringSystem, entity: number, other: number, desire: Desire): void {
  const { x, y } = steering.Position
  desire.x = x[other] - x[entity]
  desire.y = y[other] - y[entity]
}

/** Moves the offset to where the other will be by the time the two could meet. */
export function leadTarget(steering: SteeringSystem, entity: number, other: number, desire: Desire): void {
  const { x, y } = steering.Motion
  const closing = steering.Steering.speedLimit[entity] + length(x[other], y[other])
  const seconds = closing > 0 ? length(desire.x, desire.y) / closing : 0
  desire.x += x[other] * seconds
  desire.y += y[other] * seconds
}

/** Has the kernel run pursue or evade, and lists the users that it leaves. */
export function chaseByKernel(
  steering: SteeringSystem,
  { bit, bank }: Pick<InstalledBehavior, 'bit' | 'bank'>,
): number | undefined {
  const { pass, kernels, roster } = steering
  const noted = bit === BehaviorBit.Evade ? Pass.Evade : Pass.Pursue
  const simd = kernels.begin()
  if (!simd || kernels.isWide) return void kernels.note(noted, undefined, roster.living, 0, Hindrance.WideColumns)
  const { tickRate } = steering.clock
  const { integers, starts } = steering.kernels.workspace
  useStore(steering.progress)
  steering.kernels.copyRefTable()
  const count = simd.spendChase(
    steering.roster.length,
    bit,
    tickRate,
    STUCK_SECONDS * tickRate,
    bank.avoiding,
    pass.inspected,
  )
  for (let index = 0; index < count; index++) pass.users[index] = integers[starts[Block.Left] + index]
  kernels.note(noted, simd, roster.living, count, Hindrance.SpecialChase)
  return count
}

function setOffAgain(steering: Steerers, entity: number, columns: Columns<typeof schema>): void {
  columns.arrived[entity] = 0
  resetProgress(steering, entity)
}

/** With `within` the order has an end, which it can no longer reach. One that keeps to the nearest waits for another. */
function giveUp(steering: SteeringSystem, entity: number, columns: Columns<typeof schema>): Want {
  if (columns.within[entity] > 0 && !(columns.arrived[entity] | columns.lost[entity] | columns.nearestOf[entity])) {
    columns.lost[entity] = 1
    answer(steering.switches, entity, steering.pass.running, 'UNREACHABLE')
  }
  return Want.Nothing
}

/** Comes up to `within` of the other, and keeps pace with it there. */
function closeIn(
  steering: SteeringSystem,
  entity: number,
  other: number,
  columns: Columns<typeof schema>,
  desire: Desire,
): Want {
  const { Body, Motion } = steering
  const distance = Math.sqrt(desire.x * desire.x + desire.y * desire.y)
  const surplus = distance - columns.within[entity]
  const slack = SLACK_RADII * Body.radius[entity]
  // Beside one that stands still it has to stop first, or a state that ends on the signal would leave it coasting.
  const isStill = Motion.x[other] === 0 && Motion.y[other] === 0
  const canStop =
    length(Motion.x[entity], Motion.y[entity]) * steering.clock.tickRate <= deceleration(steering, entity, desire)
  const isThere = surplus <= slack / 4 && (canStop || !isStill)
  if (columns.arrived[entity] && surplus > slack) setOffAgain(steering, entity, columns)
  else if (!columns.arrived[entity] && isThere) {
    columns.arrived[entity] = 1
    Body.flags[entity] |= Flag.Arrived
    answer(steering.switches, entity, steering.pass.running, 'ARRIVED')
  }
  const isLeaving = Motion.x[other] * desire.x + Motion.y[other] * desire.y > 0 && surplus > -slack
  const share = isThere && isStill ? 0 : Math.max(0, surplus) / distance || 0
  desire.x *= share
  desire.y *= share
  if (isLeaving) keepStation(steering, entity, other, other, desire)
  else approachAndStop(steering, entity, desire, false)
  // Round one that stands still, each has a place of its own to stop at, as with `arrive`.
  if (isStill) desire.remaining = desire.distance
  else desire.distance = distance
  desire.aim = Aim.Stop
  return Want.ExactVelocity
}

/** Heads for where an agent is going to be. It knows that even through walls, so pair it with sight. */
export const pursue: Behavior<typeof schema, Ref, ArriveOptions> = {
  name: 'pursue',
  priority: priority.goal,
  schema,
  blocks: { strength: Block.Pursue, target: Block.Pursued, within: Block.PursueWithin },
  takesArgument: true,
  hasGoal: true,
  order: {
    repeats: (steering, entity, columns, target) =>
      columns.nearestOf[entity] !== 0 || isSameTarget(steering, entity, columns, target),
    hasEnded: (columns, entity) => columns.arrived[entity] === 1 || columns.lost[entity] === 1,
    isResting: hasLostTarget,
    locate(out, { roster, Position }, entity, columns) {
      out.target = findEntity(roster, columns.target[entity])
      out.x = Position.x[out.target]
      out.y = Position.y[out.target]
      out.within = columns.within[entity]
      return out.target !== 0
    },
  },
  prepare: (steering, self) => retarget(steering, self, self.store.columns.arrived),
  runKernel: chaseByKernel,
  options: ['within'],
  check(steering, target, options) {
    checkTarget(steering, target)
    checkDistance('within', options.within)
  },
  set(steering, entity, columns, target, options, fresh) {
    const isAnother = fresh || target !== columns.target[entity]
    if (columns.arrived[entity] && (isAnother || !options.within)) setOffAgain(steering, entity, columns)
    if (isAnother) columns.lost[entity] = 0
    setTarget(steering, entity, columns, target)
    columns.nearestOf[entity] = 0
    columns.within[entity] = options.within ?? 0
  },
  steer(steering, entity, columns, desire) {
    const other = findEntity(steering.roster, columns.target[entity])
    if (other === 0) return giveUp(steering, entity, columns)
    const { x, y } = steering.Heading
    aimAtAgent(steering, entity, other, desire)
    if (columns.within[entity] > 0) return closeIn(steering, entity, other, columns, desire)
    const headOn =
      x[entity] * x[other] + y[entity] * y[other] < HEAD_ON && desire.x * x[entity] + desire.y * y[entity] > 0
    if (!headOn) leadTarget(steering, entity, other, desire)
    headAtFullSpeed(steering, entity, desire)
    return Want.Velocity
  },
}
