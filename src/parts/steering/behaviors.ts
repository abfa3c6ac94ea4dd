import type { AnyBehavior } from '../../../systems/steering/index.js'
import { crowds } from '../crowds/part.js'
import { obstacles } from '../obstacles/part.js'
import type { Part } from '../part.js'
import type { SteeringBehavior } from './part.js'
import * as system from '../../../systems/steering/index.js'

/* Each is marked as pure, so that a bundler leaves out those that a program does not import. */

function behavior<Names extends string>(definition: object, need?: () => Part): SteeringBehavior<Names> {
  return { type: 'steering', definition: definition as AnyBehavior, need }
}

/** Give it to `steering` to have `steer.seek`, which goes towards a point at full speed. */
export const seek: SteeringBehavior<'seek'> = /* @__PURE__ */ behavior(system.seek)
/** Give it to `steering` to have `steer.flee`, which runs from a point. */
export const flee: SteeringBehavior<'flee'> = /* @__PURE__ */ behavior(system.flee)
/** Give it to `steering` to have `steer.arrive`, which goes to a point, brakes, and stops there. */
export const arrive: SteeringBehavior<'arrive'> = /* @__PURE__ */ behavior(system.arrive)
/** Give it to `steering` to have `steer.pursue`, which intercepts another agent. */
export const pursue: SteeringBehavior<'pursue'> = /* @__PURE__ */ behavior(system.pursue)
/** Give it to `steering` to have `steer.evade`, which runs from where another agent will be. */
export const evade: SteeringBehavior<'evade'> = /* @__PURE__ */ behavior(system.evade)
/** Give it to `steering` to have `steer.wander`, which cruises in smooth, random curves. */
export const wander: SteeringBehavior<'wander'> = /* @__PURE__ */ behavior(system.wander)
/**
 * Give it to `steering` to have `steer.hide`, which gets out of a hunter's sight. It brings in the part `obstacles`.
 */
export const hide: SteeringBehavior<'hide' | 'obstacles'> = /* @__PURE__ */ behavior(system.hide, obstacles)
/** Give it to `steering` to have `steer.separate`, which keeps apart from neighbours. */
export const separate: SteeringBehavior<'separate'> = /* @__PURE__ */ behavior(system.separate)
/** Give it to `steering` to have `steer.align`, which matches the neighbours' heading. */
export const align: SteeringBehavior<'align'> = /* @__PURE__ */ behavior(system.align)
/** Give it to `steering` to have `steer.cohere`, which stays together with neighbours. */
export const cohere: SteeringBehavior<'cohere'> = /* @__PURE__ */ behavior(system.cohere)
/** Give it to `steering` to have `steer.followPath`, which visits waypoints in order. */
export const followPath: SteeringBehavior<'followPath'> = /* @__PURE__ */ behavior(system.followPath)
/** Give it to `steering` to have `steer.stayOnPath`, which keeps within a corridor. */
export const stayOnPath: SteeringBehavior<'stayOnPath'> = /* @__PURE__ */ behavior(system.stayOnPath)
/** Give it to `steering` to have `steer.interpose`, which keeps midway between two agents. */
export const interpose: SteeringBehavior<'interpose'> = /* @__PURE__ */ behavior(system.interpose)
/** Give it to `steering` to have `steer.offsetPursuit`, which holds a place beside a leader. */
export const offsetPursuit: SteeringBehavior<'offsetPursuit'> = /* @__PURE__ */ behavior(system.offsetPursuit)
/**
 * Give it to `steering` to have `steer.joinFormation`, which takes one of the slots that are shared out round a
 * leader.
 */
export const joinFormation: SteeringBehavior<'joinFormation'> = /* @__PURE__ */ behavior(system.joinFormation)
/** Give it to `steering` to have `steer.followFlow`, which moves as a flow field says. */
export const followFlow: SteeringBehavior<'followFlow'> = /* @__PURE__ */ behavior(system.followFlow)
/** Give it to `steering` to have `steer.face`, which turns the heading without moving. */
export const face: SteeringBehavior<'face'> = /* @__PURE__ */ behavior(system.face)
/** Give it to `steering` to have `steer.matchVelocity`, which takes on a velocity. */
export const matchVelocity: SteeringBehavior<'matchVelocity'> = /* @__PURE__ */ behavior(system.matchVelocity)
/**
 * Give it to `steering` to have `steer.avoidObstacles`, which swerves round everything solid. It brings in the part
 * `obstacles`.
 */
export const avoidObstacles: SteeringBehavior<'avoidObstacles' | 'obstacles'> = /* @__PURE__ */ behavior(
  system.avoidObstacles,
  obstacles,
)
/**
 * Give it to `steering` to have `steer.avoidWalls`, which swerves away from straight edges. It brings in the part
 * `obstacles`.
 */
export const avoidWalls: SteeringBehavior<'avoidWalls' | 'obstacles'> = /* @__PURE__ */ behavior(
  system.avoidWalls,
  obstacles,
)
/** Give it to `steering` to have `steer.avoidAgents`, which sidesteps other agents. It brings in the part `crowds`. */
export const avoidAgents: SteeringBehavior<'avoidAgents' | 'crowds'> = /* @__PURE__ */ behavior(
  system.avoidAgents,
  crowds,
)
/**
 * Give it to `steering` to have `steer.keepInBounds`, which turns before the edge of the level or of an area. It
 * brings in the part `obstacles`.
 */
export const keepInBounds: SteeringBehavior<'keepInBounds' | 'obstacles'> = /* @__PURE__ */ behavior(
  system.keepInBounds,
  obstacles,
)
/** Give it to `steering` to have `steer.keepDistance`, which stays in a band of distances from another agent. */
export const keepDistance: SteeringBehavior<'keepDistance'> = /* @__PURE__ */ behavior(system.keepDistance)
