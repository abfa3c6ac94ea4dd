import { cpus } from 'node:os'
import { extname } from 'node:path'
import { fail } from '../../../systems/checks.js'
import { parametersForPopulation, resolveParameters } from '../../runs/run.js'
import { findScenario, levelFor, parseSettings } from '../arguments.js'
import { checkOutputs, writeAtomically } from '../files.js'
import { type LevelFlags } from '../level-files.js'
import { print } from '../output.js'
import { type BenchFile, compare, readBenchFile } from './compare.js'
import { FORMATS } from './formats.js'
import { findBudget, measure, type Plan } from './measure.js'

export interface BenchFlags extends Omit<Plan, 'parameters' | 'level'>, LevelFlags {
  agents?: number[]
  set?: string[]
  budget?: number
  compare?: string
  failIfSlower?: boolean
  format?: keyof typeof FORMATS
  json?: boolean
  out?: string
}

const USUAL_POPULATIONS = [100, 1000, 10_000]

export async function benchCommand(name: string | undefined, flags: BenchFlags): Promise<void> {
  const saved = flags.compare === undefined ? undefined : readBenchFile(flags.compare)
  const scenario = await findScenario(name ?? saved?.results[0].scenario ?? 'flock')
  if (flags.failIfSlower && !saved) fail('--fail-if-slower needs --compare.')
  checkOutputs({ '--out': flags.out })
  const parameters = parseSettings(scenario, flags.set)
  const plan = { ...flags, parameters, level: levelFor(scenario, flags) }
  const sizing = parametersForPopulation(scenario, 1)
  const scalable = sizing !== undefined && !Object.keys(sizing).some((key) => key in parameters)
  const populations =
    flags.agents ?? (scalable ? (saved?.results.map((result) => result.agents) ?? USUAL_POPULATIONS) : [undefined])
  // A population out of range is refused before the others have been waited for.
  for (const agents of flags.agents ?? []) resolveParameters(scenario, parametersForPopulation(scenario, agents))

  const search =
    flags.budget === undefined ? undefined : { milliseconds: flags.budget, ...findBudget(scenario, flags.budget, plan) }
  const results = search?.tried ?? populations.map((agents) => measure(scenario, agents, plan))
  const file: BenchFile = {
    format: 'prowl-bench',
    version: 1,
    machine: { cpu: cpus()[0]?.model.trim() ?? 'unknown', node: process.versions.node },
    results,
    budget: search && { milliseconds: search.milliseconds, agents: search.agents },
    comparison: saved && compare(saved, results),
  }
  const byExtension = (Object.keys(FORMATS) as (keyof typeof FORMATS)[]).find(
    (format) => extname(flags.out ?? '').toLowerCase() === `.${format}`,
  )
  const text = FORMATS[flags.json ? 'json' : (flags.format ?? byExtension ?? 'table')](file)
  if (flags.out !== undefined) writeAtomically(flags.out, text)
  print(flags.out === undefined ? text : FORMATS.table(file))
  if (flags.failIfSlower && file.comparison?.some(({ system, verdict }) => system === 'tick' && verdict === 'slower')) {
    console.error('prowl: the tick is slower than in the saved run, by more than the noise.')
    process.exitCode = 1
  }
}
