import { checks, type Stage } from '../extend/index.js'
import type { Schema } from '../index.js'
import type { Step } from './compile.js'
import { takePair, type TreeMemory } from './memory.js'
import { FAILURE, RUNNING, type Status, SUCCESS, type WalkSignal } from './nodes.js'

export type Outcome = typeof SUCCESS | typeof FAILURE | 'interrupted'

const LASTING = -1

export const WALK_SIGNALS: readonly (WalkSignal | undefined)[] = [
  undefined,
  'ARRIVED',
  'STUCK',
  'UNREACHABLE',
  'BLOCKED',
]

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
      return this.done(step, 'test', Boolean(step.test?.(this.stage.handle)))
    } catch (cause) {
      return this.refuse(step, cause)
    } finally {
      this.memory.catchUp()
    }
  }

  score(step: Step, place: number): number {
    this.stage.actIn(LASTING)
    try {
      const score = this.done(step, 'score', step.scores[place](this.stage.handle))
      return typeof score === 'number' && !Number.isNaN(score) ? score : checks.checkNumber('A score', score)
    } catch (cause) {
      return Number(this.refuse(step, cause))
    } finally {
      this.memory.catchUp()
    }
  }

  /** Opens a node's scope. Returns false if the agent has no more. */
  open(step: Step, entity: number): boolean {
    try {
      this.memory.progress[step.index][this.memory.rowOf[entity]] = this.stage.open() + 1
      return true
    } catch (cause) {
      return this.refuse(step, cause)
    }
  }

  /** Asks an errand, whose scope is open, what it will do. If that is nothing its scope is closed again, which is reported the first time only. */
  plan(step: Step, entity: number): unknown {
    const { stage, memory } = this
    let plan: unknown
    const isRetry = step.errand?.hasFailed(memory.notesOf(step, entity))
    stage.actIn(memory.progress[step.index][this.memory.rowOf[entity]] - 1)
    try {
      plan = step.errand?.plan(stage.handle, memory.notesOf(step, entity))
    } catch (cause) {
      this.refuse(step, cause)
    }
    memory.catchUp()
    if (plan !== undefined || stage.actor === 0) return plan
    this.close(step, entity, memory.progress[step.index][this.memory.rowOf[entity]] - 1)
    if (isRetry) return undefined
    stage.report('', step.name, 'entered')
    stage.report(step.name, '', FAILURE)
    return undefined
  }

  /** Calls the `enter` of a node whose scope is open. Returns false if that threw. */
  enter(step: Step, entity: number, plan: unknown): boolean {
    const { stage } = this
    try {
      if (step.kind === 'action') stage.report('', step.name, 'entered')
      stage.actIn(this.memory.progress[step.index][this.memory.rowOf[entity]] - 1)
      step.enter?.(stage.handle)
      step.errand?.begin(stage.handle, plan)
      return this.done(step, 'enter', true)
    } catch (cause) {
      return this.refuse(step, cause)
    } finally {
      this.memory.catchUp()
    }
  }

  update(step: Step, entity: number): Status {
    const { stage, memory } = this
    if (!step.update && !step.errand) return SUCCESS
    const scope = memory.progress[step.index][this.memory.rowOf[entity]] - 1
    const signal = WALK_SIGNALS[takePair(memory.tree['@@signals'], entity, scope)]
    stage.actIn(scope)
    try {
      const status = step.errand
        ? step.errand.update(stage.handle, signal, memory.notesOf(step, entity))
        : step.update?.(stage.handle, signal)
      if (status === RUNNING || status === SUCCESS || status === FAILURE) return this.done(step, 'update', status)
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
    const scope = memory.progress[step.index][this.memory.rowOf[entity]] - 1
    if (scope < 0 || stage.actor === 0) return
    memory.progress[step.index][this.memory.rowOf[entity]] = 0
    stage.actIn(scope)
    try {
      if (!this.isSilent) this.done(step, 'exit', step.exit?.(stage.handle, outcome))
    } catch (cause) {
      this.refuse(step, cause)
    }
    if (stage.actor !== 0) this.close(step, entity, scope)
    memory.catchUp()
    if (step.kind === 'action' && !this.isSilent) stage.report(step.name, '', outcome)
  }

  private close(step: Step, entity: number, scope: number): void {
    this.memory.progress[step.index][this.memory.rowOf[entity]] = 0
    takePair(this.memory.tree['@@signals'], entity, scope)
    this.stage.close(scope)
  }

  private done<Result>(step: Step, hook: string, result: Result): Result {
    this.stage.afterHook?.(
      this.stage.actor,
      `tree "${this.name}", ${step.kind}${step.name && ` "${step.name}"`}, ${hook}`,
      result,
    )
    return result
  }

  private refuse(step: Step, cause: unknown): false {
    this.stage.fault(`Tree "${this.name}", ${step.kind}${step.name && ` "${step.name}"`}`, cause)
    return false
  }
}
