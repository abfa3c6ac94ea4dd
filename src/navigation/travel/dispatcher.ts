import type { LiveAtlas } from '../atlas.js'
import type { Build } from '../mesh/mesh.js'
import { Mesh } from '../mesh/mesh.js'
import type { Box } from '../mesh/shapes.js'
import { Ends, Planner } from '../search/planner.js'
import { NO_WAY } from '../search/ways.js'
import { Gate, Saved, styleOf } from './data.js'
import { Delivery } from './delivery.js'
import { Gathering } from './gathering.js'
import { guide } from './guide.js'
import { BudgetSpent, Ledger } from './ledger.js'
import type { Queue } from './queue.js'
import { Radii, roundUp } from './radii.js'
import { Rides } from './rides.js'
import { KeptSearch } from './searches.js'
import type { Traffic } from './traffic.js'
import { DRIFT_SHARE } from './upkeep.js'
import { moveToVantage } from './vantage.js'

/** In steps, each of which is one polygon that a search enters: the fixed work of a search, and of giving an agent its path. */
const STEPS_PER_SEARCH = 32
const STEPS_PER_AGENT = 12
/** A line or a funnel goes through about this many polygons in the time of one step. */
const WALKS_PER_STEP = 6
/** A search for a crowd begins with a look at every traveller, and so many of those take the time of one step. */
const TRAVELLERS_PER_STEP = 32
/** An agent that has a path to walk on meanwhile is in less of a hurry, so its new one takes so many times as much of the budget. */
const RENEWAL_PRICE = 3
/** Keeps a tick's steps a small integer. */
export const MOST_STEPS = 2 ** 29
/** Speeds are rounded up to one of this many steps from each power of two to the next. */
const SPEED_STEPS = 32
const MOST_DOUBLINGS = 12
/** Fewer agents than this are quicker served one by one, and need not spread out. */
const FEWEST_TO_SHARE = 4
/** The first is for one agent at a time. The rest are for crowds, and are kept for those who ask later. */
const SEARCHES = 17
/** A stream is about as wide as its agents would be in a square, up to this many radii. */
const WIDEST_STREAM_RADII = 28
/** Multiples of this spread evenly over [0, 1), so that consecutive Refs get lanes far apart. */
const GOLDEN_RATIO = 0.6180339887498949

/** Gives waiting agents their paths, in turn, as far as a tick's budget goes. */
export class Dispatcher {
  private readonly planner: Planner
  private readonly delivery: Delivery
  private readonly searches: (KeptSearch | undefined)[] = []
  private readonly build: Build = { radius: NaN, moves: 0, breaks: false }
  private readonly starts: Box = { left: NaN, top: NaN, right: NaN, bottom: NaN }
  private readonly ledger: Ledger
  private readonly radii: Radii
  private readonly gathering: Gathering

  constructor(
    private readonly traffic: Traffic,
    private readonly queue: Queue,
    private readonly atlas: LiveAtlas,
    private readonly rides: Rides,
  ) {
    this.planner = new Planner(atlas.doors)
    this.delivery = new Delivery(traffic, this.planner)
    this.ledger = atlas.ledger as Ledger
    this.radii = new Radii(traffic, atlas)
    this.gathering = new Gathering(traffic, this.planner, atlas)
  }

  /** To make the kept searches again for a changed level would be work that no budget had allowed. */
  forgetSearches(): void {
    const { board } = this.traffic
    const saved = board.searches[0] as number[] | undefined
    for (let at = 0; saved && at < saved.length; at += Saved.Size) saved[at + Saved.UsedAt] = 0
    if (board.unfinishedFor[0] !== 0 || board.gatheringSteps[0] > 0) board.restarts[0]++
    board.unfinishedFor[0] = board.gatheringSteps[0] = 0
  }

