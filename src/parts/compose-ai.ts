import type { World } from 'bitecs'
import type { Ai } from '../../components/ai.js'
import type { VectorColumns } from '../../components/body.js'
import type { Schema } from '../../components/columns.js'
import type { Level } from '../../components/level.js'
import {
  checkInteger,
  checkKeys,
  checkList,
  checkNumber,
  checkOneOf,
  fail,
  failWithout,
  refuse,
} from '../../systems/checks.js'
import type { Machine } from '../../systems/fsm/index.js'
import type { BlocksSight } from '../../systems/obstacles/index.js'
import type { CustomBehavior, FlowField } from '../../systems/steering/index.js'
import { CATALOG, missingFrom } from '../simulation/catalog.js'
import { checkHostComponent, checkWorld } from '../simulation/host.js'
import type { BuiltInPart } from '../simulation/simulation.js'
import { assemble } from './assemble.js'
import { settleDefinitions } from './definitions.js'
import type { Extension } from './extension.js'
import { needing, type Part } from './part.js'

/** The settings of a new simulation, and the definitions that it will use. */
export interface AiOptions<Custom extends string = string> {
  /** The whole number from which all of the run's random numbers follow. Default 1. */
  seed?: number
  /** The highest entity id to make room for at first. Columns grow beyond it. Default 1024, but most start shorter while there are few agents. */
  capacity?: number
  /** Ticks a second. Default 60. */
  tickRate?: number
  /** Every machine that an agent will be attached with. */
  machines?: readonly Machine[]
  /** The bounds, obstacles, doors and the rest that it starts with. Default: an endless, empty plane. */
  level?: Level
  /** The host's own geometry. It is asked about each line of sight that the level leaves clear. */
  blocksSight?: BlocksSight
  /** The host's `{ x, y }` columns of positions, in world units. Default: Prowl's own. */
  Position?: VectorColumns
  /** The host's `{ x, y }` columns of velocities, in world units a second. Default: Prowl's own. */
  Velocity?: VectorColumns
  /** `'auto'`, the default, takes SIMD where WebAssembly is allowed. Both give the same bits. */
  kernels?: 'auto' | 'simd' | 'js'
  /** Every extension, tree, custom behaviour and flow field that the world will use. Default: none. */
  extensions?: readonly (Extension | CustomBehavior<Schema, Custom> | FlowField)[]
  /** How many sightings and sounds each agent can remember. Default 8. */
  memorySlots?: number
}

/** @internal */
export const OPTION_KEYS = [
  'seed',
  'capacity',
  'tickRate',
  'machines',
  'level',
  'blocksSight',
  'Position',
  'Velocity',
  'kernels',
  'extensions',
  'memorySlots',
]

const LARGEST_CAPACITY = 2 ** 24

/** The options of `createAi`, and the parts that the world is to be made of. */
export interface ComposeOptions<
  Custom extends string = string,
  Parts extends readonly Part[] = readonly Part[],
> extends AiOptions<Custom> {
  /** In any order. Each brings in those that it cannot do without. */
  parts: Parts
}

type NamesOf<Listed> = Listed extends Part<infer Names> ? Names : never

/** The parts that are listed and all that those need, in the order of installing. */
function completeParts(listed: readonly Part[]): BuiltInPart[] {
  const parts = new Map<string, BuiltInPart>()
  needing(...checkList('parts', listed)).forEach((part, index) => {
    if (!part?.install)
      refuse(`parts[${index}]`, 'the result of calling a part, such as fsm() or steering({ seek })', part)
    if (parts.has(part.name)) fail(`parts has ${part.name}() twice. List it once.`)
    parts.set(part.name, part)
  })
  for (const { needs = [] } of parts.values())
    for (const need of needs) if (!parts.has(need.name)) parts.set(need.name, need)
  return Object.keys(CATALOG).flatMap((name) => parts.get(name) ?? [])
}

/** @internal Checks the options, fills in the defaults, and sets a world up. */
export function setUp(world: World, listed: readonly Part[], options: AiOptions): Ai {
  checkWorld(world)
  const { machines = [], extensions = [], level, blocksSight, memorySlots, Position, Velocity } = options
  const definitions = settleDefinitions(machines, extensions)
  checkHostComponent('Position', Position)
  checkHostComponent('Velocity', Velocity)
  const parts = completeParts(listed)
  const kernels = checkOneOf('kernels', options.kernels ?? 'auto', ['auto', 'simd', 'js'] as const)
  for (const [name] of missingFrom(parts)) {
    if (name === 'obstacles' && level !== undefined) failWithout(name, 'The option level')
    if (name === 'obstacles' && blocksSight !== undefined) failWithout(name, 'The option blocksSight')
    if (name === 'simd' && kernels === 'simd') failWithout(name, "kernels: 'simd'")
  }
  const settings = {
    seed: checkInteger('seed', options.seed ?? 1, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    capacity:
      options.capacity === undefined ? undefined : checkInteger('capacity', options.capacity, 0, LARGEST_CAPACITY),
    tickRate: checkNumber('tickRate', options.tickRate ?? 60, 1, 10_000),
  }
  return assemble(
    world,
    { ...settings, parts, kernels, level, blocksSight, memorySlots, Position, Velocity },
    definitions,
  ).ai
}

/** Sets Prowl up with some of its parts, so that a bundler can leave out the rest. Results are those of `createAi`. */
export function composeAi<Custom extends string = never, const Parts extends readonly Part[] = readonly Part[]>(
  world: World,
  options: ComposeOptions<Custom, Parts>,
): Ai<NoInfer<Custom>, NamesOf<Parts[number]>> {
  checkKeys('The options of composeAi', options, ['parts', ...OPTION_KEYS])
  return setUp(world, options.parts, options)
}
