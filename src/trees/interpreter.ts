import type { Stage } from '../extend/index.js'
import type { Schema } from '../index.js'
import type { Compiled, Step } from './compile.js'
import type { Hooks } from './hooks.js'
import { Ended, type TreeMemory } from './memory.js'
import { FAILURE, RUNNING, type Status, SUCCESS, type WalkSignal } from './nodes.js'

/** What a step comes to when a hook has removed the agent. Its entity id may be another's by then, so nothing more is written. */
const GONE = 'gone'

type Result = Status | typeof GONE

/** Runs the steps of one tree for the acting agent. */
export class Interpreter {
  /** For the actions that were running before this tick. */
  signal: WalkSignal | undefined = undefined
  now = 0
  /** How the running action has ended, if `run` has asked it already. */
  private early: Status | undefined = undefined
  private readonly tickRate: number

  constructor(
    private readonly stage: Stage<Schema>,
    private readonly memory: TreeMemory,
    private readonly hooks: Hooks,
  ) {
    this.tickRate = stage.tickRate
  }

  /** One tick of a whole tree. Most of the time one action is running, and then the way down to it is spared. */
  run({ root, steps }: Compiled, entity: number): Result {
    const { memory } = this
    const latest = memory.latest[entity] - 1
    if (latest >= 0 && memory.progress[latest][entity] !== 0) {
      const status = this.hooks.update(steps[latest], entity, this.signal)
      if (this.stage.actor === 0) return GONE
      if (status === RUNNING) return RUNNING
      this.early = status
    }
    return this.tick(root, entity)
  }

  private tick(step: Step, entity: number): Result {
    switch (step.kind) {
      case 'action':
        return this.act(step, entity)
      case 'condition': {
        const holds = this.hooks.test(step)
        return this.stage.actor === 0 ? GONE : holds ? SUCCESS : FAILURE
      }
      case 'sequence':
      case 'subtree':
        return this.goThrough(step, entity, SUCCESS, false)
      case 'selector':
        return this.goThrough(step, entity, FAILURE, false)
      case 'reactiveSequence':
        return this.goThrough(step, entity, SUCCESS, true)
      case 'reactiveSelector':
        return this.goThrough(step, entity, FAILURE, true)
      case 'parallel':
        return this.runAll(step, entity)
      case 'scoredSelector':
        return this.runBest(step, entity)
      case 'wait':
        return this.isOver(step, entity) ? SUCCESS : RUNNING
      default:
        return this.decorate(step, entity)
    }
  }

  /** Interrupts a step if it is running, from the inside out. */
  halt(step: Step, entity: number): void {
    const { memory } = this
    if (this.stage.actor === 0 || !memory.isRunning(step, entity)) return
    this.reset(step, entity)
    if (this.stage.actor === 0) return
    if (step.kind === 'action' || step.kind === 'during') this.hooks.exit(step, entity, 'interrupted')
    else if (step.progressField) memory.progress[step.index][entity] = step.kind === 'cooldown' ? this.now + 1 : 0
  }

  /** Interrupts a step's children, and forgets how any have ended. */
  private reset({ index, children }: Step, entity: number): void {
    if (children.length > 0) this.memory.running[index][entity] = 0
    for (let place = 0; place < children.length && this.stage.actor !== 0; place++) {
      if (children[place].endedField) this.memory.ended[children[place].index][entity] = Ended.Not
      this.halt(children[place], entity)
    }
  }

  private finish(step: Step, entity: number, status: Status): Result {
    this.reset(step, entity)
    return this.stage.actor === 0 ? GONE : status
  }

  private act(step: Step, entity: number): Result {
    const { hooks, stage, early } = this
    this.early = undefined
    const isNew = this.memory.progress[step.index][entity] === 0
    const isEntered = !isNew || hooks.enter(step, entity)
    const status =
      isEntered && stage.actor !== 0 ? (early ?? hooks.update(step, entity, isNew ? undefined : this.signal)) : FAILURE
    if (status !== RUNNING) hooks.exit(step, entity, status)
    else if (step.runsAlone) this.memory.latest[entity] = step.index + 1
    return stage.actor === 0 ? GONE : status
  }

