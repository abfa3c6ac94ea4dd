import type { Ai } from '../../../../components/ai.js'
import type { Point } from '../../../../components/body.js'
import type { Schema } from '../../../../components/columns.js'
import type { Rectangle } from '../../../../components/level.js'

/** How strongly a steering behaviour pulls, against the others that are on. */
export interface Strength {
  /** Multiplies the gain. It has no unit, and 1 looks right. Default 1. */
  weight?: number
  /** Replaces the default gain with a raw factor on the textbook force. Yuka calls this weight. */
  gain?: number
}

/** How strongly `flee` and `evade` run, and from how far off. */
export interface EscapeOptions extends Strength {
  /** It ignores a threat that is farther away than this, in world units. Default: unlimited. */
  range?: number
}

/** How strongly an agent makes for its goal, and how far short of it it stops. */
export interface ArriveOptions extends Strength {
  /** Stop this many world units short of the point. Use it when several agents share one. Default 0. */
  within?: number
}

/** The band of distances that `keepDistance` stays in. */
export interface DistanceOptions extends Strength {
  /** The least distance between centres, in world units. Default 0. */
  min?: number
  /** The greatest distance between centres, in world units. Default: no limit. */
  max?: number
}

/** How strongly `wander` pulls, and how sharply it turns. */
export interface WanderOptions extends Strength {
  /** The typical rate of turn, in radians a second. Default 0.9. */
  turnRate?: number
}

/** How strongly `hide` pulls, and how far it looks for cover. */
export interface HideOptions extends Strength {
  /** How far away cover may be, in world units. Default: 60 radii. */
  range?: number
}

/** How closely `followPath` keeps to its waypoints, and what it does after the last. */
export interface FollowPathOptions extends ArriveOptions {
  /**
   * What it does after the last waypoint: stop and signal ARRIVED, go on to the first, or turn back. Default `'once'`.
   */
  mode?: 'once' | 'loop' | 'backAndForth'
  /**
   * How near counts as visiting a waypoint, in world units. Larger is faster round corners. Default: the agent's
   * radius.
   */
  waypointRadius?: number
}

/** The shape of the corridor that `stayOnPath` keeps within. */
export interface CorridorOptions extends Strength {
  /** The corridor's full width, in world units. Default: 6 radii. */
  width?: number
  /** Join the last point to the first. Default false. */
  closed?: boolean
}

/** How `joinFormation` lays out the slots round a leader. */
export interface FormationOptions extends Strength {
  /** A named shape, or offsets in the leader's frame, where x is ahead. Default `'wedge'`. */
  shape?: 'line' | 'wedge' | 'circle' | readonly Point[]
  /** The distance between slots, in world units. Default: 4 radii. */
  spacing?: number
}

/** How fast `face` turns an agent. */
export interface FaceOptions extends Strength {
  /** Radians a second, and never above the agent's `maxTurnRate`. Default: one full turn. */
  turnRate?: number
}

/** How early an agent begins to avoid something. */
export interface AvoidOptions {
  /** Scales how far ahead it looks. Default 1. */
  weight?: number
}

/** What `keepInBounds` keeps an agent within, and how early it turns. */
export interface BoundsOptions extends AvoidOptions {
  /** The rectangle to keep within, in world units. Default: the level's bounds. */
  area?: Rectangle
}

/** What `defineFlowField` returns. List it under `extensions`. */
export interface FlowField {
  /** Tells it from the other kinds of definition. */
  readonly type: 'flowField'
  /** What saves and errors know the field by. */
  readonly name: string
  /** Writes the flow at a place into `flow`. A length of 1 or more means full speed. */
  sample(x: number, y: number, flow: Point, ai: Ai): void
}

/** What `defineBehavior` returns. List it under `extensions`. */
export interface CustomBehavior<Data extends Schema = Schema, Name extends string = string> {
  /** Tells it from the other kinds of definition. */
  readonly type: 'behavior'
  /** What `always`, saves and the inspector know the behaviour by. */
  readonly name: Name
  /** Its place in the order in which force is shared out. Higher is served first. */
  readonly priority: number
  /** The fields that it keeps for each agent, with their types. */
  readonly data: Data
}
