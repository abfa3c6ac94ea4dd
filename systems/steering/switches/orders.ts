import { Flag } from '../../../components/flags.js'
import type { OrderSignal } from '../../../components/messages.js'
import { entityAt, NO_SCOPE, type Scope } from '../../core/index.js'
import { length } from '../../math/index.js'
import { Destination, type InstalledBehavior, type SteeringSystem } from '../steering.js'
import { isOn } from './bits.js'
import { findLatestRecord, isShowing, LayerMark, LayerValue, ownerOf, readLayers, writeLayers } from './layers.js'

/* An order belongs to the scope that gave it. layers.ts says which orders are in force, and this answers their owners. */

/** Queues a signal for the owner of the behaviour's order. */
export function answer(
  steering: SteeringSystem,
  entity: number,
  behavior: InstalledBehavior,
  signal: OrderSignal,
): void {
  steering.signals.queue(entity, signal, ownerOf(steering, behavior, entity))
}

/** The order in force, or of several the one that is served first. */
export function findOrder({ orders }: SteeringSystem, entity: number): InstalledBehavior | undefined {
  for (let index = 0; index < orders.length; index++) if (isOn(orders[index], entity)) return orders[index]
  return undefined
}

/** Writes where the order in force leads. Returns false if there is none, or that is no one place. */
export function locateOrder(out: Destination, steering: SteeringSystem, entity: number): boolean {
  const behavior = findOrder(steering, entity)
  return behavior?.definition.order?.locate?.(out, steering, entity, behavior.store.columns) ?? false
}

/**
 * The entity of the agent that an order leads to, or of a marker that stands on its goal, or 0. An agent does not keep
 * away from that one. `out.within` comes in as the distance beyond which a goal is of no interest.
 */
export function findAgentAtGoal(out: Destination, steering: SteeringSystem, entity: number): number {
  const { Position, progress, measured, nearby } = steering
  const reach = out.within
  if (progress.rows > 0 && progress.columns.closest[entity] > 2 * reach) return 0
  if (!locateOrder(out, steering, entity) || !(length(out.x - Position.x[entity], out.y - Position.y[entity]) < reach))
    return 0
  return out.target || (measured.list().length > 0 ? nearby.findMarkerAt(out, entity) : 0)
}

/** For an agent that cannot move at all. Without an order, anybody may hear of it. */
export function signalStuck(steering: SteeringSystem, entity: number): void {
  const behavior = findOrder(steering, entity)
  if (behavior) answer(steering, entity, behavior, 'STUCK')
  else steering.signals.queue(entity, 'STUCK')
}

export function hasOrdered(steering: SteeringSystem, entity: number, scope: Scope): boolean {
  if (scope !== NO_SCOPE) return steering.banks.some(({ owned, withGoal }) => owned[scope].bits[entity] & withGoal)
  return readLayers(steering, entity).some((layer) => layer.scope === NO_SCOPE && layer.behavior.definition.hasGoal)
}

function isResting(steering: SteeringSystem, entity: number, { definition, store }: InstalledBehavior): boolean {
  return definition.order?.isResting?.(steering, entity, store.columns) ?? false
}

/** Whether an order has begun or ceased to want nothing since the agent's layers were written. */
function hasRestChanged(steering: SteeringSystem, entity: number): boolean {
  const { orders } = steering
  for (let index = 0; index < orders.length; index++) {
    const behavior = orders[index]
    const at =
      behavior.definition.order?.isResting && isOn(behavior, entity) ? findLatestRecord(steering, entity, behavior) : -1
    if (at < 0) continue
    const marks = (steering.layers.columns.layers[entity] as number[])[at + LayerValue.Marks]
    if (((marks & LayerMark.Resting) !== 0) !== isResting(steering, entity, behavior)) return true
  }
  return false
}

/** Lets a covered order go on for as long as the one over it wants nothing, as `pursueNearest` does with nobody in view. */
export function noteRestingOrders(steering: SteeringSystem): void {
  const { roster, Body } = steering
  for (let index = 0; index < roster.length; index++) {
    const entity = entityAt(roster, index)
    if (!(Body.flags[entity] & Flag.Layered) || !hasRestChanged(steering, entity)) continue
    const layers = readLayers(steering, entity)
    for (const layer of layers.filter(isShowing))
      layer.marks = isResting(steering, entity, layer.behavior) ? LayerMark.Resting : 0
    writeLayers(steering, entity, layers)
  }
}
