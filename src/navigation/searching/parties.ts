import type { Sketch } from '../../extend/index.js'
import { agent, type Ref } from '../../index.js'
import { length } from '../mesh/length.js'
import { navigatorOf } from '../navigator.js'
import type { Flood } from '../search/flood.js'
import { Asked } from '../travel/data.js'
import type { Traffic } from '../travel/traffic.js'
import { measureWalks, navigatorFor } from '../walks.js'
import { noteLead, shareMemory, type Searcher } from './search-for.js'
import { Head, listSuspects, NEVER, placeAt, Suspect } from './suspects.js'

/** Each searcher looks round and thinks again this often. */
const LOOK_SECONDS = 0.2
/** What has been cleared is forgotten when nobody has searched for so long. */
const IDLE_SECONDS = 5
const USUAL_FLIGHT_SECONDS = 10
/** Places are this share of the range of sight apart, and between so many of the target's radii. In a large search they are up to the widest share. */
const SPACING = { share: 1 / 5, widestShare: 1 / 2, least: 2, most: 6 }
/** Against a unit of the searcher's own walk: one of the target's from the lead, and one of nearness to another searcher's place. */
const REMOTENESS = 0.5
const CROWDING = 3
/** A searcher that is within so many radii of the end of its path has got as near to its place as it can. */
const THERE_RADII = 1

/** Runs the orders of `searchFor`. */
export class Parties {
  private readonly searchers: number[] = []
  private readonly lookTicks: number
  private hasSurveyed = false

  constructor(private readonly traffic: Traffic) {
    this.lookTicks = Math.ceil(LOOK_SECONDS * traffic.ai.tickRate)
  }

  run(): void {
    const { traffic, searchers } = this
    const { bodies, travellers, components, ai } = traffic
    this.hasSurveyed = false
    searchers.length = 0
    for (let place = 0; place < bodies.awakeCount; place++) {
      const entity = bodies.awakeAt(place)
      if (travellers.searches[entity] && traffic.isUpToDate(entity)) searchers.push(entity)
    }
    for (const entity of searchers)
      if ((ai.tick + components.Body.ref[entity]) % this.lookTicks === 0 && !travellers.isRiding[entity])
        this.tend(entity)
    if (ai.tick % this.lookTicks === 0) this.forgetIdle()
  }

  marks(entity: number): Sketch[] {
    const { traffic } = this
    const list =
      (traffic.isUpToDate(entity) &&
        traffic.travellers.searches[entity] &&
        traffic.travellers.suspected[this.targetOf(entity)]) ||
      []
    return Array.from({ length: Math.max(list.length - Head.Size, 0) / Suspect.Size }, (_, index) => ({
      ...placeAt(list, Head.Size + index * Suspect.Size),
      verdict: 'suspected',
    }))
  }

  private requestOf(entity: number): number[] {
    return this.traffic.routes.columns.request[entity] as number[]
  }

  private targetOf(entity: number): number {
    return this.traffic.bodies.entityOf(this.requestOf(entity)[Asked.Target] as Ref)
  }

  private forgetIdle(): void {
    const { board, bodies, travellers, ai } = this.traffic
    const kept = board.sought[0]?.filter((ref) => {
      const target = bodies.entityOf(ref as Ref)
      const isUsed = ai.tick - (travellers.suspected[target]?.[Head.UsedAt] ?? -Infinity) < IDLE_SECONDS * ai.tickRate
      if (!isUsed) travellers.suspected[target] = undefined
      return isUsed || ref === 0
    })
    board.sought[0] = kept
  }

