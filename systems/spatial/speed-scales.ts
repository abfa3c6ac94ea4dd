import { Flag } from '../../components/flags.js'
import type { mannersSchema } from '../../components/steering.js'
import type { Activity, Agents, Store } from '../core/index.js'
import { ScratchPoint } from '../math/index.js'
import type { Space } from './space.js'

const NEVER = -1

/**
 * Scales top speeds by zones and by agents' own `speedScale`, for as long as steering or integration runs. In between, the column holds
 * the plain limit, so that states and `configure` need know nothing of either.
 */
export class SpeedScales {
  /** The agents that are affected, each with its factor, and its limit before and after scaling. */
  private entities = new Int32Array(0)
  private factors = new Float64Array(0)
  private plain = new Float32Array(0)
  private scaled = new Float32Array(0)
  private count = 0
  private listedIn = NEVER
  private isApplied = false
  private readonly place = new ScratchPoint()

  constructor(
    private readonly agents: Agents,
    private readonly activity: Activity,
    private readonly space: Space,
    private readonly limits: { maxSpeed: Float32Array },
    private readonly own: Store<typeof mannersSchema>,
  ) {}

  /** An agent's top speed with its own scale, whether that is being applied or not. */
  limitOf(entity: number): number {
    const isScaled = !this.isApplied && this.agents.Body.flags[entity] & Flag.SpeedScaled
    return Math.fround(this.limits.maxSpeed[entity] * (isScaled ? this.own.columns.speedScale[entity] : 1))
  }

  apply(): void {
    if (this.listedIn !== this.activity.epoch) this.list()
    this.isApplied = true
    const { maxSpeed } = this.limits
    for (let index = 0; index < this.count; index++) {
      const entity = this.entities[index]
      this.plain[index] = maxSpeed[entity]
      this.scaled[index] = maxSpeed[entity] *= this.factors[index]
    }
  }

  /** A limit that a user's behaviour has changed meanwhile is left as it is. */
  lift(): void {
    this.isApplied = false
    const { maxSpeed } = this.limits
    for (let index = 0; index < this.count; index++)
      if (maxSpeed[this.entities[index]] === this.scaled[index]) maxSpeed[this.entities[index]] = this.plain[index]
  }

  private list(): void {
    const zones = this.space.terrain.speedZones
    const { roster, Position, Body } = this.agents
    const { place } = this
    this.listedIn = this.activity.epoch
    this.count = 0
    if (zones.areas.length === 0 && this.own.rows === 0) return
    if (this.entities.length < roster.length) this.makeRoom(roster.entities.length)
    for (let index = 0; index < roster.length; index++) {
      const entity = roster.entities[index]
      place.x = Position.x[entity]
      place.y = Position.y[entity]
      const found = Body.flags[entity] & Flag.Steers && zones.areas.length > 0 ? zones.holding(place) : 0
      const isScaled = (Body.flags[entity] & Flag.SpeedScaled) !== 0
      if (found === 0 && !isScaled) continue
      this.entities[this.count] = entity
      this.factors[this.count] = found === 0 ? 1 : Infinity
      for (let at = 0; at < found; at++)
        this.factors[this.count] = Math.min(this.factors[this.count], zones.areas[zones.found[at]].speed as number)
      if (isScaled) this.factors[this.count] *= this.own.columns.speedScale[entity]
      this.count++
    }
  }

  private makeRoom(length: number): void {
    this.entities = new Int32Array(length)
    this.factors = new Float64Array(length)
    this.plain = new Float32Array(length)
    this.scaled = new Float32Array(length)
  }
}
