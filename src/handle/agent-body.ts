import type { Ai } from '../../components/ai.js'
import type { Place, Point } from '../../components/body.js'
import { NONE, type Ref } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import {
  checkKinds,
  checkNumber,
  checkPlace,
  checkPoint,
  checkRef,
  checkType,
  fail,
  failWithout,
} from '../../systems/checks.js'
import {
  type Agents,
  areApart,
  findEntity,
  lastRefSince,
  requireEntity,
  shortWay,
  type Store,
  type Timeline,
  turnAtOnce,
  wake,
} from '../../systems/core/index.js'
import { carrierOf, isAloft, pickUp, putDown } from '../../systems/end-tick/index.js'
import { closestFraction, length, nextRandomBits } from '../../systems/math/index.js'
import type { Simulation } from '../simulation/simulation.js'

/** A missing Ref means nobody, as it does when a list of them runs out. Anything else that is no Ref is refused. */
export function checkOther(other: Ref): Ref {
  return typeof other === 'number' ? other : checkRef('The other agent', other ?? NONE)
}

/** What every handle has, whichever parts its world has. Theirs are added by `handleClassFor`. */
export class AgentBody {
  /** @internal */
  protected readonly simulation: Simulation
  /** @internal */
  protected readonly agents: Agents
  /** @internal These four are room for the parts' members, whose classes can declare no fields. */
  protected switches: object | undefined = undefined
  /** @internal */
  protected shownStore: Store | undefined = undefined
  /** @internal */
  protected shownData: object | undefined = undefined
  /** @internal */
  protected fixedData: object | undefined = undefined
  private ref = NONE
  private row = 0
  /** Unset on the handles that hooks get, which are repointed and never outlive a restore. */
  private timeline: Timeline | undefined

  /** @internal */
  constructor(simulation: Simulation, entity?: number) {
    this.simulation = simulation
    this.agents = simulation.agents
    if (entity === undefined) return
    this.pointAt(entity)
    this.timeline = this.agents.roster.timeline
  }

  /** @internal */
  pointAt(entity: number): void {
    this.row = entity
    this.ref = this.agents.Body.ref[entity] as Ref
  }

  /** @internal For a handle whose hooks belong to an add-on, and get that add-on's data. */
  fixData(data: object): void {
    this.fixedData = data
  }

  /** @internal A tree's nodes have data in a world without machines too. */
  get data(): object {
    return this.fixedData ?? failWithout('fsm', "A handle's data")
  }

  private locate(): number {
    if (this.timeline?.next) {
      if (this.ref > lastRefSince(this.timeline)) return 0
      this.timeline = this.agents.roster.timeline
    }
    return (this.row = findEntity(this.agents.roster, this.ref))
  }

  /** The simulation that it is in, for the functions that take one. */
  get ai(): Ai {
    return this.simulation.ai
  }

  /** Its Ref, which can be kept, saved and sent to others, as a hook's handle cannot. */
  get self(): Ref {
    return this.ref
  }

  /** False once it is removed or detached. From then on, a handle from `agent` throws if used. */
  get alive(): boolean {
    return this.locate() !== 0
  }

  /** Its bitECS entity id. */
  get entity(): number {
    if (this.agents.Body.ref[this.row] === this.ref && !this.timeline?.next) return this.row
    const entity = this.locate()
    if (entity === 0 && this.timeline) fail(`Agent ${this.ref} has been removed. Check its handle's alive first.`)
    return entity
  }

  /** The x of its centre, in world units. */
  get x(): number {
    return this.agents.Position.x[this.entity]
  }

  /** The y of its centre, in world units. */
  get y(): number {
    return this.agents.Position.y[this.entity]
  }

  /** Its velocity along x, in world units a second. It is measured if its host moves it by Position alone. */
  get vx(): number {
    return this.velocityOf(this.entity, 'x')
  }

  /** Its velocity along y, in world units a second. It is measured if its host moves it by Position alone. */
  get vy(): number {
    return this.velocityOf(this.entity, 'y')
  }

  private velocityOf(entity: number, axis: 'x' | 'y'): number {
    const { measured } = this.simulation
    const { Velocity } = this.agents
    if (!measured.appliesTo(entity)) return axis === 'x' ? Velocity.x[entity] : Velocity.y[entity]
    return axis === 'x' ? measured.store.columns.velocityX[entity] : measured.store.columns.velocityY[entity]
  }

  /** How fast it is moving, in world units a second. */
  get speed(): number {
    return length(this.vx, this.vy)
  }

  /** Change it with `configure` or `teleport`. Walking across a join changes it too. */
  get floor(): number {
    return this.agents.floors.of(this.entity)
  }

  /** The radius of its body, in world units. */
  get radius(): number {
    return this.agents.Body.radius[this.entity]
  }

  /** A unit vector. Setting it overrides the velocity's direction for this tick. */
  get heading(): Point {
    return { x: this.agents.Heading.x[this.entity], y: this.agents.Heading.y[this.entity] }
  }

  /** Turns it at once to face along a vector. */
  set heading(direction: Point) {
    const { x, y } = checkPoint('heading', direction)
    if (this.entity !== 0) turnAtOnce(this.agents, this.entity, { x, y })
  }

  /** Its kind bits. With 0, nobody sees it or counts it as a neighbour. */
  get kind(): number {
    return this.agents.Body.kind[this.entity]
  }

  /** Changes what it is to others, as a mask of up to 32 bits. */
  set kind(kind: number) {
    if (this.entity !== 0) this.agents.Body.kind[this.entity] = checkKinds('kind', kind)
  }

