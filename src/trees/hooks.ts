import { checks, type Stage } from '../extend/index.js'
import type { Schema } from '../index.js'
import type { Step } from './compile.js'
import type { TreeMemory } from './memory.js'
import { FAILURE, RUNNING, type Status, SUCCESS, type WalkSignal } from './nodes.js'

export type Outcome = typeof SUCCESS | typeof FAILURE | 'interrupted'

const LASTING = -1

/** Calls users' functions for the acting agent. One that throws fails its node, and the error waits for the end of the tick. */
export class Hooks {
  /** With true, nodes end without their `exit`, as a machine's states do when they are taken away. */
  isSilent = false

  constructor(
    private readonly name: string,
    private readonly stage: Stage<Schema>,
    private readonly memory: TreeMemory,
  ) {}

  test(step: Step): boolean {
    this.stage.actIn(LASTING)
    try {
      return Boolean(step.test?.(this.stage.handle))
    } catch (cause) {
      return this.refuse(step, cause)
    } finally {
      this.memory.catchUp()
    }
  }

  score(step: Step, place: number): number {
    this.stage.actIn(LASTING)
    try {
      const score = step.scores[place](this.stage.handle)
      return typeof score === 'number' && !Number.isNaN(score) ? score : checks.checkNumber('A score', score)
    } catch (cause) {
      return Number(this.refuse(step, cause))
    } finally {
      this.memory.catchUp()
    }
  }

  /** Opens a node's scope and calls its `enter`. Returns false if that threw, or could not begin. */
  enter(step: Step, entity: number): boolean {
    const { stage } = this
    try {
      const scope = stage.open()
      this.memory.progress[step.index][entity] = scope + 1
      if (step.kind === 'action') stage.report('', step.name, 'entered')
      stage.actIn(scope)
      step.enter?.(stage.handle)
      return step.begin?.(stage.handle) ?? true
    } catch (cause) {
      return this.refuse(step, cause)
    } finally {
      this.memory.catchUp()
    }
  }

  update(step: Step, entity: number, signal: WalkSignal | undefined): Status {
    if (!step.update) return SUCCESS
    this.stage.actIn(this.memory.progress[step.index][entity] - 1)
    try {
      const status = step.update(this.stage.handle, signal)
      if (status === RUNNING || status === SUCCESS || status === FAILURE) return status
      checks.refuse('What update returns', 'RUNNING, SUCCESS or FAILURE', status)
    } catch (cause) {
      this.refuse(step, cause)
    } finally {
      this.memory.catchUp()
    }
    return FAILURE
  }

  /** Calls a node's `exit` and closes its scope, if it has been entered. */
  exit(step: Step, entity: number, outcome: Outcome): void {
    const { stage, memory } = this
    const scope = memory.progress[step.index][entity] - 1
    if (scope < 0 || stage.actor === 0) return
    memory.progress[step.index][entity] = 0
    stage.actIn(scope)
    try {
      if (!this.isSilent) step.exit?.(stage.handle, outcome)
    } catch (cause) {
      this.refuse(step, cause)
    }
    if (stage.actor !== 0) stage.close(scope)
    memory.catchUp()
    if (step.kind === 'action' && !this.isSilent) stage.report(step.name, '', outcome)
  }

  private refuse(step: Step, cause: unknown): false {
    this.stage.fault(`Tree "${this.name}", ${step.kind}${step.name && ` "${step.name}"`}`, cause)
    return false
  }
}
