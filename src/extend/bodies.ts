import type { Ai } from '../../components/ai.js'
import type { Ref } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { DEFAULT_MOVES } from '../../components/level.js'
import type { Signal } from '../../components/messages.js'
import { entityAt, findEntity, wake } from '../../systems/core/index.js'
import type { Finisher } from '../../systems/end-tick/index.js'
import { isAloft, takeAloft } from '../../systems/end-tick/index.js'
import type { Space } from '../../systems/obstacles/index.js'
import { keysOf, movesOf } from '../../systems/obstacles/index.js'
import { simulationOf } from '../simulation/face.js'
import type { Simulation } from '../simulation/simulation.js'

/** A world's agents by entity id, for code that visits them all in every tick and must allocate nothing. */
export interface Bodies {
  /** How many places `entityAt` has. They are in the order of creation. */
  readonly count: number
  /** The entity at a place below `count`, or 0 if its agent has just been removed. */
  entityAt(place: number): number
  /**
   * How many places `awakeAt` has. That list leaves most sleepers out, and has entity 0 for the rest. It is brought up
   * to date before each `run`.
   */
  readonly awakeCount: number
  /** The entity at a place below `awakeCount`, or 0 if there is none to visit there. */
  awakeAt(place: number): number
  /** The highest Ref that has been given out. */
  readonly lastRef: number
  /** 0 if the agent is gone. */
  entityOf(ref: Ref): number
  /** Whether it is kept from overlapping other solid agents. */
  isSolid(entity: number): boolean
  /** Whether another agent has picked it up. */
  isCarried(entity: number): boolean
  /** Whether it is asleep, so that its machine, trees, senses and steering stand still. */
  isAsleep(entity: number): boolean
  /** Wakes an agent if it is asleep. */
  wake(entity: number): void
  /** Its ways of moving, as bits, which are the default in a world without `obstacles`. */
  movesOf(entity: number): number
  /** The bits of the doors that it can open, which are 0 in a world without `obstacles`. */
  keysOf(entity: number): number
  /** The number of the floor that it is on. */
  floorOf(entity: number): number
  /** Whether the world has had anything on a floor but 0. */
  readonly hasFloors: boolean
  /** Whether the level is from a mesh, and so has heights. */
  readonly is3d: boolean
  /** Takes an agent out of steering and collisions, for the caller to move. `teleport` ends that, and so does being picked up. */
  lift(entity: number): void
  /** Whether `lift` has taken it out of steering and collisions, and that has not ended. */
  isAloft(entity: number): boolean
  /** Its `Steering.maxSpeed`, which is 0 in a world without steering. */
  maxSpeedOf(entity: number): number
  /** Raises one of Prowl's own signals, as an event and as a message to the agent's machine. */
  signal(entity: number, signal: Signal, value: number, link?: string): void
}

class WorldBodies implements Bodies {
  constructor(
    private readonly agents: Simulation['agents'],
    private readonly signals: Simulation['signals'],
    private readonly finisher: Finisher,
    private readonly space: Space | undefined,
  ) {}

  get count(): number {
    return this.agents.roster.length
  }

  entityAt(place: number): number {
    return entityAt(this.agents.roster, place)
  }

  get lastRef(): number {
    return this.agents.roster.saved.lastRef[0]
  }

  get awakeCount(): number {
    return this.agents.roster.active.length
  }

  awakeAt(place: number): number {
    const entity = entityAt(this.agents.roster.active, place)
    return this.isAsleep(entity) ? 0 : entity
  }

  isAsleep(entity: number): boolean {
    return (this.agents.Body.flags[entity] & Flag.Asleep) !== 0
  }

  wake(entity: number): void {
    wake(this.agents.roster, entity)
  }

  entityOf(ref: Ref): number {
    return findEntity(this.agents.roster, ref)
  }

  isSolid(entity: number): boolean {
    return (this.agents.Body.flags[entity] & Flag.Solid) !== 0
  }

  isCarried(entity: number): boolean {
    return (this.agents.Body.flags[entity] & Flag.Carried) !== 0
  }

  maxSpeedOf(entity: number): number {
    return this.finisher.limits.maxSpeed[entity] ?? 0
  }

  movesOf(entity: number): number {
    return this.space ? movesOf(this.space, entity) : DEFAULT_MOVES
  }

  keysOf(entity: number): number {
    return this.space ? keysOf(this.space, entity) : 0
  }

  floorOf(entity: number): number {
    return this.agents.floors.of(entity)
  }

  get hasFloors(): boolean {
    return this.agents.floors.areInUse
  }

  get is3d(): boolean {
    return this.agents.floors.is3d
  }

  lift(entity: number): void {
    takeAloft(this.finisher, entity)
  }

  isAloft(entity: number): boolean {
    return isAloft(this.finisher, entity)
  }

  signal(entity: number, signal: Signal, value: number, link?: string): void {
    const queued = this.signals.queue(entity, signal)
    queued.value = value
    if (link !== undefined) queued.names = { link }
    this.signals.flush()
  }
}

/** Makes a view of a world's agents by entity id. Make it once, and keep it. */
export function bodiesOf(ai: Ai): Bodies {
  const { agents, signals, finisher, present } = simulationOf(ai)
  return new WorldBodies(agents, signals, finisher, present.space)
}
