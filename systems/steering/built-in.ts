import type { BehaviorName } from '../../components/steering.js'
import { arrive } from './behaviors/arrive.js'
import { avoidAgents } from './behaviors/avoid-agents.js'
import { avoidObstacles, avoidWalls } from './behaviors/avoid-obstacles.js'
import { evade } from './behaviors/evade.js'
import { face } from './behaviors/face.js'
import { flee } from './behaviors/flee.js'
import { followFlow } from './behaviors/follow-flow.js'
import { followPath } from './behaviors/follow-path.js'
import { hide } from './behaviors/hide.js'
import { interpose } from './behaviors/interpose.js'
import { joinFormation } from './behaviors/join-formation.js'
import { keepDistance } from './behaviors/keep-distance.js'
import { keepInBounds } from './behaviors/keep-in-bounds.js'
import { matchVelocity } from './behaviors/match-velocity.js'
import { offsetPursuit } from './behaviors/offset-pursuit.js'
import { pursue } from './behaviors/pursue.js'
import { seek } from './behaviors/seek.js'
import { align, cohere, separate } from './behaviors/separate-align-cohere.js'
import { stayOnPath } from './behaviors/stay-on-path.js'
import { wander } from './behaviors/wander.js'

/** Of equal priorities, the earlier here is served first, so a new one goes last. Add its name to `BehaviorName`. */
export const BUILT_IN_BEHAVIORS = {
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
