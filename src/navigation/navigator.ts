import { checkLevel, checkObstacle, checks } from '../extend/index.js'
import type { Door, Link, ObstacleId, Place } from '../index.js'
import { type Ai, type CheckedLevel, directionOf, type Level, type Obstacle, type Point } from '../index.js'
import { Atlas, atlasOf } from './atlas.js'
import { type Spot } from './mesh/cells.js'
import { length } from './mesh/length.js'
import type { Build } from './mesh/mesh.js'
import { type LevelShape, solidOf } from './mesh/shapes.js'
import { clearCorners, clearOf } from './search/clearance.js'
import { USUAL_SPEED_RADII } from './search/doors.js'
import { Ends, type Planner } from './search/planner.js'
import { shorten, stopWithin } from './search/stopping.js'

/** Finds paths in one level for agents that are alike. */
export interface Navigator extends Readonly<Required<NavigatorOptions>> {
  /** The level that its paths are in. */
  readonly level: CheckedLevel
  /** The radius of the agents that its paths leave room for, in world units. */
  readonly radius: number
}

/** What a navigator's agents are like, apart from their radius. */
export interface NavigatorOptions {
  /** Its ways of moving, as bits, as for `attach`. Default 1. */
  moves?: number
  /** The doors that it can open, as bits of their `key`. Default: none. */
  keys?: number
  /**
   * The speed, in world units a second, that prices the links that have `seconds` and no `cost`. Default: that of an
   * agent of the radius.
   */
  speed?: number
}

export interface PathPoint extends Place {
  /** The id of the link that is entered here. The next point is its other end. */
  link?: string
  /** The id of the obstacle that has to be broken here. */
  obstacle?: ObstacleId
}

/** A way through a level as a line of points, with its length and its cost. */
export interface Path {
  /** From the start to the goal, or to the nearest point to it that can be reached. */
  readonly points: PathPoint[]
  /** True if it ends at the goal, and false if it only comes as near as it can. */
  readonly reached: boolean
  /** Its length along the ground, in world units. A link counts for its cost. */
  readonly length: number
  /** The length, with each part inside a zone multiplied by that zone's cost, and with the `breakCost` of what is in the way. */
  readonly cost: number
}

/** What a path may go through that would otherwise be in its way. */
export interface PathOptions {
  /** Treat closed doors as passable, but for those whose key is lacking. Default false. */
  openDoors?: boolean
  /** Go through obstacles that have a `breakCost`. Default false. */
  breaks?: boolean
}

/** What a path may go through, and how near to the goal it has to come. */
export interface FindPathOptions extends PathOptions {
  /**
   * Stop this many world units short: on foot if the goal can be reached, and in a straight line if it cannot. Default
   * 0.
   */
  within?: number
}

/** How far off a random point that can be reached may be, and where its chance comes from. */
export interface RandomPointOptions extends PathOptions {
  /** How far from the place the point may be, in world units. */
  within: number
  /** Returns numbers in [0, 1). For a run that replays, use the agent's own `random`. */
  random: () => number
}

/** The trip that `wouldBlock` tests, and who is to make it. */
export interface WouldBlockOptions extends PathOptions, Pick<NavigatorOptions, 'moves' | 'keys'> {
  /** Where the trip starts. */
  from: Place
  /** Where the trip has to get to. */
  to: Place
  /** The radius of the agent that has to get through, in world units. */
  radius: number
}

interface Workings extends Navigator {
  readonly atlas: Atlas
  /** The radius as an agent's column would hold it. */
  readonly meshRadius: number
}

/** A gap of this many radii is surely wide enough, though the mesh's corners stick out. */
const LANE_RADII = 2.5
const RANDOM_TRIES = 12
/** A random point is at most this many times `within` from its place, on foot. */
const SHORT_WALK = 3

const OPTION_KEYS = ['moves', 'keys', 'speed']

function checkOptions(radius: number, { moves = 1, keys = 0, speed }: NavigatorOptions): Required<NavigatorOptions> {
  return {
    moves: checks.checkKinds('moves', moves),
    keys: checks.checkKinds('keys', keys),
    speed: checks.checkNumber('speed', speed ?? USUAL_SPEED_RADII * radius, 0),
  }
}

