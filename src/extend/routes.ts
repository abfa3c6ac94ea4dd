import type { Ai } from '../../components/ai.js'
import type { Columns } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import type { Signal } from '../../components/messages.js'
import { raiseSignal } from '../../systems/messaging/index.js'
import {
  type InstalledBehavior,
  isOn,
  ownerOf,
  type pathSchema,
  PLANNED,
  resetProgress,
  type SteeringSystem,
  switchOn,
} from '../../systems/steering/index.js'
import { simulationOf } from '../simulation/simulation.js'

/** Lets a planner drive `followPath`, by entity id. What it writes is saved, and is undone with the state that asked. */
export interface Routes {
  /** The behaviour's own columns. A planner may change its lists in place. Read them only after `switchOn`, which may make them. */
  readonly columns: Columns<typeof pathSchema>
  /** Switches `followPath` on, in the name of whoever is acting. If it was off, its columns are zero. */
  switchOn(entity: number): void
  isOn(entity: number): boolean
  /** False for one that is only crowded out of its goal, which no other way would help. */
  isStuck(entity: number): boolean
  /** Whether it is stuck only because others stand at its goal. */
  isCrowdedOut(entity: number): boolean
  /** Clears `arrived` and `stuck` on the handle, and starts the wait for STUCK afresh. */
  resetProgress(entity: number): void
  /** Raises a signal that is tied to the state that switched the behaviour on. */
  signal(entity: number, signal: Signal): void
}

class WorldRoutes implements Routes {
  readonly columns: Routes['columns']
  private readonly behavior: InstalledBehavior

  constructor(private readonly steering: SteeringSystem) {
    this.behavior = steering.builtIn.followPath
    this.columns = this.behavior.store.columns as unknown as Routes['columns']
  }

  switchOn(entity: number): void {
    switchOn(this.steering, entity, this.behavior, PLANNED)
  }

  isOn(entity: number): boolean {
    return isOn(this.behavior, entity)
  }

  isStuck(entity: number): boolean {
    return (this.steering.Body.flags[entity] & (Flag.Stuck | Flag.Settled)) === Flag.Stuck
  }

  isCrowdedOut(entity: number): boolean {
    return (this.steering.Body.flags[entity] & (Flag.Stuck | Flag.Settled)) === (Flag.Stuck | Flag.Settled)
  }

  resetProgress(entity: number): void {
    resetProgress(this.steering, entity)
  }

  signal(entity: number, signal: Signal): void {
    raiseSignal(this.steering.messaging, entity, signal, ownerOf(this.behavior, entity))
  }
}

export function routesOf(ai: Ai): Routes {
  return new WorldRoutes(simulationOf(ai).steering)
}
