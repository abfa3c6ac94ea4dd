import type { Stage } from '../extend/index.js'
import type { Schema } from '../index.js'
import type { Compiled, Step } from './compile.js'
import { canKeepRunning, takesOver } from './foresight.js'
import type { Hooks } from './hooks.js'
import { Ended, takePair, type TreeMemory } from './memory.js'
import { FAILURE, RUNNING, type Status, SUCCESS } from './nodes.js'

/** What a step comes to when a hook has removed the agent. Its entity id may be another's by then, so nothing more is written. */
const GONE = 'gone'

type Result = Status | typeof GONE

/** Runs the steps of one tree for the acting agent. */
export class Interpreter {
  now = 0
  judged: Stage<Schema>['judged'] = undefined
  /** How the running action has ended, if `run` has asked it already. */
  private early: Status | undefined = undefined
  /** How many times a `wait` or a `timeout` has run out in this run. The tick in which one does belongs to what comes after it. */
  timersRunOut = 0
  /** The running child of a reactive node, while that tries others in its place. */
  private challenged: Step | undefined = undefined
  private readonly tickRate: number
  private readonly isInDoubt = (step: Step): boolean => {
    const entity = this.stage.actor
    return step.kind === 'cooldown'
      ? this.isCooling(step, entity)
      : (step.errand?.hasFailed(this.memory.notesOf(step, entity)) ?? false)
  }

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
    this.timersRunOut = 0
    this.challenged = undefined
    const latest = memory.latest[this.memory.rowOf[entity]] - 1
    if (latest >= 0 && memory.progress[latest][this.memory.rowOf[entity]] !== 0) {
      const status = this.hooks.update(steps[latest], entity)
      if (this.stage.actor === 0) return GONE
      if (status === RUNNING) return RUNNING
      this.early = status
    }
    return this.tick(root, entity)
  }

  private tick(step: Step, entity: number): Result {
    const result = this.evaluate(step, entity)
    if (this.judged && result !== RUNNING && result !== GONE) this.judged(entity, step, result)
    return result
  }

  private evaluate(step: Step, entity: number): Result {
    const finished = takePair(this.memory.tree['@@finished'], entity, step.index) as Ended
    if (finished !== Ended.Not) return finished === Ended.Succeeded ? SUCCESS : FAILURE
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
      case 'reactiveScoredSelector':
        return this.runBestNow(step, entity)
      case 'wait':
        if (step.amount > 0 && !this.makeWay(step, entity)) return GONE
        return this.isOver(step, entity) ? SUCCESS : RUNNING
      default:
        return this.decorate(step, entity)
    }
  }

  /** Interrupts a step if it is running, from the inside out. */
  halt(step: Step, entity: number): void {
    const { memory } = this
    if (this.stage.actor === 0 || !memory.isRunning(step, entity)) return
    this.judged?.(entity, step, 'interrupted')
    this.reset(step, entity)
    if (this.stage.actor === 0) return
    if (step.kind === 'action' || step.kind === 'during') this.hooks.exit(step, entity, 'interrupted')
    else if (step.progressField)
      memory.progress[step.index][this.memory.rowOf[entity]] = step.kind === 'cooldown' ? this.now + 1 : 0
  }

  /** Interrupts a step's children, and forgets how any have ended. */
  private reset({ index, children }: Step, entity: number): void {
    if (children.length > 0) this.memory.running[index][this.memory.rowOf[entity]] = 0
    for (let place = 0; place < children.length && this.stage.actor !== 0; place++) {
      if (children[place].endedField) this.memory.ended[children[place].index][this.memory.rowOf[entity]] = Ended.Not
      takePair(this.memory.tree['@@finished'], entity, children[place].index)
      this.halt(children[place], entity)
    }
  }

  /**
   * Interrupts the branch that a step is being tried in place of, before the step does anything that the old branch's
   * `exit` could undo. A step that may come to nothing is tried without that. Returns false if the agent is gone.
   */
  private makeWay(step: Step, entity: number): boolean {
    const { challenged } = this
    if (challenged && (canKeepRunning(step) || takesOver(step, challenged, this.isInDoubt))) {
      this.challenged = undefined
      this.interrupt(challenged, entity)
    }
    return this.stage.actor !== 0
  }

  private interrupt(step: Step, entity: number): void {
    if (this.stage.actor !== 0 && this.memory.isRunning(step, entity)) this.stage.reportInterruption(step.title)
    this.halt(step, entity)
  }

  /** Enters an action or a `during`. Returns false if it fails instead. */
  private enter(step: Step, entity: number): boolean {
    const { hooks, stage } = this
    if (!step.errand)
      return this.makeWay(step, entity) && hooks.open(step, entity) && hooks.enter(step, entity, undefined)
    const plan = hooks.open(step, entity) ? hooks.plan(step, entity) : undefined
    return plan !== undefined && stage.actor !== 0 && this.makeWay(step, entity) && hooks.enter(step, entity, plan)
  }

  private finish(step: Step, entity: number, status: Status): Result {
    this.reset(step, entity)
    return this.stage.actor === 0 ? GONE : status
  }

  private act(step: Step, entity: number): Result {
    const { hooks, stage, early } = this
    this.early = undefined
    const isNew = this.memory.progress[step.index][this.memory.rowOf[entity]] === 0
    const isEntered = !isNew || this.enter(step, entity)
    const status = isEntered && stage.actor !== 0 ? (early ?? hooks.update(step, entity)) : FAILURE
    if (status !== RUNNING) hooks.exit(step, entity, status)
    else if (step.runsAlone) this.memory.latest[this.memory.rowOf[entity]] = step.index + 1
    return stage.actor === 0 ? GONE : status
  }

  /** Goes on to the next child for as long as each gives one status. */
  private goThrough(step: Step, entity: number, onward: Status, isReactive: boolean): Result {
    const { children, index } = step
    const before = this.memory.running[index][this.memory.rowOf[entity]] - 1
    let place = isReactive || before < 0 ? 0 : before
    let status: Result = onward
    if (before > place) this.challenged = children[before]
    for (; place < children.length; place++) {
      if (place === before) this.challenged = undefined
      status = this.tick(children[place], entity)
      if (status !== onward) break
    }
    if (status === GONE) return GONE
    if (before > place) {
      this.challenged = undefined
      this.interrupt(children[before], entity)
    }
    if (this.stage.actor === 0) return GONE
    this.memory.running[index][this.memory.rowOf[entity]] = status === RUNNING ? place + 1 : 0
    if (status !== RUNNING && place < children.length - 1) this.reset(step, entity)
    return status
  }

  private countEnded({ children }: Step, entity: number, how: Ended): number {
    let count = 0
    for (let place = 0; place < children.length; place++)
      if (this.memory.ended[children[place].index][this.memory.rowOf[entity]] === how) count++
    return count
  }

  private runAll(step: Step, entity: number): Result {
    const { children, amount } = step
    this.memory.running[step.index][this.memory.rowOf[entity]] = 1
    for (let place = 0; place < children.length; place++) {
      const child = children[place]
      if (this.memory.ended[child.index][this.memory.rowOf[entity]] === Ended.Not) {
        const status = this.tick(child, entity)
        if (status === GONE) return GONE
        if (status === RUNNING) continue
        this.memory.ended[child.index][this.memory.rowOf[entity]] = status === SUCCESS ? Ended.Succeeded : Ended.Failed
      }
      if (this.countEnded(step, entity, Ended.Succeeded) >= amount) return this.finish(step, entity, SUCCESS)
      if (this.countEnded(step, entity, Ended.Failed) > children.length - amount)
        return this.finish(step, entity, FAILURE)
    }
    return RUNNING
  }

  /** The place of the best child that has not been tried, or -1. Of equals it is the first, or else the one at `favored`. */
  private findBest(step: Step, entity: number, favored = -1): number {
    let best = -1
    let highest = 0
    for (let place = 0; place < step.children.length && this.stage.actor !== 0; place++) {
      if (this.memory.ended[step.children[place].index][this.memory.rowOf[entity]] !== Ended.Not) continue
      const score = this.hooks.score(step, place)
      // A child's list of children is its own, so it can stand for the child's score.
      this.judged?.(entity, step.children[place].children, score)
      if (score < highest || (score === highest && (place !== favored || score === 0))) continue
      highest = score
      best = place
    }
    return best
  }

  private runBest(step: Step, entity: number): Result {
    for (let place = this.memory.running[step.index][this.memory.rowOf[entity]] - 1; ; place = -1) {
      if (place < 0) place = this.findBest(step, entity)
      if (this.stage.actor === 0) return GONE
      if (place < 0) return this.finish(step, entity, FAILURE)
      const status = this.tick(step.children[place], entity)
      if (status === GONE) return GONE
      if (status === SUCCESS) return this.finish(step, entity, SUCCESS)
      this.memory.running[step.index][this.memory.rowOf[entity]] = place + 1
      if (status === RUNNING) return RUNNING
      this.memory.ended[step.children[place].index][this.memory.rowOf[entity]] = Ended.Failed
    }
  }

  /** Like a reactive selector, it gives every child a new chance in each tick. */
  private runBestNow(step: Step, entity: number): Result {
    const { children, index } = step
    const before = this.memory.running[index][this.memory.rowOf[entity]] - 1
    let status: Result = FAILURE
    let place = -1
    while (status === FAILURE) {
      place = this.findBest(step, entity, before)
      if (this.stage.actor === 0) return GONE
      if (place < 0) break
      if (before >= 0)
        this.challenged =
          place !== before && this.memory.isRunning(children[before], entity) ? children[before] : undefined
      status = this.tick(children[place], entity)
      if (status === GONE) return GONE
      this.memory.ended[children[place].index][this.memory.rowOf[entity]] = Ended.Failed
    }
    if (before >= 0) this.challenged = undefined
    if (status !== RUNNING) return this.finish(step, entity, status)
    if (before >= 0 && before !== place) this.interrupt(children[before], entity)
    if (this.stage.actor === 0) return GONE
    for (let at = 0; at < children.length; at++)
      this.memory.ended[children[at].index][this.memory.rowOf[entity]] = Ended.Not
    this.memory.running[index][this.memory.rowOf[entity]] = place + 1
    return RUNNING
  }

  /** Undefined unless it is a cooldown, a wait or a timeout that is under way. */
  secondsLeft(step: Step, entity: number, now: number): number | undefined {
    const progress = step.progressField ? this.memory.progress[step.index][this.memory.rowOf[entity]] : 0
    const ticks = this.ticksOf(step) + (step.kind === 'cooldown' ? progress - 1 - now : 1 - progress)
    return progress > 0 && ticks > 0 && ['cooldown', 'wait', 'timeout'].includes(step.kind)
      ? ticks / this.tickRate
      : undefined
  }

  private isCooling(step: Step, entity: number): boolean {
    const since = this.memory.progress[step.index][this.memory.rowOf[entity]]
    return since > 0 && this.now < since - 1 + this.ticksOf(step)
  }

  /** A round that follows a wait starts in the same tick. If it did not, every round would be a tick too long. */
  private runRounds(step: Step, entity: number): Result {
    for (;;) {
      const before = this.timersRunOut
      const status = this.tick(step.children[0], entity)
      if (status !== SUCCESS || ++this.memory.progress[step.index][this.memory.rowOf[entity]] >= step.amount)
        return status
      if (this.timersRunOut === before) return RUNNING
    }
  }

  private ticksOf({ amount }: Step): number {
    return Math.min(Math.round(amount * this.tickRate), 2 ** 29)
  }

  /** Counts a tick towards a step's seconds. Ticks are counted, and no deadline is set, so that a pause stops the clock. */
  private isOver(step: Step, entity: number): boolean {
    const waited = this.memory.progress[step.index]
    if (waited[this.memory.rowOf[entity]]++ < this.ticksOf(step)) return false
    if (waited[this.memory.rowOf[entity]] > 1) this.timersRunOut++
    waited[this.memory.rowOf[entity]] = 0
    return true
  }

  private decorate(step: Step, entity: number): Result {
    const { memory, hooks } = this
    const { kind, index } = step
    const wasRunning = memory.running[index][this.memory.rowOf[entity]] !== 0
    if (kind === 'timeout' && this.isOver(step, entity)) return this.finish(step, entity, FAILURE)
    if (kind === 'cooldown') {
      if (this.isCooling(step, entity)) return FAILURE
      memory.progress[index][this.memory.rowOf[entity]] = 0
    }
    const isEntered =
      kind !== 'during' || memory.progress[index][this.memory.rowOf[entity]] !== 0 || this.enter(step, entity)
    if (this.stage.actor === 0) return GONE
    const status = !isEntered
      ? this.finish(step, entity, FAILURE)
      : kind === 'repeat'
        ? this.runRounds(step, entity)
        : this.tick(step.children[0], entity)
    if (status === GONE) return GONE

    memory.running[index][this.memory.rowOf[entity]] = status === RUNNING ? 1 : 0
    if (status === RUNNING) return RUNNING
    if (kind === 'invert') return status === SUCCESS ? FAILURE : SUCCESS
    if (kind === 'during') hooks.exit(step, entity, status)
    else
      memory.progress[index][this.memory.rowOf[entity]] =
        kind === 'cooldown' && (wasRunning || status === SUCCESS) ? this.now + 1 : 0
    return this.stage.actor === 0 ? GONE : status
  }
}
