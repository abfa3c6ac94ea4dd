import { createWorld, type World } from 'bitecs'
import type { Ai } from '../../components/ai.js'
import type { Level } from '../../components/level.js'
import { checkKeys, checkNumber, checkOneOf, fail, refuse } from '../../systems/checks.js'
import { nextRandom, seedStream } from '../../systems/math/index.js'
import { checkLevel } from '../../systems/obstacles/index.js'
import { createAi } from '../api/create-ai.js'
import { redefine } from '../api/redefine.js'
import { restore, type RestoreOptions } from '../api/restore.js'
import { checkParameter, defineScenario, type Input, type ParameterValues, type Scenario } from '../api/scenario.js'
import {} from '../api/snapshot.js'
import { step } from '../api/tick.js'
import type { AiOptions } from '../parts/compose-ai.js'
import { simulationOf } from '../simulation/face.js'
import { type Changes, checkChanges, keysOf, Renames } from '../snapshots/changes/renames.js'
import { decodeSnapshot } from '../snapshots/format.js'
import { ORIGIN_LEVEL_SECTION } from '../snapshots/saved-names.js'
import { encodeJson } from '../snapshots/text.js'
import { applyTuning, TUNABLE, tuningOf } from './tuning.js'

/** How a run of a scenario begins: from a seed, parameters and a level, or from a snapshot. */
export interface RunOptions
  extends
    Pick<AiOptions, 'seed' | 'kernels' | 'Position' | 'Velocity'>,
    Pick<RestoreOptions, 'entityFor' | 'rename' | 'drop'> {
  /** Those left out take their defaults. */
  parameters?: Partial<ParameterValues>
  /** In place of the scenario's own. */
  level?: Level
  /** Start from a snapshot of this scenario. It brings its own seed, parameters and level. */
  snapshot?: Uint8Array
  /** The bitECS world to put the agents in. Default: a new one. */
  world?: World
}

/** A scenario under way. */
export interface Run {
  /** The definition that it was started from. */
  readonly scenario: Scenario
  /** Its simulation, to pass to the rest of Prowl. */
  readonly ai: Ai
  /** The value of each of the scenario's parameters in this run. */
  readonly parameters: ParameterValues
  /** Runs one tick. */
  step(): void
  /** Applies what a player did, between ticks. */
  input(input: Input): void
  /** The figures that the scenario's `stats` gives now, by name. */
  stats(): Record<string, number>
}

const LEVEL_STREAM = -1

export function resolveParameters(scenario: Scenario, given: Partial<ParameterValues> = {}): ParameterValues {
  const specs = scenario.parameters ?? {}
  checkKeys(`Scenario "${scenario.name}": parameters`, given, Object.keys(specs))
  const entries = Object.entries(specs).map(([name, spec]) => {
    const value = given[name] ?? spec.default
    checkParameter(`The parameter ${name}`, spec, value)
    return [name, value]
  })
  return Object.freeze(Object.fromEntries(entries) as ParameterValues)
}

/** The parameters that a file was made with, under their present names. Those that the scenario no longer has are left out. */
export function fitParameters(
  scenario: Scenario,
  saved: { parameters: ParameterValues; madeAfter?: readonly string[] },
  changes: Changes = {},
): ParameterValues {
  const specs = scenario.parameters ?? {}
  const renames = new Renames(changes, scenario, saved.madeAfter)
  const entries = Object.entries(saved.parameters ?? {}).flatMap(([savedName, value]) => {
    const name = renames.translate('parameter', savedName, (other) => Object.hasOwn(specs, other))
    if (name === undefined || !Object.hasOwn(specs, name)) return []
    try {
      checkParameter(`The saved parameter ${name}`, specs[name], value)
    } catch (error) {
      fail(`${(error as Error).message} With drop: ['parameter:${savedName}'] it takes its default.`)
    }
    return [[name, value]]
  })
  return Object.fromEntries(entries) as ParameterValues
}

/** A parameter's value from text. Text that does not fit its type is passed on, for the check to refuse. */
export function parseParameter(scenario: Scenario, name: string, text: string): number | string | boolean {
  const type = typeof scenario.parameters?.[name]?.default
  const trimmed = text.trim()
  if (type === 'boolean' && /^(true|false)$/i.test(trimmed)) return trimmed.toLowerCase() === 'true'
  return type === 'number' && trimmed !== '' && !Number.isNaN(Number(trimmed)) ? Number(trimmed) : trimmed
}

/** The parameters that give a scenario about so many agents, or undefined if it has no such setting. */
export function parametersForPopulation(scenario: Scenario, agents: number): Partial<ParameterValues> | undefined {
  return scenario.population?.(agents) ?? (scenario.parameters?.agents ? { agents } : undefined)
}

export function checkInput(scenario: Scenario, input: Input): Required<Input> {
  checkKeys('The input', input, ['action', 'x', 'y'])
  const tuning = tuningOf(input)
  const action = tuning
    ? input.action
    : checkOneOf("The input's action", input.action, Object.keys(scenario.inputs ?? {}))
  if (tuning)
    checkNumber(
      tuning.setting,
      tuning.value,
      TUNABLE[tuning.setting],
      tuning.setting === 'perception.fov' ? 2 * Math.PI + 0.01 : undefined,
    )
  // Adding 0 turns -0 into 0, as a replay's JSON would.
  return {
    action,
    x: checkNumber("The input's x", input.x ?? 0) + 0,
    y: checkNumber("The input's y", input.y ?? 0) + 0,
  }
}

