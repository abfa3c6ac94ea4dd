import { $internal, type InternalWorld, observe, onRemove, type World } from 'bitecs'
import { bodySchema, carriedSchema, type VectorColumns, vectorSchema } from '../../components/body.js'
import { worldSchema } from '../../components/clock.js'
import { createStore, growStore, type Store } from '../../components/columns.js'
import { fsmExtraSchema, fsmStateSchema } from '../../components/fsm-state.js'
import type { Level } from '../../components/level.js'
import { Letter, Link, mailSchema, SIGNALS } from '../../components/mailbox.js'
import { attentionSchema, memorySchema, perceptionSchema } from '../../components/perception.js'
import {
  BEHAVIOR_NAMES,
  intentSchema,
  leadingSchema,
  progressSchema,
  steeringSchema,
} from '../../components/steering.js'
import { Desire } from '../../systems/agent/behavior.js'
import { requireMachine, type Machine } from '../../systems/agent/machine.js'
import { release } from '../../systems/agent/release.js'
import { growColumns } from '../../systems/agent/roster.js'
import type { CustomBehavior, FlowField } from '../../systems/agent/steer-options.js'
import {
  checkInteger,
  checkKeys,
  checkList,
  checkNumber,
  checkOneOf,
  checkUnique,
  fail,
  refuse,
} from '../../systems/checks.js'
import { Lanes } from '../../systems/kernels/lanes.js'
import { Workspace } from '../../systems/kernels/workspace.js'
import { hashName, seedStream } from '../../systems/math/random.js'
import { type Ai, type Runtime, SYSTEM_NAMES } from '../../systems/runtime.js'
import { Grid } from '../../systems/spatial/grid.js'
import { checkLevel } from '../../systems/spatial/level-check.js'
import { Terrain } from '../../systems/spatial/terrain.js'
import type { Extension } from './extension.js'
import { checkHostComponent } from './host.js'
import { type AddStore, createDepths, installBehaviors, installExtension, installMachine } from './install.js'
import { createSystems } from './tick.js'

export interface AiOptions {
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
  extensions?: readonly (Extension | CustomBehavior | FlowField)[]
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
const LAZY = { lazy: true }
const SCRATCH = { lazy: true, derived: true }

function checkWorld(world: World): void {
  const context = (world as Partial<InternalWorld> | undefined)?.[$internal]
  if (!context) refuse('world', "a world from bitECS 0.4's createWorld", world)
  if (context.entityIndex.versioning) {
    fail(
      'This world was made withVersioning, whose entity ids cannot index packed arrays. Create it without; Refs already tell a reused id apart.',
    )
  }
}

function checkOptions(options: AiOptions): void {
  checkKeys('The options of createAi', options, OPTION_KEYS)
  const { machines = [], extensions = [] } = options
  checkUnique(
    'machines',
    checkList('machines', machines).map((machine) => requireMachine(machine).name),
  )
  checkList('extensions', extensions).forEach((extension, index) => {
    if (!['extension', 'behavior', 'flowField'].includes(extension?.type))
      refuse(`extensions[${index}]`, 'the result of defineExtension, defineBehavior or defineFlowField', extension)
  })
  checkUnique('extensions or behaviours', [...BEHAVIOR_NAMES, ...extensions.map((extension) => extension.name)])
  checkHostComponent('Position', options.Position)
  checkHostComponent('Velocity', options.Velocity)
}

/** The public figures, which are kept elsewhere. */
class Readings {
  declare readonly clock: Runtime['clock']
  declare readonly terrain: Terrain
  declare readonly roster: Runtime['roster']
  declare readonly mailbox: Runtime['mailbox']
  declare readonly workspace: Workspace

