import type { Point } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { checkInteger, checkKeys, checkOptional, checkPoint, fail } from '../../systems/checks.js'
import { length } from '../../systems/math/index.js'
import type { SteeringSystem } from '../../systems/steering/index.js'
import { simulationOf } from '../simulation/simulation.js'
import type { Agent, Ai } from '../index.js'
import { defineExtension, type Extension } from '../core/extension.js'
import {
  type Errands,
  errandSchema,
  FOLLOW_PATH,
  isCutOff,
  isWithinReach,
  mightHelp,
  openDoorsAhead,
  pathsOf,
  plan,
} from './requests.js'

export interface GoToOptions {
  /** Plan through closed doors, and open them on the way. Default false. */
  openDoors?: boolean
  /** Take the route with the fewest doors, not the shortest. Default false. */
  fewestDoors?: boolean
  /** If the goal cannot be reached, go as near as possible and signal ARRIVED there. Default: stand, and signal UNREACHABLE. */
  orNearest?: boolean
  /** Stop this far short. Default 0. */
  within?: number
}

const NAME = 'navigation'
const DEFAULT_BUDGET = 1500
const SWITCHES = ['openDoors', 'fewestDoors', 'orNearest'] as const
/** Paths hug corners, so a waypoint is visited more closely than usual: within this many radii. */
const WAYPOINT_RADIUS = 0.6

/** The last ticket and turn given out, and the level as it was when paths were last checked. */
const deskSchema = { lastTicket: 'i32', obstacleEdits: 'i32', obstacleCount: 'i32', openDoors: 'list' } as const

type Navigation = Extension<typeof errandSchema, typeof deskSchema>

function isOnErrand(steering: SteeringSystem, entity: number): boolean {
  return (steering.Steering.active[entity] & FOLLOW_PATH) !== 0 && pathsOf(steering).errand[entity] !== 0
}

/** Takes up the errand on an agent's path: a new one, or one that has come back. */
function adopt(steering: SteeringSystem, errands: Errands, entity: number): void {
  const [x, y, ...switches] = pathsOf(steering).request[entity] ?? []
  errands.ticket[entity] = pathsOf(steering).errand[entity]
  errands.x[entity] = x
  errands.y[entity] = y
  errands.partial[entity] = errands.retried[entity] = 0
  SWITCHES.forEach((name, index) => (errands[name][entity] = switches[index]))
}

/** Whether an errand that came to rest has lost its footing, because the agent was moved or resized. */
function isOutdated(steering: SteeringSystem, errands: Errands, entity: number): boolean {
  const { points, arrived, within } = pathsOf(steering)
  if (errands.queued[entity] || (points[entity] && !arrived[entity])) return false
  const moved = length(
    steering.Position.x[entity] - errands.endX[entity],
    steering.Position.y[entity] - errands.endY[entity],
  )
  return (
    errands.radius[entity] !== steering.Body.radius[entity] || moved > within[entity] + steering.Body.radius[entity]
  )
}

/** Returns a test for whether what changed in the level since the last tick calls for a new path, if anything did. */
function noticeChanges(ai: Ai, extension: Navigation): ((entity: number) => boolean) | undefined {
  const { steering } = simulationOf(ai)
  const desk = extension.world(ai)
  const errands = extension.agents(ai)
  const doors = steering.space.saved.openDoors[0] ?? []
  const known = desk.openDoors
  const edited = desk.obstacleEdits !== steering.space.saved.obstacleEdits[0]
  const fewer = steering.space.terrain.level.obstacles.length < desk.obstacleCount
  const toggled: number[] = []
  for (let door = 0; door < doors.length; door++) if (doors[door] !== known[door]) toggled.push(door)
  desk.obstacleCount = steering.space.terrain.level.obstacles.length
  if (!edited && toggled.length === 0) return undefined
  desk.obstacleEdits = steering.space.saved.obstacleEdits[0]
  desk.openDoors = doors

  return (entity) => {
    if (edited && (fewer || errands.partial[entity] || isCutOff(steering, errands, entity))) return true
    if (errands.openDoors[entity]) return false
    return toggled.some((door) =>
      doors[door]
        ? mightHelp(steering, errands, entity, door)
        : isWithinReach(steering, errands, entity, door) && isCutOff(steering, errands, entity),
    )
  }
}