/** What a snapshot notes of how its run began. `level` is the user's, as encoded JSON. */
interface SavedOrigin {
  scenario: string
  parameters: ParameterValues
  madeAfter?: string[]
  level?: Uint8Array
}

export function originOf(snapshot: Uint8Array): SavedOrigin {
  const { header, sections } = decodeSnapshot(snapshot)
  if (!header.origin) fail('This snapshot belongs to no scenario. Open it with restore, in the program that saved it.')
  return {
    ...(header.origin as SavedOrigin),
    level: sections.get(ORIGIN_LEVEL_SECTION)?.values as Uint8Array | undefined,
  }
}

export function buildLevel(
  scenario: Scenario,
  parameters: ParameterValues,
  seed: number,
  custom: Level | undefined,
): Level | undefined {
  const stream = Int32Array.of(seedStream(seed, LEVEL_STREAM))
  const checked = custom === undefined ? undefined : checkLevel(custom)
  return scenario.level ? scenario.level(parameters, { random: () => nextRandom(stream, 0), custom: checked }) : checked
}

/** What to tell a user whose level a scenario never looks at. */
export function warnIfIgnored(scenario: Scenario, level: Level): string | undefined {
  let isRead = !scenario.level
  const stream = Int32Array.of(seedStream(1, LEVEL_STREAM))
  scenario.level?.(resolveParameters(scenario), {
    random: () => nextRandom(stream, 0),
    get custom() {
      isRead = true
      return checkLevel(level)
    },
  })
  return isRead
    ? undefined
    : `Scenario "${scenario.name}" makes its own level, and has ignored this one. Have its level function use custom, as in level: (_, { custom }) => custom ?? own.`
}

/** Makes a world for a scenario, and sets it up or loads a snapshot into it. No tick runs until you step it. */
export function startScenario(scenario: Scenario, options: RunOptions = {}): Run {
  if (typeof scenario !== 'object') refuse('The scenario', 'the result of defineScenario', scenario)
  defineScenario(scenario)
  checkKeys('The options of startScenario', options, [
    'seed',
    'kernels',
    'Position',
    'Velocity',
    'entityFor',
    'rename',
    'drop',
    'parameters',
    'level',
    'snapshot',
    'world',
  ])
  const { seed = 1, kernels, Position, Velocity, snapshot, entityFor, rename, drop, world = createWorld() } = options
  checkChanges(options)
  const origin = snapshot && originOf(snapshot)
  if (origin && origin.scenario !== scenario.name)
    fail(`The snapshot is of scenario "${origin.scenario}", not "${scenario.name}".`)
  if (origin && (options.seed !== undefined || options.level || Object.keys(options.parameters ?? {}).length > 0))
    fail('A snapshot brings its own seed, parameters and level. Leave those out.')
  const parameters = resolveParameters(scenario, origin ? fitParameters(scenario, origin, options) : options.parameters)
  const { machines, extensions, tickRate, memorySlots } = scenario
  const level = snapshot ? undefined : buildLevel(scenario, parameters, seed, options.level)
  const ai = createAi(world, {
    seed,
    kernels,
    Position,
    Velocity,
    machines,
    extensions,
    tickRate,
    memorySlots,
    level,
    capacity: scenario.capacity?.(parameters),
  })
  simulationOf(ai).origin = {
    scenario: scenario.name,
    parameters,
    level: origin ? origin.level?.slice() : options.level && encodeJson(options.level),
    changes: { rename: scenario.rename, drop: scenario.drop },
  }
  if (snapshot) restore(ai, snapshot, { entityFor, rename, drop })
  else scenario.setup(ai, parameters)
  return runOf(scenario, ai, parameters)
}

/** Goes on with a run under another edition of its scenario. If that is refused, the run is as it was. */
export function redefineRun({ ai }: Run, scenario: Scenario, parameters: ParameterValues, changes: Changes): Run {
  const simulation = simulationOf(ai)
  const { machines = [], extensions = [] } = scenario
  const { origin } = simulation
  const isNew = (key: string): boolean => !keysOf(origin?.changes ?? {}).includes(key)
  const rename = Object.fromEntries(Object.entries(scenario.rename ?? {}).filter(([key]) => isNew(key)))
  redefine(ai, {
    machines,
    extensions,
    rename: { ...rename, ...changes.rename },
    drop: [...(changes.drop ?? []), ...(scenario.drop ?? []).filter(isNew)],
  })
  simulation.origin = {
    scenario: scenario.name,
    parameters,
    level: origin?.level,
    changes: { rename: scenario.rename, drop: scenario.drop },
  }
  return runOf(scenario, ai, parameters)
}

function runOf(scenario: Scenario, ai: Ai, parameters: ParameterValues): Run {
  return {
    scenario,
    ai,
    parameters,
    step: () => step(ai),
    input(input) {
      simulationOf(ai).activity.checkIdle('input')
      const checked = checkInput(scenario, input)
      const tuning = tuningOf(checked)
      if (tuning) applyTuning(ai, tuning)
      else scenario.inputs?.[checked.action](ai, checked)
    },
    stats: () => scenario.stats?.(ai) ?? {},
  }
}
