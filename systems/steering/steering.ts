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
import type { Scope, ScopeListener } from '../core/index.js'
import {
  type Activity,
  type Agents,
  MeasuredMotion,
  type Scopes,
  Signals,
  type Store,
  type Turn,
} from '../core/index.js'
import { Grid, Nearby } from '../grid/index.js'
import type { Kernels } from '../kernels/index.js'
import { A_FRACTION, Probe } from '../math/index.js'
import type { Space } from '../obstacles/index.js'
import type { Desire, Want } from './blending/desire.js'
import { KnockBack } from './blending/knock-back.js'
import { SpeedLimits } from './blending/speed-limits.js'
import type { SteeringKernels } from './kernels.js'

/* The steering system's state, and what a behaviour is. They refer to each other, and so share a file. */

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
  repeats(steering: Steerers, entity: number, columns: Columns<Fields>, argument: Argument, options: Options): boolean
  /** Whether it has signalled ARRIVED or UNREACHABLE. Default: never. */
  hasEnded?(columns: Columns<Fields>, entity: number): boolean
  /** Whether it wants nothing for now, and so covers no other order. Default: never. */
  isResting?(steering: Steerers, entity: number, columns: Columns<Fields>): boolean
  /** Writes where it leads, or returns false if that is no one place. Default: it is not. */
  locate?(out: Destination, steering: Steerers, entity: number, columns: Columns<Fields>): boolean
}

/** Corrections are made in this order, so a later stage prevails. */
export const enum Stage {
  Custom,
  Bounds,
  Obstacles,
  Agents,
}

/** What a behaviour that avoids does to the course that the others intend. See avoidance/avoidance.ts. */
export interface Correction<Fields extends Schema, Scratch> {
  readonly stage: Stage
  /** The pass that runs all corrections. They bring it with them, so that a program with none ships none. */
  readonly pass: (steering: SteeringSystem) => void

  /** Called before the first agent of a tick, and after the last. */
  begin?(steering: SteeringSystem, scratch: Scratch): void
  end?(steering: SteeringSystem, scratch: Scratch): void
  /** Changes the intended velocity in `wish`, and returns true if it had to. */
  correct(
    steering: SteeringSystem,
    entity: number,
    columns: Columns<WithStrength<Fields>>,
    wish: Desire,
    scratch: Scratch,
  ): boolean
}

/** All that the system knows of a behaviour is what it says here. */
export interface Behavior<Fields extends Schema = Schema, Argument = never, Options = never, Scratch = undefined> {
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

  /** Whether, after a suspension, it should go on from these settings if it is switched on again. Default: never. */
  resumes?(columns: Columns<Fields>, entity: number): boolean
  /** With `resumes` it brings `SUSPENSION`, so that a program with no such behaviour does not ship that. */
  readonly suspension?: {
    follow(switches: Switchboard): ScopeListener
    takeUp(switches: Switchboard, entity: number, scope: Scope, behavior: InstalledBehavior): boolean
  }
  /** It calls a user's code, which may move, attach or switch anybody. */
  readonly callsUser?: boolean
  /** Throws if the argument or options are wrong. Runs before anything is changed. */
  check?(switches: Switchboard, argument: Argument, options: Options): void
  /** Stores the argument and options. `fresh` is true if the behaviour was off, or if an order has a new owner. */
  set?(
    steering: Steerers,
    entity: number,
    columns: Columns<Fields>,
    argument: Argument,
    options: Options,
    fresh: boolean,
  ): void
  /** Makes the room that it works in, once for each world. */
  createScratch?(): Scratch
  /** Brings its users' settings up to date, before any force is worked out. */
  prepare?(steering: SteeringSystem, self: InstalledBehavior<Fields>): void
  /** Work for all agents at once, before any `steer`. */
  runAll?(steering: SteeringSystem, self: InstalledBehavior<Fields>, scratch: Scratch): void
  /** Does `steer` for most agents. It lists the rest in `pass.users`, and returns how many they are, or nothing if it could not run. */
  runKernel?(steering: SteeringSystem, self: InstalledBehavior<Fields>): number | undefined
  steer?(
    steering: SteeringSystem,
    entity: number,
    columns: Columns<WithStrength<Fields>>,
    desire: Desire,
    scratch: Scratch,
  ): Want
  readonly correction?: Correction<Fields, Scratch>
}