function runErrands(ai: Ai, extension: Navigation, budget: number): void {
  const { steering } = simulationOf(ai)
  const errands = extension.agents(ai)
  const desk = extension.world(ai)
  const needsNewPath = noticeChanges(ai, extension)
  const travellers = steering.roster.entities
    .subarray(0, steering.roster.length)
    .filter((entity) => isOnErrand(steering, entity))
  for (const entity of travellers) {
    if (errands.ticket[entity] !== pathsOf(steering).errand[entity]) {
      adopt(steering, errands, entity)
      errands.queued[entity] ||= ++desk.lastTicket
    }
    if (errands.queued[entity]) continue
    // One that was pushed off its path may be stuck behind a corner, and a fresh path is worth one try.
    const stuck = (steering.Body.flags[entity] & Flag.Stuck) !== 0
    if ((stuck && !errands.retried[entity]) || needsNewPath?.(entity)) errands.queued[entity] = ++desk.lastTicket
    errands.retried[entity] = +stuck
  }
  for (const entity of travellers
    .filter((waiting) => errands.queued[waiting])
    .sort((first, second) => errands.queued[first] - errands.queued[second])) {
    budget -= plan(steering, errands, entity)
    if (budget <= 0) break
  }
  if (steering.space.terrain.level.doors.length > 0)
    for (const entity of travellers) if (errands.openDoors[entity]) openDoorsAhead(steering, entity)
}

/**
 * The extension that `goTo` needs. `budget` is the search effort of one tick, in corners expanded; requests
 * beyond it wait their turn. One search is never split, and at least one runs in every tick.
 */
export function navigation(options: { budget?: number } = {}): Extension {
  checkKeys('The options of navigation', options, ['budget'])
  const budget = checkInteger('budget', options.budget ?? DEFAULT_BUDGET, 1)
  const extension: Navigation = defineExtension({
    name: NAME,
    after: 'messaging',
    agentData: errandSchema,
    worldData: deskSchema,
    inspect: () => undefined,
    run: (ai) => runErrands(ai, extension, budget),
  })
  return extension as Extension
}

function findNavigation(ai: Ai): Navigation {
  for (const [extension, { name }] of simulationOf(ai).extensions) if (name === NAME) return extension as Navigation
  fail('goTo needs navigation. List navigation() under extensions in createAi.')
}

/**
 * Sends an agent somewhere by a path that is kept up to date. It hears back ARRIVED, UNREACHABLE or STUCK.
 * It is a `followPath`, and ends as one does: when the state that called it exits, or by `steer.off`.
 */
export function goTo(traveller: Agent, goal: Point, options: GoToOptions = {}): void {
  const ai = traveller?.ai
  const { steering } = simulationOf(ai)
  const extension = findNavigation(ai)
  const errands = extension.agents(ai)
  const { x, y } = checkPoint('The goal', goal)
  checkKeys('The options of goTo', options, [...SWITCHES, 'within'])
  for (const name of SWITCHES) checkOptional(name, options[name], 'boolean')
  const { entity } = traveller
  const request = [x, y, ...SWITCHES.map((name) => +(options[name] ?? 0)), options.within ?? 0]
  const underWay = isOnErrand(steering, entity)
  const same = underWay && request.every((value, index) => value === pathsOf(steering).request[entity]?.[index])
  if (entity === 0 || (same && !isOutdated(steering, errands, entity))) return

  const before = underWay
    ? {
        queued: errands.queued[entity],
        points: pathsOf(steering).points[entity],
        passed: pathsOf(steering).passed[entity],
      }
    : undefined
  traveller.steer.followPath([{ x, y }], { waypointRadius: WAYPOINT_RADIUS * traveller.radius, within: options.within })
  const paths = pathsOf(steering)
  const ticket = ++extension.world(ai).lastTicket
  // One whose goal keeps moving keeps its turn, and its old path until then, short of the end.
  const keepsGoing = before?.points && before.passed * 2 + 2 < before.points.length
  paths.points[entity] = keepsGoing ? before.points : undefined
  paths.passed[entity] = keepsGoing ? before.passed : 0
  paths.errand[entity] = ticket
  paths.request[entity] = request
  paths.arrived[entity] = 0
  adopt(steering, errands, entity)
  errands.queued[entity] = before?.queued || ticket
}
