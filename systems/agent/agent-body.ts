import { type Point } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { NONE, type Ref } from '../../components/columns.js'
import { checkKinds, checkNumber, checkPoint, fail } from '../checks.js'
import { closestFraction, length } from '../math/geometry.js'
import { nextRandom } from '../math/random.js'
import { type Ai, type Runtime, type Timeline, useStore } from '../runtime.js'
import { findWithin, noteDisplaced } from '../spatial/nearby.js'
import { turnHeading } from './heading.js'
import { findEntity, requireEntity } from './roster.js'

/** The half of a handle that is about identity and place. */
export class AgentBody {
  /** @internal */
  protected readonly runtime: Runtime
  private ref = NONE
  private row = 0
  /** Unset on the handles that hooks get, which are repointed and never outlive a restore. */
  private timeline: Timeline | undefined

  /** @internal */
  constructor(runtime: Runtime, entity?: number) {
    this.runtime = runtime
    if (entity === undefined) return
    this.pointAt(entity)
    this.timeline = runtime.timeline
  }

  /** @internal */
  pointAt(entity: number): void {
    this.row = entity
    this.ref = this.runtime.Body.ref[entity] as Ref
  }

  private locate(): number {
    while (this.timeline?.next) {
      if (this.ref > this.timeline.lastSurvivingRef) return 0
      this.timeline = this.timeline.next
    }
    return (this.row = findEntity(this.runtime, this.ref))
  }

  get ai(): Ai {
    return this.runtime
  }

  get self(): Ref {
    return this.ref
  }

  /** False once it is removed or detached. From then on, a handle from `agent` throws if used. */
  get alive(): boolean {
    return this.locate() !== 0
  }

  /** Its bitECS entity id. */
  get entity(): number {
    if (this.runtime.Body.ref[this.row] === this.ref && !this.timeline?.next) return this.row
    const entity = this.locate()
    if (entity === 0 && this.timeline) fail(`Agent ${this.ref} has been removed. Check its handle's alive first.`)
    return entity
  }

  get x(): number {
    return this.runtime.Position.x[this.entity]
  }

  get y(): number {
    return this.runtime.Position.y[this.entity]
  }

  get vx(): number {
    return this.runtime.Velocity.x[this.entity]
  }

  get vy(): number {
    return this.runtime.Velocity.y[this.entity]
  }

  get speed(): number {
    return length(this.vx, this.vy)
  }

  get radius(): number {
    return this.runtime.Body.radius[this.entity]
  }

  /** A unit vector. Setting it overrides the velocity's direction for this tick. */
  get heading(): Point {
    return { x: this.runtime.Heading.x[this.entity], y: this.runtime.Heading.y[this.entity] }
  }

  set heading(direction: Point) {
    const { x, y } = checkPoint('heading', direction)
    if (this.entity !== 0) turnHeading(this.runtime, this.entity, x, y, Infinity)
  }

  /** Its kind bits. With 0, nobody sees it or counts it as a neighbour. */
  get kind(): number {
    return this.runtime.Body.kind[this.entity]
  }

  set kind(kind: number) {
    if (this.entity !== 0) this.runtime.Body.kind[this.entity] = checkKinds('kind', kind)
  }

  /** Who is carrying it, or `NONE`. */
  get carriedBy(): Ref {
    return this.has(Flag.Carried) ? (this.runtime.carried.columns.by[this.entity] as Ref) : NONE
  }

  /** @internal */
  protected has(flag: Flag): boolean {
    return (this.runtime.Body.flags[this.entity] & flag) !== 0
  }

  /** The next number in [0, 1) from this agent's own stream. */
  random(): number {
    return this.entity === 0 ? 0 : nextRandom(this.runtime.Body.random, this.entity)
  }

  /** Sets the velocity to zero at once. */
  stop(): void {
    const { entity } = this
    if (entity !== 0) this.runtime.Velocity.x[entity] = this.runtime.Velocity.y[entity] = 0
  }

  teleport(point: Point): void {
    const { x, y } = checkPoint('The point', point)
    if (this.entity === 0) return
    this.runtime.Position.x[this.entity] = x
    this.runtime.Position.y[this.entity] = y
    noteDisplaced(this.runtime, this.entity)
  }

  /** Between centres. Infinity if the other is gone. */
  distanceTo(target: Point | Ref): number {
    if (typeof target !== 'number') return length(checkPoint('The point', target).x - this.x, target.y - this.y)
    const other = findEntity(this.runtime, target)
    return other === 0
      ? Infinity
      : length(this.runtime.Position.x[other] - this.x, this.runtime.Position.y[other] - this.y)
  }

  /** Whether the two bodies came within `margin` at any moment of the last tick, however fast they crossed. */
  touches(target: Ref, margin = 0): boolean {
    const { Position, Velocity, Body, tickRate } = this.runtime
    const other = findEntity(this.runtime, target)
    const offsetX = Position.x[other] - this.x
    const offsetY = Position.y[other] - this.y
    const movedX = (Velocity.x[other] - this.vx) / tickRate
    const movedY = (Velocity.y[other] - this.vy) / tickRate
    const back = closestFraction(offsetX, offsetY, movedX, movedY)
    return (
      other !== 0 &&
      length(offsetX - movedX * back, offsetY - movedY * back) <= this.radius + Body.radius[other] + margin
    )
  }

  /** The other agents within a distance of it, or of another point, seen or not, in Ref order. */
  near(radius: number, kinds = -1, around?: Point): Ref[] {
    const { x, y } = around ? checkPoint('around', around) : this
    return findWithin(
      this.runtime,
      { x, y },
      checkNumber('radius', radius, 0, Infinity),
      checkKinds('kinds', kinds),
      this.entity,
    )
  }

  /** Picks another agent up. It shares this one's position, and does not steer, until dropped. */
  carry(target: Ref): void {
    const { runtime } = this
    const other = requireEntity(runtime, target)
    const { by } = useStore(runtime, runtime.carried)
    for (let holder = this.entity; holder !== 0; holder = findEntity(runtime, by[holder])) {
      if (holder === other) fail(`Agent ${this.ref} cannot carry itself, or one that carries it.`)
    }
    by[other] = this.ref
    runtime.Body.flags[other] |= Flag.Carried
  }

  /** Puts an agent down where this one stands, if this one is carrying it. */
  drop(target: Ref): void {
    const { runtime } = this
    const other = findEntity(runtime, target)
    if (runtime.carried.columns.by[other] !== this.self) return
    runtime.carried.columns.by[other] = runtime.Velocity.x[other] = runtime.Velocity.y[other] = 0
    runtime.Body.flags[other] &= ~Flag.Carried
  }
}
