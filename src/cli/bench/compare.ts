import { checkList, checkNumber, fail } from '../../../systems/checks.js'
import { about, readInput } from '../files.js'
import type { Measurement, Timing } from './measure.js'

export interface BenchFile {
  readonly format: 'prowl-bench'
  readonly version: 1
  readonly machine: { cpu: string; node: string }
  readonly results: readonly Measurement[]
  readonly budget?: { milliseconds: number; agents: number }
  readonly comparison?: readonly Difference[]
}

export interface Difference {
  readonly agents: number
  /** A system, an extension, or `tick`. */
  readonly system: string
  readonly before: number
  readonly after: number
  readonly verdict: 'slower' | 'faster' | 'within noise'
}

/** Rounds in one process agree better than runs on different days do, so noise is never taken as less than these. */
const LEAST_NOISE_SHARE = 0.1
const LEAST_NOISE_MS = 0.01

export function timingsOf(result: Measurement): [string, Timing][] {
  return [...Object.entries(result.systems), ['tick', result.tick]]
}

export function readBenchFile(path: string): BenchFile {
  const text = readInput(path).toString()
  return about(path, () => {
    const file = (/^\W*\{/.test(text) ? JSON.parse(text.trim()) : undefined) as BenchFile | undefined
    if (file?.format !== 'prowl-bench') fail('it is not the output of prowl bench --json.')
    if (file.version !== 1) fail(`it has version ${file.version}. Update prowl-ecs to open it.`)
    for (const result of checkList('results', file.results, 1))
      for (const [name, timing] of timingsOf(result)) checkNumber(`the median of ${name}`, timing?.median, 0)
    return file
  })
}

export function compare(saved: BenchFile, results: readonly Measurement[]): Difference[] {
  const differences = results.flatMap((result) => {
    const match = saved.results.find(({ scenario, agents }) => scenario === result.scenario && agents === result.agents)
    const earlier = new Map(match ? timingsOf(match) : [])
    return timingsOf(result).flatMap(([system, after]): Difference[] => {
      const before = earlier.get(system)
      if (!before) return []
      const noise = Math.max((before.noise ?? 0) + after.noise, LEAST_NOISE_SHARE * before.median, LEAST_NOISE_MS)
      const change = after.median - before.median
      return [
        {
          agents: result.agents,
          system,
          before: before.median,
          after: after.median,
          verdict: change > noise ? 'slower' : change < -noise ? 'faster' : 'within noise',
        },
      ]
    })
  })
  if (differences.length === 0)
    fail(
      `The saved run has nothing to compare with. It holds ${saved.results.map(({ scenario, agents }) => `${scenario} at ${agents}`).join(', ')}.`,
    )
  return differences
}
