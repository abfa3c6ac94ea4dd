import type { Columns } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { addToLineup, findEntity, grownTo, type Lineup, type Roster } from '../core/index.js'
import { SleeperIndex } from './sleeper-index.js'

/** Up to so many newcomers are sorted by insertion, which makes no garbage. */
const FEW = 128

/** Keeps a lineup in Ref order as agents join it and leave it, at a cost that follows its own length and not the roster's. */
export class Attendance {
  readonly lineup: Lineup
  /** The Refs of those who are to join. */
  joiners: Int32Array = new Int32Array(0)
  joinerCount = 0

  /** `columns.absent` is 1 for each agent that is neither in the lineup nor about to join it. */
  constructor(
    private readonly roster: Roster,
    private readonly columns: Columns<{ absent: 'u8' }>,
  ) {
    const none = new Int32Array(0)
    this.lineup = {
      Body: roster.Body,
      entities: none,
      refs: none,
      length: 0,
      living: 0,
      lowestEntity: 0,
      highestEntity: 0,
    }
  }

  /** Starts with the whole roster. */
  begin(): void {
    const { lineup, roster } = this
    lineup.entities = roster.entities.slice(0, roster.length)
    lineup.refs = roster.refs.slice(0, roster.length)
    lineup.length = roster.length
    this.joinerCount = 0
  }

  invite(entity: number): void {
    if (!this.columns.absent[entity]) return
    this.columns.absent[entity] = 0
    if (this.joinerCount === this.joiners.length) this.joiners = grownTo(this.joiners, 2 * this.joinerCount + FEW)
    this.joiners[this.joinerCount++] = this.roster.Body.ref[entity]
  }

  /** Drops those who have gone, and with an index the sleepers that it has not found. Then it lets the joiners in. */
  update(index?: SleeperIndex): void {
    const { lineup } = this
    const { entities, refs } = lineup
    const { ref, flags } = lineup.Body
    let kept = 0
    lineup.lowestEntity = lineup.length > 0 ? entities[0] : 0
    lineup.highestEntity = 0
    for (let place = 0; place < lineup.length; place++) {
      const entity = entities[place]
      if (ref[entity] !== refs[place]) continue
      if (index && flags[entity] & Flag.Asleep && !index.wasFound(entity)) {
        this.columns.absent[entity] = 1
        continue
      }
      if (kept === 0 || entity < lineup.lowestEntity) lineup.lowestEntity = entity
      if (entity > lineup.highestEntity) lineup.highestEntity = entity
      entities[kept] = entity
      refs[kept++] = refs[place]
    }
    lineup.length = lineup.living = kept
    if (this.joinerCount > 0) this.admit()
  }

  /** The joiners go on the end, and are then merged in from the back. */
  private admit(): void {
    const { lineup, joiners, roster } = this
    let count = 0
    let old = lineup.length - 1
    this.sortJoiners()
    for (let index = 0; index < this.joinerCount; index++) {
      const entity = findEntity(roster, joiners[index])
      if (entity !== 0) addToLineup(lineup, entity, (joiners[count++] = joiners[index]), 0)
    }
    const { entities, refs } = lineup
    for (let place = lineup.length - 1; count > 0; place--) {
      const isOld = old >= 0 && refs[old] > joiners[count - 1]
      refs[place] = isOld ? refs[old] : joiners[--count]
      entities[place] = isOld ? entities[old--] : findEntity(roster, refs[place])
    }
    this.joinerCount = 0
  }

  private sortJoiners(): void {
    const { joiners, joinerCount } = this
    if (joinerCount > FEW) return void joiners.subarray(0, joinerCount).sort()
    for (let index = 1; index < joinerCount; index++) {
      const ref = joiners[index]
      let place = index
      for (; place > 0 && joiners[place - 1] > ref; place--) joiners[place] = joiners[place - 1]
      joiners[place] = ref
    }
  }
}
