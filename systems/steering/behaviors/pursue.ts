import type { Ref } from '../../../components/columns.js'
import { findEntity, useStore } from '../../core/index.js'
import { Block } from '../../kernels/index.js'
import { length } from '../../math/index.js'
import { type Desire, Want } from '../desire.js'
import { HEAD_ON } from '../kernel-constants.js'
import { checkTarget, headAtFullSpeed, priority, setTarget } from '../motion.js'
import { STUCK_SECONDS } from '../progress.js'
import type { Behavior, InstalledBehavior, SteeringKernels, SteeringSystem } from '../steering.js'

const schema = { target: 'ref' } as const

export function aimAtAgent(steering: SteeringSystem, entity: number, other: number, desire: Desire): void {
  const { x, y } = steering.Position
  desire.x = x[other] - x[entity]
  desire.y = y[other] - y[entity]
}

/** Moves the offset to where the other will be by the time the two could meet. */
export function leadTarget(steering: SteeringSystem, entity: number, other: number, desire: Desire): void {
  const { x, y } = steering.Velocity
  const closing = steering.Steering.maxSpeed[entity] + length(x[other], y[other])
  const seconds = closing > 0 ? length(desire.x, desire.y) / closing : 0
  desire.x += x[other] * seconds
  desire.y += y[other] * seconds
}

/** Has the kernel run pursue or evade, and lists the users that it leaves. */
export function chaseByKernel(
  steering: SteeringSystem,
  simd: SteeringKernels,
  { bit, bank }: Pick<InstalledBehavior, 'bit' | 'bank'>,
): number {
  const { pass } = steering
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
  for (let index = 0; index < count; index++) pass.users[index] = integers[starts[Block.Sorted] + index]
  return count
}

/** Heads for where an agent is going to be. It knows that even through walls, so pair it with sight. */
export const pursue: Behavior<typeof schema, Ref> = {
  name: 'pursue',
  priority: priority.goal,
  schema,
  blocks: { strength: Block.Pursue, target: Block.Pursued },
  takesArgument: true,
  hasGoal: true,
  runKernel: chaseByKernel,
  check: checkTarget,
  set: setTarget,
  steer(steering, entity, columns, desire) {
    const other = findEntity(steering.roster, columns.target[entity])
    if (other === 0) return Want.Nothing
    const { x, y } = steering.Heading
    aimAtAgent(steering, entity, other, desire)
    const headOn =
      x[entity] * x[other] + y[entity] * y[other] < HEAD_ON && desire.x * x[entity] + desire.y * y[entity] > 0
    if (!headOn) leadTarget(steering, entity, other, desire)
    headAtFullSpeed(steering, entity, desire)
    return Want.Velocity
  },
}