  private tend(entity: number): void {
    const { traffic } = this
    const { travellers, routes, components, ai } = traffic
    const { arrived, failed } = routes.columns
    const a = agent(ai, components.Body.ref[entity] as Ref)
    const target = this.targetOf(entity)
    if (target === 0) return this.end(entity, 'UNREACHABLE')
    const other = agent(ai, components.Body.ref[target] as Ref)
    if (a.sees(other.self)) {
      noteLead(traffic, target, { x: other.x, y: other.y, floor: other.floor }, ai.tick)
      return this.end(entity, 'ARRIVED')
    }
    // One that has given up goes on only for a new lead.
    if (failed[entity] && !this.hasNews(a, target)) return
    shareMemory(traffic, a, target)
    if (!travellers.suspected[target]) noteLead(traffic, target, { x: a.x, y: a.y, floor: a.floor }, -(2 ** 30))
    const list = travellers.suspected[target] as number[]
    list[Head.UsedAt] = ai.tick
    if (list[Head.SurveyedAt] === NEVER && !this.survey(a, other, list)) return
    const isDone =
      this.clear(a, list) || arrived[entity] || failed[entity] || list[Head.SurveyedAt] > ai.tick - this.lookTicks
    if (isDone && !this.sendOn(a, target, list)) this.end(entity, 'UNREACHABLE')
  }

  private hasNews(a: Searcher, target: number): boolean {
    const { travellers, components, ai } = this.traffic
    const latest = Math.max(
      travellers.suspected[target]?.[Head.Tick] ?? -Infinity,
      a.lastKnown(components.Body.ref[target] as Ref)?.tick ?? -Infinity,
    )
    return (
      latest >= ai.tick - 2 * this.lookTicks &&
      latest > (travellers.suspected[target]?.[Head.SurveyedAt] ?? NEVER) - this.lookTicks
    )
  }

  /** It stands, with its order answered. */
  private end(entity: number, signal: 'ARRIVED' | 'UNREACHABLE'): void {
    const {
      travellers,
      routes,
      components: { Position },
    } = this.traffic
    const { points, passed, arrived, failed } = routes.columns
    if ((signal === 'ARRIVED' ? arrived : failed)[entity]) return
    points[entity] = signal === 'ARRIVED' ? [Position.x[entity], Position.y[entity]] : undefined
    passed[entity] = travellers.queued[entity] = travellers.gate[entity] = 0
    // It stops wherever braking takes it. To walk back to that very point, it would turn away from what it has found.
    routes.columns.within[entity] = this.traffic.bodies.maxSpeedOf(entity)
    arrived[entity] = +(signal === 'ARRIVED')
    failed[entity] = +(signal === 'UNREACHABLE')
    routes.resetProgress(entity)
    routes.signal(entity, signal)
  }

  /** Lists the places for a new lead. False if that has to wait, since only one list is made in a tick. */
  private survey(a: Searcher, other: Searcher, list: number[]): boolean {
    const { bodies, components, ai } = this.traffic
    if (this.hasSurveyed) return false
    const asked = this.requestOf(a.entity)
    const speed = bodies.maxSpeedOf(other.entity) || bodies.maxSpeedOf(a.entity)
    const within = asked[Asked.Within] || USUAL_FLIGHT_SECONDS * speed
    const spacing = Math.min(
      Math.max(SPACING.share * components.Perception.range[a.entity], SPACING.least * other.radius),
      SPACING.most * Math.max(other.radius, a.radius),
      within / 2,
    )
    // It is surveyed on the searcher's own mesh, unless the target gets into places that the searcher does not.
    const navigator = navigatorOf(ai, Math.min(a.radius, other.radius), {
      moves: bodies.movesOf(other.entity),
      keys: bodies.keysOf(other.entity) | bodies.keysOf(a.entity),
      speed,
    })
    const places = measureWalks(
      navigator,
      placeAt(list, Head.X),
      { openDoors: asked[Asked.OpenDoors] === 1 },
      (walks) =>
        listSuspects(
          walks as Flood,
          list,
          [spacing, SPACING.widestShare * components.Perception.range[a.entity]],
          within,
          speed / ai.tickRate,
        ),
    )
    list.length = Head.Size
    for (const value of places) list.push(value)
    list[Head.SurveyedAt] = ai.tick
    return (this.hasSurveyed = true)
  }

