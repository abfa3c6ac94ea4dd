import type { Stage } from '../extend/index.js'
import type { Columns, Schema } from '../index.js'
import { type Compiled, NOTES_PREFIX, type Step } from './compile.js'

/** The fields that every tree has. */
export const TREE_STATE = {
  /** Whether the agent runs the tree, and the keys of the messages for its results. A state undoes what it sets here. */
  '@@on': 'i32',
  '@@success': 'i32',
  '@@failure': 'i32',
  /** The signals that running actions have yet to take: each one's scope, and then its number in `WALK_SIGNALS`. */
  '@@signals': 'list',
  /** The steps that had finished before an edit put them where they would run again: each one's index, and then how it `Ended`. */
  '@@finished': 'list',
} as const

export type TreeColumns = Columns<typeof TREE_STATE>

export const enum Ended {
  Not,
  Succeeded,
  Failed,
}

/** The value that follows a key in a list of pairs, or 0. The pair is taken out. */
export function takePair(column: readonly (readonly number[] | undefined)[], entity: number, key: number): number {
  const pairs = (entity < column.length ? column[entity] : undefined) as number[] | undefined
  for (let at = 0; pairs && at < pairs.length; at += 2) {
    if (pairs[at] !== key) continue
    const value = pairs[at + 1]
    pairs.copyWithin(at, at + 2).length -= 2
    return value
  }
  return 0
}

/**
 * Where each agent is in one tree, by step and then by the agent's row. `progress` and `ended` are saved. `running` follows from
 * them: for a node with children it is one more than the place of the child that is running, or 0.
 */
export class TreeMemory {
  readonly tree: TreeColumns
  /** One more than an action's scope, the ticks that it has waited, the rounds done, or the tick after a cooldown began. */
  progress: Int32Array[] = []
  ended: Int32Array[] = []
  running: Int32Array[] = []
  /** One more than the index of the action that last ran alone. It may have ended since. */
  latest = new Int32Array(0)
  /** By entity id. */
  rowOf: Int32Array = new Int32Array(0)

  constructor(
    private readonly stage: Stage<Schema>,
    private readonly compiled: Compiled,
  ) {
    this.tree = stage.columns as TreeColumns
  }

  /** Columns are replaced when the world grows, which any hook may make it do. */
  catchUp(): void {
    if (this.rowOf !== this.stage.rows.row || this.latest.length !== this.stage.rowCount) this.findColumns()
  }

  /** Gives an agent a row, unless it has one. */
  admit(entity: number): void {
    this.stage.takeRow(entity)
    this.catchUp()
  }

  isRunning(step: Step, entity: number): boolean {
    return step.children.length > 0
      ? this.running[step.index][this.rowOf[entity]] !== 0
      : step.progressField !== undefined && this.progress[step.index][this.rowOf[entity]] !== 0
  }

  /** An errand's own list. */
  notesOf({ progressField }: Step, entity: number): number[] {
    return ((this.stage.columns[NOTES_PREFIX + progressField] as (number[] | undefined)[])[entity] ??= [])
  }

  /** Keeps those of the steps that finished before an edit which their running parents would come to again. */
  pruneFinished(entity: number): void {
    const pairs = this.tree['@@finished'][entity]
    if (!pairs?.length) return
    const isAhead = (step: Step | undefined): boolean => {
      if (!step?.parent || step.parent.kind.startsWith('reactive')) return false
      const running = this.running[step.parent.index][this.rowOf[entity]]
      return (
        running > 0 &&
        (step.endedField
          ? this.ended[step.index][this.rowOf[entity]] === Ended.Not
          : step.parent.children.indexOf(step) >= running)
      )
    }
    this.tree['@@finished'][entity] = pairs.filter((_, at) => isAhead(this.compiled.steps[pairs[at - (at % 2)]]))
  }

  /** Works `running` out from what is saved. Where an edit has left two branches of one sequence running, the first stays. */
  rebuild(step: Step, entity: number, isWanted: boolean): boolean {
    const { kind, index, children } = step
    let running = 0
    this.latest[this.rowOf[entity]] = 0
    children.forEach((child, place) => {
      if (this.rebuild(child, entity, isWanted && (running === 0 || kind === 'parallel'))) running ||= place + 1
    })
    if (!isWanted && step.progressField && kind !== 'cooldown') this.progress[index][this.rowOf[entity]] = 0
    const progress = step.progressField && kind !== 'cooldown' ? this.progress[index][this.rowOf[entity]] : 0
    if (progress > 0 && (kind === 'action' || kind === 'during')) this.stage.keep(entity, progress - 1)
    if (children.length > 0) this.running[index][this.rowOf[entity]] = running ||= Math.sign(progress)
    if (running === 0)
      for (const child of children) if (child.endedField) this.ended[child.index][this.rowOf[entity]] = Ended.Not
    return running !== 0 || progress !== 0
  }

  private findColumns(): void {
    const { sparseColumns: columns, rows } = this.stage
    const { steps } = this.compiled
    const none = new Int32Array(0)
    this.rowOf = rows.row
    this.latest = new Int32Array(this.stage.rowCount)
    this.progress = steps.map(({ progressField }) => (progressField ? (columns[progressField] as Int32Array) : none))
    this.ended = steps.map(({ endedField }) => (endedField ? (columns[endedField] as Int32Array) : none))
    this.running = steps.map(({ children, index }) => {
      const column = children.length > 0 ? new Int32Array(this.latest.length) : none
      column.set(this.running[index]?.subarray(0, column.length) ?? none)
      return column
    })
  }
}
