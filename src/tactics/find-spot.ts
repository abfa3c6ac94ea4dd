import { checks, isSketched, type Sketch, type Spots, type Viewpoint } from '../extend/index.js'
import { agent, isAlive, type Agent, type Place, type Point, type Ref } from '../index.js'
import { measureWalks, navigatorFor, type Walks } from '../navigation/index.js'
import { distanceBetween, spreadByCover, spreadFinely, spreadOver, type Ring } from './candidates.js'
import { scoutOf, type Scout } from './scout.js'

/** What `findSpot` asks of a place, and how it picks among those that will do. */
export interface SpotOptions {
  /** What the spot is to be near. Default: the agent. */
  around?: Ref | Place
  /** Its least distance from `around`, in world units. Default 0. */
  min?: number
  /** Its greatest distance from `around`, in world units. Default: 25 radii more than `min`. */
  max?: number
  /** It has a line of sight to this agent or place. */
  seenFrom?: Ref | Place
  /** It has no line of sight to this agent or place. */
  hiddenFrom?: Ref | Place
  /**
   * Holds the spot until the acting state or node ends, or asks for another. Others' spots keep this many world units
   * from it.
   */
  apart?: number
  /** The highest wins, and -Infinity rules a spot out. `walk` is the cost of getting there. Default: the nearest on foot. */
  score?: (point: Place, walk: number) => number
  /** Count the way through closed doors. Default false. */
  openDoors?: boolean
}

export type Spotter = Pick<Agent, 'ai' | 'entity' | 'self' | 'alive' | 'x' | 'y' | 'floor' | 'radius'>

const OPTION_KEYS = ['around', 'min', 'max', 'seenFrom', 'hiddenFrom', 'apart', 'score', 'openDoors']
const USUAL_REACH_RADII = 25
/** Longer walks than so many times the straight way are looked at only if no shorter one leads to a spot. */
const USUAL_DETOUR = 3

/** It is null for an agent that is gone. */
function viewpointOf(
  a: Spotter,
  name: string,
  target: Ref | Place | undefined,
  is3d: boolean,
): Viewpoint | null | undefined {
  if (target === undefined) return undefined
  if (typeof target === 'number' && !isAlive(a.ai, checks.checkRef(name, target))) return null
  const place = typeof target === 'number' ? agent(a.ai, target) : checks.checkPlace(name, target, is3d)
  return { x: place.x, y: place.y, floor: place.floor ?? a.floor, self: (place as Viewpoint).self }
}

/** One call of `findSpot`. */
class Query {
  readonly marks: Sketch[] | undefined
  best: Required<Place> | undefined = undefined
  private highest = -Infinity
  /** Ground that costs more than this is dear. It is above 1 only where all the ground about is slow. */
  private usualGround = 1
  private readonly held: ReturnType<Spots['heldByOthers']>

  constructor(
    private readonly scout: Scout,
    private readonly a: Spotter,
    private readonly walks: Walks,
    private readonly ring: Ring & Viewpoint,
    private readonly tests: Pick<SpotOptions, 'apart' | 'score'> & {
      seer?: Viewpoint | null
      threat?: Viewpoint | null
    },
  ) {
    this.marks = isSketched(a.ai) ? [] : undefined
    this.held = scout.spots
      .heldByOthers(a.self)
      .filter(
        (place) =>
          Math.max(Math.abs(place.x - ring.x), Math.abs(place.y - ring.y)) <
          ring.max + Math.max(place.apart, tests.apart ?? 0),
      )
  }

  /** Without a score it goes from the nearest, and stops once no other could be nearer. */
  consider(points: readonly Point[], limit: number): void {
    const {
      walks,
      ring,
      tests: { score },
    } = this
    const candidates: { point: Point; least: number }[] = []
    for (const point of points) {
      const away = Math.sqrt((point.x - ring.x) * (point.x - ring.x) + (point.y - ring.y) * (point.y - ring.y))
      if (away >= ring.min && away <= ring.max) candidates.push({ point, least: walks.leastTo(point) })
    }
    this.usualGround = this.findUsualGround(candidates)
    if (!score) candidates.sort((first, second) => first.least - second.least)
    for (const { point, least } of candidates) {
      const bound = score ? limit : Math.min(limit, -this.highest)
      if (least > bound && !this.marks) continue
      const place = { x: point.x, y: point.y, floor: this.floorOf(point) }
      const fault = least > bound ? 'farther' : this.findFault(place)
      const walk = fault ? Infinity : walks.costTo(place, bound)
      if (walk === Infinity)
        this.marks?.push({ ...place, verdict: 'ruledOut', text: fault ?? (bound < limit ? 'farther' : 'no way') })
      else this.rate(place, walk)
    }
  }

