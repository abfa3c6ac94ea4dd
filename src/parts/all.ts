import type { BehaviorName } from '../../components/steering.js'
import { claims } from './claims/part.js'
import { crowds } from './crowds/part.js'
import { fsm } from './fsm/part.js'
import { integration } from './integration/part.js'
import { obstacles } from './obstacles/part.js'
import type { Part } from './part.js'
import { perception } from './perception/part.js'
import { simd } from './simd/part.js'
import { sleep } from './sleep/part.js'
import {
  align,
  arrive,
  avoidAgents,
  avoidObstacles,
  avoidWalls,
  cohere,
  evade,
  face,
  flee,
  followFlow,
  followPath,
  hide,
  interpose,
  joinFormation,
  keepDistance,
  keepInBounds,
  matchVelocity,
  offsetPursuit,
  pursue,
  seek,
  separate,
  stayOnPath,
  wander,
} from './steering/behaviors.js'
import { steering } from './steering/part.js'

/** What `createAi` is made of. */
export function allParts(): Part[] {
  const behaviors = {
    seek,
    flee,
    arrive,
    pursue,
    evade,
    wander,
    hide,
    separate,
    align,
    cohere,
    followPath,
    stayOnPath,
    interpose,
    offsetPursuit,
    joinFormation,
    followFlow,
    face,
    matchVelocity,
    avoidObstacles,
    avoidWalls,
    avoidAgents,
    keepInBounds,
    keepDistance,
  } satisfies Record<BehaviorName, object>
  return [simd(), obstacles(), perception(), steering(behaviors), integration(), crowds(), fsm(), claims(), sleep()]
}
