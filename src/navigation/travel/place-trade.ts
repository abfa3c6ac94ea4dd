import { agent, type Ref } from '../../index.js'
import { Asked, floorIn, placeIn } from './data.js'
import { Traffic } from './traffic.js'

/** Members trade places within this many radii of their own, with those who are within so many. */
const TRADING_RADII = 40
const PARTNER_RADII = 8
/** Their radii have to be within this factor of each other. */
const SIZE_CLASS = 1.25
/** A gain of less than this many radii squared is not worth two new plans. */
const LEAST_GAIN = 4

/**
 * A corner or a door shuffles a group, and then its members would have to push through each other to their places.
 * So on the way in, two of them swap places if that shortens the sum of the squares of their walks. Those in front
 * end up with the far places, and no two ways cross.
 */
export class PlaceTrade {
  private entity = 0
  private readonly score = (other: Ref): number => this.gainWith(this.traffic.bodies.entityOf(other))

  constructor(private readonly traffic: Traffic) {}

  review(entity: number): void {
    const { ai, routes, bodies, components } = this.traffic
    const ours = this.requestOf(entity)
    const radius = components.Body.radius[entity]
    if (!ours || this.squaredTo(entity, ours) > TRADING_RADII * TRADING_RADII * radius * radius) return
    this.entity = entity
    const other = bodies.entityOf(
      agent(ai, components.Body.ref[entity] as Ref).best(PARTNER_RADII * radius, -1, this.score),
    )
    if (other === 0) return
    const theirs = routes.columns.request[other] as number[]
    const at = placeIn(ours)
    for (const axis of [at, at + 1]) [ours[axis], theirs[axis]] = [theirs[axis], ours[axis]]
    this.traffic.adopt(entity)
    this.traffic.adopt(other)
  }

  /** The request of a member of a group that is on the last leg to its place. */
  private requestOf(entity: number): number[] | undefined {
    const { request, arrived, points, passed } = this.traffic.routes.columns
    const asked = request[entity] as number[] | undefined
    const isOnLastLeg = 2 * passed[entity] + 2 === points[entity]?.length && !this.traffic.travellers.gate[entity]
    const isMember =
      this.traffic.isTravelling(entity) && asked !== undefined && asked.length > Asked.Group && asked[Asked.Group] !== 0
    return isMember && isOnLastLeg && !this.traffic.bodies.isAsleep(entity) && !arrived[entity] ? asked : undefined
  }

  private squaredTo(entity: number, asked: readonly number[]): number {
    const { x, y } = this.traffic.components.Position
    const awayX = asked[placeIn(asked)] - x[entity]
    const awayY = asked[placeIn(asked) + 1] - y[entity]
    return awayX * awayX + awayY * awayY
  }

  private gainWith(other: number): number {
    const { entity } = this
    const { radius } = this.traffic.components.Body
    const ours = this.requestOf(entity) as number[]
    const theirs = this.requestOf(other)
    const isAlike = Math.max(radius[entity] / radius[other], radius[other] / radius[entity]) <= SIZE_CLASS
    if (
      !theirs ||
      theirs[Asked.Group] !== ours[Asked.Group] ||
      !isAlike ||
      floorIn(theirs) !== floorIn(ours) ||
      this.traffic.bodies.movesOf(entity) !== this.traffic.bodies.movesOf(other)
    )
      return -Infinity
    const gain =
      this.squaredTo(entity, ours) +
      this.squaredTo(other, theirs) -
      this.squaredTo(entity, theirs) -
      this.squaredTo(other, ours)

    return gain > LEAST_GAIN * radius[entity] * radius[entity] ? gain : -Infinity
  }
}
