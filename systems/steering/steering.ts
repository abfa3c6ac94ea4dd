import type { Components } from '../../components/ai.js'
import { type Point, vectorSchema } from '../../components/body.js'
import type { Columns, Schema } from '../../components/columns.js'
import type {
  aimSchema,
  BehaviorName,
  intentSchema,
  jamSchema,
  leadingSchema,
  modifiersSchema,
  progressSchema,
  returnPointSchema,
} from '../../components/steering.js'
import {
  type Activity,
  type Agents,
  MeasuredMotion,
  type Scopes,
  Signals,
  type Store,
  type Turn,
} from '../core/index.js'
import { Grid, Nearby, type SortKernels } from '../grid/index.js'
import type { Kernels } from '../kernels/index.js'
import { A_FRACTION, Probe } from '../math/index.js'
import type { Space } from '../obstacles/index.js'
import type { Hideouts } from './behaviors/shared/hideouts.js'
import type { Desire, Want } from './blending/desire.js'
import { KnockBack } from './blending/knock-back.js'
import { SpeedLimits } from './blending/speed-limits.js'
import type { Sidestep } from './kernel-constants.js'

/* The steering system's state, and what a behaviour is. They refer to each other, and so share a file. */

/** See `assembly/` for what each does. `groups` is `Kernels.groups`. */
export interface SteeringKernels extends SortKernels {
  clearForces(groups: number): number
  forgetHindrances(groups: number): void
  limitForces(groups: number, seconds: number): void
  listGliders(groups: number, roaming: number): number
  countForcesAsIntent(groups: number, seconds: number): void
  setCrowd(fieldWords: number, columns: number, giants: number): void
  sidestep(place: number, firstCell: number, width: number, rows: number, kinds: number, ignored: number): Sidestep
  writeRecords(members: number): number
  sumNeighbors(
    members: number,
    columns: number,
    rows: number,
    rowScale: number,
    slices: number,
    mixedKinds: number,
  ): number
  spendGroup(groups: number): void
  spendWander(groups: number, kept: number, joltScale: number): void
  listAvoiders(
    rosterLength: number,
    avoiding: number,
    roaming: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    isBoxSolid: number,
  ): number
  spendChase(
    rosterLength: number,
    bit: number,
    tickRate: number,
    stuckTicks: number,
    avoiding: number,
    inspected: number,
  ): number
}

export type WithStrength<Fields extends Schema> = Fields & { readonly strength: 'f32' }

/** Where an order leads. `target` is the entity of the agent that it leads to, or 0 for a fixed point. */
export class Destination {
  x = A_FRACTION
  y = A_FRACTION
  within = A_FRACTION
  target = 0
}

/** What a behaviour says of itself if switching it on is an order to go somewhere. See switches/layers.ts. */
export interface Order<Fields extends Schema, Argument, Options> {
  /** It leads to a place of its own choosing, so an owner's later trip covers its earlier one instead of blending with it. */
  readonly isTrip?: boolean
  /** Whether a call asks for nearly what the columns hold already. */
  repeats(
    steering: SteeringSystem,
    entity: number,
    columns: Columns<Fields>,
    argument: Argument,
    options: Options,
  ): boolean
  /** Whether it has signalled ARRIVED or UNREACHABLE. Default: never. */
  hasEnded?(columns: Columns<Fields>, entity: number): boolean
  /** Whether it wants nothing for now, and so covers no other order. Default: never. */
  isResting?(steering: SteeringSystem, entity: number, columns: Columns<Fields>): boolean
  /** Writes where it leads, or returns false if that is no one place. Default: it is not. */
  locate?(out: Destination, steering: SteeringSystem, entity: number, columns: Columns<Fields>): boolean
}

/** All that the system knows of a behaviour is what it says here. */
export interface Behavior<Fields extends Schema = Schema, Argument = never, Options = never> {
  readonly name: string
  /** Higher is served first from the force budget. */
  readonly priority: number
  readonly schema: Fields
  /** The fields, `strength` among them, that its kernel works on. */
  readonly blocks?: Readonly<Record<string, number>>
  /** Option names beside `weight` and `gain`. */
  readonly options?: readonly string[]
  /** It needs a point, a target or the like, and so cannot be listed under `always`. */
  readonly takesArgument?: boolean
  /** It is trying to get somewhere, so switching it off starts the measure of progress afresh. */
  readonly hasGoal?: boolean
  readonly order?: Order<Fields, Argument, Options>
  /** It moves an agent without naming a velocity, so an agent that has it on is never idle. */
  readonly roams?: boolean
  /** An agent that has it on goes through avoidance, which corrects the course that the others intend. */
  readonly avoids?: boolean
  /** Whether, after a suspension, it should go on from these settings if it is switched on again. Default: never. */
  resumes?(columns: Columns<Fields>, entity: number): boolean
  /** It calls a user's code, which may move, attach or switch anybody. */
  readonly callsUser?: boolean
  /** Throws if the argument or options are wrong. Runs before anything is changed. */
  check?(steering: SteeringSystem, argument: Argument, options: Options): void
  /** Stores the argument and options. `fresh` is true if the behaviour was off, or if an order has a new owner. */
  set?(
    steering: SteeringSystem,
    entity: number,
    columns: Columns<Fields>,
    argument: Argument,
    options: Options,
    fresh: boolean,
  ): void
  /** Brings its users' settings up to date, before any force is worked out. */
  prepare?(steering: SteeringSystem, self: InstalledBehavior<Fields>): void
  /** Work for all agents at once, before any `steer`. */
  runAll?(steering: SteeringSystem, self: InstalledBehavior<Fields>): void
  /** Does `steer` for most agents. It lists the rest in `pass.users`, and returns how many they are, or nothing if it could not run. */
  runKernel?(steering: SteeringSystem, self: InstalledBehavior<Fields>): number | undefined
  steer?(steering: SteeringSystem, entity: number, columns: Columns<WithStrength<Fields>>, desire: Desire): Want
  /** For one that avoids: changes the intended velocity in `wish`, and returns true if it had to. */
  correct?(steering: SteeringSystem, entity: number, columns: Columns<WithStrength<Fields>>, wish: Desire): boolean
}