/** A navigator for a level as it is written, with its doors as they start. */
export function createNavigator(level: Level, options: NavigatorOptions & { radius: number }): Navigator {
  checks.checkKeys('The options of createNavigator', options, ['radius', ...OPTION_KEYS])
  const home = { level: checkLevel(level) }
  const radius = checks.checkPositive('radius', options.radius)
  const doors = {
    lastingDoorChanges: 0,
    staysOpen: ({ open, closeAfter }: Door) => open === true && closeAfter === undefined,
  }
  const workings: Workings = {
    ...home,
    radius,
    ...checkOptions(radius, options),
    meshRadius: radius,
    atlas: new Atlas(home, doors),
  }
  return workings
}

/** A class, because hooks ask for one in every tick, and an object literal with getters is slow to make. */
class LiveNavigator implements Workings {
  readonly meshRadius: number
  readonly moves: number
  readonly keys: number
  readonly speed: number

  constructor(
    private readonly ai: Ai,
    readonly radius: number,
    { moves, keys, speed }: Required<NavigatorOptions>,
  ) {
    this.meshRadius = Math.fround(radius)
    this.moves = moves
    this.keys = keys
    this.speed = speed
  }

  get level(): CheckedLevel {
    return this.ai.level
  }

  get atlas(): Atlas {
    return atlasOf(this.ai)
  }
}

/** A navigator that follows a running world's obstacles, zones, doors and links. It is cheap to ask for. */
export function navigatorOf(ai: Ai, radius: number, options: NavigatorOptions = checks.NO_OPTIONS): Navigator {
  if (!ai?.components) checks.refuse('ai', 'the result of createAi', ai)
  checks.checkKeys('The options of navigatorOf', options, OPTION_KEYS)
  return new LiveNavigator(ai, checks.checkPositive('radius', radius), checkOptions(radius, options))
}

export function workingsOf(navigator: Navigator): Workings {
  if (!(navigator as Partial<Workings> | undefined)?.meshRadius)
    checks.refuse('The navigator', 'the result of createNavigator or navigatorOf', navigator)
  return navigator as Workings
}

/** The atlas's planner, with its doors set as the options say. */
export function plannerFor(navigator: Navigator, options: PathOptions): Planner {
  const {
    atlas: { planner },
    keys,
    speed,
  } = workingsOf(navigator)
  checks.checkKeys('The path options', options, ['openDoors', 'breaks'])
  checks.checkOptional('openDoors', options.openDoors, 'boolean')
  checks.checkOptional('breaks', options.breaks, 'boolean')
  planner.doors.opens = options.openDoors === true
  planner.doors.keys = keys
  planner.doors.speed = speed
  return planner
}

export function buildOf({ meshRadius, moves }: Workings, { breaks = false }: PathOptions): Build {
  return { radius: meshRadius, moves, breaks }
}

function moveTo(spot: Spot, name: string, point: Place, floor: number, is3d: boolean): void {
  ;({ x: spot.x, y: spot.y, floor: spot.floor = floor } = checks.checkPlace(name, point, is3d))
}

/** It has a floor only where there are floors. */
function placeAt({ x, y }: Point, floor: number, { mesh, start, goal }: Planner): Place {
  return mesh.shapes.hasFloors || start.floor !== 0 || goal.floor !== 0 ? { x, y, floor } : { x, y }
}

function findEnds(
  navigator: Navigator,
  from: Place,
  to: Place,
  options: PathOptions,
  orNearest = true,
): [Planner, Ends] {
  const workings = workingsOf(navigator)
  const planner = plannerFor(navigator, options)
  const is3d = workings.atlas.shapes.storeys.relief !== undefined
  moveTo(planner.start, 'from', from, 0, is3d)
  moveTo(planner.goal, 'to', to, planner.start.floor, is3d)
  return [planner, planner.findEnds(workings.atlas.meshAlike(buildOf(workings, options)), orNearest)]
}

/** Builds a navigator's whole mesh now, and keeps it. Without this, each part is built when a search first needs it. */
export function prepare(navigator: Navigator, options: Pick<PathOptions, 'breaks'> = {}): void {
  const workings = workingsOf(navigator)
  plannerFor(navigator, options)
  workings.atlas.prepare(buildOf(workings, options))
}

function pointOf(planner: Planner, index: number): PathPoint {
  const { points, gates, floors } = planner.route
  const point: PathPoint = placeAt({ x: points[2 * index], y: points[2 * index + 1] }, floors[index], planner)
  const gate = gates[index]
  if (gate?.role === 'link') point.link = (gate.source as Link).id
  else if (gate) point.obstacle = gate.source?.id
  return point
}