  /** The agent whose memory is never evicted. `pursue`, `evade` and `hide` set it. `NONE` once that agent is gone. */
  get target(): Ref {
    const target = this.simulation.targets.target[this.entity] as Ref
    return findEntity(this.agents.roster, target) === 0 ? NONE : target
  }

  /** Chooses whose memory is never evicted, or with `NONE` nobody's. */
  set target(target: Ref) {
    if (this.entity !== 0) this.simulation.targets.target[this.entity] = checkRef('target', target)
  }

  /** Who is carrying it, or `NONE`. */
  get carriedBy(): Ref {
    return carrierOf(this.simulation.finisher, this.entity)
  }

  /** @internal */
  protected has(flag: Flag): boolean {
    return (this.agents.Body.flags[this.entity] & flag) !== 0
  }

  /** @internal The entity of another agent, or 0 if it is gone. */
  protected find(other: Ref): number {
    return findEntity(this.agents.roster, checkOther(other))
  }

  /** The next number in [0, 1) from this agent's own stream. */
  random(): number {
    // So small a method is always inlined, and its result then needs no box.
    return this.randomBits() / 0x1000000
  }

  private randomBits(): number {
    return this.entity === 0 ? 0 : nextRandomBits(this.agents.Body.random, this.entity)
  }

  /** Sets the velocity to zero at once. */
  stop(): void {
    const { entity } = this
    if (entity !== 0) this.agents.Velocity.x[entity] = this.agents.Velocity.y[entity] = 0
  }

  /**
   * Puts it at a point at once, through anything, and wakes it. It keeps its velocity, and leaves any link that it is
   * on.
   */
  teleport(point: Place): void {
    const { x, y, floor } = checkPlace('The point', point, this.agents.floors.is3d)
    wake(this.agents.roster, this.entity)
    if (this.entity === 0) return
    if (isAloft(this.simulation.finisher, this.entity)) putDown(this.simulation.finisher, this.entity)
    this.agents.Position.x[this.entity] = x
    this.agents.Position.y[this.entity] = y
    this.agents.floors.put(this.entity, floor)
    this.agents.Body.flags[this.entity] &= ~(this.has(Flag.Wedged) ? Flag.Wedged | Flag.Stuck : 0)
    if (this.has(Flag.Steers)) this.agents.Body.flags[this.entity] |= Flag.Placed
    this.simulation.nearby.noteDisplaced(this.entity)
    this.simulation.measured.forget(this.entity)
  }

  /** Between centres, and in plan, whatever their floors. Infinity if the other is gone. */
  distanceTo(target: Point | Ref): number {
    const { Position, seam } = this.agents
    const other = typeof target === 'number' ? this.find(target) : 0
    const x =
      typeof target === 'number' ? Position.x[other] : checkPlace('The point', target, this.agents.floors.is3d).x
    const y = typeof target === 'number' ? Position.y[other] : target.y
    if (typeof target === 'number' && other === 0) return Number.POSITIVE_INFINITY
    return length(shortWay(x - this.x, seam.halfWidth), shortWay(y - this.y, seam.halfHeight))
  }

  /** Whether the two bodies came within `margin` at any moment of the last tick, however fast they crossed. */
  touches(target: Ref, margin = 0): boolean {
    const { Position, Body, seam } = this.agents
    const { tickRate } = this.agents.clock
    if (typeof margin !== 'number' || Number.isNaN(margin)) checkNumber('margin', margin)
    const other = this.find(target)
    const offsetX = shortWay(Position.x[other] - this.x, seam.halfWidth)
    const offsetY = shortWay(Position.y[other] - this.y, seam.halfHeight)
    const movedX = (this.velocityOf(other, 'x') - this.vx) / tickRate
    const movedY = (this.velocityOf(other, 'y') - this.vy) / tickRate
    const back = closestFraction(offsetX, offsetY, movedX, movedY)
    return (
      other !== 0 &&
      !areApart(this.agents, this.entity, other) &&
      length(offsetX - movedX * back, offsetY - movedY * back) <= this.radius + Body.radius[other] + margin
    )
  }

  /** The other agents within a distance of it, or of another point, seen or not, in Ref order. Those on other floors are left out. */
  near(radius: number, kinds = -1, around?: Place): Ref[] {
    const { x, y, floor = this.floor } = around ? checkPlace('around', around, this.agents.floors.is3d) : this
    return this.simulation.nearby.findWithin(
      { x, y },
      checkNumber('radius', radius, 0, Infinity),
      checkKinds('kinds', kinds),
      this.entity,
      floor,
    )
  }

  /** Of the other agents of some kinds (-1 for all) within a distance, the one that scores highest, or `NONE`. -Infinity rules one out. */
  best(radius: number, kinds: number, score: (other: Ref) => number): Ref {
    const { nearby } = this.simulation
    if (!(typeof radius === 'number' && radius >= 0)) checkNumber('radius', radius, 0, Infinity)
    checkType('The score', score, 'function')
    nearby.query.x = this.agents.Position.x[this.entity]
    nearby.query.y = this.agents.Position.y[this.entity]
    nearby.query.radius = radius
    return nearby.findBest(checkKinds('kinds', kinds), this.entity, score)
  }

  /** Picks another agent up. It shares this one's position, and does not steer, until dropped. */
  carry(target: Ref): void {
    const other = requireEntity(this.agents.roster, target)
    if (this.entity !== 0) pickUp(this.simulation.finisher, this.entity, other)
  }

  /** Puts an agent down where this one stands, if this one is carrying it. */
  drop(target: Ref): void {
    const { finisher } = this.simulation
    const other = this.find(target)
    if (other !== 0 && carrierOf(finisher, other) === this.self) putDown(finisher, other)
  }
}
