import { checkType } from '../../systems/checks.js'
import { type Ai, runtimeOf, SYSTEM_NAMES } from '../../systems/runtime.js'

/** The systems and extensions of one tick, in the order in which they run. */
export function partsOfTick(ai: Ai): string[] {
  const { followers } = runtimeOf(ai)
  return SYSTEM_NAMES.flatMap((name, index) => [name, ...followers[index].map((extension) => extension.name)])
}

/** Calls back with the milliseconds that each system and extension takes. Returns the function that stops it. */
export function timeSystems(ai: Ai, onTime: (name: string, milliseconds: number) => void): () => void {
  checkType('The listener', onTime, 'function')
  const runtime = runtimeOf(ai)
  const clock = { started: 0.5 }
  const lap = (name?: string): void => {
    if (name === undefined) clock.started = performance.now()
    else onTime(name, performance.now() - clock.started)
  }
  runtime.laps = [...runtime.laps, lap]
  return () => {
    runtime.laps = runtime.laps.filter((other) => other !== lap)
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