  run(steps: number): void {
    const { ledger, queue, traffic } = this
    const { board } = traffic
    // Work that has had to begin again and again gets more and more, or constant edits would keep it from ever ending.
    ledger.stepsLeft = Math.min(steps * (1 << Math.min(Math.max(board.restarts[0] - 1, 0), MOST_DOUBLINGS)), MOST_STEPS)
    this.radii.beginTick()
    board.wantsTiles[0] = 0
    let entity = 0
    try {
      if (!this.gathering.run(queue)) return
      while (ledger.stepsLeft > 0 && (entity = queue.takeNext()) !== 0) this.serve(entity)
      entity = 0
      if (board.unfinishedFor[0] === 0 && ledger.stepsLeft > 0) board.restarts[0] = 0
      for (let index = 0; index < queue.followerCount && ledger.stepsLeft > 0; index++) {
        const follower = queue.followers[index]
        // A follower opens the doors that its leader was told to, if it has their keys.
        this.setRule(follower, traffic.travellers.openDoors[traffic.routes.lostLeaderOf(follower)] === 1)
        guide(traffic, this.planner, ledger, this.rides, this.atlas.doors, this.meshOf(follower, false), follower)
        ledger.stepsLeft -= STEPS_PER_SEARCH + this.planner.steps
      }
    } catch (cause) {
      // Its tiles stay paid for, so it loses nothing by letting others go first.
      if (entity !== 0 && board.unfinishedFor[0] === 0) this.sendToBack(entity)
      if (!(cause instanceof BudgetSpent)) throw cause
      board.wantsTiles[0] = 1
    } finally {
      ledger.leave()
    }
  }

  private sendToBack(entity: number): void {
    this.traffic.travellers.queued[entity] = 0
    this.traffic.enqueue(entity)
  }

  private buildOf(entity: number, breaks: boolean): Build {
    const { build, traffic } = this
    this.radii.choose(entity)
    build.radius = traffic.travellers.meshRadius[entity]
    build.moves = traffic.bodies.movesOf(entity)
    build.breaks = breaks
    return this.atlas.share(build)
  }

  /** The mesh that an agent plans on, under the budget. */
  private meshOf(entity: number, breaks: boolean): Mesh {
    return this.ledger.enter(this.atlas.meshFor(this.buildOf(entity, breaks)))
  }

  /** What the level does not test is left out of the rule, so that more agents can share a search. */
  private setRule(entity: number, opensDoors: boolean): void {
    const { doors } = this.planner
    const { shapes } = this.atlas
    const { bodies, components } = this.traffic
    doors.opens = opensDoors
    doors.keys = opensDoors ? bodies.keysOf(entity) & shapes.keyBits : 0
    doors.speed = shapes.timedCount > 0 ? roundUp(components.Steering.maxSpeed[entity], SPEED_STEPS) : 0
    doors.only = undefined
  }

  /** Whether a saved search is on a mesh of a build, and by the planner's rule. */
  private isSuited(at: number, build: Readonly<Build>): boolean {
    const saved = this.traffic.board.searches[0] as readonly number[]
    const { opens, keys, speed } = this.planner.doors
    return (
      saved[at + Saved.Radius] === build.radius &&
      saved[at + Saved.Style] === styleOf(build) &&
      saved[at + Saved.OpensDoors] === +opens &&
      saved[at + Saved.Keys] === keys &&
      saved[at + Saved.Speed] === speed
    )
  }

  /** An agent that the budget does not suffice for keeps its turn, and goes on with the same search in the next tick. */
  private serve(entity: number): void {
    const { planner, traffic, ledger } = this
    const { Position } = traffic.components
    this.setRule(entity, traffic.travellers.openDoors[entity] === 1)
    const goesOn = this.isUnderWay(entity)
    if (!goesOn) traffic.board.unfinishedFor[0] = 0

    if (!(Math.abs(Position.x[entity] + Position.y[entity]) < Infinity)) {
      ledger.stepsLeft -= STEPS_PER_AGENT
      return this.sendToBack(entity)
    }
    const ends = this.findEnds(entity, goesOn)
    const price = traffic.routes.columns.points[entity] ? RENEWAL_PRICE : 1
    planner.ray.steps = planner.funnel.count = 0
    if (ends === Ends.Lost || planner.goStraight() || this.findWay(entity, ends, goesOn)) this.deliver(entity, ends)
    const walks = Math.floor((planner.ray.steps + planner.funnel.count) / WALKS_PER_STEP)
    ledger.stepsLeft -= price * (walks + (goesOn ? 0 : STEPS_PER_AGENT))
  }

  /** Whether the search that was cut short is an agent's, and still of use to it. */
  private isUnderWay(entity: number): boolean {
    const { board, travellers, components } = this.traffic
    if (board.unfinishedFor[0] !== components.Body.ref[entity]) return false
    if (!this.isSuited(board.unfinishedAt[0], this.buildOf(entity, travellers.breaks[entity] === 1))) return false
    // One whose goal keeps changing would never get a path. The second time, it takes the way to where its goal was.
    if (board.unfinishedTicket[0] === travellers.ticket[entity] || board.restarts[0] > 0) return true
    board.restarts[0] = 1
    return false
  }

