import type { Ref } from '../../../components/columns.js'
import type { Watcher } from '../../../systems/core/index.js'
import type { Fsm } from '../../../systems/fsm/index.js'
import type { Simulation } from '../../simulation/simulation.js'

export const AUDIT_KINDS = ['stalled', 'standing', 'slow', 'inWall', 'overlap', 'flicker', 'claim'] as const
/** A sort of fault that the audit looks for, such as an order that comes no nearer or an agent inside a wall. */
export type AuditKind = (typeof AUDIT_KINDS)[number]

/** What each check of an audit works with. */
export interface Inquiry {
  readonly simulation: Simulation
  readonly fsm: Fsm
  /** Seconds between two looks at one agent. */
  readonly interval: number
  /** `predicate` completes a sentence that begins with the agent. */
  report(kind: AuditKind, entity: number, predicate: string): void
}

/** One kind of watchfulness. It only reads the world, and is made afresh after a restore. */
export interface AuditCheck {
  /** Called before each round of looks. */
  prepare?(): void
  look?(entity: number): void
  forget(ref: Ref): void
  readonly watcher?: Watcher
}

/** Tells when something has been so for long enough, once for each unbroken spell. */
export class Spell {
  seconds = 0
  private isReported = false

  /** Returns true at the moment when the spell has lasted for `limit` seconds. */
  lasts(isSo: boolean, seconds: number, limit: number): boolean {
    this.seconds = isSo ? this.seconds + seconds : 0
    const isDue = this.seconds >= limit && !this.isReported
    this.isReported = this.seconds >= limit || (isSo && this.isReported)
    return isDue
  }
}

/** Three digits are enough to find a place, in pixels or in metres. */
export function rounded(value: number): string {
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)))
}