/** How much longer the leg that ends at a point is along the ground than in plan. */
function climbOf({ route, mesh }: Planner, index: number): number {
  const { storeys } = mesh.shapes
  const { points, floors } = route
  if (!storeys.relief || route.isLink(index)) return 0
  const at = 2 * index
  return (
    storeys.measure({
      x: points[at - 2],
      y: points[at - 1],
      toX: points[at],
      toY: points[at + 1],
      size: mesh.radius,
      floor: floors[index - 1],
    }) - route.legLength(index)
  )
}

/** A near-cheapest path at any angle. If the goal cannot be reached, it ends as near to it as it can. */
export function findPath(navigator: Navigator, from: Place, to: Place, options: FindPathOptions = {}): Path {
  checks.checkKeys('The path options', options, ['openDoors', 'breaks', 'within'])
  const within = checks.checkNumber('within', options.within ?? 0, 0, Infinity)
  const [planner, ends] = findEnds(navigator, from, to, { openDoors: options.openDoors, breaks: options.breaks })
  if (ends === Ends.Lost)
    return { points: [placeAt(from, planner.start.floor, planner)], reached: false, length: 0, cost: 0 }
  planner.findRoute()
  planner.addTrueEnds(ends, planner.isStartFit())
  const { route } = planner
  clearCorners(planner)
  if (ends === Ends.Apart && route.legLength(route.count - 1) > 0)
    route.moveLast(clearOf(to, planner.to, navigator.radius))
  if (within > 0 && ends === Ends.Joined) shorten(planner, within)
  const reached = ends === Ends.Joined || (within > 0 && stopWithin(planner, within))
  const path = { points: [pointOf(planner, 0)], reached, length: 0, cost: 0 }
  for (let index = 1; index < route.count; index++) {
    const climb = climbOf(planner, index)
    path.points.push(pointOf(planner, index))
    path.length += route.walkOf(index) + climb
    path.cost += route.costOf(index) + (climb && (climb * route.costs[index]) / route.legLength(index))
  }
  return path
}

/** The goal itself if it can be reached from `from`, else the nearest point to it that can. */
export function nearestReachable(navigator: Navigator, from: Place, to: Place, options: PathOptions = {}): Place {
  const [planner, ends] = findEnds(navigator, from, to, options)
  if (ends === Ends.Apart) return placeAt(clearOf(to, planner.to, navigator.radius), planner.to.floor, planner)
  return ends === Ends.Joined ? placeAt(to, planner.goal.floor, planner) : placeAt(from, planner.start.floor, planner)
}

/** A random point near a place that can be reached from `from`, and is only a short walk from that place. */
export function randomReachable(
  navigator: Navigator,
  from: Place,
  near: Place,
  { within, random, ...options }: RandomPointOptions,
): Place {
  checks.checkNumber('within', within, 0)
  checks.checkType('random', random, 'function')
  const anchor = nearestReachable(navigator, from, near, options)
  for (let tries = 0; tries < RANDOM_TRIES; tries++) {
    const direction = directionOf(random() * 2 * Math.PI)
    const distance = within * Math.sqrt(random())
    const point: Place = { x: near.x + direction.x * distance, y: near.y + direction.y * distance }
    if (anchor.floor !== undefined)
      point.floor = workingsOf(navigator).atlas.shapes.storeys.floorAtEnd({
        ...anchor,
        floor: anchor.floor,
        toX: point.x,
        toY: point.y,
        size: navigator.radius,
      })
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
  return !holds(start) && !holds(goal) && mesh.isEmpty(box, shape.floor)
}

/**
 * Whether there would be no way between two places if an obstacle were added. It changes nothing.
 * A place that has no room as things are, such as the middle of a base, stands for the nearest that has.
 */
export function wouldBlock(ai: Ai, obstacle: Obstacle, options: WouldBlockOptions): boolean {
  checks.checkKeys('The options of wouldBlock', options, [
    'from',
    'to',
    'radius',
    'moves',
    'keys',
    'openDoors',
    'breaks',
  ])
  const { from, to, radius, moves, keys, ...pathOptions } = options
  const navigator = navigatorOf(ai, radius, { moves, keys })

  const solid = solidOf(checkObstacle('obstacle', obstacle))
  const [planner] = findEnds(navigator, from, to, pathOptions, false)
  const { start, goal, mesh, locator } = planner
  for (const end of [start, goal]) if (!planner.isOutside(end) && !locator.snap(mesh, end)) return true
  if (standsAlone(solid, planner)) return planner.findEnds(mesh, false) !== Ends.Joined
  return mesh.supposing(solid, () => planner.findEnds(mesh, false) !== Ends.Joined || !planner.isStartFit())
}
