import { spreadOf } from '../../debug/timing.js'
import { destroyAi } from '../../index.js'
import { type Run } from '../../scenarios/index.js'

const WINDOW_SECONDS = 0.5
const LONGEST_SECONDS = 20
const PATIENCE_MS = 8000
/** Costs have settled once so many windows in a row are within a factor of those at the end, give or take the clock's noise. */
const STEADY = { windows: 4, factor: 1.5, noiseMs: 0.05 }

/** Plays a run on, and returns the tick from which its costs are steady, or undefined if they were still falling when time ran out. */
export function findSettling(run: Run): number | undefined {
  const ticks = Math.ceil(WINDOW_SECONDS * run.ai.tickRate)
  const deadline = performance.now() + PATIENCE_MS
  const timeTick = (): number => {
    const started = performance.now()
    run.step()
    return performance.now() - started
  }
  const costs: number[] = []
  while (costs.length < LONGEST_SECONDS / WINDOW_SECONDS && performance.now() < deadline)
    costs.push(spreadOf(Array.from({ length: ticks }, timeTick)).p95)
  destroyAi(run.ai)
  const limit = STEADY.factor * spreadOf(costs.slice(-2 * STEADY.windows)).median + STEADY.noiseMs
  const first = costs.findIndex((_, at) => costs.slice(at, at + STEADY.windows).every((cost) => cost <= limit))
  // A short run may have ended within its dear stretch.
  return costs.length >= LONGEST_SECONDS / WINDOW_SECONDS / 2 &&
    first >= 0 &&
    first + 2 * STEADY.windows <= costs.length
    ? first * ticks
    : undefined
}
