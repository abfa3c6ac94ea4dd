import type { World } from 'bitecs'
import type { Ai } from '../../components/ai.js'
import type { VectorColumns } from '../../components/body.js'
import type { Schema } from '../../components/columns.js'
import type { Level } from '../../components/level.js'
import { checkInteger, checkKeys, checkNumber, checkOneOf } from '../../systems/checks.js'
import { livingEntities } from '../../systems/core/index.js'
import type { Machine } from '../../systems/fsm/index.js'
import { checkLevel } from '../../systems/obstacles/index.js'
import type { CustomBehavior, FlowField } from '../../systems/steering/index.js'
import { checkHostComponent, checkWorld } from '../simulation/host.js'
import { eraseAgent } from '../simulation/removal.js'
import { findSimulation, setSimulation } from '../simulation/simulation.js'
import { assemble, type Settings } from './assemble.js'
import { settleDefinitions } from './definitions.js'
import type { Extension } from './extension.js'

export interface AiOptions<Custom extends string = string> {
  /** A whole number. Default 1. */
  seed?: number
  /** The highest entity id to make room for at first. Columns grow beyond it. Default 1024. */
  capacity?: number
  /** Ticks a second. Default 60. */
  tickRate?: number
  /** Every machine that an agent will be attached with. */
  machines?: readonly Machine[]
  level?: Level
  /** The host's `{ x, y }` columns. Omit either for one of Prowl's own. */
  Position?: VectorColumns
  Velocity?: VectorColumns
  /** `'auto'`, the default, takes SIMD where WebAssembly is allowed. Both give the same bits. */
  kernels?: 'auto' | 'simd' | 'js'
  extensions?: readonly (Extension | CustomBehavior<Schema, Custom> | FlowField)[]
  /** How many sightings and sounds each agent can remember. Default 8. */
  memorySlots?: number
}

const OPTION_KEYS = [
  'seed',
  'capacity',
  'tickRate',
  'machines',
  'level',
  'Position',
  'Velocity',
  'kernels',
  'extensions',
  'memorySlots',
]
const LARGEST_CAPACITY = 2 ** 24

/** Checks the options, and fills in the defaults. */
function settle(options: AiOptions): Settings {
  checkKeys('The options of createAi', options, OPTION_KEYS)
  const { machines = [], extensions = [] } = options
  const definitions = settleDefinitions(machines, extensions)
  checkHostComponent('Position', options.Position)
  checkHostComponent('Velocity', options.Velocity)
  return {
    seed: checkInteger('seed', options.seed ?? 1, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    capacity: checkInteger('capacity', options.capacity ?? 1024, 0, LARGEST_CAPACITY),
    tickRate: checkNumber('tickRate', options.tickRate ?? 60, 1, 10_000),
    memorySlots: checkInteger('memorySlots', options.memorySlots ?? 8, 2, 64),
    kernels: checkOneOf('kernels', options.kernels ?? 'auto', ['auto', 'simd', 'js'] as const),
    level: checkLevel(options.level ?? {}),
    Position: options.Position,
    Velocity: options.Velocity,
    ...definitions,
  }
}

/** Sets Prowl up in a bitECS world. */
export function createAi<Custom extends string = never>(
  world: World,
  options: AiOptions<Custom> = {},
): Ai<NoInfer<Custom>> {
  checkWorld(world)
  return assemble(world, settle(options)).ai
}

/**
 * Detaches every agent without a hook or an event, and lets go of the world and of all memory. The entities stay.
 * Any later use of the `ai` or its handles throws, but destroying it again does nothing.
 */
export function destroyAi(ai: Ai): void {
  const simulation = findSimulation(ai)
  if (!simulation) return
  const { activity, events, host, agents, stores, workspace } = simulation
  activity.checkIdle('destroyAi')
  events.close()
  host.disconnect()
  const entities = livingEntities(agents.roster)
  for (const entity of entities) eraseAgent(simulation, entity, true)
  // The host's observers run here, and may still ask for the Ref of the agent that is going.
  if (host.isIntact()) for (const entity of entities) host.removeComponents(entity)
  if (host.isIntact()) host.removeQueries()
  setSimulation(ai, undefined)
  stores.free()
  workspace.free()
}
