import type { Columns } from '../../../../components/columns.js'
import { Aim, Flag } from '../../../../components/flags.js'
import { areApart } from '../../../core/index.js'
import { length } from '../../../math/index.js'
import { Desire, Want } from '../../blending/desire.js'
import type { Steerers, SteeringSystem } from '../../steering.js'
import { resetProgress } from '../../switches/bits.js'
import { answer } from '../../switches/orders.js'
import { approachAndStop, deceleration, keepStation } from './motion.js'

type Trip = Columns<{ within: 'f32'; arrived: 'bool' }>

/** Once the target is this many radii out of range, it has to be arrived at again. */
const SLACK_RADII = 1

export function setOffAgain(steering: Steerers, entity: number, columns: Trip): void {
  if (!columns.arrived[entity]) return
  columns.arrived[entity] = 0
  resetProgress(steering, entity)
}

/** Given the offset to another agent in `desire`, comes up to `within` of it, and keeps pace with it there. */
export function closeIn(steering: SteeringSystem, entity: number, other: number, columns: Trip, desire: Desire): Want {
  const { Body, Motion } = steering
  const distance = Math.sqrt(desire.x * desire.x + desire.y * desire.y)
  const surplus = distance - columns.within[entity]
  const slack = SLACK_RADII * Body.radius[entity]
  // Beside one that stands still it has to stop first, or a state that ends on the signal would leave it coasting.
  const isStill = Motion.x[other] === 0 && Motion.y[other] === 0
  const canStop =
    length(Motion.x[entity], Motion.y[entity]) * steering.clock.tickRate <= deceleration(steering, entity, desire)
  const isThere = surplus <= slack / 4 && (canStop || !isStill) && !areApart(steering, entity, other)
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