  private findEnds(entity: number, goesOn: boolean): Ends {
    const { planner } = this
    const { board, travellers, components } = this.traffic
    planner.start.x = components.Position.x[entity]
    planner.start.y = components.Position.y[entity]
    planner.goal.x = travellers.x[entity]
    planner.goal.y = travellers.y[entity]
    planner.start.floor = this.traffic.bodies.floorOf(entity)
    planner.goal.floor = travellers.floor[entity]

    if (!goesOn) board.onlyDoors[0] = travellers.fewestDoors[entity] ? this.findFewestDoors(entity) : undefined
    planner.doors.only = this.atlas.doorsNumbered(board.onlyDoors[0])
    const mesh = this.meshOf(entity, travellers.breaks[entity] === 1)
    if (planner.doors.only && planner.findEnds(mesh, false) === Ends.Joined) return Ends.Joined
    // If something else blocks the route with the fewest doors, any other is better than none.
    planner.doors.only = board.onlyDoors[0] = undefined
    const ends = planner.findEnds(mesh, this.delivery.wantsNearest(entity))
    if (ends === Ends.Apart && travellers.inSight[entity]) {
      const sees = (x: number, y: number, floor: number): boolean => this.traffic.seesGoalFrom(entity, x, y, floor)
      if (!sees(planner.to.x, planner.to.y, planner.to.floor)) moveToVantage(planner, travellers.within[entity], sees)
    }
    return ends
  }

  /** The doors of the route with the fewest, after one value that keeps the list from being empty. */
  private findFewestDoors(entity: number): number[] | undefined {
    const { floorPlan } = this.atlas
    const { start, goal, doors } = this.planner
    const [from, to] = [floorPlan.roomAt(start), floorPlan.roomAt(goal)]
    if (from === undefined || to === undefined) return undefined
    const route = floorPlan.route(
      from,
      to,
      (door) => !((door.blocks ?? -1) & this.traffic.bodies.movesOf(entity)) || doors.passes(door),
    )
    return route && [-1, ...route.doors.map((door) => this.traffic.ai.level.doors.indexOf(door))]
  }

  /** Fills the planner's route, or returns false if that has to wait. */
  private findWay(entity: number, ends: Ends, goesOn: boolean): boolean {
    const { planner } = this
    const { board, travellers, components } = this.traffic
    const saved = (board.searches[0] ??= new Array<number>(SEARCHES * Saved.Size).fill(0)) as number[]
    let kept = goesOn ? this.searchAt(board.unfinishedAt[0]) : this.findKept(entity, ends)
    if (!kept?.resume(planner.mesh) || !planner.reach.has(kept.originPolygon.region)) kept = this.begin(entity)
    const { search, at, origin } = kept
    const before = search.steps
    board.unfinishedFor[0] = components.Body.ref[entity]
    board.unfinishedTicket[0] = travellers.ticket[entity]
    board.unfinishedAt[0] = at
    try {
      if (!search.findWay(planner.from, before + Math.max(this.ledger.stepsLeft, 1))) return false
    } finally {
      this.ledger.stepsLeft -= search.steps - before
      saved[at + Saved.Steps] = search.steps
      saved[at + Saved.UsedAt] = ++board.lastTicket[0]
    }
    this.ledger.isCommitted = true
    if (search.best === NO_WAY) planner.findRoute()
    else planner.trace(search)
    // The way leads to where a moving goal was when the search began.
    if (
      search.best !== NO_WAY &&
      ends === Ends.Joined &&
      (origin.x !== planner.to.x || origin.y !== planner.to.y || origin.floor !== planner.to.floor)
    ) {
      planner.goal.copy(origin)
      planner.to.copy(origin)
    }
    return true
  }

  private mayShare(entity: number): boolean {
    return !this.planner.doors.only && this.queue.crowdOf(entity) >= FEWEST_TO_SHARE
  }