/** The switches of up to 32 behaviours, one bit each. The first bank's columns are the Steering component's. */
export interface Bank {
  readonly columns: Columns<{ active: 'i32'; raw: 'i32' }>
  /** By scope: the behaviours that it has switched on or off, and will switch back. */
  readonly owned: Columns<{ bits: 'i32' }>[]
  /** The behaviours that say `hasGoal`, `order`, `roams` and `correction`. */
  withGoal: number
  orders: number
  roaming: number
  avoiding: number
  /** The behaviours that some member has on in this tick. */
  inUse: number
}

export interface InstalledBehavior<Fields extends Schema = Schema> {
  readonly definition: Behavior<Fields, unknown, object, unknown>
  readonly scratch: unknown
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
  readonly offset: Point
  readonly probe: Probe
  /** A score for `Nearby.findBest` that picks the oldest agent without steering. */
  readonly scoreAsMarker: (ref: number) => number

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

/** The columns that a behaviour's settings are checked against, and that giving it an order may write. */
export interface Steerers extends Agents {
  readonly Steering: Components['Steering']
  readonly progress: Store<typeof progressSchema>
  /** Behaviours that are about another agent set `target`, so that perception does not forget that one. */
  readonly targets: Pick<Components['Perception'], 'target'>
}

/** Which behaviours a world has, and who has switched which of them on. The files in switches/ need no more. */
export interface Switchboard extends Steerers {
  /** The first has the built-in behaviours, and the rest have users'. */
  readonly banks: Bank[]
  /** Bits of `Others`, for the banks after the first. */
  readonly others: Columns<{ kinds: 'i32' }>
  /** Who has switched what, for the agents whose switches overlap. See switches/layers.ts. */
  readonly layers: Store<{ layers: 'list' }>
  /** Settings that a suspended scope had, for the behaviours that resume. See switches/suspension.ts. */
  readonly suspended: Store<{ suspended: 'list' }>
  /** In order of priority. */
  behaviors: readonly InstalledBehavior[]
  /** Those that are orders. */
  orders: readonly InstalledBehavior[]
  /** Those that correct a course, in the order of their stages. */
  correctors: readonly InstalledBehavior[]
  /** Reading one that the world was composed without is an error that names it. */
  readonly builtIn: Readonly<Record<BehaviorName, InstalledBehavior>>
  /** By name, where a user's wins, and a user's also by its definition. */
  behaviorByKey: ReadonlyMap<unknown, InstalledBehavior>
  /** By the hash of their names. */
  flowFields: ReadonlyMap<number, InstalledFlowField>
  readonly scopes: Scopes
  readonly signals: Signals
  readonly former: WeakSet<object>
}

/** What the part `crowds` adds to steering. See crowds/. */
export interface Crowds {
  readonly returnPoints: Store<typeof returnPointSchema>
  readonly jams: Store<typeof jamSchema>
  readonly aims: Store<typeof aimSchema>
  /** Told of the velocity that a solid agent wants. */
  noteAim(entity: number, desire: Desire): void
  /** `allFlags` are those of the agents that steer, combined. */
  run(allFlags: number): void
}

/** What the part `perception` tells steering. */
export interface Sight {
  readonly Perception: Pick<Components['Perception'], 'nearest' | 'seenKinds' | 'memoryTicks' | 'notices'>
  nearestSeen(entity: number, kinds: number): number
  listKnown(out: Float64Array, entity: number, kinds: number): number
}

/** All that the passes of a tick read and write. */
export interface SteeringSystem extends Steerers {
  readonly switches: Switchboard
  readonly pass: SteeringPass
  /** The velocity that behaviours go by: without knock-back, and as measured for agents that are moved by Position alone. */
  readonly Motion: Columns<typeof vectorSchema>
  readonly leading: Columns<typeof leadingSchema>
  readonly intent: Store<typeof intentSchema>
  readonly modifiers: Store<typeof modifiersSchema>
  readonly speedLimits: SpeedLimits
  readonly knockBack: KnockBack
  readonly measured: MeasuredMotion
  readonly activity: Activity
  readonly kernels: Kernels<SteeringKernels>
  readonly grid: Grid
  readonly nearby: Nearby
  /** Each is undefined in a world without its part. */
  readonly space: Space | undefined
  readonly sight: Sight | undefined
  crowds: Crowds | undefined
}

/** For the behaviours and passes that bring those parts in, and so can count on them. */
export type SteeringAmongObstacles = SteeringSystem & { readonly space: Space }
export type SteeringInCrowds = SteeringSystem & { readonly crowds: Crowds }
