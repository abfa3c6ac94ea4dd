import { checks, countLevelEdits, isWalking, levelCache, levelViewOf, offerOf, routesOf } from '../extend/index.js'
import type { Place } from '../index.js'
import { Agent, agent, type Ai, isAlive, NONE, type Point, type Ref, type Schema } from '../index.js'
import type { GoToOptions, Planning } from '../navigation/index.js'
import { type Errand, FAILURE, makeNode, RUNNING, SUCCESS, type TreeNode } from './nodes.js'

const TOUCHING = 1.1
/** Without `within`, `pursue` would never stop. In radii. */
const LEAST_WITHIN = 0.05
/** After it has got stuck, a walk rests for this long before it looks for a way again. Whoever was in the way may have gone by then. */
const REST_SECONDS = 2

/** Where a walk's values are in its notes. They are saved. */
const enum Note {
  Failure,
  /** The goal, and where the agent stood, as of the last try or the last look for a way. */
  Target,
  GoalX,
  GoalY,
  X,
  Y,
  LevelEdits,
  RestUntil,
}

const enum Failure {
  None,
  NoGoal,
  NoWay,
  Stuck,
  /** The host, or a state that outlasts the walk, has given another order. */
  Replaced,
}

type Goal = Place | Ref

/** Undefined in a world without navigation. */
function planningOf(ai: Ai): Planning | undefined {
  return offerOf(ai, 'navigation') as Planning | undefined
}

/** Two bodies cannot share a centre. */
function withinOf(a: Agent, goal: Goal, { within }: GoToOptions): number {
  return (
    within ?? (typeof goal === 'number' && isAlive(a.ai, goal) ? TOUCHING * (a.radius + agent(a.ai, goal).radius) : 0)
  )
}

function isNear(a: Agent, point: Point, x: number, y: number): boolean {
  return Math.abs(point.x - x) + Math.abs(point.y - y) <= a.radius
}

function notePlaces(a: Agent, notes: number[]): void {
  notes[Note.X] = a.x
  notes[Note.Y] = a.y
  notes[Note.LevelEdits] = countLevelEdits(a.ai)
}

function hasWay(a: Agent, goal: Goal, point: Point, options: GoToOptions): boolean {
  const planning = planningOf(a.ai)
  if (planning) {
    if (options.orNearest || options.inSight) return true
    const { x, y, floor } = planning.nearestReachable(
      planning.navigatorOf(a.ai, a.radius, { moves: a.moves, keys: a.keys }),
      a,
      point,
      { openDoors: options.openDoors, breaks: options.breaks },
    )
    if (
      floor !== undefined &&
      floor !== ((point as Place).floor ?? a.floor) &&
      withinOf(a, goal, options) <= withinOf(a, goal, {})
    )
      return false
    const reach = Math.max(withinOf(a, goal, options), withinOf(a, goal, {}) / TOUCHING)
    return (x - point.x) * (x - point.x) + (y - point.y) * (y - point.y) <= reach * reach
  }
  const { bounds, obstacles, doors } = a.ai.level
  if (!bounds && obstacles.length + doors.length === 0) return true
  const level = levelCache(a.ai, levelViewOf)
  const share = Math.max(0, 1 - withinOf(a, goal, options) / a.distanceTo(point)) || 0
  const way = { x: a.x, y: a.y, toX: a.x + (point.x - a.x) * share, toY: a.y + (point.y - a.y) * share }
  Object.assign(level.way, way, { radius: a.radius / 2, size: a.radius, moves: a.moves, floor: a.floor })
  return !level.isWayBlocked(false)
}

/** Whether a walk that has failed would only fail again. The way is looked for only when something has changed. */
function wouldFailAgain(a: Agent, goal: Goal, point: Point, notes: readonly number[], options: GoToOptions): boolean {
  const failure = notes[Note.Failure] as Failure
  if (failure === Failure.Replaced) return routesOf(a.ai).hasOuterOrder(a.entity)
  if (failure !== Failure.NoWay && failure !== Failure.Stuck) return false
  const isSameTarget = notes[Note.Target] === (typeof goal === 'number' ? goal : NONE)
  const isSameGoal = isSameTarget && isNear(a, point, notes[Note.GoalX], notes[Note.GoalY])
  const isSameTask = isSameGoal && notes[Note.LevelEdits] === countLevelEdits(a.ai)
  if (isSameTask && a.ai.tick < notes[Note.RestUntil]) return true
  if (isSameTask && failure === Failure.NoWay && isNear(a, a, notes[Note.X], notes[Note.Y])) return true
  // Walking straight can get round what the straight line runs into, so only trying can tell of a new goal.
  return (isSameGoal || planningOf(a.ai) !== undefined) && !hasWay(a, goal, point, options)
}

