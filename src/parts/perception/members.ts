import type { Place } from '../../../components/body.js'
import type { Ref } from '../../../components/columns.js'
import { NONE } from '../../../components/columns.js'
import { Flag } from '../../../components/flags.js'
import { checkKinds, checkPlace, fail } from '../../../systems/checks.js'
import {
  annoy,
  canSeePlace,
  clearSuspicion,
  forget,
  hasAttention,
  type Hearsay,
  listSuspects,
  memoriesOf,
  type Memory,
  nearestSeen,
  queueSound,
  remember,
  sees,
  type SoundOptions,
  suspicionOf,
} from '../../../systems/perception/index.js'
import { AgentBody, checkOther } from '../../handle/agent-body.js'

/** What a handle has in a world with `perception`. */
export class PerceptionMembers extends AgentBody {
  /**
   * Whether another agent is in its range and its cone with nothing in between, whether or not its latest look
   * recorded that one.
   */
  sees(other: Ref): boolean {
    return sees(this.simulation.senses, this.entity, checkOther(other))
  }

  /** Whether a point is in its range and its cone, with nothing in between. Shadow there shortens the range. */
  canSee(point: Place): boolean {
    return canSeePlace(this.simulation.senses, this.entity, checkPlace('The point', point, this.agents.floors.is3d))
  }

  /** How far it suspects another, from 0 to 1. */
  suspicionOf(other: Ref): number {
    return suspicionOf(this.simulation.senses, this.entity, checkOther(other))
  }

  /** The agent that it suspects most, or `NONE`. */
  mostSuspected(): Ref {
    return listSuspects(this.simulation.senses, this.entity)[0]?.ref ?? NONE
  }

  /** The nearest agent in view that is of one of some kinds, or `NONE`. */
  nearestSeen(kinds = -1): Ref {
    return nearestSeen(this.simulation.senses, this.entity, (kinds | 0) === kinds ? kinds : checkKinds('kinds', kinds))
  }

  /** Everything that it remembers, best first: by strength faded by age, then the newest. */
  memories(): Memory[] {
    return memoriesOf(this.simulation.senses, this.entity)
  }

  /** Where and when it last saw or heard somebody, if it still remembers. */
  lastKnown(other: Ref): Memory | undefined {
    checkOther(other)
    return this.memories()
      .filter((memory) => memory.who === other)
      .sort((first, second) => second.tick - first.tick)[0]
  }

  /** Takes on a memory, such as another's `lastKnown`, at its true age. False if there is none, or it knows better or has no room. */
  remember(memory: Hearsay | undefined): boolean {
    return memory !== undefined && remember(this.simulation.senses, this.entity, memory)
  }

  /** Drops what it remembers and suspects of somebody, or everything. */
  forget(other?: Ref): void {
    forget(this.simulation.senses, this.entity, other === undefined ? other : checkOther(other))
    clearSuspicion(this.simulation.senses, this.entity, other)
  }

  /** Others hear it in the next perception pass. */
  makeSound(options: SoundOptions): void {
    queueSound(this.simulation.senses, { ...options, x: this.x, y: this.y, floor: this.floor, from: this.self })
  }

  /** The attention meter, from 0 to 1. */
  get attention(): number {
    return this.simulation.senses.attention.columns.level[this.entity] ?? 0
  }

  /** True from when attention rises above `alertAbove` until it sinks below `calmBelow`. */
  get alert(): boolean {
    return this.has(Flag.Alert)
  }

  /** True while attention is held from sinking. */
  get angry(): boolean {
    return this.agents.clock.tick < this.simulation.senses.attention.columns.angryUntil[this.entity]
  }

  /** Raises the attention meter, or with a negative amount lowers it. */
  annoy(amount: number): void {
    if (hasAttention(this.simulation.senses, this.entity)) annoy(this.simulation.senses, this.entity, amount)
    else if (this.entity !== 0)
      fail(`Agent ${this.self} has no attention meter. Attach it with perception: { attention: {} }.`)
  }
}
