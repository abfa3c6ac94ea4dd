import type { Ai } from '../../components/ai.js'
import type { Point } from '../../components/body.js'
import type { Columns } from '../../components/columns.js'
import { BehaviorBit, Flag } from '../../components/flags.js'
import type { ObstacleId } from '../../components/level.js'
import type { OrderSignal } from '../../components/messages.js'
import { findEntity } from '../../systems/core/index.js'
import {
  answer,
  Detour,
  findOrder,
  formationOf,
  type InstalledBehavior,
  isOn,
  isOrder,
  isSwitchedOn,
  ownerOf,
  type pathSchema,
  Planned,
  readLayers,
  resetProgress,
  type SteeringSystem,
  switchOn,
} from '../../systems/steering/index.js'
import { simulationOf } from '../simulation/face.js'

/** Lets a planner drive `followPath`, by entity id. What it writes is saved, and is undone with the state that asked. */
export interface Routes {
  /** The behaviour's own columns. A planner may change its lists in place. Read them only after `switchOn`, which may make them. */
  readonly columns: Columns<typeof pathSchema>
  /**
   * Switches `followPath` on, as an order of whoever is acting. If that is a new order, its `ticket` is 0. `request` is what
   * the `request` column would hold, beginning with the goal's x and y. It returns false if that only repeats an order
   * which another scope's covers: the columns are then not this order's, and must be left alone.
   */
  switchOn(entity: number, request?: readonly number[]): boolean
  /** Whether `followPath` is switched on for an agent. */
  isOn(entity: number): boolean

  /** False for one that is only crowded out of its goal, which no other way would help. */
  isStuck(entity: number): boolean
  /** Whether it is stuck only because others stand at its goal. */
  isCrowdedOut(entity: number): boolean
  /** Clears `arrived` and `stuck` on the handle, and starts the wait for STUCK afresh. */
  resetProgress(entity: number): void
  /** Answers the owner of the order. */
  signal(entity: number, signal: OrderSignal): void
  /** Answers BLOCKED. The signal's `value` is the obstacle's id, if that is a number. */
  signalBlocked(entity: number, obstacle: ObstacleId): void
  /** The entity of the leader of a follower that cannot go straight to its place in a formation, or 0. */
  lostLeaderOf(entity: number): number
  /** Gives such a follower a corner to make for, or takes that away. */
  setDetour(entity: number, via: Point | undefined): void
  /** Whether the host or a state has an order in force, of any behaviour, that has neither ended nor got stuck. */
  hasOuterOrder(entity: number): boolean
  /** Whether whoever is acting has an order, of any behaviour, that has not been replaced. */
  hasOwnOrder(entity: number): boolean
}

const WALKS = BehaviorBit.FollowPath | BehaviorBit.Arrive | BehaviorBit.Pursue

class WorldRoutes implements Routes {
  private readonly planned = new Planned()

  constructor(private readonly steering: SteeringSystem) {}

  /** It is looked up late, because the questions about orders serve a world without `followPath` too. */
  private get behavior(): InstalledBehavior {
    return this.steering.switches.builtIn.followPath
  }

  get columns(): Routes['columns'] {
    return this.behavior.store.columns as unknown as Routes['columns']
  }

  switchOn(entity: number, request: readonly number[] = []): boolean {
    this.planned.values = request
    return switchOn(this.steering.switches, entity, this.behavior, this.planned)
  }

  isOn(entity: number): boolean {
    return isOn(this.behavior, entity)
  }

  isStuck(entity: number): boolean {
    return (this.steering.Body.flags[entity] & (Flag.Stuck | Flag.CrowdedOut)) === Flag.Stuck
  }

  isCrowdedOut(entity: number): boolean {
    return (this.steering.Body.flags[entity] & (Flag.Stuck | Flag.CrowdedOut)) === (Flag.Stuck | Flag.CrowdedOut)
  }

  resetProgress(entity: number): void {
    resetProgress(this.steering, entity)
  }

  signal(entity: number, signal: OrderSignal): void {
    answer(this.steering.switches, entity, this.behavior, signal)
    this.steering.switches.signals.flush()
  }

  signalBlocked(entity: number, obstacle: ObstacleId): void {
    const { switches } = this.steering
    const queued = switches.signals.queue(entity, 'BLOCKED', ownerOf(switches, this.behavior, entity))
    queued.value = typeof obstacle === 'number' ? obstacle : 0
    queued.names = { obstacle }
    switches.signals.flush()
  }

  lostLeaderOf(entity: number): number {
    const columns = formationOf(this.steering.switches, entity)
    return columns?.detour[entity] ? findEntity(this.steering.roster, columns.leader[entity]) : 0
  }

  setDetour(entity: number, via: Point | undefined): void {
    const columns = formationOf(this.steering.switches, entity)
    if (!columns) return
    columns.detour[entity] = via ? Detour.Given : Detour.Wanted
    columns.viaX[entity] = via ? via.x : 0
    columns.viaY[entity] = via ? via.y : 0
  }

  hasOwnOrder(entity: number): boolean {
    const scope = this.steering.switches.scopes.actingOn(entity)
    return readLayers(this.steering.switches, entity).some((layer) => layer.scope === scope && isOrder(layer))
  }

  hasOuterOrder(entity: number): boolean {
    const { steering } = this
    const behavior = findOrder(steering.switches, entity)
    if (
      !behavior ||
      steering.switches.scopes.declared[ownerOf(steering.switches, behavior, entity)]?.hear ||
      steering.Body.flags[entity] & Flag.Stuck
    )
      return false
    const {
      definition: { order },
      store: { columns },
    } = behavior
    return !order?.hasEnded?.(columns, entity) && !order?.isResting?.(steering, entity, columns)
  }
}

/** Gives a planner control of `followPath` in a world. The world needs steering with that behaviour. */
export function routesOf(ai: Ai): Routes {
  return new WorldRoutes(simulationOf(ai).steering)
}

/** Whether an agent has `followPath`, `arrive` or `pursue` on, or waiting. The world need not have all three. */
export function isWalking(ai: Ai, entity: number): boolean {
  const { switches } = simulationOf(ai).steering
  for (let index = 0; index < switches.orders.length; index++) {
    const order = switches.orders[index]
    if (order.bank === switches.banks[0] && order.bit & WALKS && isSwitchedOn(switches, entity, order)) return true
  }
  return false
}
