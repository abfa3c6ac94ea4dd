import { type Bodies, bodiesOf, type Runner, type Stage } from '../extend/index.js'
import type { Schema, Signal } from '../index.js'
import { type Compiled, labelOf, OWN_PREFIX, type Step } from './compile.js'
import { Hooks } from './hooks.js'
import { Interpreter } from './interpreter.js'
import { TREE_STATE, TreeMemory } from './memory.js'
import { FAILURE, SUCCESS, type WalkSignal } from './nodes.js'
import { matchFields, type Outline, outlineOf } from './outline.js'

const WALK_SIGNALS: readonly (WalkSignal | undefined)[] = [undefined, 'ARRIVED', 'STUCK', 'UNREACHABLE']

/** One tree in one world. */
export class TreeRunner implements Runner {
  readonly memory: TreeMemory
  readonly outline: Outline
  private readonly hooks: Hooks
  /** For each save's outline, where its fields have gone. Undefined if the tree is as it was. */
  private readonly matches = new WeakMap<object, Map<string, string | null> | undefined>()
  private readonly interpreter: Interpreter
  private bodies: Bodies | undefined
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
    const { stage, memory } = this
    const bodies = (this.bodies ??= bodiesOf(stage.ai))
    this.interpreter.now = stage.ai.tick
    memory.catchUp()
    for (let place = 0, { count } = bodies; place < count; place++) {
      const entity = bodies.entityAt(place)
      if (memory.tree['@@on'][entity] !== 0 && !stage.isPaused(entity)) this.tick(entity)
    }
    this.ticking = 0
    stage.actAs(0)
  }

  /** Forgets whatever an earlier agent with the same entity id had running. */
  prepare(entity: number): void {
    this.memory.catchUp()
    if (this.memory.tree['@@on'][entity] === 0 && this.ticking !== entity)
      this.memory.rebuild(this.compiled.root, entity, false)
  }

  restored(entity: number): void {
    this.memory.catchUp()
    this.memory.rebuild(this.compiled.root, entity, this.memory.tree['@@on'][entity] !== 0)
  }

  findField(field: string, outline: object): string | null | undefined {
    if (!field.startsWith(OWN_PREFIX) || field in TREE_STATE) return field
    if (!this.matches.has(outline)) {
      const isSame = JSON.stringify(outline) === JSON.stringify(this.outline)
      this.matches.set(outline, isSame ? undefined : matchFields(outline as Outline, this.outline))
    }
    const matched = this.matches.get(outline)
    return matched ? matched.get(field) : field
  }

  undone(entity: number): void {
    this.stopIfOff(entity, !this.stage.isInHook)
  }

  stopIfOff(entity: number, isSilent: boolean): void {
    const { stage, memory, hooks, interpreter } = this
    memory.catchUp()
    if (memory.tree['@@on'][entity] !== 0 || this.ticking === entity) return
    memory.tree['@@signal'][entity] = 0
    interpreter.now = stage.ai.tick
    stage.interrupt(entity, () => {
      hooks.isSilent = isSilent
      interpreter.halt(this.compiled.root, entity)
      hooks.isSilent = false
    })
  }

  signalled(entity: number, signal: Signal): void {
    const number = WALK_SIGNALS.indexOf(signal as WalkSignal)
    if (number > 0 && this.memory.tree['@@on'][entity] !== 0) this.memory.tree['@@signal'][entity] = number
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

  private tick(entity: number): void {
    const { stage, interpreter } = this
    const { tree } = this.memory
    stage.actAs((this.ticking = entity))
    interpreter.signal = WALK_SIGNALS[tree['@@signal'][entity]]
    tree['@@signal'][entity] = 0
    const status = interpreter.run(this.compiled, entity)
    if (stage.actor === 0) return
    if (tree['@@on'][entity] === 0) interpreter.halt(this.compiled.root, entity)
    else if (status === SUCCESS) this.announce(entity, tree['@@success'][entity])
    else if (status === FAILURE) this.announce(entity, tree['@@failure'][entity])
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