/** The switches of up to 32 behaviours, one bit each. The first bank's columns are the Steering component's. */
export interface Bank {
  readonly columns: Columns<{ active: 'i32'; raw: 'i32' }>
  /** By scope: the behaviours that it has switched on or off, and will switch back. */
  readonly owned: Columns<{ bits: 'i32' }>[]
  /** The behaviours that say `hasGoal`, `order`, `roams` and `avoids`. */
  withGoal: number
  orders: number
  roaming: number
  avoiding: number
  /** The behaviours that some member has on in this tick. */
  inUse: number
}

export interface InstalledBehavior<Fields extends Schema = Schema> {
  readonly definition: Behavior<Fields, unknown, object>
  readonly bank: Bank
  readonly bit: number
  /** The hash of its store's name, which stands for it in saved records. */
  readonly key: number
  readonly optionKeys: readonly string[]
  readonly store: Store<WithStrength<Fields>>
}

/** A field of velocities, bound to its world. */
export interface InstalledFlowField {
  readonly definition: { readonly name: string }
  sample(x: number, y: number, flow: Point): void
}

/** What one run of the system works with. None of it lasts to the next. */
export interface SteeringPass {
  readonly desire: Desire
  readonly destination: Destination
  readonly turn: Turn
  readonly probe: Probe
  readonly hideouts: Hideouts
  /** The entities that steer in this tick, in Ref order. The count is -1 until `listMembers` has listed them. */
  members: Int32Array
  memberCount: number
  /** The behaviour that is being run, and the members that have it on. */
  running: InstalledBehavior
  users: Int32Array
  /** Whether some member has a behaviour on that avoids. */
  anyAvoids: boolean
  /** How `Intent` stands: whether forces have been spent at all, and whether those since some moment have yet to be counted. */
  hasSpent: boolean
  isIntentBehind: boolean
  /** The entity whose forces are being recorded, or 0, and where they go. */
  inspected: number
  record: (behavior: string, forceX: number, forceY: number) => void
}

export interface SteeringSystem extends Agents {
  /** The velocity that behaviours go by: without knock-back, and as measured for agents that are moved by Position alone. */
  readonly Motion: Columns<typeof vectorSchema>
  readonly measured: MeasuredMotion
  readonly Steering: Components['Steering']
  readonly banks: Bank[]
  /** Bits of `Others`, for the banks after the first. */
  readonly others: Columns<{ kinds: 'i32' }>
  /** Who has switched what, for the agents whose switches overlap. See switches/layers.ts. */
  readonly layers: Store<{ layers: 'list' }>
  /** Settings that a suspended scope had, for the behaviours that resume. See suspension.ts. */
  readonly suspended: Store<{ suspended: 'list' }>
  readonly speedLimits: SpeedLimits
  readonly knockBack: KnockBack
  readonly modifiers: Store<typeof modifiersSchema>
  readonly returnPoints: Store<typeof returnPointSchema>
  readonly jams: Store<typeof jamSchema>
  readonly aims: Store<typeof aimSchema>
  readonly progress: Store<typeof progressSchema>
  readonly leading: Columns<typeof leadingSchema>
  readonly intent: Store<typeof intentSchema>
  readonly pass: SteeringPass

  /** In order of priority. */
  behaviors: readonly InstalledBehavior[]
  /** Those that bring a correction of their own. */
  correctors: readonly InstalledBehavior[]
  /** Those that are orders. */
  orders: readonly InstalledBehavior[]
  readonly builtIn: Readonly<Record<BehaviorName, InstalledBehavior>>
  /** By name, where a user's wins, and a user's also by its definition. */
  behaviorByKey: ReadonlyMap<unknown, InstalledBehavior>
  /** By the hash of their names. */
  flowFields: ReadonlyMap<number, InstalledFlowField>

  readonly activity: Activity
  readonly scopes: Scopes
  readonly former: WeakSet<object>
  readonly space: Space
  readonly grid: Grid
  readonly nearby: Nearby
  readonly kernels: Kernels<SteeringKernels>
  readonly signals: Signals
  /** It sets `target`, so that whoever is pursued or evaded is not forgotten. */
  readonly Perception: Components['Perception']
  readonly nearestSeen: (entity: number, kinds: number) => number
}