  /** Strikes off what a searcher sees, and its own place if it can get no nearer. Returns true if its place is no longer suspected. */
  private clear(a: Searcher, list: number[]): boolean {
    const { travellers, routes, components, ai } = this.traffic
    const { entity, x, y } = a
    const asked = this.requestOf(entity)
    const range = components.Perception.range[entity]
    const isAtEnd =
      !travellers.queued[entity] &&
      !travellers.gate[entity] &&
      length(travellers.endX[entity] - x, travellers.endY[entity] - y) < THERE_RADII * a.radius
    const hasTried = isAtEnd || routes.isStuck(entity) || routes.isCrowdedOut(entity)
    let [end, isSuspected] = [Head.Size as number, false]
    for (let at = Head.Size; at < list.length; at += Suspect.Size) {
      const isOwn =
        list[at] === asked[Asked.PlaceX] &&
        list[at + Suspect.Y] === asked[Asked.PlaceY] &&
        list[at + Suspect.Floor] === asked[Asked.PlaceFloor]
      const isNear = Math.abs(list[at] - x) <= range && Math.abs(list[at + Suspect.Y] - y) <= range
      if (list[at + Suspect.ReadyAt] <= ai.tick && ((isOwn && hasTried) || (isNear && a.canSee(placeAt(list, at)))))
        continue
      isSuspected ||= isOwn
      for (let value = 0; value < Suspect.Size; value++) list[end++] = list[at + value]
    }
    list.length = end
    return !isSuspected
  }

  /** Sends a searcher to the best place that it can get near. False if there is none. */
  private sendOn(a: Searcher, target: number, list: readonly number[]): boolean {
    const { traffic } = this
    const { routes, bodies, components, ai } = traffic
    const { entity, radius } = a
    const asked = this.requestOf(entity)
    const range = Math.min(components.Perception.range[entity], (SPACING.most * radius) / SPACING.share)
    const { arrived, failed } = routes.columns
    const others = this.searchers
      .filter((other) => other !== entity && !arrived[other] && !failed[other] && this.targetOf(other) === target)
      .map((other) => this.requestOf(other))
    const penaltyOf = (at: number): number =>
      others.reduce(
        (sum, theirs) =>
          sum +
          (theirs[Asked.PlaceFloor] === list[at + Suspect.Floor]
            ? CROWDING *
              Math.max(range - length(theirs[Asked.PlaceX] - list[at], theirs[Asked.PlaceY] - list[at + Suspect.Y]), 0)
            : 0),
        REMOTENESS * list[at + Suspect.Walk] +
          (Math.max(list[at + Suspect.ReadyAt] - ai.tick, 0) * bodies.maxSpeedOf(entity)) / ai.tickRate,
      )
    const best = measureWalks(navigatorFor(a), a, { openDoors: asked[Asked.OpenDoors] === 1 }, (walks) => {
      const options = Array.from({ length: (list.length - Head.Size) / Suspect.Size }, (_, index) => {
        const [place, penalty] = [
          placeAt(list, Head.Size + index * Suspect.Size),
          penaltyOf(Head.Size + index * Suspect.Size),
        ]
        return { place, penalty, least: penalty + walks.leastTo(place, range / 2) }
      })
      let [chosen, lowest] = [undefined as (typeof options)[number] | undefined, Infinity]
      for (const option of options.sort((first, second) => first.least - second.least)) {
        if (option.least >= lowest) break
        const score =
          option.penalty +
          walks.costTo(option.place, lowest - option.penalty, walks.groundAt(option.place) < Infinity ? 0 : range / 2)
        if (score < lowest) [chosen, lowest] = [option, score]
      }
      return chosen?.place
    })
    if (!best) return false
    if (arrived[entity]) routes.columns.points[entity] = undefined
    arrived[entity] = failed[entity] = 0
    asked.splice(Asked.PlaceX, Infinity, best.x, best.y, 0, best.floor)
    routes.resetProgress(entity)
    traffic.adopt(entity)
    return true
  }
}
