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

export const seek: SteeringBehavior<'seek'> = /* @__PURE__ */ behavior(system.seek)
export const flee: SteeringBehavior<'flee'> = /* @__PURE__ */ behavior(system.flee)
export const arrive: SteeringBehavior<'arrive'> = /* @__PURE__ */ behavior(system.arrive)
export const pursue: SteeringBehavior<'pursue'> = /* @__PURE__ */ behavior(system.pursue)
export const evade: SteeringBehavior<'evade'> = /* @__PURE__ */ behavior(system.evade)
export const wander: SteeringBehavior<'wander'> = /* @__PURE__ */ behavior(system.wander)
export const hide: SteeringBehavior<'hide' | 'obstacles'> = /* @__PURE__ */ behavior(system.hide, obstacles)
export const separate: SteeringBehavior<'separate'> = /* @__PURE__ */ behavior(system.separate)
export const align: SteeringBehavior<'align'> = /* @__PURE__ */ behavior(system.align)
export const cohere: SteeringBehavior<'cohere'> = /* @__PURE__ */ behavior(system.cohere)
export const followPath: SteeringBehavior<'followPath'> = /* @__PURE__ */ behavior(system.followPath)
export const stayOnPath: SteeringBehavior<'stayOnPath'> = /* @__PURE__ */ behavior(system.stayOnPath)
export const interpose: SteeringBehavior<'interpose'> = /* @__PURE__ */ behavior(system.interpose)
export const offsetPursuit: SteeringBehavior<'offsetPursuit'> = /* @__PURE__ */ behavior(system.offsetPursuit)
export const joinFormation: SteeringBehavior<'joinFormation'> = /* @__PURE__ */ behavior(system.joinFormation)
export const followFlow: SteeringBehavior<'followFlow'> = /* @__PURE__ */ behavior(system.followFlow)
export const face: SteeringBehavior<'face'> = /* @__PURE__ */ behavior(system.face)
export const matchVelocity: SteeringBehavior<'matchVelocity'> = /* @__PURE__ */ behavior(system.matchVelocity)
export const avoidObstacles: SteeringBehavior<'avoidObstacles' | 'obstacles'> = /* @__PURE__ */ behavior(
  system.avoidObstacles,
  obstacles,
)
export const avoidWalls: SteeringBehavior<'avoidWalls' | 'obstacles'> = /* @__PURE__ */ behavior(
  system.avoidWalls,
  obstacles,
)
export const avoidAgents: SteeringBehavior<'avoidAgents' | 'crowds'> = /* @__PURE__ */ behavior(
  system.avoidAgents,
  crowds,
)
export const keepInBounds: SteeringBehavior<'keepInBounds' | 'obstacles'> = /* @__PURE__ */ behavior(
  system.keepInBounds,
  obstacles,
)
export const keepDistance: SteeringBehavior<'keepDistance'> = /* @__PURE__ */ behavior(system.keepDistance)
