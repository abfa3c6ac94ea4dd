import type { Point } from '../../../components/body.js'
import type { Columns, Ref } from '../../../components/columns.js'
import { Aim, BehaviorBit } from '../../../components/flags.js'
import { checkPositive } from '../../checks.js'
import { findEntity, offsetBetween } from '../../core/index.js'
import { closestFraction, length } from '../../math/index.js'
import { isFreeSpot, isOpaque, probeAs, STRIDE, viewBlocked } from '../../obstacles/index.js'
import { avoid } from '../avoidance/avoidance.js'
import { Swerver } from '../avoidance/swerver.js'
import { type Desire, Want } from '../blending/desire.js'
import { type Behavior, Stage, type SteeringAmongObstacles } from '../steering.js'
import { leadTarget } from './pursue.js'
import { Hideouts, QUEUE_RADII } from './shared/hideouts.js'
import { approachAndStop, checkTarget, priority, runFrom, setTarget } from './shared/motion.js'
import type { HideOptions } from './shared/options.js'

const schema = { target: 'ref', range: 'f32', x: 'f32', y: 'f32', covered: 'bool' } as const
/** In radii of the agent: how far it looks for cover by default, and how far behind it it stands. */
const DEFAULT_RANGE = 60
const STANDOFF = 2
/** What moving the chosen spot costs beside walking, so that two equal spots do not take turns. */
const LOYALTY = 0.5

/** Whether the probe's start is a place to stand that the hunter cannot see, on this side of the hunter. */
function isGoodCover(steering: SteeringAmongObstacles, entity: number, hunter: Point): boolean {
  const { Position } = steering
  const { terrain } = steering.space
  const { probe } = steering.pass
  const hunterX = hunter.x - Position.x[entity]
  const hunterY = hunter.y - Position.y[entity]
  const wayX = probe.x - Position.x[entity]
  const wayY = probe.y - Position.y[entity]
  const along = closestFraction(hunterX, hunterY, wayX, wayY)
  if ((wayX - hunterX) * hunterX + (wayY - hunterY) * hunterY > 0) return false
  if (length(hunterX - wayX * along, hunterY - wayY * along) < 0.6 * length(hunterX, hunterY)) return false
  if (!isFreeSpot(terrain, probe)) return false
  probe.toX = hunter.x
  probe.toY = hunter.y
  return viewBlocked(steering.space, probe)
}

/** Puts the probe behind a segment, as seen by the hunter. Behind a long edge, that is near the agent. */
function placeBehind(steering: SteeringAmongObstacles, entity: number, hunter: Point, segment: number): void {
  const { Position } = steering
  const { terrain } = steering.space
  const { probe } = steering.pass
  const { capsules } = terrain.geometry.segments
  const at = segment * STRIDE
  const edgeX = capsules[at + 2] - capsules[at]
  const edgeY = capsules[at + 3] - capsules[at + 1]
  const edge = length(edgeX, edgeY)
  const inset = Math.min(0.5, (4 * probe.size) / edge)
  const nearest = closestFraction(
    Position.x[entity] - capsules[at],
    Position.y[entity] - capsules[at + 1],
    edgeX,
    edgeY,
  )
  const along = Math.min(Math.max(nearest, inset), 1 - inset)
  const coverX = capsules[at] + edgeX * along
  const coverY = capsules[at + 1] + edgeY * along
  let awayX = coverX - hunter.x
  let awayY = coverY - hunter.y
  if (edge > 0) {
    const side = edgeX * awayY - edgeY * awayX < 0 ? -1 : 1
    awayX = -edgeY * side
    awayY = edgeX * side
  }
  const scale = (capsules[at + 4] + STANDOFF * probe.size) / length(awayX, awayY)
  probe.x = coverX + awayX * scale
  probe.y = coverY + awayY * scale
}

