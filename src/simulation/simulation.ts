import type { World } from 'bitecs'
import type { Ai, Components } from '../../components/ai.js'
import type { Schema } from '../../components/columns.js'
import { fail, refuse } from '../../systems/checks.js'
import type { Claims } from '../../systems/claims/index.js'
import type { Core, Feature, Schedule, ScopedValues, Store } from '../../systems/core/index.js'
import type { Finisher } from '../../systems/end-tick/index.js'
import type { Fsm, Machine } from '../../systems/fsm/index.js'
import { Grid, Nearby } from '../../systems/grid/index.js'
import type { Mover } from '../../systems/integration/index.js'
import type { Workspace } from '../../systems/kernels/index.js'
import type { Messaging } from '../../systems/messaging/index.js'
import type { Space } from '../../systems/obstacles/index.js'
import type { Senses } from '../../systems/perception/index.js'
import type { CustomBehavior, FlowField, SteeringSystem } from '../../systems/steering/index.js'
import type { Host } from './host.js'

export interface InstalledExtension {
  readonly name: string
  readonly agents: Store
  readonly scoped: ScopedValues
  readonly world: object
  readonly worldStore: Store
  /** What an add-on keeps for this world. */
  runner?: {
    outline?: object
    findField?(field: string, outline: object): string | null | undefined
    deriveFields?(
      outline: object,
      read: (field: string) => readonly number[],
    ): Record<string, readonly number[]> | undefined
  }
}

/** The scenario that a world belongs to. It is saved beside the state, so that a file can say so. */
export interface Origin {
  scenario: string
  parameters: Readonly<Record<string, unknown>>
  /** The user's level that the run began with, if any, as encoded JSON. */
  level: Uint8Array | undefined
  /** What the scenario has renamed and dropped, for older saves. */
  changes: { rename?: Readonly<Record<string, string>>; drop?: readonly string[] }
}

/** What a user has defined for a world. */
export interface Definitions {
  readonly machines: readonly Machine[]
  readonly extensions: readonly {
    type: 'extension'
    name: string
    agentData?: Schema
    defaults?: object
    actions?: readonly string[]
  }[]
  readonly behaviors: readonly CustomBehavior[]
  readonly flowFields: readonly FlowField[]
}

/** One world's systems. Only the public functions, the handle and snapshots see it whole; no system does. */
export interface Simulation extends Core {
  readonly ai: Ai
  readonly host: Host
  readonly workspace: Workspace
  readonly space: Space
  readonly grid: Grid
  readonly nearby: Nearby
  readonly messaging: Messaging
  readonly claims: Claims
  readonly senses: Senses
  readonly steering: SteeringSystem
  readonly mover: Mover
  readonly finisher: Finisher
  readonly fsm: Fsm
  /** By their definitions. */
  readonly extensions: Map<object, InstalledExtension>
  /** The systems, and then the extensions. */
  readonly features: Feature<object>[]
  readonly schedule: Schedule
  origin: Origin | undefined
  definitions: Definitions
  /** Takes out what the definitions have added to the systems, other than their stores. */
  uninstall: () => void
}

/** How each figure of an `Ai` is read. */
const READINGS: {
  readonly [Name in Exclude<keyof Ai & string, 'world' | 'components'>]: (simulation: Simulation) => Ai[Name]
} = {
  tick: ({ agents }) => agents.clock.tick,
  tickRate: ({ agents }) => agents.clock.tickRate,
  seed: ({ agents }) => agents.clock.saved.seed[0],
  kernels: ({ workspace }) => (workspace.simd ? 'simd' : 'js'),
  level: ({ space }) => space.terrain.level,
  agentCount: ({ agents }) => agents.roster.living,
  pendingMessages: ({ messaging }) => messaging.queue.size,
  droppedMessages: ({ messaging }) => messaging.saved.droppedMessages[0],
}

/** They are shared by every world, so that all `Ai`s have one shape and reading them stays fast. */
const READING_PROPERTIES = /* @__PURE__ */ Object.fromEntries(
  /* @__PURE__ */ Object.entries(READINGS).map(([name, read]) => [
    name,
    {
      enumerable: true,
      get(this: Ai) {
        return read(simulationOf(this))
      },
    },
  ]),
)

/** What users hold. It shows the members of `Ai` and nothing else. */
class Prowl {
  #simulation: Simulation | undefined

  constructor(
    readonly world: World,
    readonly components: Components,
  ) {
    Object.defineProperties(this, READING_PROPERTIES)
  }

  static read(ai: Ai): Simulation | undefined {
    if (typeof ai !== 'object' || ai === null || !(#simulation in ai)) refuse('ai', 'the result of createAi', ai)
    return ai.#simulation
  }

  static write(ai: Ai, simulation: Simulation | undefined): void {
    if (#simulation in ai) ai.#simulation = simulation
  }
}

/** An `Ai` with nothing behind it yet. */
export function createFace(world: World, components: Components): Ai {
  return new Prowl(world, components) as unknown as Ai
}

export function setSimulation(ai: Ai, simulation: Simulation | undefined): void {
  Prowl.write(ai, simulation)
}

/** Undefined after `destroyAi`. */
export function findSimulation(ai: Ai): Simulation | undefined {
  return Prowl.read(ai)
}

export function simulationOf(ai: Ai): Simulation {
  return Prowl.read(ai) ?? fail('This ai has been destroyed. Call createAi for a new one.')
}
