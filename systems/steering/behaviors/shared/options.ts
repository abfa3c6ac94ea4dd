import type { Ai } from '../../../../components/ai.js'
import type { Point } from '../../../../components/body.js'
import type { Schema } from '../../../../components/columns.js'
import type { Rectangle } from '../../../../components/level.js'

export interface Strength {
  /** Multiplies the gain. It has no unit, and 1 looks right. Default 1. */
  weight?: number
  /** Replaces the default gain with a raw factor on the textbook force. Yuka calls this weight. */
  gain?: number
}

export interface EscapeOptions extends Strength {
  /** It ignores a threat that is farther away than this. Default: unlimited. */
  range?: number
}

export interface ArriveOptions extends Strength {
  /** Stop this far short of the point. Use it when several agents share one. Default 0. */
  within?: number
}

export interface DistanceOptions extends Strength {
  /** Between centres. Defaults: 0, and no limit. */
  min?: number
  max?: number
}

export interface WanderOptions extends Strength {
  /** The typical rate of turn, in radians a second. Default 0.9. */
  turnRate?: number
}

export interface HideOptions extends Strength {
  /** How far away cover may be. Default: 60 radii. */
  range?: number
}

export interface FollowPathOptions extends ArriveOptions {
  /** Default `'once'`, which stops at the end and signals ARRIVED. */
  mode?: 'once' | 'loop' | 'backAndForth'
  /** How near counts as visiting a waypoint. Larger is faster round corners. Default: the agent's radius. */
  waypointRadius?: number
}

export interface CorridorOptions extends Strength {
  /** The corridor's full width. Default: 6 radii. */
  width?: number
  /** Join the last point to the first. Default false. */
  closed?: boolean
}

export interface FormationOptions extends Strength {
  /** A named shape, or offsets in the leader's frame, where x is ahead. Default `'wedge'`. */
  shape?: 'line' | 'wedge' | 'circle' | readonly Point[]
  /** Between slots. Default: 4 radii. */
  spacing?: number
}

export interface FaceOptions extends Strength {
  /** Radians a second, and never above the agent's `maxTurnRate`. Default: one full turn. */
  turnRate?: number
}

export interface AvoidOptions {
  /** Scales how far ahead it looks. Default 1. */
  weight?: number
}

export interface BoundsOptions extends AvoidOptions {
  /** Default: the level's bounds. */
  area?: Rectangle
}

/** What `defineFlowField` returns. List it under `extensions`. */
export interface FlowField {
  readonly type: 'flowField'
  readonly name: string
  /** Writes the flow at a place into `flow`. A length of 1 or more means full speed. */
  sample(x: number, y: number, flow: Point, ai: Ai): void
}

/** What `defineBehavior` returns. List it under `extensions`. */
export interface CustomBehavior<Data extends Schema = Schema, Name extends string = string> {
  readonly type: 'behavior'
  readonly name: Name
  readonly priority: number
  readonly data: Data
}
