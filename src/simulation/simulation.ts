import type { Ai, Components } from '../../components/ai.js'
import type { Schema } from '../../components/columns.js'
import type { Level } from '../../components/level.js'
import type { Claims } from '../../systems/claims/index.js'
import type { Core, CoreSettings, Feature, Schedule, ScopedValues, Store } from '../../systems/core/index.js'
import type { Finisher, HeadingKernels } from '../../systems/end-tick/index.js'
import type { Fsm, Machine } from '../../systems/fsm/index.js'
import { Grid, Nearby } from '../../systems/grid/index.js'
import type { MovementKernels, Mover } from '../../systems/integration/index.js'
import { type KernelChoice, Kernels } from '../../systems/kernels/index.js'
import type { Messaging } from '../../systems/messaging/index.js'
import type { BlocksSight, Space } from '../../systems/obstacles/index.js'
import type { PerceptionKernels, Senses } from '../../systems/perception/index.js'
import { Sleep } from '../../systems/sleep/index.js'
import type {
  AnyBehavior,
  CustomBehavior,
  FlowField,
  Sight,
  Steerers,
  SteeringKernels,
  SteeringSystem,
} from '../../systems/steering/index.js'
import type { PartName } from './catalog.js'
import type { Host } from './host.js'

export interface InstalledExtension {
  readonly name: string
  readonly agents: Store
  readonly scoped: ScopedValues
  readonly world: object
  readonly worldStore: Store
  readonly offers: object | undefined
  /** What an add-on keeps for this world. */
  runner?: {
    outline?: object
    explain?(entity: number): object | undefined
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

/** An extension, as the world that installs it sees it. It brings its own installer, so a program that defines none ships none. */
export interface ExtensionToInstall {
  readonly type: 'extension'
  readonly name: string
  readonly agentData?: Schema
  readonly defaults?: object
  readonly actions?: readonly string[]
  readonly joining?: Joining
  install(simulation: Simulation): Feature<object>
}

/** What `prowl-ecs/extend` adds to an extension that runs hooks in scopes of its own. */
export interface Joining {
  readonly messages: readonly string[]

  join(simulation: Simulation, installed: InstalledExtension): Partial<Feature>
}

/** What a user has defined for a world. */
export interface Definitions {
  readonly machines: readonly Machine[]
  readonly extensions: readonly ExtensionToInstall[]
  readonly behaviors: readonly (CustomBehavior & { adapt(simulation: Simulation): AnyBehavior })[]
  readonly flowFields: readonly FlowField[]
}

/** The options of a world. Those that belong to a part are checked by that part. */
export interface Settings extends Omit<CoreSettings, 'blocks'> {
  /** Each once, with all that they need, in the order of the catalog. */
  readonly parts: readonly BuiltInPart[]
  readonly capacity: number | undefined
  readonly kernels: KernelChoice
  readonly level: Level | undefined
  readonly blocksSight: BlocksSight | undefined
  readonly memorySlots: number | undefined
}

/** The state of each system that a part can bring. */
export interface Systems {
  kernels: Kernels<PerceptionKernels & SteeringKernels & MovementKernels & HeadingKernels>
  grid: Grid
  space: Space
  senses: Senses
  sight: Sight
  steering: SteeringSystem
  /** What steering offers machines, and `sight` what perception offers steering. Neither user need import the other. */
  setStateLimits: Fsm['setLimits']
  mover: Mover
  messaging: Messaging
  fsm: Fsm
  claims: Claims
  sleep: Sleep
}

/** A world that is being put together. A part reads the systems that it is built on, and adds its own. */
export interface Assembly extends Core {
  readonly settings: Settings
  readonly nearby: Nearby
  readonly present: Partial<Systems>
  readonly components: { -readonly [Name in keyof Components]?: Components[Name] }
}

/** A system or two, with all that is their own but for their share of a save, which a `Saver` sees to. */
export interface BuiltInPart {
  readonly name: PartName
  /** They are brought in, unless the user has listed a part of the same name. */
  readonly needs?: readonly BuiltInPart[]
  /** A class whose methods and accessors every handle gets. */
  readonly members?: { readonly prototype: object }
  /** Declares its columns, and returns its passes, options and hooks. */
  install(assembly: Assembly): Feature<never>[]
  /** Called once all are installed, for a part that adds to a later one. */
  connect?(assembly: Assembly): void
  /** Takes its share of a user's definitions, and lets go of all that it had from earlier ones. */
  define?(simulation: Simulation, definitions: Definitions): void
  /** Called after `redefine` has done that. `hasKeptStores` says whether the stores whose names match are still the same objects. */
  redefined?(simulation: Simulation, hasKeptStores: (pattern: RegExp) => boolean): void
}

/**
 * One world. Only the public functions, the handle and snapshots see it whole; no system does. Reading a system that
 * it was composed without is an error that names the part, so code that can do without one looks in `present`.
 */
export interface Simulation
  extends Core, Readonly<Omit<Systems, 'kernels' | 'grid' | 'mover' | 'sight' | 'setStateLimits'>> {
  readonly present: Readonly<Partial<Systems>>
  readonly settings: Settings
  readonly ai: Ai
  readonly host: Host
  readonly nearby: Nearby
  readonly finisher: Finisher
  readonly targets: Steerers['targets']
  /** The class of its handles, which has the members of its parts. */
  readonly Handle: new (simulation: Simulation, entity?: number) => object
  /** By their definitions. */
  readonly extensions: Map<object, InstalledExtension>
  /** The systems, and then the extensions. */
  readonly features: Feature<object>[]
  readonly schedule: Schedule
  origin: Origin | undefined
  definitions: Definitions
  /** How many of each belong to the parts. Those that follow come from the definitions. */
  readonly lasting: Readonly<Record<'features' | 'stores' | 'scopeListeners', number>>
}
