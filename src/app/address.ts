import { checkOneOf } from '../../systems/checks.js'
import type { Scenario } from '../index.js'
import { parseParameter } from '../runs/run.js'
import { type Run, type RunOptions, scenarios } from '../scenarios/index.js'

export const FIRST_SCENARIO = 'cat-and-mouse'

/** What an address asks for. With `tick`, the run hurries to that tick and pauses. Keys of other kinds, as links gather them, are ignored. */
export function readAddress(search: string): { scenario: Scenario; options: RunOptions; tick: number | undefined } {
  const query = new URLSearchParams(search)
  const scenario =
    scenarios[checkOneOf('The scenario', query.get('scenario') ?? FIRST_SCENARIO, Object.keys(scenarios))]
  const names = Object.keys(scenario.parameters ?? {}).filter((name) => query.has(name))
  const parameters = Object.fromEntries(
    names.map((name) => [name, parseParameter(scenario, name, query.get(name) ?? '')]),
  )
  const kernels = (query.get('kernels') ?? undefined) as RunOptions['kernels']
  return {
    scenario,
    options: { seed: Number(query.get('seed') ?? 1), parameters, kernels },
    tick: /^\d+$/.test(query.get('tick') ?? '') ? Number(query.get('tick')) : undefined,
  }
}

export function writeAddress({ scenario, ai, parameters }: Run, { kernels }: RunOptions): void {
  const changed = Object.entries(parameters).filter(([name, value]) => value !== scenario.parameters?.[name].default)
  const entries = [
    ['scenario', scenario.name],
    ['seed', ai.seed],
    ...changed,
    ...(kernels === 'js' ? [['kernels', kernels]] : []),
  ]
  history.replaceState(null, '', `?${new URLSearchParams(entries.map((entry) => entry.map(String))).toString()}`)
}
