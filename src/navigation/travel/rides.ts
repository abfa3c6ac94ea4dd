import type { Ai, Link, Ref, Ride } from '../../index.js'
import { agent } from '../../index.js'
import { length } from '../mesh/length.js'
import { costOfLink } from '../mesh/shapes.js'
import { Gate } from './data.js'
import { Traffic, trafficOf } from './traffic.js'

/** Where the values are in a traveller's `ride`. The character codes of the link's id follow, which outlast its removal. */
const enum Leg {
  X,
  Y,
  ToX,
  ToY,
  Ticks,
  TicksDone,
  Cost,
  Size,
}

/** Where the values of a link that is in use are in the board's `turns`. All but the first two are ticks. */
const enum Turn {
  Key,
  /** The `Gate` of whoever entered last. */
  Way,
  /** When the next may follow, and when the last will have left. */
  FreeAt,
  ClearAt,
  /** When somebody last stood waiting at the other end. */
  WantedBackAt,
  Size,
}

/** One who waits at the other end has this long to take its turn. */
const TURN_SECONDS = 1

export function rideOf(ai: Ai, entity: number): Ride | undefined {
  const ride = trafficOf(ai).travellers.ride[entity]
  return ride && { id: String.fromCharCode(...ride.slice(Leg.Size)), progress: ride[Leg.TicksDone] / ride[Leg.Ticks] }
}

export function distanceLeftOnLink({ travellers }: Traffic, entity: number): number {
  const ride = travellers.ride[entity] as readonly number[]
  if (travellers.gate[entity] === Gate.None) return Infinity
  return Math.max(0, travellers.beyond[entity] - (ride[Leg.Cost] * ride[Leg.TicksDone]) / ride[Leg.Ticks])
}

/** Lets agents onto links in turn, and carries them along. */
export class Rides {
  constructor(private readonly traffic: Traffic) {}

  /** Forgets the links that nobody has used of late. */
  beginTick(): void {
    const { board, ai } = this.traffic
    const turns = board.turns[0] as number[] | undefined
    for (let at = (turns?.length ?? 0) - Turn.Size; turns && at >= 0; at -= Turn.Size)
      if (ai.tick > turns[at + Turn.ClearAt] + TURN_SECONDS * ai.tickRate) turns.splice(at, Turn.Size)
  }

  /** Where the link at an agent's gate is in `turns`, or -1 if it is not in use. */
  turnOf(entity: number): number {
    const { board, travellers } = this.traffic
    const turns = board.turns[0]
    for (let at = 0; turns && at < turns.length; at += Turn.Size)
      if (turns[at] === travellers.gateKey[entity]) return at
    return -1
  }

  /** Whether somebody is about to come out of the link at an agent's gate. Asking counts as waiting there. */
  isOpposed(entity: number, at: number): boolean {
    const { board, travellers, ai } = this.traffic
    const turns = board.turns[0] as number[]
    if (at < 0 || turns[at + Turn.Way] === travellers.gate[entity]) return false
    turns[at + Turn.WantedBackAt] = ai.tick
    return ai.tick < turns[at + Turn.ClearAt]
  }

  /** Puts an agent on the link at its gate, if it is its turn. */
  enter(entity: number, link: Link): void {
    const { board, travellers, components, bodies, ai } = this.traffic
    const { Position, Steering, Body } = components
    const at = this.turnOf(entity)
    if (!this.isTurnOf(entity, at)) return
    const [x, y, toX, toY] = [
      Position.x[entity],
      Position.y[entity],
      travellers.exitX[entity],
      travellers.exitY[entity],
    ]
    const speed = Steering.maxSpeed[entity] || Body.radius[entity]
    const ticks = Math.round((link.seconds ?? length(toX - x, toY - y) / speed) * ai.tickRate)
    // A solid one needs time to make room at the other end.
    const clearing = bodies.isSolid(entity) ? Math.ceil((2 * Body.radius[entity] * ai.tickRate) / speed) : 0
    const turns = (board.turns[0] ??= []) as number[]
    const free = ai.tick + Math.max(Math.ceil(ticks / (link.capacity ?? 1)), clearing)
    turns.splice(
      at < 0 ? turns.length : at,
      Turn.Size,
      travellers.gateKey[entity],
      travellers.gate[entity],
      free,
      Math.max(free, ai.tick + ticks),
      -2,
    )
    const codes = Array.from({ length: link.id.length }, (_, place) => link.id.charCodeAt(place))
    travellers.ride[entity] = [x, y, toX, toY, ticks, 0, costOfLink(link, speed), ...codes]
    travellers.isRiding[entity] = 1
    bodies.lift(entity)
    bodies.signal(entity, 'LINK_ENTERED', 0, link.id)
    if (ticks === 0) this.carry(entity)
    else this.move(entity)
  }

  /** Moves a rider on by a tick. One that has been teleported or picked up has left its link. */
  carry(entity: number): void {
    const { travellers, components, bodies, routes, ai } = this.traffic
    const ride = travellers.ride[entity] as number[]
    if (bodies.isAloft(entity) && ++ride[Leg.TicksDone] < ride[Leg.Ticks]) return this.move(entity)
    if (bodies.isAloft(entity)) {
      const { Velocity, Body, Steering } = components
      const [x, y] = [Velocity.x[entity], Velocity.y[entity]]
      const excess = Math.max(1, length(x, y) / Steering.maxSpeed[entity]) || 1
      agent(ai, Body.ref[entity] as Ref).teleport({
        x: ride[Leg.ToX],
        y: ride[Leg.ToY],
        floor: travellers.exitFloor[entity],
      })
      Velocity.x[entity] = x / excess
      Velocity.y[entity] = y / excess
    }
    const { id } = rideOf(ai, entity) as Ride
    travellers.ride[entity] = undefined
    travellers.isRiding[entity] = travellers.gate[entity] = 0
    if (this.traffic.isTravelling(entity)) {
      routes.columns.points[entity] = undefined
      routes.columns.passed[entity] = 0
      routes.resetProgress(entity)
      this.traffic.enqueue(entity)
    }
    bodies.signal(entity, 'LINK_LEFT', 0, id)
  }

  private isTurnOf(entity: number, at: number): boolean {
    const { board, travellers, ai } = this.traffic
    const turns = board.turns[0] as readonly number[]
    if (at < 0) return true
    if (turns[at + Turn.Way] !== travellers.gate[entity]) return !this.isOpposed(entity, at)
    return ai.tick >= turns[at + Turn.FreeAt] && turns[at + Turn.WantedBackAt] < ai.tick - 1
  }

  private move(entity: number): void {
    const {
      travellers,
      components: { Position, Velocity },
      ai,
    } = this.traffic
    const ride = travellers.ride[entity] as readonly number[]
    const strideX = (ride[Leg.ToX] - ride[Leg.X]) / ride[Leg.Ticks]
    const strideY = (ride[Leg.ToY] - ride[Leg.Y]) / ride[Leg.Ticks]
    Position.x[entity] = ride[Leg.X] + strideX * ride[Leg.TicksDone]
    Position.y[entity] = ride[Leg.Y] + strideY * ride[Leg.TicksDone]
    Velocity.x[entity] = strideX * ai.tickRate
    Velocity.y[entity] = strideY * ai.tickRate
  }
}
