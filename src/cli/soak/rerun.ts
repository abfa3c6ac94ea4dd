import type { Input, Scenario } from '../../index.js'
import { type Ai, destroyAi, NONE, type Ref, restore, snapshot } from '../../index.js'
import { diffSnapshots } from '../../rollback/index.js'
import { type Run, type RunOptions, startScenario } from '../../scenarios/index.js'
import type { Footprint } from './footprints.js'
import { traceHooks } from './footprints.js'

/** A stretch of a run: where it began, what was done in it, and how it ended. */
export interface Stretch {
  readonly start: Uint8Array
  readonly inputs: readonly (Input & { readonly tick: number })[]
  readonly endTick: number
  readonly end: Uint8Array
}

/** Where a run went another way when it was run again. */
export interface Parting {
  readonly tick: number
  readonly agent: Ref
  readonly message: string
}

/** A hook may go wrong only now and then, so the tick that differs is run this often, unless the world is large. */
const MOST_TRIES = 200
const MOST_AGENT_TICKS = 20_000

/** For two starts of one run. */
export function describeStarts(first: Uint8Array, second: Uint8Array): Parting | undefined {
  const [{ ref, field } = { ref: NONE, field: '' }] = diffSnapshots(first, second)
  return field
    ? {
        tick: 0,
        agent: ref,
        message: `${ref ? `Agent ${ref}` : 'The world'} has another ${field} at each start. The set-up uses Math.random, a clock, or a variable of its module.`,
      }
    : undefined
}

/** Restores stretches of a run in a second world and runs them again, which only hooks that are deterministic survive. */
export class Rerunner {
  private run: Run | undefined

  constructor(
    private readonly scenario: Scenario,
    private readonly kernels: RunOptions['kernels'],
  ) {}

  check(stretch: Stretch): Parting | undefined {
    const [atEnd] = diffSnapshots(stretch.end, this.runAgain(stretch))
    if (!atEnd) return undefined
    // Two more runs, compared tick by tick, often narrow it down. They agree if a hook kept something from before the stretch.
    const [first, second] = [[stretch.start], [stretch.start]]
    for (const kept of [first, second]) this.runAgain(stretch, (ai) => kept.push(snapshot(ai)))
    const place = first.findIndex((bytes, at) => diffSnapshots(bytes, second[at]).length > 0)
    const { field, ref } = place < 0 ? atEnd : diffSnapshots(first[place], second[place])[0]
    const tick = place < 0 ? stretch.endTick : stretch.endTick - (first.length - 1 - place)
    const culprit =
      place < 0 ? undefined : this.findCulprit({ start: first[place - 1], inputs: stretch.inputs, endTick: tick })
    const subject = ref === NONE ? 'the world' : `agent ${ref}`
    const what = field === 'agent' ? 'was there only once' : `had another ${field}`
    return {
      tick,
      agent: ref,
      message: `At tick ${tick}, ${subject} ${what} when the run was restored and run again. ${culprit ? `It began in ${culprit}, which` : 'A hook'} uses Math.random, a clock, or state that is not in declared data.`,
    }
  }

  destroy(): void {
    if (this.run) destroyAi(this.run.ai)
  }

  /** Returns a snapshot of the end. */
  runAgain({ start, inputs, endTick }: Omit<Stretch, 'end'>, afterTick?: (ai: Ai) => void): Uint8Array {
    if (this.run) restore(this.run.ai, start)
    const run = (this.run ??= startScenario(this.scenario, { snapshot: start, kernels: this.kernels }))
    while (run.ai.tick < endTick) {
      for (const { tick, action, x, y } of inputs) if (tick === run.ai.tick) run.input({ action, x, y })
      run.step()
      afterTick?.(run.ai)
    }
    return snapshot(run.ai)
  }

  /** Runs one tick again and again, and names the first hook or extension after which two of those runs differ. */
  private findCulprit(tick: Omit<Stretch, 'end'>): string | undefined {
    const { ai } = this.run as Run
    const trace = (): Footprint[] => traceHooks(ai, () => this.runAgain(tick))
    const first = trace()
    for (let tries = Math.min(MOST_TRIES, Math.ceil(MOST_AGENT_TICKS / (ai.agentCount + 1))); tries > 0; tries--) {
      const again = trace()
      const culprit = first.find(({ where, left }, at) => where !== again[at]?.where || left !== again[at].left)
      if (culprit) return culprit.where
    }
    return undefined
  }
}
