import type { Ai } from '../../components/ai.js'
import { checkType } from '../../systems/checks.js'
import { listParts } from '../../systems/core/index.js'
import { A_FRACTION } from '../../systems/math/index.js'
import { simulationOf } from '../simulation/face.js'

/** The systems and extensions of one tick, in the order in which they run. */
export function partsOfTick(ai: Ai): string[] {
  return listParts(simulationOf(ai).schedule)
}

/** Calls back with the milliseconds that each system and extension takes. Returns the function that stops it. */
export function timeSystems(ai: Ai, onTime: (name: string, milliseconds: number) => void): () => void {
  checkType('The listener', onTime, 'function')
  const { schedule } = simulationOf(ai)
  const clock = { started: A_FRACTION }
  const stopwatch = (name?: string): void => {
    if (name === undefined) clock.started = performance.now()
    else onTime(name, performance.now() - clock.started)
  }
  schedule.stopwatches = [...schedule.stopwatches, stopwatch]
  return () => {
    schedule.stopwatches = schedule.stopwatches.filter((other) => other !== stopwatch)
  }
}

export interface Spread {
  readonly median: number
  readonly p95: number
  readonly p99: number
  readonly worst: number
}

export function spreadOf(samples: ArrayLike<number>): Spread {
  const sorted = Float64Array.from(samples).sort()
  const at = (share: number): number => sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? 0
  return { median: at(0.5), p95: at(0.95), p99: at(0.99), worst: at(1) }
}

/** The dearest tick of a run, and what it was spent on. Times are in ms. */
export interface WorstTick {
  readonly tick: number
  readonly milliseconds: number
  /** Each system and extension, the dearest first. */
  readonly parts: Readonly<Record<string, number>>
}

export function worstTickOf(tick: number, times: Iterable<readonly [string, number]>): WorstTick {
  const parts = [...times].sort((first, second) => second[1] - first[1])
  return { tick, milliseconds: parts.reduce((sum, part) => sum + part[1], 0), parts: Object.fromEntries(parts) }
}

/** A part is named if it took at least this share of the tick. */
const WORTH_NAMING = 0.1

export function describeWorstTick({ tick, milliseconds, parts }: WorstTick): string {
  const shares = Object.entries(parts)
    .filter(([, time], place) => place === 0 || time >= WORTH_NAMING * milliseconds)
    .map(([name, time]) => `${Math.round((100 * time) / milliseconds)}% on ${name}`)
  return `tick ${tick}, which took ${milliseconds.toFixed(2)} ms: ${shares.join(', ')}`
}