  /** Goes on to the next child for as long as each gives one status. */
  private goThrough(step: Step, entity: number, onward: Status, isReactive: boolean): Result {
    const { children, index } = step
    const before = this.memory.running[index][entity] - 1
    let place = isReactive || before < 0 ? 0 : before
    let status = this.tick(children[place], entity)
    while (status === onward && place + 1 < children.length) status = this.tick(children[++place], entity)
    if (status === GONE) return GONE
    this.memory.running[index][entity] = status === RUNNING ? place + 1 : 0
    if (before > place) this.halt(children[before], entity)
    return this.stage.actor === 0 ? GONE : status
  }

  private countEnded({ children }: Step, entity: number, how: Ended): number {
    let count = 0
    for (let place = 0; place < children.length; place++)
      if (this.memory.ended[children[place].index][entity] === how) count++
    return count
  }

  private runAll(step: Step, entity: number): Result {
    const { children, amount } = step
    this.memory.running[step.index][entity] = 1
    for (let place = 0; place < children.length; place++) {
      const child = children[place]
      if (this.memory.ended[child.index][entity] === Ended.Not) {
        const status = this.tick(child, entity)
        if (status === GONE) return GONE
        if (status === RUNNING) continue
        this.memory.ended[child.index][entity] = status === SUCCESS ? Ended.Succeeded : Ended.Failed
      }
      if (this.countEnded(step, entity, Ended.Succeeded) >= amount) return this.finish(step, entity, SUCCESS)
      if (this.countEnded(step, entity, Ended.Failed) > children.length - amount)
        return this.finish(step, entity, FAILURE)
    }
    return RUNNING
  }

  /** The place of the best child that has not been tried, or -1. */
  private findBest(step: Step, entity: number): number {
    let best = -1
    let highest = 0
    for (let place = 0; place < step.children.length && this.stage.actor !== 0; place++) {
      if (this.memory.ended[step.children[place].index][entity] !== Ended.Not) continue
      const score = this.hooks.score(step, place)
      if (score <= highest) continue
      highest = score
      best = place
    }
    return best
  }

  private runBest(step: Step, entity: number): Result {
    for (let place = this.memory.running[step.index][entity] - 1; ; place = -1) {
      if (place < 0) place = this.findBest(step, entity)
      if (this.stage.actor === 0) return GONE
      if (place < 0) return this.finish(step, entity, FAILURE)
      const status = this.tick(step.children[place], entity)
      if (status === GONE) return GONE
      if (status === SUCCESS) return this.finish(step, entity, SUCCESS)
      this.memory.running[step.index][entity] = place + 1
      if (status === RUNNING) return RUNNING
      this.memory.ended[step.children[place].index][entity] = Ended.Failed
    }
  }

  private ticksOf({ amount }: Step): number {
    return Math.min(Math.round(amount * this.tickRate), 2 ** 29)
  }

  /** Counts a tick towards a step's seconds. Ticks are counted, and no deadline is set, so that a pause stops the clock. */
  private isOver(step: Step, entity: number): boolean {
    const waited = this.memory.progress[step.index]
    if (waited[entity]++ < this.ticksOf(step)) return false
    waited[entity] = 0
    return true
  }

  private decorate(step: Step, entity: number): Result {
    const { memory, hooks } = this
    const { kind, index } = step
    const wasRunning = memory.running[index][entity] !== 0
    if (kind === 'timeout' && this.isOver(step, entity)) return this.finish(step, entity, FAILURE)
    if (kind === 'cooldown') {
      const since = memory.progress[index][entity]
      if (since > 0 && this.now < since - 1 + this.ticksOf(step)) return FAILURE
      memory.progress[index][entity] = 0
    }
    const isEntered = kind !== 'during' || memory.progress[index][entity] !== 0 || hooks.enter(step, entity)
    if (this.stage.actor === 0) return GONE
    let status = isEntered ? this.tick(step.children[0], entity) : this.finish(step, entity, FAILURE)
    if (status === GONE) return GONE
    if (kind === 'repeat' && status === SUCCESS && ++memory.progress[index][entity] < step.amount) status = RUNNING
    memory.running[index][entity] = status === RUNNING ? 1 : 0
    if (status === RUNNING) return RUNNING
    if (kind === 'invert') return status === SUCCESS ? FAILURE : SUCCESS
    if (kind === 'during') hooks.exit(step, entity, status)
    else memory.progress[index][entity] = kind === 'cooldown' && (wasRunning || status === SUCCESS) ? this.now + 1 : 0
    return this.stage.actor === 0 ? GONE : status
  }
}