/** Leaves the best spot in `desire` and returns true, if there is one. */
function findCover(
  steering: SteeringAmongObstacles,
  entity: number,
  hunter: Point,
  columns: Columns<typeof schema>,
  desire: Desire,
  hideouts: Hideouts,
): boolean {
  const { Position } = steering
  const { terrain } = steering.space
  const { probe } = steering.pass
  const { geometry } = terrain
  const { found, spare } = geometry.segments
  probe.x = probe.toX = Position.x[entity]
  probe.y = probe.toY = Position.y[entity]
  probe.radius = columns.range[entity]
  probeAs(probe, steering.space, entity)
  const count = geometry.segments.gather(probe)
  for (let index = 0; index < count; index++) spare[index] = found[index]
  let cheapest = Infinity
  for (let index = 0; index < count; index++) {
    if (!isOpaque(geometry, spare[index], probe)) continue
    placeBehind(steering, entity, hunter, spare[index])
    // Making room only takes a spot farther from its cover, so one that is far too dear already is not worth that.
    if (length(probe.x - Position.x[entity], probe.y - Position.y[entity]) > cheapest + QUEUE_RADII * probe.size)
      continue
    if (!hideouts.findRoom(hunter, probe)) continue
    const walk = length(probe.x - Position.x[entity], probe.y - Position.y[entity])
    const cost = columns.covered[entity]
      ? walk + LOYALTY * length(probe.x - columns.x[entity], probe.y - columns.y[entity])
      : walk
    if (!(cost < cheapest) || walk > columns.range[entity] || !isGoodCover(steering, entity, hunter)) continue
    cheapest = cost
    desire.x = probe.x
    desire.y = probe.y
  }
  return cheapest < Infinity
}

/** Gets something between itself and a hunter, or evades if nothing serves. It plans no route to the spot. */
export const hide: Behavior<typeof schema, Ref, HideOptions, { hideouts: Hideouts; swerver: Swerver }> = {
  name: 'hide',
  priority: priority.escape,
  schema,
  takesArgument: true,
  hasGoal: true,

  options: ['range'],
  createScratch: () => ({ hideouts: new Hideouts(), swerver: new Swerver(BehaviorBit.Hide) }),
  runAll: (steering, _self, { hideouts }) => hideouts.clear(steering.roster.active.length),
  // Cover has to be walked round.
  correction: {
    stage: Stage.Obstacles,
    pass: avoid,
    correct: (steering: SteeringAmongObstacles, entity, columns, wish, { swerver }) =>
      swerver.correct(steering, entity, columns, wish),
  },
  check(steering, hunter, options) {
    checkTarget(steering, hunter)
    if (options.range !== undefined) checkPositive('range', options.range)
  },
  set(steering, entity, columns, hunter, options) {
    setTarget(steering, entity, columns, hunter)
    columns.range[entity] = options.range ?? DEFAULT_RANGE * steering.Body.radius[entity]
  },
  steer(steering: SteeringAmongObstacles, entity, columns, desire, { hideouts }) {
    const hunter = findEntity(steering.roster, columns.target[entity])
    if (hunter === 0) return Want.Nothing
    const threat = offsetBetween(steering.pass.offset, steering, entity, hunter)
    threat.x += steering.Position.x[entity]
    threat.y += steering.Position.y[entity]
    columns.covered[entity] = +findCover(steering, entity, threat, columns, desire, hideouts)
    if (!columns.covered[entity]) {
      offsetBetween(desire, steering, entity, hunter)
      leadTarget(steering, entity, hunter, desire)
      runFrom(steering, entity, desire)
      return Want.Velocity
    }
    hideouts.take(steering, entity, desire)
    columns.x[entity] = desire.x
    columns.y[entity] = desire.y
    desire.x -= steering.Position.x[entity]
    desire.y -= steering.Position.y[entity]
    desire.aim = Aim.Stop
    approachAndStop(steering, entity, desire, false)
    return Want.ExactVelocity
  },
}
