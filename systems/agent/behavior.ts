import type { Columns, Schema, Store } from '../../components/columns.js'
import type { Runtime } from '../runtime.js'

export interface Strength {
  /** Multiplies the gain. It has no unit, and 1 looks right. Default 1. */
  weight?: number
  /** Replaces the default gain with a raw factor on the textbook force. Yuka calls this weight. */
  gain?: number
}

export const enum Want {
  Nothing,
  /** `x, y` is a force, to be multiplied by `gain`. */
  Force,
  /** `x, y` is a velocity to lean towards. */
  Velocity,
  /** `x, y` is a velocity to reach as soon as the force allows. */
  ExactVelocity,
}

/**
 * What a behaviour asks for. Hot code passes fractions through objects like this one,
 * because V8 allocates a box for each that is passed to or returned from a call.
 */
export class Desire {
  x = 0.5
  y = 0.5
  /** The default gain of a `Want.Force`. */
  gain = 0.5
  /** Distance to the point it is making for, beyond which obstacles do not matter. */
  distance = Infinity
  /** Distance left to a fixed goal, which should keep shrinking; Infinity without such a goal. */
  remaining = Infinity
  /** Given to the behaviour: the share of the agent's force that it can plan with. */
  effort = 0.5
}

export interface SteeringScratch {
  readonly desire: Desire
  /** The entities that steer in this tick, in Ref order. The count is -1 until `listMembers` has listed them. */
  members: Int32Array
  memberCount: number
  /** Those of them that have the behaviour on which is being run. */
  users: Int32Array
  /** Every behaviour that some member has on. During perception, every kind that is present, and that is watched. */
  inUse: number
  watched: number
  /** Of all agents, while avoidance runs. */
  largestRadius: number
  /** The entity whose forces are being recorded, or 0, and where they go. */
  inspected: number
  record: (behavior: string, forceX: number, forceY: number) => void
}

export type WithStrength<Fields extends Schema> = Fields & { readonly strength: 'f32' }

export interface Behavior<Fields extends Schema = Schema, Argument = never, Options = never> {
  readonly name: string
  /** Higher is served first from the force budget. */
  readonly priority: number
  readonly schema: Fields
  /** Option names beside `weight` and `gain`. */
  readonly options?: readonly string[]
  /** Throws if the argument or options are wrong. Runs before anything is changed. */
  check?(runtime: Runtime, argument: Argument, options: Options): void
  /** Stores the argument and options. `fresh` is true if the behaviour was off. */
  set?(
    runtime: Runtime,
    entity: number,
    columns: Columns<Fields>,
    argument: Argument,
    options: Options,
    fresh: boolean,
  ): void
  /** Work for all agents at once, before any `steer`. */
  runAll?(runtime: Runtime, self: InstalledBehavior<Fields>): void
  steer?(runtime: Runtime, entity: number, columns: Columns<WithStrength<Fields>>, desire: Desire): Want
}

export interface InstalledBehavior<Fields extends Schema = Schema> {
  readonly definition: Behavior<Fields, unknown, object>
  readonly bit: number
  /** The hash of its name. */
  readonly key: number
  readonly optionKeys: readonly string[]
  readonly store: Store<WithStrength<Fields>>
}
