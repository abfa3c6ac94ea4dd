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

export type Parameter = { readonly description: string } & (
  | { readonly default: number; readonly min: number; readonly max: number; readonly integer?: boolean }
  | { readonly default: string; readonly choices: readonly string[] }
  | { readonly default: boolean }
)

export type ParameterSpecs = Readonly<Record<string, Parameter>>

type ValueOf<Spec> = Spec extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Spec extends { default: number }
    ? number
    : boolean

export type ParameterValues<Specs extends ParameterSpecs = ParameterSpecs> = string extends keyof Specs
  ? Readonly<Record<string, number | string | boolean>>
  : { readonly [Name in keyof Specs]: ValueOf<Specs[Name]> }

/** Something that a player did. It is plain JSON, so that a replay can hold it. */
export interface Input {
  readonly action: string
  readonly x?: number
  readonly y?: number
}

export interface Scenario<Specs extends ParameterSpecs = ParameterSpecs>
  extends Pick<AiOptions, 'extensions' | 'tickRate' | 'memorySlots'>, Changes {
  readonly name: string
  readonly description?: string
  readonly parameters?: Specs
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
