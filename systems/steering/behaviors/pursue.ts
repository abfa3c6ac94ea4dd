import type { Ref } from '../../../components/columns.js'
import { type Behavior, type Desire, Want } from '../../agent/behavior.js'
import { findEntity } from '../../agent/roster.js'
import { HEAD_ON } from '../../kernels/layout.js'
import { length } from '../../math/geometry.js'
import type { Runtime } from '../../runtime.js'
import { checkTarget, headAtFullSpeed, priority, setTarget } from '../motion.js'

const schema = { target: 'ref' } as const

export function aimAtAgent(runtime: Runtime, entity: number, other: number, desire: Desire): void {
  const { x, y } = runtime.Position
  desire.x = x[other] - x[entity]
  desire.y = y[other] - y[entity]
}

/** Moves the offset to where the other will be by the time the two could meet. */
export function leadTarget(runtime: Runtime, entity: number, other: number, desire: Desire): void {
  const { x, y } = runtime.Velocity
  const closing = runtime.Steering.maxSpeed[entity] + length(x[other], y[other])
  const seconds = closing > 0 ? length(desire.x, desire.y) / closing : 0
  desire.x += x[other] * seconds
  desire.y += y[other] * seconds
}

/** Heads for where an agent is going to be. It knows that even through walls, so pair it with sight. */
export const pursue: Behavior<typeof schema, Ref> = {
  name: 'pursue',
  priority: priority.goal,
  schema,
  check: checkTarget,
  set: setTarget,
  steer(runtime, entity, columns, desire) {
    const other = findEntity(runtime, columns.target[entity])
    if (other === 0) return Want.Nothing
    const { x, y } = runtime.Heading
    aimAtAgent(runtime, entity, other, desire)
    const headOn =
      x[entity] * x[other] + y[entity] * y[other] < HEAD_ON && desire.x * x[entity] + desire.y * y[entity] > 0
    if (!headOn) leadTarget(runtime, entity, other, desire)
    headAtFullSpeed(runtime, entity, desire)
    return Want.Velocity
  },
}
