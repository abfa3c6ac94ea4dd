import { findEntity } from '../../../core/index.js'
import { Destination, type SteeringSystem } from '../../steering.js'
import { locateOrder } from '../../switches/orders.js'

/**
 * The entity of the agent that an order leads to, or of a marker that stands on its goal, or 0. An agent does not keep
 * away from that one. `out.within` comes in as the distance beyond which a goal is of no interest.
 */
export function findAgentAtGoal(out: Destination, steering: SteeringSystem, entity: number): number {
  const { Position, progress, measured, nearby } = steering
  const reach = out.within
  if (progress.rows > 0 && progress.columns.closest[entity] > 2 * reach) return 0
  if (!locateOrder(out, steering.switches, entity)) return 0
  const { offset } = steering.pass
  offset.x = out.x - Position.x[entity]
  offset.y = out.y - Position.y[entity]
  steering.seam.shorten(offset)
  if (!(offset.x * offset.x + offset.y * offset.y < reach * reach)) return 0
  if (out.target !== 0 || !measured.hasAny) return out.target
  nearby.query.x = out.x
  nearby.query.y = out.y
  nearby.query.radius = steering.Body.radius[entity]
  return findEntity(steering.roster, nearby.findBest(-1, entity, steering.pass.scoreAsMarker))
}
