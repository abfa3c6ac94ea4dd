import type { Point } from '../../../components/body.js'
import type { Ref, Schema, Values } from '../../../components/columns.js'
import { Flag } from '../../../components/flags.js'
import type { BehaviorName } from '../../../components/steering.js'
import { checkKinds, fail, failWithout } from '../../../systems/checks.js'
import {
  type ArriveOptions,
  type AvoidOptions,
  type BoundsOptions,
  type CorridorOptions,
  type CustomBehavior,
  type DistanceOptions,
  type EscapeOptions,
  type FaceOptions,
  findBehavior,
  type FlowField,
  type FollowPathOptions,
  type FormationOptions,
  type HideOptions,
  type InstalledBehavior,
  isSwitchedOn,
  keepToNearest,
  type SteeringSystem,
  type Strength,
  type Switchboard,
  switchOff,
  switchOn,
  type WanderOptions,
  type Waypoints,
} from '../../../systems/steering/index.js'

/**
 * An agent's steering switches. Calling one again replaces its settings. What a state's hook
 * switches is undone when that state exits; what the host or the global state switches stays.
 */
export class Steer {
  private readonly builtIn: Switchboard['builtIn']

  /** @internal */
  constructor(
    private readonly steering: SteeringSystem,
    private readonly owner: { readonly entity: number },
  ) {
    this.builtIn = steering.switches.builtIn
  }

  private on(behavior: InstalledBehavior, argument: unknown, options?: Strength): void {
    switchOn(this.steering.switches, this.owner.entity, behavior, argument, options)
  }

  private onNearest(behavior: InstalledBehavior, kinds: number, options?: Strength): void {
    const { entity } = this.owner
    const { Body, sight = failWithout('perception', 'Steering by the nearest in view') } = this.steering
    if (entity !== 0 && !(Body.flags[entity] & Flag.Senses))
      fail(`Agent ${Body.ref[entity]} sees nobody: attach it with perception, such as perception: {}.`)
    if (
      switchOn(this.steering.switches, entity, behavior, sight.nearestSeen(entity, checkKinds('kinds', kinds)), options)
    )
      keepToNearest(behavior, entity, kinds)
  }

  /** Head for a point at full speed. */
  seek(point: Point, options?: Strength): void {
    this.on(this.builtIn.seek, point, options)
  }

  /** Run away from a point. */
  flee(point: Point, options?: EscapeOptions): void {
    this.on(this.builtIn.flee, point, options)
  }

  /** Go to a point, stop on it, and signal ARRIVED. */
  arrive(point: Point, options?: ArriveOptions): void {
    this.on(this.builtIn.arrive, point, options)
  }

  /** Stay between two distances from an agent. */
  keepDistance(target: Ref, options: DistanceOptions): void {
    this.on(this.builtIn.keepDistance, target, options)
  }

  /** Intercept an agent. With `within` it stops that far from it, and signals ARRIVED. */
  pursue(target: Ref, options?: ArriveOptions): void {
    this.on(this.builtIn.pursue, target, options)
  }

  /** Run from where an agent is going. */
  evade(threat: Ref, options?: EscapeOptions): void {
    this.on(this.builtIn.evade, threat, options)
  }

  /** `pursue` whoever of some kinds is the nearest in view, from tick to tick. With nobody in view it wants nothing. */
  pursueNearest(kinds = -1, options?: ArriveOptions): void {
    this.onNearest(this.builtIn.pursue, kinds, options)
  }

  /** Evades whoever of some kinds is the nearest in view. Between several threats it makes for the widest gap. */
  evadeNearest(kinds = -1, options?: EscapeOptions): void {
    this.onNearest(this.builtIn.evade, kinds, options)
  }

  /** Get out of an agent's sight, or evade it if there is no cover. */
  hide(hunter: Ref, options?: HideOptions): void {
    this.on(this.builtIn.hide, hunter, options)
  }

  /** Cruises in smooth, random curves, which are alike at any tick rate. */
  wander(options?: WanderOptions): void {
    this.on(this.builtIn.wander, undefined, options)
  }

  /** Keeps apart from the neighbours within `neighborRadius`. Only `solid` makes overlap impossible. */
  separate(options?: Strength): void {
    this.on(this.builtIn.separate, undefined, options)
  }

  /** Matches the heading of the neighbours within `neighborRadius`. */
  align(options?: Strength): void {
    this.on(this.builtIn.align, undefined, options)
  }

  /** Stays together with the neighbours within `neighborRadius`. Without `separate`, a group collapses. */
  cohere(options?: Strength): void {
    this.on(this.builtIn.cohere, undefined, options)
  }

  /** Visit points in order. */
  followPath(points: Waypoints, options?: FollowPathOptions): void {
    this.on(this.builtIn.followPath, points, options)
  }

  /** Keep within a corridor along a line. */
  stayOnPath(points: Waypoints, options?: CorridorOptions): void {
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
  joinFormation(leader: Ref, options?: FormationOptions): void {
    this.on(this.builtIn.joinFormation, leader, options)
  }

  /** Moves as a field from `defineFlowField` says. The field has to be among the world's `extensions`. */
  followFlow(field: FlowField, options?: Strength): void {
    this.on(this.builtIn.followFlow, field, options)
  }

  /** Turn the heading to a point or an agent, whichever way it is moving. */
  face(target: Point | Ref, options?: FaceOptions): void {
    this.on(this.builtIn.face, target, options)
  }

  /** Take on a velocity, or another agent's. */
  matchVelocity(target: Point | Ref, options?: Strength): void {
    this.on(this.builtIn.matchVelocity, target, options)
  }

  /** Swerves round everything solid that lies ahead. It plans no route, so a deep pocket can trap it. */
  avoidObstacles(options?: AvoidOptions): void {
    this.on(this.builtIn.avoidObstacles, undefined, options)
  }

  /** Swerves as `avoidObstacles` does, but for straight edges only. */
  avoidWalls(options?: AvoidOptions): void {
    this.on(this.builtIn.avoidWalls, undefined, options)
  }

  /** Sidesteps other agents, and counts on them to do their share. With nothing else on, it steps aside and returns. */
  avoidAgents(options?: AvoidOptions): void {
    this.on(this.builtIn.avoidAgents, undefined, options)
  }

  /** Turns before the edge of the level, or of an `area`. */
  keepInBounds(options?: BoundsOptions): void {
    this.on(this.builtIn.keepInBounds, undefined, options)
  }

  /** Switch on a behaviour of your own, and set any of its data. */
  use<Data extends Schema>(behavior: CustomBehavior<Data>, options?: Strength & Partial<Values<Data>>): void {
    this.on(findBehavior(this.steering.switches, behavior), undefined, options)
  }

  /** True also for an order that waits for another to end. */
  isOn(behavior: BehaviorName | CustomBehavior): boolean {
    return isSwitchedOn(this.steering.switches, this.owner.entity, findBehavior(this.steering.switches, behavior))
  }

  /** Switches one behaviour off. If a state's hook does this, it is undone when that state exits. */
  off(behavior: BehaviorName | CustomBehavior): void {
    switchOff(this.steering.switches, this.owner.entity, findBehavior(this.steering.switches, behavior))
  }

  /** Switch everything off, `always` behaviours too. The agent then brakes, unless its `idle` is `'coast'`. */
  clear(): void {
    for (const behavior of this.steering.switches.behaviors)
      switchOff(this.steering.switches, this.owner.entity, behavior)
  }
}
