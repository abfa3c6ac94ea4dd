import { checkLevel, checkObstacle, checks } from '../extend/index.js'
import { type Ai, type CheckedLevel, directionOf, type Level, type Obstacle, type Point } from '../index.js'
import { Atlas, atlasOf } from './atlas.js'
import { length, type Spot } from './mesh/cells.js'
import { type LevelShape, solidOf } from './mesh/shapes.js'
import { Ends, type Planner } from './search/planner.js'

/** Finds paths in one level for agents of one radius. */
export interface Navigator {
  readonly level: CheckedLevel
  readonly radius: number
}

export interface Path {
  /** From the start to the goal, or to the nearest point to it that can be reached. */
  readonly points: Point[]
  readonly reached: boolean
  readonly length: number
  /** The length, with each part inside a zone multiplied by that zone's cost. */
  readonly cost: number
}

export interface PathOptions {
  /** Treat closed doors as passable. Default false. */
  openDoors?: boolean
}

export interface RandomPointOptions extends PathOptions {
  /** How far from the place the point may be. */
  within: number
  /** Returns numbers in [0, 1). For a run that replays, use the agent's own `random`. */
  random: () => number
}

export interface WouldBlockOptions extends PathOptions {
  from: Point
  to: Point
  radius: number
}

interface Workings extends Navigator {
  readonly atlas: Atlas
  /** The radius as an agent's column would hold it. */
  readonly size: { readonly radius: number }
}

/** A gap of this many radii is surely wide enough, though the mesh's corners stick out. */
const LANE_RADII = 2.5
const RANDOM_TRIES = 12
/** A random point is at most this many times `within` from its place, on foot. */
const SHORT_WALK = 3

/** A navigator for a level as it is written, with its doors as they start. */
export function createNavigator(level: Level, options: { radius: number }): Navigator {
  checks.checkKeys('The options of createNavigator', options, ['radius'])
  const checked = checkLevel(level)
  const radius = checks.checkPositive('radius', options.radius)
  const doors = { doorChanges: 0, isDoorOpen: (door: number) => checked.doors[door].open !== false }
  const workings: Workings = { level: checked, radius, size: { radius }, atlas: new Atlas(checked, doors) }
  return workings
}

/** A class, because hooks ask for one in every tick, and an object literal with getters is slow to make. */
class LiveNavigator implements Workings {
  readonly size: Workings['size']

  constructor(
    private readonly ai: Ai,
    readonly radius: number,
  ) {
    this.size = { radius: Math.fround(radius) }
  }

  get level(): CheckedLevel {
    return this.ai.level
  }

  get atlas(): Atlas {
    return atlasOf(this.ai)
  }
}

/** A navigator that follows a running world's obstacles, zones and doors. It is cheap to ask for. */
export function navigatorOf(ai: Ai, radius: number): Navigator {
  if (!ai?.components) checks.refuse('ai', 'the result of createAi', ai)
  return new LiveNavigator(ai, checks.checkPositive('radius', radius))
}

export function workingsOf(navigator: Navigator): Workings {
  if (!(navigator as Partial<Workings> | undefined)?.size)
    checks.refuse('The navigator', 'the result of createNavigator or navigatorOf', navigator)
  return navigator as Workings
}

/** The atlas's planner, with its doors set as the options say. */
export function plannerFor({ planner }: Atlas, options: PathOptions): Planner {
  checks.checkKeys('The path options', options, ['openDoors'])
  checks.checkOptional('openDoors', options.openDoors, 'boolean')
  planner.doors.opens = options.openDoors === true
  return planner
}

function moveTo(spot: Spot, name: string, point: Point): void {
  ;({ x: spot.x, y: spot.y } = checks.checkPoint(name, point))
}

function findEnds(
  navigator: Navigator,
  from: Point,
  to: Point,
  options: PathOptions,
  orNearest = true,
): [Planner, Ends] {
  const { atlas, size } = workingsOf(navigator)
  const planner = plannerFor(atlas, options)
  moveTo(planner.start, 'from', from)
  moveTo(planner.goal, 'to', to)
  return [planner, planner.findEnds(atlas.meshFor(size), orNearest)]
}

