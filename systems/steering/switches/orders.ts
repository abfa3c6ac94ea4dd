import { Flag } from '../../../components/flags.js'
import type { OrderSignal } from '../../../components/messages.js'
import { entityAt, NO_SCOPE, type Scope } from '../../core/index.js'
import { Destination, type InstalledBehavior, type Switchboard } from '../steering.js'
import { isOn } from './bits.js'
import { findLatestRecord, isShowing, LayerMark, LayerValue, ownerOf, readLayers, writeLayers } from './layers.js'

/* An order belongs to the scope that gave it. layers.ts says which orders are in force, and this answers their owners. */

/** Queues a signal for the owner of the behaviour's order. */
export function answer(switches: Switchboard, entity: number, behavior: InstalledBehavior, signal: OrderSignal): void {
  switches.signals.queue(entity, signal, ownerOf(switches, behavior, entity))
}

/** The order in force, or of several the one that is served first. */
export function findOrder({ orders }: Switchboard, entity: number): InstalledBehavior | undefined {
  for (let index = 0; index < orders.length; index++) if (isOn(orders[index], entity)) return orders[index]
  return undefined
}

/** Writes where the order in force leads. Returns false if there is none, or that is no one place. */
export function locateOrder(out: Destination, switches: Switchboard, entity: number): boolean {
  const behavior = findOrder(switches, entity)
  return behavior?.definition.order?.locate?.(out, switches, entity, behavior.store.columns) ?? false
}

/** For an agent that cannot move at all. Without an order, anybody may hear of it. */
export function signalStuck(switches: Switchboard, entity: number): void {
  const behavior = findOrder(switches, entity)
  if (behavior) answer(switches, entity, behavior, 'STUCK')
  else switches.signals.queue(entity, 'STUCK')
}

export function hasOrdered(switches: Switchboard, entity: number, scope: Scope): boolean {
  if (scope !== NO_SCOPE) return switches.banks.some(({ owned, withGoal }) => owned[scope].bits[entity] & withGoal)
  return readLayers(switches, entity).some((layer) => layer.scope === NO_SCOPE && layer.behavior.definition.hasGoal)
}

function isResting(switches: Switchboard, entity: number, { definition, store }: InstalledBehavior): boolean {
  return definition.order?.isResting?.(switches, entity, store.columns) ?? false
}

/** Whether an order has begun or ceased to want nothing since the agent's layers were written. */
function hasRestChanged(switches: Switchboard, entity: number): boolean {
  const { orders } = switches
  for (let index = 0; index < orders.length; index++) {
    const behavior = orders[index]
    const at =
      behavior.definition.order?.isResting && isOn(behavior, entity) ? findLatestRecord(switches, entity, behavior) : -1
    if (at < 0) continue
    const marks = (switches.layers.columns.layers[entity] as number[])[at + LayerValue.Marks]
    if (((marks & LayerMark.Resting) !== 0) !== isResting(switches, entity, behavior)) return true
  }
  return false
}

/** Lets a covered order go on for as long as the one over it wants nothing, as `pursueNearest` does with nobody in view. */
export function noteRestingOrders(switches: Switchboard, allFlags: number): void {
  if (!(allFlags & Flag.Layered)) return
  const { roster, Body } = switches
  for (let index = 0; index < roster.active.length; index++) {
    const entity = entityAt(roster.active, index)
    if ((Body.flags[entity] & (Flag.Layered | Flag.Asleep)) !== Flag.Layered || !hasRestChanged(switches, entity))
      continue
    const layers = readLayers(switches, entity)
    for (const layer of layers.filter(isShowing))
      layer.marks = isResting(switches, entity, layer.behavior) ? LayerMark.Resting : 0
    writeLayers(switches, entity, layers)
  }
}
