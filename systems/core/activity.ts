import { fail, ProwlError } from '../checks.js'

/** Keeps the count of epochs a small integer in every engine. */
const EPOCH_MASK = 0x3fffffff

/** Whether a world is in the middle of its work, and what has gone wrong in that work. */
export class Activity {
  /** True while a system, an extension or a hook runs. */
  busy = false
  /** Changes whenever users' code may have moved agents. A copy or index of positions holds for one epoch. */
  epoch = 0
  /** The first fault of the call under way. */
  fault: Error | undefined = undefined
  /** How many more ticks may run. It is finite only while a debugger holds the world. */
  ticksAllowed = Infinity
  /** Told of each call that did nothing because of that. */
  onHeld: (() => void) | undefined = undefined

  /** Told how a row's guard, a score or a tree's node has come out. It is set only while an inspector watches. */
  judged: ((entity: number, subject: object, verdict: string | number) => void) | undefined
  /** Told as each hook of a machine or a tree returns. It is set only while a run that does not repeat is looked into. */
  afterHook: ((entity: number, where: string | object, result: unknown) => void) | undefined

  beginEpoch(): void {
    this.epoch = (this.epoch + 1) & EPOCH_MASK
  }

  checkIdle(action: string): void {
    if (this.busy) fail(`${action} cannot be called from a hook or an extension. Call it between ticks.`)
  }

  /** Keeps what a user's code threw until the call under way has finished, so that nothing is left half done. */
  keepFault(where: string, cause: unknown): void {
    this.fault ??= new ProwlError(`${where}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause })
  }

  /**
   * Throws the fault that was kept, unless the call that will report it is still under way. A small call passes the
   * fault that it began with, which is somebody else's to report.
   */
  throwFault(earlier?: Error): void {
    const { fault } = this
    if (fault === earlier || this.busy) return
    this.fault = undefined
    throw fault
  }

  /** Runs work that calls users' hooks outside a tick, under the same rules as inside one. */
  asHook(work: () => void): void {
    if (this.busy) return work()
    this.busy = true
    this.beginEpoch()
    try {
      work()
    } finally {
      this.busy = false
    }
  }
}
