import type { Point } from '../../components/body.js'
import type { Ref, Schema, Values } from '../../components/columns.js'
import type { BehaviorName } from '../../components/steering.js'
import type { Runtime } from '../runtime.js'
import type { InstalledBehavior, Strength } from './behavior.js'
import type * as Options from './steer-options.js'
import { findBehavior, switchOff, switchOn } from './switches.js'

/**
 * An agent's steering switches. Calling one again replaces its settings. What a state's hook
 * switches is undone when that state exits; what the host or the global state switches stays.
 */
export class Steer {
  private readonly builtIn: Runtime['builtIn']

  /** @internal */
  constructor(
    private readonly runtime: Runtime,
    private readonly owner: { readonly entity: number },
  ) {
    this.builtIn = runtime.builtIn
  }

  private on(behavior: InstalledBehavior, argument: unknown, options?: Strength): void {
    switchOn(this.runtime, this.owner.entity, behavior, argument, options)
  }

  /** Head for a point at full speed. */
  seek(point: Point, options?: Strength): void {
    this.on(this.builtIn.seek, point, options)
  }

  /** Run away from a point. */
  flee(point: Point, options?: Options.EscapeOptions): void {
    this.on(this.builtIn.flee, point, options)
  }

  /** Go to a point, stop on it, and signal ARRIVED. */
  arrive(point: Point, options?: Options.ArriveOptions): void {
    this.on(this.builtIn.arrive, point, options)
  }

  /** Intercept an agent. */
  pursue(target: Ref, options?: Strength): void {
    this.on(this.builtIn.pursue, target, options)
  }

  /** Run from where an agent is going. */
  evade(threat: Ref, options?: Options.EscapeOptions): void {
    this.on(this.builtIn.evade, threat, options)
  }

  /** Get out of an agent's sight, or evade it if there is no cover. */
  hide(hunter: Ref, options?: Options.HideOptions): void {
    this.on(this.builtIn.hide, hunter, options)
  }

  wander(options?: Options.WanderOptions): void {
    this.on(this.builtIn.wander, undefined, options)
  }

  separate(options?: Strength): void {
    this.on(this.builtIn.separate, undefined, options)
  }

  align(options?: Strength): void {
    this.on(this.builtIn.align, undefined, options)
  }

  cohere(options?: Strength): void {
    this.on(this.builtIn.cohere, undefined, options)
  }

  /** Visit points in order. */
  followPath(points: readonly Point[], options?: Options.PathOptions): void {
    this.on(this.builtIn.followPath, points, options)
  }

  /** Keep within a corridor along a line. */
  stayOnPath(points: readonly Point[], options?: Options.CorridorOptions): void {
    this.on(this.builtIn.stayOnPath, points, options)
  }

  /** Keep midway between two agents. */
  interpose(first: Ref, second: Ref, options?: Strength): void {
    this.on(this.builtIn.interpose, [first, second], options)
  }

  /** Hold an offset in a leader's frame, where x is ahead. */
  offsetPursuit(leader: Ref, offset: Point, options?: Strength): void {
    this.on(this.builtIn.offsetPursuit, [leader, offset], options)
  }

  /** Take a slot in the formation of everybody who follows this leader. */
  joinFormation(leader: Ref, options?: Options.FormationOptions): void {
    this.on(this.builtIn.joinFormation, leader, options)
  }

  followFlow(field: Options.FlowField, options?: Strength): void {
    this.on(this.builtIn.followFlow, field, options)
  }

  /** Turn the heading to a point or an agent, whichever way it is moving. */
  face(target: Point | Ref, options?: Options.FaceOptions): void {
    this.on(this.builtIn.face, target, options)
  }

  /** Take on a velocity, or another agent's. */
  matchVelocity(target: Point | Ref, options?: Strength): void {
    this.on(this.builtIn.matchVelocity, target, options)
  }

  avoidObstacles(options?: Options.AvoidOptions): void {
    this.on(this.builtIn.avoidObstacles, undefined, options)
  }

  avoidWalls(options?: Options.AvoidOptions): void {
    this.on(this.builtIn.avoidWalls, undefined, options)
  }

  avoidAgents(options?: Options.AvoidOptions): void {
    this.on(this.builtIn.avoidAgents, undefined, options)
  }

  keepInBounds(options?: Options.BoundsOptions): void {
    this.on(this.builtIn.keepInBounds, undefined, options)
  }

  /** Switch on a behaviour of your own, and set any of its data. */
  use<Data extends Schema>(behavior: Options.CustomBehavior<Data>, options?: Strength & Partial<Values<Data>>): void {
    this.on(findBehavior(this.runtime, behavior), undefined, options)
  }

  isOn(behavior: BehaviorName | Options.CustomBehavior): boolean {
    return (this.runtime.Steering.active[this.owner.entity] & findBehavior(this.runtime, behavior).bit) !== 0
  }

  off(behavior: BehaviorName | Options.CustomBehavior): void {
    switchOff(this.runtime, this.owner.entity, findBehavior(this.runtime, behavior))
  }

  /** Switch everything off, `always` behaviours too. The agent coasts on; see `Agent.stop`. */
  clear(): void {
    for (const behavior of this.runtime.behaviors) switchOff(this.runtime, this.owner.entity, behavior)
  }
}
