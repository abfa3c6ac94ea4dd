import type { Explanation } from '../extend/index.js'
import { type Bodies, bodiesOf, type Runner, type Stage } from '../extend/index.js'
import type { Schema, Signal } from '../index.js'
import { type Compiled, labelOf, NOTES_PREFIX, OWN_PREFIX, type Step } from './compile.js'
import { Edition } from './edition.js'
import { Hooks, WALK_SIGNALS } from './hooks.js'
import { Interpreter } from './interpreter.js'
import { Members } from './members.js'
import { takePair, TREE_STATE, TreeMemory } from './memory.js'
import { FAILURE, SUCCESS, type WalkSignal } from './nodes.js'
import { type Outline, outlineOf } from './outline.js'

/** In place of a scope, for a signal that is for every running action. */
const EVERY_ACTION = -1

/** One tree in one world. */
export class TreeRunner implements Runner {
  readonly memory: TreeMemory
  readonly outline: Outline
  private readonly hooks: Hooks
  /** For each save's outline. Undefined if the tree is as it was. */
  private readonly editions = new WeakMap<object, Edition | undefined>()
  private readonly interpreter: Interpreter
  private readonly members = new Members()
  private bodies: Bodies | undefined
  private readonly isMember = (place: number): boolean => {
    const entity = this.members.entityAt(place)
    const isThere = this.stage.ai.components.Body.ref[entity] === this.members.refAt(place)
    return isThere && this.memory.tree['@@on'][entity] !== 0 && !this.bodies?.isAsleep(entity)
  }
  /** The entity whose tree is part-way through its tick, and so cannot be stopped until that is over. */
  private ticking = 0

  constructor(
    private readonly name: string,
    private readonly fields: readonly string[],
    private readonly compiled: Compiled,
    readonly stage: Stage<Schema>,
  ) {
    this.outline = outlineOf(compiled.root)
    this.memory = new TreeMemory(stage, compiled)
    this.hooks = new Hooks(name, stage, this.memory)
    this.interpreter = new Interpreter(stage, this.memory, this.hooks)
  }

  run(): void {
    const { stage, memory, members } = this
    const bodies = (this.bodies ??= bodiesOf(stage.ai))
    // Agents that hooks attach wait for the next tick.
    const { lastRef } = bodies
    let hasLeavers = false
    this.interpreter.now = stage.ai.tick
    this.interpreter.judged = stage.judged
    memory.catchUp()
    for (members.cursor = 0; members.cursor < members.count; members.cursor++) {
      const entity = members.entityAt(members.cursor)
      if (!this.isMember(members.cursor)) hasLeavers = true
      else if (!stage.isPaused(entity) && members.refAt(members.cursor) <= lastRef) this.tick(entity)
    }
    if (hasLeavers) members.keep(this.isMember)
    this.ticking = 0
    stage.actAs(0)
  }

  /** Forgets whatever an earlier agent with the same entity id had running. */
  prepare(entity: number): void {
    this.enlist(entity)
    if (this.memory.tree['@@on'][entity] === 0 && this.ticking !== entity)
      this.memory.rebuild(this.compiled.root, entity, false)
  }

  restored(entity: number): void {
    this.memory.catchUp()
    if (this.memory.tree['@@on'][entity] !== 0) this.enlist(entity)
    else if (this.memory.rowOf[entity] === 0) return
    this.memory.rebuild(this.compiled.root, entity, this.memory.tree['@@on'][entity] !== 0)
    this.memory.pruneFinished(entity)
    const signal = WALK_SIGNALS[takePair(this.memory.tree['@@signals'], entity, EVERY_ACTION)]
    if (signal) this.signalled(entity, signal)
  }

  findField(field: string, outline: object): string | null | undefined {
    if (!field.startsWith(OWN_PREFIX) || field in TREE_STATE) return field
    const edition = this.editionOf(outline)
    if (!edition || !field.startsWith(NOTES_PREFIX)) return edition ? edition.findField(field) : field
    // Notes only spare a try, so they may be lost.
    const moved = NOTES_PREFIX + edition.findField(field.slice(NOTES_PREFIX.length))
    return moved in this.stage.columns ? moved : null
  }

  deriveFields(outline: object, read: (field: string) => readonly number[]): Record<string, number[]> | undefined {
    const edition = this.editionOf(outline)
    return edition && { '@@finished': edition.findFinished(read) }
  }

  private editionOf(outline: object): Edition | undefined {
    if (!this.editions.has(outline)) {
      const isSame = JSON.stringify(outline) === JSON.stringify(this.outline)
      this.editions.set(outline, isSame ? undefined : new Edition(outline as Outline, this.outline))
    }
    return this.editions.get(outline)
  }

  woken(entity: number, ticks: number): void {
    const { memory } = this
    const { steps } = this.compiled
    memory.catchUp()
    if (memory.tree['@@on'][entity] !== 0) this.enlist(entity)
    for (let index = 0, row = memory.rowOf[entity]; row !== 0 && index < steps.length; index++)
      if (steps[index].kind === 'cooldown' && memory.progress[index][row] > 0) memory.progress[index][row] += ticks
  }

  private enlist(entity: number): void {
    const isNew = this.stage.rows.row[entity] === 0
    this.memory.admit(entity)
    if (isNew) this.memory.rebuild(this.compiled.root, entity, false)
    this.members.add(this.stage.ai.components.Body.ref[entity], entity)
  }