/** Builds a navigator's whole mesh now, and keeps it. Without this, each part is built when a search first needs it. */
export function prepare(navigator: Navigator): void {
  const { atlas, size } = workingsOf(navigator)
  atlas.prepare(size)
}

/** A near-cheapest path at any angle. If the goal cannot be reached, it ends as near to it as it can. */
export function findPath(navigator: Navigator, from: Point, to: Point, options: PathOptions = {}): Path {
  const [planner, ends] = findEnds(navigator, from, to, options)
  if (ends === Ends.Lost) return { points: [{ x: from.x, y: from.y }], reached: false, length: 0, cost: 0 }
  planner.findRoute()
  planner.addTrueEnds(ends, planner.isStartFit())
  const { route } = planner
  const path = {
    points: [{ x: route.points[0], y: route.points[1] }],
    reached: ends === Ends.Joined,
    length: 0,
    cost: 0,
  }
  for (let index = 1; index < route.count; index++) {
    path.points.push({ x: route.points[2 * index], y: route.points[2 * index + 1] })
    path.length += route.legLength(index)
    path.cost += route.costs[index]
  }
  return path
}

/** The goal itself if it can be reached from `from`, else the nearest point to it that can. */
export function nearestReachable(navigator: Navigator, from: Point, to: Point, options: PathOptions = {}): Point {
  const [planner, ends] = findEnds(navigator, from, to, options)
  const { x, y } = ends === Ends.Joined ? to : ends === Ends.Apart ? planner.to : from
  return { x, y }
}

/** A random point near a place that can be reached from `from`, and is only a short walk from that place. */
export function randomReachable(
  navigator: Navigator,
  from: Point,
  near: Point,
  { within, random, ...options }: RandomPointOptions,
): Point {
  checks.checkNumber('within', within, 0)
  checks.checkType('random', random, 'function')
  const anchor = nearestReachable(navigator, from, near, options)
  for (let tries = 0; tries < RANDOM_TRIES; tries++) {
    const direction = directionOf(random() * 2 * Math.PI)
    const distance = within * Math.sqrt(random())
    const point = { x: near.x + direction.x * distance, y: near.y + direction.y * distance }
    if (findEnds(navigator, anchor, point, options, false)[1] !== Ends.Joined) continue
    // Going straight is a short walk however far the anchor is from the place.
    const walk = findPath(navigator, anchor, point, options).length
    if (walk <= Math.max(SHORT_WALK * within, length(point.x - anchor.x, point.y - anchor.y) * (1 + 1e-9))) return point
  }
  return anchor
}

/** Whether there is room to walk all round a shape's box, which holds neither end. Such a shape can block nothing. */
function standsAlone(shape: LevelShape, { mesh, start, goal }: Planner): boolean {
  const room = LANE_RADII * mesh.radius
  const box = { left: shape.left - room, top: shape.top - room, right: shape.right + room, bottom: shape.bottom + room }
  const holds = ({ x, y }: Point): boolean => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom
  return !holds(start) && !holds(goal) && mesh.isEmpty(box)
}

/**
 * Whether there would be no way between two places if an obstacle were added. It changes nothing.
 * A place that has no room as things are, such as the middle of a base, stands for the nearest that has.
 */
export function wouldBlock(ai: Ai, obstacle: Obstacle, options: WouldBlockOptions): boolean {
  checks.checkKeys('The options of wouldBlock', options, ['from', 'to', 'radius', 'openDoors'])
  const { from, to, radius, ...pathOptions } = options
  const navigator = navigatorOf(ai, radius)
  const solid = solidOf(checkObstacle('obstacle', obstacle))
  const [planner] = findEnds(navigator, from, to, pathOptions, false)
  const { start, goal, mesh, locator } = planner
  for (const end of [start, goal]) if (!planner.isOutside(end) && !locator.snap(mesh, end)) return true
  if (standsAlone(solid, planner)) return planner.findEnds(mesh, false) !== Ends.Joined
  return mesh.supposing(solid, () => planner.findEnds(mesh, false) !== Ends.Joined || !planner.isStartFit())
}