  /** Of the searches from the agent's goal, or from near enough to it, the one that has got furthest. */
  private findKept(entity: number, ends: Ends): KeptSearch | undefined {
    if (!this.mayShare(entity)) return undefined
    const { from, to, mesh } = this.planner
    const { board, travellers } = this.traffic
    const saved = board.searches[0] as readonly number[]
    const mayDrift = ends === Ends.Joined && travellers.target[entity] !== 0
    const awaySquared = (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y)
    const leeway = mayDrift ? (DRIFT_SHARE / 2) * Math.sqrt(awaySquared) : 0
    let best = 0
    for (let at = Saved.Size; at < saved.length; at += Saved.Size) {
      const isAlike = this.isSuited(at, mesh) && saved[at + Saved.Floor] === to.floor
      if (saved[at + Saved.UsedAt] === 0 || !isAlike || saved[at + Saved.Target] !== travellers.target[entity]) continue
      const driftX = saved[at + Saved.X] - to.x
      const driftY = saved[at + Saved.Y] - to.y
      if (Math.sqrt(driftX * driftX + driftY * driftY) > leeway) continue
      if (best === 0 || saved[at + Saved.Steps] > saved[best + Saved.Steps]) best = at
    }
    return best === 0 ? undefined : this.searchAt(best)
  }

  /** Starts a search for an agent alone, or for its crowd in the place of the one that has been unused longest. */
  private begin(entity: number): KeptSearch {
    const { starts, planner } = this
    const { from, to, mesh } = planner
    const saved = this.traffic.board.searches[0] as number[]
    const isShared = this.mayShare(entity)
    let at = isShared ? Saved.Size : 0
    for (let other = at; isShared && other < saved.length; other += Saved.Size)
      if (saved[other + Saved.UsedAt] < saved[at + Saved.UsedAt]) at = other
    starts.left = starts.right = from.x
    starts.top = starts.bottom = from.y
    if (isShared) this.queue.addWaiting(entity, starts)
    if (isShared) this.ledger.stepsLeft -= Math.floor(this.queue.count / TRAVELLERS_PER_STEP)
    saved[at + Saved.X] = to.x
    saved[at + Saved.Y] = to.y
    saved[at + Saved.Floor] = to.floor
    saved[at + Saved.StartFloor] = from.floor
    saved[at + Saved.Left] = starts.left
    saved[at + Saved.Top] = starts.top
    saved[at + Saved.Right] = starts.right
    saved[at + Saved.Bottom] = starts.bottom
    saved[at + Saved.Radius] = mesh.radius
    saved[at + Saved.OpensDoors] = +planner.doors.opens
    saved[at + Saved.Style] = styleOf(mesh)
    saved[at + Saved.Keys] = planner.doors.keys
    saved[at + Saved.Speed] = planner.doors.speed
    saved[at + Saved.IsForOne] = +!isShared
    saved[at + Saved.Target] = this.traffic.travellers.target[entity]
    saved[at + Saved.Steps] = 0
    const kept = this.searchAt(at)
    kept.resume(mesh)
    this.ledger.stepsLeft -= STEPS_PER_SEARCH + kept.search.stepsToBegin
    return kept
  }

  private searchAt(at: number): KeptSearch {
    return (this.searches[at / Saved.Size] ??= new KeptSearch(this.traffic.board, this.atlas, at))
  }

  private deliver(entity: number, ends: Ends): void {
    const { planner } = this
    const { smoother, route, mesh } = planner
    const { board } = this.traffic
    this.ledger.isCommitted = true
    board.unfinishedFor[0] = board.restarts[0] = 0
    this.delivery.begin(entity)
    if (ends === Ends.Joined) this.delivery.cutAtGate(entity)
    const isCut = this.traffic.travellers.gate[entity] !== Gate.None
    if (ends !== Ends.Lost && route.count > 2 && route.firstGate() < 0) {
      const crowd = this.queue.crowdOf(entity)
      smoother.lane = (this.traffic.components.Body.ref[entity] * GOLDEN_RATIO) % 1
      smoother.width = crowd < FEWEST_TO_SHARE ? 0 : mesh.radius * Math.min(2 * Math.sqrt(crowd), WIDEST_STREAM_RADII)
      if (mesh.shapes.hasGround) this.delivery.berth.leaveEdges(planner, entity, this.traffic.components.Body.radius)
      smoother.spread(mesh, route)
    }
    if (ends === Ends.Lost) route.count = 0
    else planner.addTrueEnds(isCut ? Ends.Apart : ends, planner.isOutside(planner.start))
    this.delivery.give(entity, ends)
  }
}
