import type { Ref } from '../../../components/columns.js'
import type { TransitionEvent } from '../../../components/events.js'
import { findEntity, type Watcher } from '../../../systems/core/index.js'
import { installedStateOf } from '../../../systems/fsm/index.js'
import { type AuditCheck, type Inquiry, rounded } from './inquiry.js'

/** It flickers once it has kept changing for this long and this often, each time within so long of the last, or within three decisions. */
const LASTING_SECONDS = 2
const CHANGES = 8
const BRIEF_SECONDS = 0.25
const BRIEF_DECISIONS = 3

interface Streak {
  readonly since: number
  tick: number
  count: number
  isReported: boolean
  readonly names: Set<string>
}

/** Finds the agents that keep changing their minds: between states, or between a tree's branches. */
export class FlickerCheck implements AuditCheck {
  /** By Ref, and then by machine or tree. */
  private readonly streaks = new Map<Ref, Map<string, Streak>>()

  readonly watcher: Watcher = {
    event: (event) => event.type === 'transition' && this.noteTransition(event),
    interrupted: ({ entity, tree, branch }) =>
      this.noteChange(
        entity,
        tree,
        branch,
        1,
        (names) => `keeps interrupting ${names} in tree "${tree}" as soon as it has begun`,
      ),
  }

  constructor(private readonly inquiry: Inquiry) {}

  forget(ref: Ref): void {
    this.streaks.delete(ref)
  }

  /** A row with a time, one that says to re-enter, and a message of the game's own all set their pace on purpose. */
  private noteTransition({ agent, machine, from, row: index }: TransitionEvent): void {
    const { fsm } = this.inquiry
    const entity = findEntity(fsm.roster, agent)
    const row = installedStateOf(fsm, entity)?.machine.table.rows[index]
    if (!row) return
    const isPaced =
      row.after !== undefined ||
      row.reenter ||
      (row.message !== undefined && !['ARRIVED', 'UNREACHABLE'].includes(row.message))
    if (isPaced) this.streaks.get(agent)?.delete(machine)
    else
      this.noteChange(
        entity,
        machine,
        from,
        fsm.FSMState.decideEvery[entity],
        (names) => `keeps leaving ${names} of machine "${machine}" as soon as it has entered`,
      )
  }

  private noteChange(
    entity: number,
    owner: string,
    name: string,
    decideEvery: number,
    describe: (names: string) => string,
  ): void {
    const { Body, clock } = this.inquiry.simulation.agents
    const ref = Body.ref[entity] as Ref
    const streaks = this.streaks.get(ref) ?? new Map<string, Streak>()
    const old = streaks.get(owner)
    const isBrief =
      old && clock.tick - old.tick <= Math.max(BRIEF_SECONDS * clock.tickRate, BRIEF_DECISIONS * decideEvery)
    const streak = isBrief ? old : { since: clock.tick, tick: 0, count: 0, isReported: false, names: new Set<string>() }
    this.streaks.set(ref, streaks.set(owner, streak))
    streak.tick = clock.tick
    streak.names.add(`"${name}"`)
    const seconds = (clock.tick - streak.since) / clock.tickRate
    if (++streak.count < CHANGES || seconds < LASTING_SECONDS || streak.isReported) return
    streak.isReported = true
    this.inquiry.report(
      'flicker',
      entity,
      `${describe([...streak.names].join(' and '))}, ${streak.count} times in ${rounded(seconds)} s`,
    )
  }
}
