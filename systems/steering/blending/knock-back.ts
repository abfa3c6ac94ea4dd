import type { Components } from '../../../components/ai.js'
import { vectorSchema } from '../../../components/body.js'
import type { Columns } from '../../../components/columns.js'
import { Flag } from '../../../components/flags.js'
import type { knockSchema } from '../../../components/steering.js'
import { type Agents, entityAt, type Store, Turn, turnHeading, useStore, wake } from '../../core/index.js'

/** Below this share of its top speed, an agent's own velocity does not turn it while it is knocked back. */
const WALKING = 0.1
/** Radians a second. */
const RECOVERING_TURN_RATE = 12
/** An agent's own velocity is only rounding if it is below this share of its impulse. Left, it would coast on for ever. */
export const KNOCK_ROUNDING = 1e-5

/**
 * An impulse is part of an agent's velocity, so that a host's physics moves it too. Steering and the top speed go by
 * `Motion`, which leaves it out, so that neither works against it. It fades by a force of its own.
 */
export class KnockBack {
  /** The agents that have one. */
  entities = new Int32Array(0)
  count = 0
  private readonly turn = new Turn()

  constructor(
    private readonly agents: Agents,
    readonly store: Store<typeof knockSchema>,
    private readonly Steering: Components['Steering'],
    private readonly Motion: Columns<typeof vectorSchema>,
  ) {}

  add(entity: number, x: number, y: number): void {
    const { Velocity, Body, roster } = this.agents
    wake(roster, entity)
    roster.sleepers?.disturb()
    if (Body.flags[entity] & Flag.Carried) return
    Velocity.x[entity] += x
    Velocity.y[entity] += y
    // An agent without steering has no limit and no force, so its velocity is the host's business.
    if (!(Body.flags[entity] & Flag.Steers)) return
    const knock = useStore(this.store)
    const isFresh = !(Body.flags[entity] & Flag.Knocked)
    knock.expectedX[entity] = isFresh ? Velocity.x[entity] : knock.expectedX[entity] + x
    knock.expectedY[entity] = isFresh ? Velocity.y[entity] : knock.expectedY[entity] + y
    knock.x[entity] += x
    knock.y[entity] += y
    Body.flags[entity] |= Flag.Knocked
  }

  /** For steering, once `Motion` holds a copy of the velocities. */
  takeOutOfMotion(): void {
    this.list()
    const { Velocity } = this.agents
    const { x, y } = this.store.columns
    for (let index = 0; index < this.count; index++) {
      const entity = this.entities[index]
      this.absorbLosses(entity)
      const ownX = Velocity.x[entity] - x[entity]
      const ownY = Velocity.y[entity] - y[entity]
      const isNothing = Math.abs(ownX) + Math.abs(ownY) < KNOCK_ROUNDING * (Math.abs(x[entity]) + Math.abs(y[entity]))
      this.Motion.x[entity] = isNothing ? 0 : ownX
      this.Motion.y[entity] = isNothing ? 0 : ownY
    }
  }

  /** Adds the force by which each impulse fades in this tick. */
  addFading(): void {
    const { Steering, agents } = this
    const knock = this.store.columns
    const { tickRate } = agents.clock
    for (let index = 0; index < this.count; index++) {
      const entity = this.entities[index]
      if (!(agents.Body.flags[entity] & Flag.Knocked)) continue
      this.holdHeading(entity)
      const size = Math.sqrt(knock.x[entity] * knock.x[entity] + knock.y[entity] * knock.y[entity])
      const gain = Steering.mass[entity] * tickRate
      const share = size * gain > Steering.maxForce[entity] ? Steering.maxForce[entity] / (size * gain) : 1
      Steering.forceX[entity] -= knock.x[entity] * share * gain
      Steering.forceY[entity] -= knock.y[entity] * share * gain
      knock.x[entity] *= 1 - share
      knock.y[entity] *= 1 - share
      Steering.wantedX[entity] += knock.x[entity]
      Steering.wantedY[entity] += knock.y[entity]
      knock.expectedX[entity] = agents.Velocity.x[entity] + Steering.forceX[entity] / gain
      knock.expectedY[entity] = agents.Velocity.y[entity] + Steering.forceY[entity] / gain
    }
  }

  /** Fills `entities`, and ends the impulses that have faded. */
  list(): void {
    const { roster, Body } = this.agents
    const knock = this.store.columns
    this.count = 0
    if (this.store.rows === 0) return
    if (this.entities.length < roster.active.length) this.entities = new Int32Array(roster.active.entities.length)
    for (let index = 0; index < roster.active.length; index++) {
      const entity = entityAt(roster.active, index)
      if ((Body.flags[entity] & (Flag.Knocked | Flag.Asleep)) !== Flag.Knocked) continue
      const isMovable = (Body.flags[entity] & (Flag.Steers | Flag.Carried)) === Flag.Steers
      if (isMovable && (knock.x[entity] !== 0 || knock.y[entity] !== 0)) this.entities[this.count++] = entity
      else {
        knock.x[entity] = knock.y[entity] = knock.expectedX[entity] = knock.expectedY[entity] = 0
        Body.flags[entity] &= ~Flag.Knocked
      }
    }
  }

  /** Velocity that a wall, a contact or the host has taken away since the last tick comes off the impulse first. */
  private absorbLosses(entity: number): void {
    const { Velocity } = this.agents
    const { x, y, expectedX, expectedY } = this.store.columns
    const lostX = expectedX[entity] - Velocity.x[entity]
    const lostY = expectedY[entity] - Velocity.y[entity]
    const along = (x[entity] * lostX + y[entity] * lostY) / (lostX * lostX + lostY * lostY)
    const isStopped = Velocity.x[entity] === 0 && Velocity.y[entity] === 0 && (lostX !== 0 || lostY !== 0)
    if (!(along > 0) && !isStopped) return
    x[entity] = isStopped ? 0 : x[entity] - lostX * Math.min(along, 1)
    y[entity] = isStopped ? 0 : y[entity] - lostY * Math.min(along, 1)
  }

  /** An agent faces where it is walking, and not where it is thrown. */
  private holdHeading(entity: number): void {
    const { Body } = this.agents
    const { Motion, turn } = this
    const speed = Math.abs(Motion.x[entity]) + Math.abs(Motion.y[entity])
    turn.x = Motion.x[entity]
    turn.y = Motion.y[entity]
    turn.rate = this.Steering.maxTurnRate[entity] || RECOVERING_TURN_RATE
    if (!(Body.flags[entity] & Flag.HeadingSet) && speed > WALKING * this.Steering.ownMaxSpeed[entity])
      turnHeading(this.agents, entity, turn)
    Body.flags[entity] |= Flag.HeadingSet
  }
}
