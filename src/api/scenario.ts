import type { Ai } from '../../components/ai.js'
import type { Level } from '../../components/level.js'
import {
  checkInteger,
  checkKeys,
  checkNumber,
  checkObject,
  checkOneOf,
  checkOptional,
  checkType,
  fail,
} from '../../systems/checks.js'
import type { Machine } from '../../systems/fsm/index.js'
import type { AiOptions } from '../parts/compose-ai.js'
import { simulationOf } from '../simulation/face.js'
import { type Changes, checkChanges } from '../snapshots/changes/renames.js'

/** A setting of a scenario that its user can change: a number in a range, one of some strings, or a switch. */
export type Parameter = {
  /** What it changes, in words for whoever runs the scenario. */
  readonly description: string
} & (
  | {
      /** Its value in a run that is not given one. */
      readonly default: number
      /** The least value that is allowed. */
      readonly min: number
      /** The greatest value that is allowed. */
      readonly max: number
      /** Whether only whole numbers are allowed. Default false. */
      readonly integer?: boolean
    }
  | {
      /** Its value in a run that is not given one. */
      readonly default: string
      /** The strings that are allowed. */
      readonly choices: readonly string[]
    }
  | {
      /** Its value in a run that is not given one. */
      readonly default: boolean
    }
)

/** A scenario's parameters by name, each with its default and what is allowed. */
export type ParameterSpecs = Readonly<Record<string, Parameter>>

type ValueOf<Spec> = Spec extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Spec extends { default: number }
    ? number
    : boolean

/** The value that each of a scenario's parameters has in one run, by name. */
export type ParameterValues<Specs extends ParameterSpecs = ParameterSpecs> = string extends keyof Specs
  ? Readonly<Record<string, number | string | boolean>>
  : { readonly [Name in keyof Specs]: ValueOf<Specs[Name]> }

/** Something that a player did. It is plain JSON, so that a replay can hold it. */
export interface Input {
  /** Which of the scenario's `inputs` handles it. */
  readonly action: string
  /** The x of the place or the direction that goes with it. Default 0. */
  readonly x?: number
  /** The y of the place or the direction that goes with it. Default 0. */
  readonly y?: number
}

export interface Scenario<Specs extends ParameterSpecs = ParameterSpecs>
  extends Pick<AiOptions, 'extensions' | 'tickRate' | 'memorySlots'>, Changes {
  /** What the command, the workbench, saves and replays know it by. */
  readonly name: string
  /** What it shows, in a sentence or two for whoever runs it. */
  readonly description?: string
  /** The settings that its user can change, by name. Default: none. */
  readonly parameters?: Specs
  /** Every machine that its agents will be attached with. */
  readonly machines?: readonly Machine[]
  /** Names for its kind bits, for traces and the inspector. */
  readonly kinds?: Readonly<Record<string, number>>
  /** The parameters that give about this many agents at the usual density. Default: the parameter `agents`. */
  population?(agents: number): Partial<ParameterValues<Specs>>
  /** How many agents there will be, so that columns start at the right size. */
  capacity?(parameters: ParameterValues<Specs>): number
  /** `custom` is the level that the user chose, if any. Without this function, that is used as it is. */
  level?(parameters: ParameterValues<Specs>, context: { random: () => number; custom?: Level }): Level
  /** Creates the agents. It does not run when a snapshot is loaded. */
  setup(ai: Ai, parameters: ParameterValues<Specs>): void
  /** What each kind of input does. Inputs are applied between ticks. */
  readonly inputs?: Readonly<Record<string, (ai: Ai, input: Required<Input>) => void>>
  /** Returns figures about the run as it stands, by name, for the command and the workbench to show. */
  stats?(ai: Ai): Record<string, number>
  /** Kinds of the audit's findings that follow from its rules, each with the reason. `prowl soak` counts those, and does not fail for them. */
  readonly tolerates?: Readonly<Record<string, string>>
  /** How it looks and is played in the workbench: a `View` from `prowl-ecs/workbench`. Nothing else reads it. */
  readonly view?: object
}

export function checkParameter(name: string, spec: Parameter, value: unknown): void {
  if ('choices' in spec) checkOneOf(name, value, spec.choices)
  else if ('min' in spec) (spec.integer ? checkInteger : checkNumber)(name, value, spec.min, spec.max)
  else checkType(name, value, 'boolean')
}

/** One definition for the page, the command, tests and benchmarks. Make it a module's default export. */
export function defineScenario<const Specs extends ParameterSpecs = Record<never, never>>(
  scenario: Scenario<Specs>,
): Scenario<Specs> {
  const functions = ['population', 'capacity', 'level', 'stats'] as const
  checkKeys('The scenario', scenario, [
    'name',
    'description',
    'parameters',
    'machines',
    'kinds',
    'extensions',
    'tickRate',
    'memorySlots',
    'setup',
    'inputs',
    'rename',
    'drop',
    'view',
    'tolerates',
    ...functions,
  ])
  checkType("The scenario's name", scenario.name, 'string')
  const label = `Scenario "${scenario.name}"`
  checkChanges(scenario, `${label}: `)
  checkObject(`${label}: tolerates`, scenario.tolerates ?? {})
  for (const [kind, reason] of Object.entries(scenario.tolerates ?? {}))
    checkType(`${label}: tolerates.${kind} (a reason)`, reason, 'string')
  checkType(`${label}: setup`, scenario.setup, 'function')
  for (const key of functions) checkOptional(`${label}: ${key}`, scenario[key], 'function')
  for (const [action, handler] of Object.entries(scenario.inputs ?? {}))
    checkType(`${label}: inputs.${action}`, handler, 'function')
  for (const [name, spec] of Object.entries<Parameter>(scenario.parameters ?? {})) {
    checkObject(`${label}: parameters.${name}`, spec)
    if (typeof spec.default !== 'boolean' && !('choices' in spec) && !('min' in spec && 'max' in spec))
      fail(`${label}: parameters.${name} needs a default, with min and max for a number or choices for text.`)
    checkParameter(`${label}: parameters.${name}.default`, spec, spec.default)
  }
  return scenario
}

/** The parameters that a scenario is running with, for its hooks. `specs` gives them their types. */
export function parametersOf<Specs extends ParameterSpecs>(ai: Ai, _specs: Specs): ParameterValues<Specs> {
  return (simulationOf(ai).origin?.parameters ??
    fail('This world has no parameters, because startScenario did not make it.')) as ParameterValues<Specs>
}
