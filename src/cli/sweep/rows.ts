import { fail, refuse } from '../../../systems/checks.js'
import type { ParameterValues, Scenario } from '../../api/scenario.js'
import { csvLine } from '../../debug/tables.js'
import { parseParameter, resolveParameters, type RunOptions } from '../../runs/run.js'
import { splitSetting } from '../arguments.js'

const MAX_RUNS = 1_000_000

/** What every run of a sweep shares. */
export interface Setting extends Pick<RunOptions, 'level' | 'kernels'> {
  readonly name: string
  readonly seconds: number
}

export interface Job {
  /** Its number in the whole sweep, from 1, whatever the shard. */
  readonly run: number
  readonly seed: number
  readonly parameters: Partial<ParameterValues>
}

export interface Outcome {
  readonly run: number
  readonly hash: string
  readonly stats: Record<string, number>
  readonly error?: string
}

export type Row = Job & Outcome

/** Numbers and ranges, as in `1-20,35`. */
export function parseSeeds(text: string): number[] {
  return text.split(',').flatMap((part) => {
    const [, first, last = first] = /^\s*(\d{1,15})(?:(?:-|\.\.)(\d{1,15}))?\s*$/.exec(part) ?? []
    const length = Number(last) - Number(first) + 1
    if (!(length >= 1 && length <= MAX_RUNS))
      refuse('--seeds', `numbers and rising ranges, such as 1-20,35, of at most ${MAX_RUNS} seeds`, text)
    return Array.from({ length }, (_, step) => Number(first) + step)
  })
}

export function parseShard(text: string): [index: number, count: number] {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number)
  if (!(index >= 1 && index <= count)) refuse('--shard', 'I/N, with I from 1 to N', text)
  return [index, count]
}

/** Every combination of the values, each with every seed. */
export function listJobs(scenario: Scenario, seeds: readonly number[], settings: readonly string[]): Job[] {
  let combinations: Partial<ParameterValues>[] = [{}]
  for (const setting of settings) {
    const [name, list] = splitSetting(scenario, '--set', setting)
    const values = list.split(',').map((text) => parseParameter(scenario, name, text))
    for (const value of values) resolveParameters(scenario, { [name]: value })
    if (combinations.length * values.length * seeds.length > MAX_RUNS)
      fail(`That would be more than ${MAX_RUNS} runs. Use fewer values or seeds.`)
    combinations = combinations.flatMap((earlier) => values.map((value) => ({ ...earlier, [name]: value })))
  }
  return combinations.flatMap((parameters, index) =>
    seeds.map((seed, order) => ({ run: index * seeds.length + order + 1, seed, parameters })),
  )
}

/** Returns the first line of the output, which may be empty, and the function that makes each further one. */
export function formatRows(
  format: 'csv' | 'jsonl',
  sample: readonly Row[],
): { heading: string; lineOf: (row: Row) => string } {
  if (format === 'jsonl') return { heading: '', lineOf: (row) => `${JSON.stringify(row)}\n` }
  const names = Object.keys(sample[0].parameters)
  const statistics = [...new Set(sample.flatMap((row) => Object.keys(row.stats)))]
  return {
    heading: csvLine(['run', 'seed', ...names, ...statistics, 'hash', 'error']),
    lineOf: (row) =>
      csvLine([
        row.run,
        row.seed,
        ...names.map((name) => row.parameters[name]),
        ...statistics.map((name) => row.stats[name]),
        row.hash,
        row.error,
      ]),
  }
}