  private findUsualGround(candidates: readonly { point: Point }[]): number {
    const { walks, a } = this
    let least = walks.groundAt({ x: a.x, y: a.y, floor: a.floor })
    for (let index = 0; index < candidates.length && least > 1; index++) {
      const { point } = candidates[index]
      least = Math.min(least, walks.groundAt({ x: point.x, y: point.y, floor: this.floorOf(point) }))
    }
    return Math.max(least, 1)
  }

  private floorOf({ x, y }: Point): number {
    const { level, bodies } = this.scout
    if (!bodies.hasFloors) return this.ring.floor ?? 0
    Object.assign(level.way, {
      x: this.ring.x,
      y: this.ring.y,
      toX: x,
      toY: y,
      floor: this.ring.floor,
      size: this.a.radius,
    })
    return level.floorAtEnd()
  }

  /** The cheap tests come first. */
  private findFault(place: Required<Place>): string | undefined {
    const { seer, threat, apart = 0 } = this.tests
    const { sight } = this.scout
    if (
      this.held.some(
        (other) => other.floor === place.floor && distanceBetween(other, place) < Math.max(other.apart, apart),
      )
    )
      return 'taken'
    if (threat && sight.areClear(threat, place)) return 'seen'
    if (seer && !sight.areClear(seer, place)) return 'no view'
    const ground = this.walks.groundAt(place)
    return ground === Infinity ? 'no room' : ground > this.usualGround ? 'dear' : undefined
  }

  private rate(place: Required<Place>, walk: number): void {
    const { score } = this.tests
    const value = score ? score(this.handOut(place), walk) : -walk
    if (typeof value !== 'number' || Number.isNaN(value))
      checks.refuse(`The score of (${place.x}, ${place.y})`, 'a number, or -Infinity to rule it out', value)
    this.marks?.push({
      ...place,
      verdict: value > -Infinity ? 'possible' : 'ruledOut',
      text: value > -Infinity ? String(+(score ? value : walk).toPrecision(3)) : 'score',
    })
    if (!(value > this.highest)) return
    this.highest = value
    this.best = place
  }

  handOut({ x, y, floor }: Required<Place>): Place {
    return this.scout.bodies.hasFloors ? { x, y, floor } : { x, y }
  }
}

/** A place that an agent can walk to and that passes some tests, or undefined if it finds none. It keeps out of dear ground. */
export function findSpot(a: Spotter, options: SpotOptions = checks.NO_OPTIONS): Place | undefined {
  if (!a?.ai) checks.refuse('The agent', 'a handle', a)
  checks.checkKeys('The options of findSpot', options, OPTION_KEYS)
  const scout = scoutOf(a.ai)
  const { apart, score, openDoors } = options
  const min = checks.checkNumber('min', options.min ?? 0, 0)
  const max = checks.checkNumber('max', options.max ?? min + USUAL_REACH_RADII * a.radius, 0)
  if (min > max) checks.fail(`findSpot's min of ${min} is above its max of ${max}. Swap them.`)
  if (apart !== undefined) checks.checkPositive('apart', apart)
  checks.checkOptional('score', score, 'function')
  const [middle = { x: a.x, y: a.y, floor: a.floor }, seer, threat] = (
    ['around', 'seenFrom', 'hiddenFrom'] as const
  ).map((name) => viewpointOf(a, name, options[name], scout.bodies.is3d))
  return measureWalks(navigatorFor(a), a, { openDoors }, (walks) => {
    const query =
      middle &&
      seer !== null &&
      new Query(
        scout,
        a,
        walks,
        { x: middle.x, y: middle.y, floor: middle.floor, min, max },
        { apart, score, seer, threat },
      )
    if (query) {
      const ring = { x: middle.x, y: middle.y, min, max }
      const eye = threat ?? seer
      const points = [
        ...spreadOver(ring, a),
        ...(eye ? spreadByCover(scout.sight.coverNear(middle, max), eye, { x: a.x, y: a.y }, a.radius) : []),
      ]
      query.consider(points, USUAL_DETOUR * (distanceBetween({ x: a.x, y: a.y }, ring) + max))
      if (!query.best) query.marks?.splice(0)
      if (!query.best) query.consider([...points, ...spreadFinely(ring)], Infinity)
      if (query.marks)
        scout.keep(
          a.self,
          query.marks.map((mark) =>
            mark.x === query.best?.x && mark.y === query.best.y ? { ...mark, verdict: 'chosen' } : mark,
          ),
        )
    }
    const best = query ? query.best : undefined
    if (apart !== undefined && a.alive) scout.spots.hold(a.entity, best && { ...best, apart })
    return best && (query as Query).handOut(best)
  })
}
