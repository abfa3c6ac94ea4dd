import type { Columns } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import {
  type Agents,
  clearRow,
  type Core,
  type Feature,
  findEntity,
  livingEntities,
  revise,
  type Sleepers,
  type Store,
  useStore,
} from '../core/index.js'
import { Block } from '../kernels/index.js'
import { A_FRACTION, Probe } from '../math/index.js'
import { Attendance } from './attendance.js'
import { SleeperIndex } from './sleeper-index.js'
import { Surroundings } from './surroundings.js'

/** When and where an agent fell asleep, the velocity that it gets back as it wakes, and whether a user put it to sleep. */
const sleepSchema = { since: 'i32', x: 'f32', y: 'f32', velocityX: 'f32', velocityY: 'f32', isByHand: 'bool' } as const

export interface SleepInspection {
  /** For how many seconds it has been asleep. It is missing while the agent is awake. */
  readonly secondsAsleep?: number
}

const NEVER = -1

/**
 * Takes sleepers out of every pass. In each tick it finds those whom somebody awake could notice, and puts them in
 * `roster.active` as plain bodies, so that no sense, neighbour search or contact need know of sleep.
 */
export class Sleep implements Sleepers {
  /** The world's features. They are told of each agent that falls asleep or wakes. */
  features: readonly Feature<object>[] = []
  private readonly agents: Agents
  private readonly store: Store<typeof sleepSchema>
  private readonly presence: Columns<{ absent: 'u8' }>
  private readonly index: SleeperIndex
  private readonly surroundings: Surroundings
  private readonly attendance: Attendance
  /** The tick and the roster's revision for which `roster.active` holds. */
  private refreshedIn = NEVER
  private revision = NEVER
  private readonly box = { left: A_FRACTION, top: A_FRACTION, right: A_FRACTION, bottom: A_FRACTION }

  constructor(private readonly core: Core) {
    const { stores, agents } = core
    this.agents = agents
    this.store = stores.add('sleep', sleepSchema, { lazy: true })
    this.presence = stores.add(
      'presence',
      { absent: 'u8' },
      { unsaved: true, blocks: { absent: Block.Absent } },
    ).columns
    this.index = new SleeperIndex(stores, agents, this.store.columns)
    this.surroundings = new Surroundings(agents)
    this.attendance = new Attendance(agents.roster, this.presence)
    agents.roster.sleepers = this
  }

  get count(): number {
    return this.index.count
  }

  get isBehind(): boolean {
    const { roster } = this.agents
    return this.revision !== roster.revision && (this.index.count > 0 || roster.active !== roster)
  }

  get absent(): Uint8Array {
    return this.presence.absent
  }

  get found(): Int32Array {
    return this.index.found
  }

  /** One that is being carried stays awake, since it has to go where its carrier does. */
  sleep(entity: number): void {
    const { Body, Position, Velocity, roster, clock } = this.agents
    if (entity === 0 || Body.flags[entity] & Flag.Held) return
    const { since, x, y, velocityX, velocityY } = useStore(this.store)
    Body.flags[entity] |= Flag.Asleep
    since[entity] = clock.tick
    x[entity] = Position.x[entity]
    y[entity] = Position.y[entity]
    velocityX[entity] = Velocity.x[entity]
    velocityY[entity] = Velocity.y[entity]
    Velocity.x[entity] = Velocity.y[entity] = 0
    this.list(entity)
    this.core.measured.forget(entity)
    revise(roster)
    for (let place = 0; place < this.features.length && Body.flags[entity] & Flag.Asleep; place++)
      this.features[place].onSleep?.(entity)
  }

  /** One that was asleep already stays so, whatever had put it to sleep. */
  sleepByHand(entity: number): void {
    this.sleep(entity)
    if (this.agents.Body.flags[entity] & Flag.Asleep) this.store.columns.isByHand[entity] = 1
  }

  isByHand(entity: number): boolean {
    return this.store.columns.isByHand[entity] === 1
  }

  wake(entity: number): void {
    const { Body, Velocity, roster, clock } = this.agents
    const { since, velocityX, velocityY } = this.store.columns
    const ticks = clock.tick - since[entity]
    const ref = Body.ref[entity]
    Body.flags[entity] &= ~Flag.Asleep
    Velocity.x[entity] = velocityX[entity]
    Velocity.y[entity] = velocityY[entity]
    this.index.remove(entity)
    clearRow(this.store, entity)
    this.attendance.invite(entity)
    revise(roster)
    for (let place = 0; place < this.features.length && Body.ref[entity] === ref; place++)
      this.features[place].onWake?.(entity, ticks)
  }

  disturb(): void {
    this.refreshedIn = NEVER
  }

  refresh(): void {
    const { attendance, index } = this
    const { roster, clock } = this.agents
    if (
      (this.refreshedIn === clock.tick && this.revision === roster.revision) ||
      (index.count === 0 && roster.active === roster)
    )
      return
    if (this.revision !== roster.revision) this.core.measured.relist()
    if (roster.active === roster) attendance.begin()
    roster.active = index.count === 0 ? roster : attendance.lineup
    this.core.activity.beginEpoch()
    if (index.count === 0) return
    if (this.revision !== roster.revision) attendance.update()
    this.surroundings.search(this.features, index)
    for (let place = 0; place < index.foundCount; place++) attendance.invite(index.found[place])
    attendance.update(index)
    this.refreshedIn = clock.tick
    this.revision = roster.revision
  }

  gather({ x, y, radius }: Probe): number {
    const { box, index } = this
    box.left = x - radius
    box.top = y - radius
    box.right = x + radius
    box.bottom = y + radius
    if (index.count === 0 && this.agents.roster.active === this.agents.roster) return 0
    index.begin()
    index.search(box)
    for (let place = 0; place < this.attendance.joinerCount; place++)
      index.include(findEntity(this.agents.roster, this.attendance.joiners[place]))
    return index.foundCount
  }

  inspect(entity: number): SleepInspection {
    const { Body, clock } = this.agents
    return Body.flags[entity] & Flag.Asleep
      ? { secondsAsleep: (clock.tick - this.store.columns.since[entity]) / clock.tickRate }
      : {}
  }

  feature(): Feature {
    const { Body, roster } = this.agents
    return {
      name: 'sleep',
      onRemove: (entity) => {
        if (Body.flags[entity] & Flag.Asleep) this.index.remove(entity)
        // Whether it is in the lineup or not, that has to be gone through with care until it is refreshed.
        if (roster.active !== roster) roster.active.living--
      },
      onRestore: () => {
        const sleepers = livingEntities(roster).filter((entity) => Body.flags[entity] & Flag.Asleep)
        this.index.clear()
        this.attendance.joinerCount = 0
        if (sleepers.length > 0) useStore(this.store)
        for (const entity of sleepers) this.list(entity)
      },
    }
  }

  private list(entity: number): void {
    let isConspicuous = false
    for (let place = 0; place < this.features.length; place++)
      isConspicuous ||= this.features[place].isConspicuous?.(entity) ?? false
    this.index.add(entity, isConspicuous)
  }
}
