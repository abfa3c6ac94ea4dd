import TinyQueue from 'tinyqueue'
import type { Point } from '../../components/body.js'
import { closestFraction, length } from '../../systems/math/index.js'
import type { Corner, Link, Roadmap } from './roadmap.js'

export interface Path {
  /** From the start to the goal, or to the nearest point to it that can be reached. */
  readonly points: Point[]
  readonly reached: boolean
  readonly length: number
}

interface Visit {
  readonly place: Point
  readonly before: Visit | undefined
  readonly cost: number
  readonly estimate: number
}

function distanceBetween(first: Point, second: Point): number {
  return length(second.x - first.x, second.y - first.y)
}

function pathOf(last: Visit, reached: boolean): Path {
  const points: Point[] = []
  for (let visit: Visit | undefined = last; visit; visit = visit.before)
    points.push({ x: visit.place.x, y: visit.place.y })
  return { points: points.reverse(), reached, length: last.cost }
}

/** One A* search over a roadmap's corners. */
export class Search {
  /** Corners expanded. It does not depend on what the roadmap had cached, so it can serve as a budget. */
  effort = 0
  private readonly best = new Map<Corner, Visit>()

  constructor(
    private readonly roadmap: Roadmap,
    private readonly canPass: (door: number) => boolean,
  ) {}

  /** With `limit`, it gives up on paths longer than that. */
  find(from: Point, to: Point, limit = Infinity): Path {
    const { roadmap } = this
    const place = roadmap.standingPlace(from)
    const start: Visit = { place, before: undefined, cost: 0, estimate: 0 }
    const free = roadmap.canStand(to)
    const straight = free ? this.stepTo(start, to) : undefined
    if (straight) return pathOf(straight, true)

    const region = roadmap.nearestEdgePoint(place)?.region
    if (region === undefined) return pathOf(start, false)
    const connected = free && roadmap.nearestEdgePoint(to)?.region === region
    const goal = connected ? to : (roadmap.nearestEdgePoint(to, region) as Point)
    const found = this.stepTo(start, goal) ?? this.explore(start, goal, limit)
    if (found) return pathOf(found, connected)
    return pathOf(limit < Infinity ? start : this.comeNearest(start, to, region), false)
  }

  private isOpen(doors: readonly number[] | undefined): boolean {
    return doors !== undefined && doors.every(this.canPass)
  }

  private stepTo(before: Visit, place: Point): Visit | undefined {
    const cost = before.cost + distanceBetween(before.place, place)
    return this.isOpen(this.roadmap.way(before.place, place)) ? { place, before, cost, estimate: cost } : undefined
  }

  private explore(start: Visit, goal: Point, limit: number): Visit | undefined {
    const { roadmap, best } = this
    const lastLegs = new Map(
      roadmap
        .linksFrom(goal, undefined, true)
        .filter((link) => this.isOpen(link.doors))
        .map((link) => [link.to, link.length]),
    )
    const open = new TinyQueue<Visit>([], (first, second) => first.estimate - second.estimate)
    const follow = (before: Visit, links: readonly Link[]): void => {
      for (const { to, length: leg, doors } of links) {
        const cost = before.cost + leg
        if (cost >= (best.get(to)?.cost ?? Infinity) || !this.isOpen(doors)) continue
        const visit = { place: to, before, cost, estimate: cost + distanceBetween(to, goal) }
        best.set(to, visit)
        open.push(visit)
      }
    }
    follow(start, roadmap.linksFrom(start.place))
    for (let visit = open.pop(); visit && visit.estimate <= limit; visit = open.pop()) {
      if (visit.place === goal) return visit
      const corner = visit.place as Corner
      if (best.get(corner) !== visit) continue
      this.effort++
      const lastLeg = lastLegs.get(corner)
      if (lastLeg !== undefined)
        open.push({ place: goal, before: visit, cost: visit.cost + lastLeg, estimate: visit.cost + lastLeg })
      follow(visit, (corner.links ??= roadmap.linksFrom(corner, corner)))
    }
    return undefined
  }

  /** The nearest places to a point on either side of each door that cannot be passed. */
  private doorsteps(to: Point, reach: number): Point[] {
    const { level, radius } = this.roadmap
    return level.doors.flatMap(({ points: [[fromX, fromY], [toX, toY]] }, door) => {
      const width = length(toX - fromX, toY - fromY)
      if (length(to.x - fromX, to.y - fromY) > reach + width || this.canPass(door)) return []
      const inset = Math.min(0.5, (1.01 * radius) / width)
      const along = Math.min(
        Math.max(closestFraction(to.x - fromX, to.y - fromY, toX - fromX, toY - fromY), inset),
        1 - inset,
      )
      return [1.01, -1.01].map((side) => ({
        x: fromX + (toX - fromX) * along - ((toY - fromY) * side * radius) / width,
        y: fromY + (toY - fromY) * along + ((toX - fromX) * side * radius) / width,
      }))
    })
  }

  /** Closed doors have cut the goal off, and every corner on this side has been visited. */
  private comeNearest(start: Visit, to: Point, region: number): Visit {
    const { roadmap, best } = this
    let reach = distanceBetween(start.place, to)
    let nearest = start
    for (const visit of best.values()) {
      if (distanceBetween(visit.place, to) >= reach) continue
      reach = distanceBetween(visit.place, to)
      nearest = visit
    }
    const candidates = [
      ...roadmap.edgePointsNear(to, reach).filter((point) => point.region === region),
      ...this.doorsteps(to, reach),
    ]
    for (const place of candidates.sort((first, second) => distanceBetween(first, to) - distanceBetween(second, to))) {
      if (distanceBetween(place, to) > reach || !roadmap.canStand(place)) continue
      this.effort++
      const befores = [start, ...roadmap.linksFrom(place, undefined, true).flatMap((link) => best.get(link.to) ?? [])]
      const arrivals = befores.flatMap((before) => this.stepTo(before, place) ?? [])
      if (arrivals.length > 0)
        return arrivals.reduce((shortest, arrival) => (arrival.cost < shortest.cost ? arrival : shortest))
    }
    return nearest
  }
}
