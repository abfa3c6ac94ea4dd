import type { Point } from '../../components/body.js'
import type { CheckedLevel, Level } from '../../components/level.js'
import {
  checkKeys,
  checkNumber,
  checkOptional,
  checkPoint,
  checkPositive,
  checkType,
  refuse,
} from '../../systems/checks.js'
import { directionOf } from '../../systems/math/index.js'
import { checkLevel, type Space } from '../../systems/spatial/index.js'
import { simulationOf } from '../simulation/simulation.js'
import type { Ai } from '../index.js'
import { Roadmap } from './roadmap.js'
import { FloorPlan } from './rooms.js'
import { type Path, Search } from './search.js'

/** Finds paths in one level for agents of one radius. */
export interface Navigator {
  readonly level: CheckedLevel
  readonly radius: number
}

interface Workings extends Navigator {
  readonly roadmap: Roadmap
  readonly floorPlan: FloorPlan
  isOpen(door: number): boolean
}

export interface PathOptions {
  /** Treat closed doors as passable. Default false. */
  openDoors?: boolean
}

const RANDOM_TRIES = 12

/** A navigator for a level as it is written, with its doors as they start. */
export function createNavigator(level: Level, options: { radius: number }): Navigator {
  checkKeys('The options of createNavigator', options, ['radius'])
  const checked = checkLevel(level)
  const radius = checkPositive('radius', options.radius)
  const workings: Workings = {
    level: checked,
    radius,
    roadmap: new Roadmap(checked, radius),
    floorPlan: new FloorPlan(checked),
    isOpen: (door) => checked.doors[door].open !== false,
  }
  return workings
}

export function roadmapOf({ terrain }: Space, radius: number): Roadmap {
  return terrain.derive(`roadmap ${radius}`, () => new Roadmap(terrain.level, radius))
}

export function floorPlanOf({ terrain }: Space): FloorPlan {
  return terrain.derive('floor plan', () => new FloorPlan(terrain.level))
}

/** A class, because hooks ask for one in every tick, and an object literal with getters is slow to make. */
class LiveNavigator implements Workings {
  constructor(
    private readonly space: Space,
    readonly radius: number,
  ) {}

  get level(): CheckedLevel {
    return this.space.terrain.level
  }

  get roadmap(): Roadmap {
    return roadmapOf(this.space, Math.fround(this.radius))
  }

  get floorPlan(): FloorPlan {
    return floorPlanOf(this.space)
  }

  isOpen(door: number): boolean {
    return this.space.saved.openDoors[0]?.[door] === 1
  }
}

/** A navigator that follows a running world's obstacles and doors. It is cheap to ask for. */
export function navigatorOf(ai: Ai, radius: number): Navigator {
  return new LiveNavigator(simulationOf(ai).space, checkPositive('radius', radius))
}

export function workingsOf(navigator: Navigator): Workings {
  if (!(navigator as Partial<Workings> | undefined)?.isOpen)
    refuse('The navigator', 'the result of createNavigator or navigatorOf', navigator)
  return navigator as Workings
}

export function passableDoors(navigator: Navigator, options: PathOptions): (door: number) => boolean {
  checkKeys('The path options', options, ['openDoors'])
  checkOptional('openDoors', options.openDoors, 'boolean')
  const workings = workingsOf(navigator)
  return (door) => options.openDoors === true || workings.isOpen(door)
}

function startSearch(navigator: Navigator, options: PathOptions): Search {
  return new Search(workingsOf(navigator).roadmap, passableDoors(navigator, options))
}

/** A near-shortest path at any angle. If the goal cannot be reached, it ends as near to it as it can. */
export function findPath(navigator: Navigator, from: Point, to: Point, options: PathOptions = {}): Path {
  return startSearch(navigator, options).find(checkPoint('from', from), checkPoint('to', to))
}

/** The goal itself if it can be reached from `from`, else the nearest point to it that can. */
export function nearestReachable(navigator: Navigator, from: Point, to: Point, options?: PathOptions): Point {
  return findPath(navigator, from, to, options).points.at(-1) as Point
}

export interface RandomPointOptions extends PathOptions {
  /** How far from the place the point may be. */
  within: number
  /** Returns numbers in [0, 1). For a run that replays, use the agent's own `random`. */
  random: () => number
}

/** A random point near a place that can be reached from `from`, and is only a short walk from that place. */
export function randomReachable(
  navigator: Navigator,
  from: Point,
  near: Point,
  { within, random, ...options }: RandomPointOptions,
): Point {
  checkNumber('within', within, 0)
  checkType('random', random, 'function')
  const anchor = nearestReachable(navigator, from, near, options)
  for (let tries = 0; tries < RANDOM_TRIES; tries++) {
    const direction = directionOf(random() * 2 * Math.PI)
    const distance = within * Math.sqrt(random())
    const point = { x: near.x + direction.x * distance, y: near.y + direction.y * distance }
    if (
      workingsOf(navigator).roadmap.canStand(point) &&
      startSearch(navigator, options).find(anchor, point, 3 * within).reached
    )
      return point
  }
  return anchor
}