  undone(entity: number): void {
    if (this.memory.tree['@@on'][entity] !== 0) this.enlist(entity)
    this.stopIfOff(entity, !this.stage.isInHook)
  }

  stopIfOff(entity: number, isSilent: boolean): void {
    const { stage, memory, hooks, interpreter } = this
    memory.catchUp()
    if (memory.tree['@@on'][entity] !== 0 || this.ticking === entity) return
    interpreter.now = stage.ai.tick
    stage.interrupt(entity, () => {
      hooks.isSilent = isSilent
      interpreter.halt(this.compiled.root, entity)
      hooks.isSilent = false
    })
  }

  signalled(entity: number, signal: Signal): void {
    if (WALK_SIGNALS.includes(signal as WalkSignal)) this.tell(this.compiled.root, entity, signal as WalkSignal, true)
  }

  answered(entity: number, scope: number, signal: WalkSignal): void {
    const owner = this.stepIn(entity, scope)
    if (owner) this.tell(owner, entity, signal, owner.kind === 'action')
  }

  parentOf(entity: number, scope: number): number | string | undefined {
    let step = this.stepIn(entity, scope)
    if (!step) return undefined
    do step = step.parent
    while (step && step.kind !== 'during')
    return step ? this.memory.progress[step.index][this.memory.rowOf[entity]] - 1 : '@@on'
  }

  /** The action or the `during` that has a scope open. */
  private stepIn(entity: number, scope: number): Step | undefined {
    const { memory } = this
    const { steps } = this.compiled
    memory.catchUp()
    for (let index = 0; index < steps.length; index++) {
      const { kind } = steps[index]
      if ((kind === 'action' || kind === 'during') && memory.progress[index][this.memory.rowOf[entity]] === scope + 1)
        return steps[index]
    }
    return undefined
  }

  /** Tells the running actions in a branch. A `during` has no `update`, so those that have given no order stand in for it. */
  private tell(step: Step, entity: number, signal: WalkSignal, isForAll: boolean): void {
    const { memory } = this
    if (memory.tree['@@on'][entity] === 0) return
    memory.catchUp()
    for (let place = 0; place < step.children.length; place++) this.tell(step.children[place], entity, signal, isForAll)
    const scope = step.kind === 'action' ? memory.progress[step.index][this.memory.rowOf[entity]] - 1 : -1
    if (scope < 0 || (!isForAll && this.stage.hasOrdered(entity, scope))) return
    const signals = memory.tree['@@signals']
    takePair(signals, entity, scope)
    ;((signals[entity] ??= []) as number[]).push(scope, WALK_SIGNALS.indexOf(signal))
  }

  inspect(entity: number): Record<string, unknown> | undefined {
    const { memory, stage } = this
    if (memory.tree['@@on'][entity] === 0) return undefined
    memory.catchUp()
    const isRunning = (step: Step): boolean => memory.isRunning(step, entity)
    const linesOf = (step: Step, depth: number): string[] => [
      `${'   '.repeat(depth)}${isRunning(step) ? '▶' : '·'} ${labelOf(step)}`,
      ...step.children.flatMap((child) => linesOf(child, depth + 1)),
    ]
    return {
      running: this.compiled.steps.filter((step) => step.children.length === 0 && isRunning(step)).map(labelOf),
      outline: linesOf(this.compiled.root, 0).join('\n'),
      data: Object.fromEntries(this.fields.map((field) => [field, stage.columns[field][entity] ?? []])),
    }
  }

  explain(entity: number): Explanation | undefined {
    const { memory, interpreter, stage } = this
    memory.catchUp()
    const explain = (step: Step): Explanation => {
      const { test, enter, update, exit, origin, parent, children } = step
      const score = parent?.scores[parent.children.indexOf(step)]
      return {
        label: labelOf(step),
        subject: step,
        scoreSubject: score && children,
        isRunning: memory.isRunning(step, entity),
        secondsLeft: interpreter.secondsLeft(step, entity, stage.ai.tick),
        origin,
        hooks: { score, test, enter, update, exit },
        children: children.map(explain),
      }
    }
    return memory.tree['@@on'][entity] === 0 ? undefined : explain(this.compiled.root)
  }

  private tick(entity: number): void {
    const { stage, interpreter } = this
    const { tree } = this.memory
    stage.actAs((this.ticking = entity))
    do {
      const status = interpreter.run(this.compiled, entity)
      if (stage.actor === 0) return
      if (tree['@@on'][entity] === 0) return interpreter.halt(this.compiled.root, entity)
      if (status !== SUCCESS && status !== FAILURE) return
      this.announce(entity, tree[status === SUCCESS ? '@@success' : '@@failure'][entity])
      // A root that has ended with a wait starts again at once, as a round of `repeat` does.
    } while (interpreter.timersRunOut > 0 && tree['@@on'][entity] !== 0)
  }

  /** A tree that has a message for its result sends that, and stops. The message ends with the state that started the tree. */
  private announce(entity: number, key: number): void {
    if (key === 0) return
    const { handle } = this.stage
    const type = this.stage.typeOf(key)
    this.memory.tree['@@on'][entity] = 0
    if (type !== undefined) handle.send(handle.self, type, this.stage.actInSetterOf('@@on') ? { scope: 'state' } : {})
    else
      this.stage.fault(
        `Tree "${this.name}"`,
        'the message for its result has been renamed or removed since it began. Start it again.',
      )
  }
}
