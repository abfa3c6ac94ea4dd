import type { Ai } from '../../../components/ai.js'
import { NONE, type Ref } from '../../../components/columns.js'
import { destroyAi } from '../../api/create-ai.js'
import { restore } from '../../api/restore.js'
import type { Input, Scenario } from '../../api/scenario.js'
import { snapshot } from '../../api/snapshot.js'
import { type Run, type RunOptions, startScenario } from '../../runs/run.js'
import { USER_STORE } from '../../snapshots/changes/fit-data.js'
import { decodeSnapshot } from '../../snapshots/format.js'

/** A stretch of a run: where it began, what was done in it, and how it ended. */
export interface Stretch {
  readonly start: Uint8Array
  readonly inputs: ReadonlyMap<number, Input>
  readonly endTick: number
  readonly end: Uint8Array
}

export interface Difference {
  readonly tick: number
  readonly agent: Ref
  readonly message: string
}

/** The first column in which two snapshots differ, and the agent whose row it is if that can be told. Users' data comes first, being the likely cause. */
function findDifference(first: Uint8Array, second: Uint8Array): { field: string; agent: Ref } | undefined {
  const [ours, theirs] = [first, second].map(decodeSnapshot)
  const names = [...new Set([...ours.sections.keys(), ...theirs.sections.keys()])]
  const rankOf = (name: string): number => (USER_STORE.test(name) ? 0 : /^(behavior|FSMState)/.test(name) ? 1 : 2)
  for (const field of names.sort((one, other) => rankOf(one) - rankOf(other))) {
    const [one, other] = [ours, theirs].map(({ sections }) => sections.get(field)?.values ?? [])
    const size = Math.max(one.length, other.length)
    let at = 0
    while (at < size && Object.is(one[at] ?? 0, other[at] ?? 0)) at++
    if (at === size) continue
    const isByAgent = size === ours.header.agents && !field.startsWith('world')
    return { field, agent: (isByAgent ? (ours.sections.get('Body.ref')?.values[at] ?? NONE) : NONE) as Ref }
  }
  return undefined
}

/** Restores stretches of a run in a second world and runs them again, which only hooks that are deterministic survive. */
export class Rerunner {
  private run: Run | undefined

  constructor(
    private readonly scenario: Scenario,
    private readonly kernels: RunOptions['kernels'],
  ) {}

  check(stretch: Stretch): Difference | undefined {
    const again = this.runAgain(stretch)
    const atEnd = findDifference(stretch.end, again)
    if (!atEnd) return undefined
    // Two more runs, compared tick by tick, often narrow it down. They agree if a hook kept something from before the stretch.
    const [first, second]: [number, Uint8Array][][] = [[], []]
    for (const kept of [first, second]) this.runAgain(stretch, (ai) => kept.push([ai.tick, snapshot(ai)]))
    const narrowed = first
      .map(([tick, bytes], place) => ({ tick, ...findDifference(bytes, second[place]?.[1] ?? bytes) }))
      .find(({ field }) => field)
    const { tick, field, agent = NONE } = narrowed ?? { tick: stretch.endTick, ...atEnd }
    const subject = agent === NONE ? 'the world' : `agent ${agent}`
    return {
      tick,
      agent,
      message: `At tick ${tick}, ${subject} had another ${field} when the run was restored and run again. A hook uses Math.random, a clock, or state that is not in declared data.`,
    }
  }

  destroy(): void {
    if (this.run) destroyAi(this.run.ai)
  }

  private runAgain({ start, inputs, endTick }: Stretch, afterTick?: (ai: Ai) => void): Uint8Array {
    if (this.run) restore(this.run.ai, start)
    const run = (this.run ??= startScenario(this.scenario, { snapshot: start, kernels: this.kernels }))
    while (run.ai.tick < endTick) {
      const input = inputs.get(run.ai.tick)
      if (input) run.input(input)
      run.step()
      afterTick?.(run.ai)
    }
    return snapshot(run.ai)
  }
}
