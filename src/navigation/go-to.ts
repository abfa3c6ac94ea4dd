import type { Point } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import type { Agent } from '../../systems/agent/agent.js'
import { checkInteger, checkKeys, checkOptional, checkPoint, fail } from '../../systems/checks.js'
import { length } from '../../systems/math/geometry.js'
import { type Ai, type Runtime, runtimeOf } from '../../systems/runtime.js'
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
} from './errands.js'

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

function isOnErrand(runtime: Runtime, entity: number): boolean {
  return (runtime.Steering.active[entity] & FOLLOW_PATH) !== 0 && pathsOf(runtime).errand[entity] !== 0
}

/** Takes up the errand on an agent's path: a new one, or one that has come back. */
function adopt(runtime: Runtime, errands: Errands, entity: number): void {
  const [x, y, ...switches] = pathsOf(runtime).request[entity] ?? []
  errands.ticket[entity] = pathsOf(runtime).errand[entity]
  errands.x[entity] = x
  errands.y[entity] = y
  errands.partial[entity] = errands.retried[entity] = 0
  SWITCHES.forEach((name, index) => (errands[name][entity] = switches[index]))
}

/** Whether an errand that came to rest has lost its footing, because the agent was moved or resized. */
function isOutdated(runtime: Runtime, errands: Errands, entity: number): boolean {
  const { points, arrived, within } = pathsOf(runtime)
  if (errands.queued[entity] || (points[entity] && !arrived[entity])) return false
  const moved = length(
    runtime.Position.x[entity] - errands.endX[entity],
    runtime.Position.y[entity] - errands.endY[entity],
  )
  return errands.radius[entity] !== runtime.Body.radius[entity] || moved > within[entity] + runtime.Body.radius[entity]
}

/** Returns a test for whether what changed in the level since the last tick calls for a new path, if anything did. */
function noticeChanges(runtime: Runtime, extension: Navigation): ((entity: number) => boolean) | undefined {
  const desk = extension.world(runtime)
  const errands = extension.agents(runtime)
  const doors = runtime.clock.openDoors[0] ?? []
  const known = desk.openDoors
  const edited = desk.obstacleEdits !== runtime.clock.obstacleEdits[0]
  const fewer = runtime.level.obstacles.length < desk.obstacleCount
  const toggled: number[] = []
  for (let door = 0; door < doors.length; door++) if (doors[door] !== known[door]) toggled.push(door)
  desk.obstacleCount = runtime.level.obstacles.length
  if (!edited && toggled.length === 0) return undefined
  desk.obstacleEdits = runtime.clock.obstacleEdits[0]
  desk.openDoors = doors

  return (entity) => {
    if (edited && (fewer || errands.partial[entity] || isCutOff(runtime, errands, entity))) return true
    if (errands.openDoors[entity]) return false
    return toggled.some((door) =>
      doors[door]
        ? mightHelp(runtime, errands, entity, door)
        : isWithinReach(runtime, errands, entity, door) && isCutOff(runtime, errands, entity),
    )
  }
}

function runErrands(runtime: Runtime, extension: Navigation, budget: number): void {
  const errands = extension.agents(runtime)
  const desk = extension.world(runtime)
  const needsNewPath = noticeChanges(runtime, extension)
  const travellers = runtime.roster.entities
    .subarray(0, runtime.roster.length)
    .filter((entity) => isOnErrand(runtime, entity))
  for (const entity of travellers) {
    if (errands.ticket[entity] !== pathsOf(runtime).errand[entity]) {
      adopt(runtime, errands, entity)
      errands.queued[entity] ||= ++desk.lastTicket
    }
    if (errands.queued[entity]) continue
    // One that was pushed off its path may be stuck behind a corner, and a fresh path is worth one try.
    const stuck = (runtime.Body.flags[entity] & Flag.Stuck) !== 0
    if ((stuck && !errands.retried[entity]) || needsNewPath?.(entity)) errands.queued[entity] = ++desk.lastTicket
    errands.retried[entity] = +stuck
  }
  for (const entity of travellers
    .filter((waiting) => errands.queued[waiting])
    .sort((first, second) => errands.queued[first] - errands.queued[second])) {
    budget -= plan(runtime, errands, entity)
    if (budget <= 0) break
  }
  if (runtime.level.doors.length > 0)
    for (const entity of travellers) if (errands.openDoors[entity]) openDoorsAhead(runtime, entity)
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
    run: (ai) => runErrands(runtimeOf(ai), extension, budget),
  })
  return extension as Extension
}

function findNavigation(ai: Ai): Navigation {
  for (const [extension, { name }] of runtimeOf(ai).extensions) if (name === NAME) return extension as Navigation
  fail('goTo needs navigation. List navigation() under extensions in createAi.')
}

/**
 * Sends an agent somewhere by a path that is kept up to date. It hears back ARRIVED, UNREACHABLE or STUCK.
 * It is a `followPath`, and ends as one does: when the state that called it exits, or by `steer.off`.
 */
export function goTo(traveller: Agent, goal: Point, options: GoToOptions = {}): void {
  const runtime = runtimeOf(traveller?.ai)
  const extension = findNavigation(runtime)
  const errands = extension.agents(runtime)
  const { x, y } = checkPoint('The goal', goal)
  checkKeys('The options of goTo', options, [...SWITCHES, 'within'])
  for (const name of SWITCHES) checkOptional(name, options[name], 'boolean')
  const { entity } = traveller
  const request = [x, y, ...SWITCHES.map((name) => +(options[name] ?? 0)), options.within ?? 0]
  const underWay = isOnErrand(runtime, entity)
  const same = underWay && request.every((value, index) => value === pathsOf(runtime).request[entity]?.[index])
  if (entity === 0 || (same && !isOutdated(runtime, errands, entity))) return

  const before = underWay
    ? {
        queued: errands.queued[entity],
        points: pathsOf(runtime).points[entity],
        passed: pathsOf(runtime).passed[entity],
      }
    : undefined
  traveller.steer.followPath([{ x, y }], { waypointRadius: WAYPOINT_RADIUS * traveller.radius, within: options.within })
  const paths = pathsOf(runtime)
  const ticket = ++extension.world(runtime).lastTicket
  // One whose goal keeps moving keeps its turn, and its old path until then, short of the end.
  const keepsGoing = before?.points && before.passed * 2 + 2 < before.points.length
  paths.points[entity] = keepsGoing ? before.points : undefined
  paths.passed[entity] = keepsGoing ? before.passed : 0
  paths.errand[entity] = ticket
  paths.request[entity] = request
  paths.arrived[entity] = 0
  adopt(runtime, errands, entity)
  errands.queued[entity] = before?.queued || ticket
}
