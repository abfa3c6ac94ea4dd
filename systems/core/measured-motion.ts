import { LARGEST_COORDINATE, measuredSchema } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { type Agents, livingEntities } from './roster.js'
import { clearRow, type Store, Stores, useStore } from './stores.js'

/** A frame may hold no tick or several, so an agent counts as standing only after so long without a move. */
const LONGEST_FRAME_SECONDS = 0.1
/** Uneven frames are evened out over about this long. */
const SMOOTHING_SECONDS = 0.05
/** A move that is this many times as fast as the one before is a jump. So is the first, since nothing is known of its time. */
const JUMP = 4

/** Measures the velocity of agents that Prowl does not move, for hosts that write Position and no Velocity. */
export class MeasuredMotion {
  readonly store: Store<typeof measuredSchema>
  /** The agents without steering that are awake. Some may have gone, or begun to steer, since they were listed. */
  entities: Int32Array = new Int32Array(0)
  private isStale = false

  constructor(
    stores: Stores,
    private readonly agents: Agents,
  ) {
    this.store = stores.add('measured', measuredSchema, { lazy: true })
  }

  /** To be called when an agent may have come to be without steering. */
  relist(): void {
    this.isStale = true
  }

  /** Brings `entities` up to date, and returns it. */
  list(): Int32Array {
    const { roster, Body } = this.agents
    if (this.isStale)
      this.entities = livingEntities(roster.active).filter(
        (entity) => !(Body.flags[entity] & (Flag.Steers | Flag.Asleep)),
      )
    if (this.isStale && this.entities.length > 0) useStore(this.store)
    this.isStale = false
    return this.entities
  }

  /** Whether the world may have an agent without steering, awake or not. */
  get hasAny(): boolean {
    return this.list().length > 0 || this.agents.roster.active !== this.agents.roster
  }

  /** Whether the measured velocity stands for the agent's, which is so unless the host writes one. */
  appliesTo(entity: number): boolean {
    const { Body, Velocity } = this.agents
    return (
      !(Body.flags[entity] & (Flag.Steers | Flag.Asleep)) &&
      Body.ref[entity] !== 0 &&
      this.store.rows > 0 &&
      Velocity.x[entity] === 0 &&
      Velocity.y[entity] === 0
    )
  }

  /** Makes the next move count as a jump, however short it is. */
  forget(entity: number): void {
    if (this.store.rows > 0) clearRow(this.store, entity)
  }

  /** Once a tick. It also turns each agent along its measured velocity, unless something else has chosen its heading. */
  measure(): void {
    const entities = this.list()
    const { x, y, stillTicks, lastSpeed } = this.store.columns
    const { x: nowX, y: nowY } = this.agents.Position
    const { x: givenX, y: givenY } = this.agents.Velocity
    const longest = Math.ceil(LONGEST_FRAME_SECONDS * this.agents.clock.tickRate)
    for (let index = 0; index < entities.length; index++) {
      const entity = entities[index]
      // Most of these agents have stood for long, and there is nothing to write for them.
      const hasStood =
        stillTicks[entity] > longest && lastSpeed[entity] === 0 && givenX[entity] === 0 && givenY[entity] === 0
      if (hasStood && Math.fround(nowX[entity]) === x[entity] && Math.fround(nowY[entity]) === y[entity]) continue
      if (this.appliesTo(entity)) this.measureOne(entity)
      else if (stillTicks[entity] !== 0) clearRow(this.store, entity)
    }
  }

  private measureOne(entity: number): void {
    const { Position, Heading, Body, clock } = this.agents
    const { x, y, stillTicks, lastSpeed, velocityX, velocityY } = this.store.columns
    const movedX = Math.fround(Position.x[entity]) - x[entity]
    const movedY = Math.fround(Position.y[entity]) - y[entity]
    const ticks = stillTicks[entity]
    if (movedX === 0 && movedY === 0) {
      if (ticks <= Math.ceil(LONGEST_FRAME_SECONDS * clock.tickRate)) stillTicks[entity]++
      else lastSpeed[entity] = velocityX[entity] = velocityY[entity] = 0
      return
    }
    const perSecond = clock.tickRate / Math.max(ticks, 1)
    const speed = Math.sqrt(movedX * movedX + movedY * movedY) * perSecond
    if (!(speed < LARGEST_COORDINATE)) return
    const isBelieved = speed < JUMP * lastSpeed[entity]
    x[entity] = Position.x[entity]
    y[entity] = Position.y[entity]
    stillTicks[entity] = 1
    // A row that is blank has no place to measure from.
    lastSpeed[entity] = ticks === 0 ? 0 : speed
    if (!isBelieved) return
    const isStarting = velocityX[entity] === 0 && velocityY[entity] === 0
    const weight = isStarting ? 1 : ticks / (ticks + SMOOTHING_SECONDS * clock.tickRate)
    velocityX[entity] += (movedX * perSecond - velocityX[entity]) * weight
    velocityY[entity] += (movedY * perSecond - velocityY[entity]) * weight
    if (Body.flags[entity] & Flag.HeadingSet) return
    Heading.x[entity] = (movedX * perSecond) / speed
    Heading.y[entity] = (movedY * perSecond) / speed
  }
}