function errandOf<Data extends Schema>(
  goalOf: (agent: Agent<Data>) => Goal | undefined,
  options: GoToOptions,
): Errand<Data, Goal> {
  return {
    plan(a, notes) {
      const goal = goalOf(a)
      if (a.entity === 0) return undefined
      while (notes.length <= Note.RestUntil) notes.push(0)
      if (goal === undefined || (typeof goal === 'number' && !isAlive(a.ai, goal)))
        return void (notes[Note.Failure] = Failure.NoGoal)
      const point = typeof goal === 'number' ? agent(a.ai, goal) : checks.checkPoint('The goal', goal)
      const fails = wouldFailAgain(a, goal, point, notes, options)
      if (fails && (notes[Note.Failure] as Failure) === Failure.Replaced) return undefined
      // What is noted stays put while it is near, or a slow drift would never be noticed.
      if (
        !fails ||
        !isNear(a, point, notes[Note.GoalX], notes[Note.GoalY]) ||
        !isNear(a, a, notes[Note.X], notes[Note.Y])
      ) {
        notes[Note.GoalX] = point.x
        notes[Note.GoalY] = point.y
        notePlaces(a, notes)
      }
      notes[Note.Target] = typeof goal === 'number' ? goal : NONE
      notes[Note.LevelEdits] = countLevelEdits(a.ai)
      if (fails) return undefined
      notes[Note.Failure] = Failure.None
      notes[Note.RestUntil] = 0
      return goal
    },
    begin(a, goal) {
      const within = withinOf(a, goal, options)
      const planning = planningOf(a.ai)
      if (planning) planning.goTo(a, goal, options.inSight ? options : { ...options, within })
      else if (typeof goal === 'number') a.steer.pursue(goal, { within: Math.max(within, LEAST_WITHIN * a.radius) })
      else a.steer.arrive(goal, { within })
    },
    update(a, signal, notes) {
      // It waits at a wall for another branch, or the game, to break that.
      if (signal === undefined || signal === 'BLOCKED') return isWalking(a.ai, a.entity) ? RUNNING : FAILURE
      if (signal === 'ARRIVED') return SUCCESS
      while (notes.length <= Note.RestUntil) notes.push(0)
      notePlaces(a, notes)
      notes[Note.Failure] =
        signal === 'STUCK' ? Failure.Stuck : routesOf(a.ai).hasOwnOrder(a.entity) ? Failure.NoWay : Failure.Replaced
      notes[Note.RestUntil] = signal === 'STUCK' ? a.ai.tick + REST_SECONDS * a.ai.tickRate : 0
      return FAILURE
    },
    hasFailed: (notes) => notes[Note.Failure] > 0,
  }
}

/**
 * An action that walks to a point or an agent: by `goTo` in a world with navigation, and otherwise straight. It succeeds on
 * ARRIVED, and fails on STUCK, on UNREACHABLE, or with no goal. After that it fails at once for as long as it has no way.
 */
export function walkTo<Data extends Schema = Record<never, never>>(
  name: string,
  goal: Place | ((agent: Agent<Data>) => Place | Ref | undefined),
  options: GoToOptions = {},
): TreeNode<Data> {
  if (typeof goal !== 'function') checks.checkPoint(`"${name}": its goal`, goal)
  checks.checkKeys(`"${name}": its options`, options, [
    'openDoors',
    'fewestDoors',
    'orNearest',
    'within',
    'breaks',
    'inSight',
  ])
  return makeNode<Data>({
    kind: 'action',
    name,
    children: [],
    errand: errandOf(typeof goal === 'function' ? goal : () => goal, options),
  })
}