  get kernels(): Ai['kernels'] {
    return this.workspace.simd ? 'simd' : 'js'
  }
  get seed(): number {
    return this.clock.seed[0]
  }
  get level(): Ai['level'] {
    return this.terrain.level
  }
  get agentCount(): number {
    return this.roster.living
  }
  get droppedMessages(): number {
    return this.clock.droppedMessages[0]
  }
  get pendingMessages(): number {
    return this.mailbox.pending
  }
}

/** Sets Prowl up in a bitECS world. */
export function createAi(world: World, options: AiOptions = {}): Ai {
  checkWorld(world)
  checkOptions(options)
  const { machines = [], extensions = [] } = options
  const seed = checkInteger('seed', options.seed ?? 1, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)
  const capacity = checkInteger('capacity', options.capacity ?? 1024, 0, 2 ** 24) + 1
  const level = checkLevel(options.level ?? {})
  const workspace = new Workspace(checkOneOf('kernels', options.kernels ?? 'auto', ['auto', 'simd', 'js'] as const))
  const stores: Store[] = []
  const addStore: AddStore = (name, schema, storeOptions) => {
    const store = createStore(name, schema, storeOptions)
    if (store.single) growStore(store, 1)
    stores.push(store)
    return store
  }

  const clock = addStore('world', worldSchema, { single: true }).columns
  clock.seed[0] = seed
  clock.random[0] = seedStream(seed, 0)
  const openDoors = (clock.openDoors[0] = level.doors.map((door) => (door.open ? 1 : 0)))
  const components = {
    Position: options.Position ?? addStore('Position', vectorSchema, { derived: true }).columns,
    Velocity: options.Velocity ?? addStore('Velocity', vectorSchema, { derived: true }).columns,
    Heading: addStore('Heading', vectorSchema).columns,
    Body: addStore('Body', bodySchema).columns,
    Steering: addStore('Steering', steeringSchema).columns,
    FSMState: addStore('FSMState', fsmStateSchema).columns,
    Perception: addStore('Perception', perceptionSchema).columns,
  }
  const types = [...new Set([...SIGNALS, ...machines.flatMap((machine) => machine.messages)])]
  const fields: Omit<Runtime, 'kernels' | 'seed' | 'level' | 'agentCount' | 'droppedMessages' | 'pendingMessages'> = {
    world,
    tick: 0,
    tickRate: checkNumber('tickRate', options.tickRate ?? 60, 1, 10_000),
    components,
    ...components,
    clock,
    stores,
    capacity,
    roster: {
      entities: new Int32Array(0),
      refs: new Int32Array(0),
      length: 0,
      living: 0,
      highestEntity: 0,
      table: new Int32Array(16),
      tableShift: 28,
    },
    tag: {},
    entityIndex: (world as InternalWorld)[$internal].entityIndex,
    memory: addStore('memory', memorySchema, {
      lazy: true,
      width: checkInteger('memorySlots', options.memorySlots ?? 8, 2, 64),
    }),
    attention: addStore('attention', attentionSchema, LAZY),
    carried: addStore('carried', carriedSchema, LAZY),
    fsmExtra: addStore('fsm', fsmExtraSchema, LAZY),
    progress: addStore('progress', progressSchema, LAZY),
    leading: addStore('leading', leadingSchema, { derived: true }).columns,
    intent: addStore('intent', intentSchema, SCRATCH),
    settled: addStore('settled', vectorSchema, SCRATCH),
    mail: addStore('mail', mailSchema, { derived: true }).columns,
    mailbox: {
      types,
      typeIndex: new Map(types.map((type, index) => [type, index])),
      pool: [new Letter(0)],
      links: new Int32Array(Link.Count),
      free: 0,
      pending: 0,
      queue: new Int32Array(0),
      queued: 0,
      delivering: false,
    },
    machines: [],
    states: [undefined as never],
    depths: createDepths(machines, addStore),
    ...installBehaviors(
      extensions.filter((extension) => extension.type === 'behavior'),
      addStore,
    ),
    flowFields: new Map(
      extensions.filter((extension) => extension.type === 'flowField').map((field) => [hashName(field.name), field]),
    ),
    extensions: new Map(),
    followers: SYSTEM_NAMES.map(() => []),
    systems: createSystems(),
    terrain: new Terrain(level, openDoors),
    grid: new Grid(),
    queryGrid: new Grid(),
    queryGridFresh: false,
    displaced: [],
    workspace,
    lanes: new Lanes(workspace),
    scratch: {
      desire: new Desire(),
      members: new Int32Array(0),
      memberCount: 0,
      users: new Int32Array(0),
      inUse: 0,
      watched: 0,
      largestRadius: 0.5,
      inspected: 0,
      record: () => {},
    },
    busy: false,
    actor: 0,
    actorDepth: 0,
    reentering: false,
    failure: undefined,
    watchers: [],
    laps: [],
    backlog: 0,
    timeline: { lastSurvivingRef: 0 },
    origin: undefined,
  }
  // Defined, not assigned, for the same reason as a store's columns.
  const runtime = Object.create(Readings.prototype, Object.getOwnPropertyDescriptors(fields)) as Runtime
  for (const machine of machines) installMachine(runtime, machine, addStore)
  for (const extension of extensions) if (extension.type === 'extension') installExtension(runtime, extension, addStore)
  growColumns(runtime, capacity)
  observe(world, onRemove(runtime.tag), (entity: number) => release(runtime, entity, false))
  return runtime
}
