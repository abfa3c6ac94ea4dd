import { checkInteger, checkKeys, checkOneOf } from '../../systems/checks.js'
import type { Scenario } from '../index.js'
import { parseParameter, type Run, type RunOptions } from '../runs/run.js'

const OWN_KEYS = ['scenario', 'seed', 'tick', 'kernels']
/** Links gather these as they are passed round. */
const TRACKING_KEY = /^(utm_\w+|\w+clid|ref|source)$/

export interface Address {
  readonly scenario: Scenario
  readonly options: RunOptions
  /** The run hurries to this tick and pauses. */
  readonly tick: number | undefined
  /** What was wrong with any part that could be left out. */
  readonly faults: string[]
}

export function wholeNumberOf(
  name: string,
  text: string,
  min = -Number.MAX_SAFE_INTEGER,
  max = Number.MAX_SAFE_INTEGER,
): number {
  return checkInteger(name, /^\s*-?\d+\s*$/.test(text) ? Number(text) : text, min, max)
}

export function readAddress(search: string, scenarios: ReadonlyMap<string, Scenario>): Address {
  const query = new URLSearchParams(search)
  const names = [...scenarios.keys()]
  const scenario = scenarios.get(checkOneOf('The scenario', query.get('scenario') ?? names[0], names)) as Scenario
  const known = Object.keys(scenario.parameters ?? {})
  const given = known
    .filter((name) => query.has(name))
    .map((name) => [name, parseParameter(scenario, name, query.get(name) ?? '')])
  const faults = [...query.keys()].flatMap((key) => {
    try {
      if (!TRACKING_KEY.test(key)) checkKeys('The address', { [key]: true }, [...OWN_KEYS, ...known])
      return []
    } catch (error) {
      return (error as Error).message
    }
  })
  const [seed, tick] = [query.get('seed'), query.get('tick')]
  return {
    scenario,
    options: {
      seed: wholeNumberOf('The seed', seed ?? '1'),
      parameters: Object.fromEntries(given) as RunOptions['parameters'],
      kernels: checkOneOf('kernels', query.get('kernels') ?? 'auto', ['auto', 'simd', 'js'] as const),
    },
    tick: tick === null ? undefined : wholeNumberOf('The tick', tick, 0),
    faults,
  }
}

/** The parameters that are not at their defaults. */
export function chosenParameters({ scenario, parameters }: Run): RunOptions['parameters'] {
  return Object.fromEntries(
    Object.entries(parameters).filter(([name, value]) => value !== scenario.parameters?.[name].default),
  )
}

export function writeAddress(run: Run, kernels: RunOptions['kernels']): void {
  const entries = {
    scenario: run.scenario.name,
    seed: run.ai.seed,
    ...chosenParameters(run),
    ...(kernels === 'js' && { kernels }),
  }
  history.replaceState(
    null,
    '',
    `?${new URLSearchParams(Object.entries(entries).map((entry) => entry.map(String))).toString()}`,
  )
}
