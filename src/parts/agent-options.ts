import type { Schema, Values } from '../../components/columns.js'
import { type Check, checkKeys, checkObject, checkPlace, failWithout } from '../../systems/checks.js'
import type { BodySettings, Feature } from '../../systems/core/index.js'
import type { Machine } from '../../systems/fsm/index.js'
import type { AccessSettings } from '../../systems/obstacles/index.js'
import type { PerceptionOptions } from '../../systems/perception/index.js'
import type { SteeringOptions } from '../../systems/steering/index.js'
import { missingFrom } from '../simulation/catalog.js'
import type { Simulation } from '../simulation/simulation.js'

/** What can be set in `attach` and changed by `configure`. */
export interface AgentSettings<Custom extends string = string> extends BodySettings, AccessSettings {
  /** Run its machine's updates and rows on every Nth tick only. Messages still arrive on time. Default 1. */
  decideEvery?: number
  /** Without this, Prowl never moves it. */
  steering?: SteeringOptions<Custom>
  /** Multiplies the range at which it is seen, and the attention that it draws. Default 1. */
  visibility?: number
  /** Its sight, hearing and memory. Without this it senses nothing, though others still sense it. */
  perception?: PerceptionOptions
  /** Values for extensions' `agentData`, under each extension's name. */
  extensions?: Readonly<Record<string, object | undefined>>
}

export interface AgentOptions<
  Data extends Schema = Schema,
  Custom extends string = string,
> extends AgentSettings<Custom> {
  /** The state machine that runs it, which has to be among the world's `machines`. Default: none. */
  machine?: Machine<Data>
  /** Starting values for the machine's data. */
  data?: NoInfer<Partial<Values<Data>>>
}

function findCheck(features: readonly Feature<object>[], key: string): Check | undefined {
  for (const { options } of features) if (options && Object.hasOwn(options, key)) return options[key]
  return undefined
}

/** An option that no feature reads is a mistake, unless it belongs to a missing part and asks nothing of it. */
function checkUnread({ features, settings: { parts } }: Simulation, key: string, value: unknown): void {
  const [part] = missingFrom(parts).find(([, { options }]) => options?.includes(key)) ?? []
  if (!part)
    checkKeys(
      'The options of an agent',
      { [key]: value },
      features.flatMap(({ options = {} }) => Object.keys(options)),
    )
  else if (value !== undefined && value !== false) failWithout(part, `The option ${key}`)
}

/** Has every feature check its share of the options, before any of them changes anything. `entity` is 0 for a new agent. */
export function checkSettings(simulation: Simulation, entity: number, settings: AgentSettings): void {
  const { features } = simulation
  checkObject('The options of an agent', settings)
  if ('z' in settings) checkPlace('The place of an agent', settings, simulation.agents.floors.is3d)
  for (const key in settings) {
    const check = findCheck(features, key)
    const value = settings[key as keyof AgentSettings]
    if (!check) checkUnread(simulation, key, value)
    else if (value !== undefined) check(key, value)
  }
  for (const feature of features) feature.check?.(entity, settings)
}
