import { toTicks } from '../../../../systems/core/index.js'
import type { Fsm, InstalledState, State } from '../../../../systems/fsm/index.js'
import type { Renames } from '../../../snapshots/changes/renames.js'
import type { SavedTable } from '../../../snapshots/saved-names.js'
import type { Header } from '../../../snapshots/sections.js'
import { describeState, describeTimer, timedRows } from './tables.js'

/** A state's time of entry or its age, and then its timers. */
export type Clock = readonly number[]

/** What becomes of an agent that was saved in one state. */
export interface StateMove {
  /** Undefined if the state is dropped, or if this world lacks the one that it has become. */
  readonly target: InstalledState | undefined
  /** The name that it has become; undefined if it is dropped. */
  readonly name: string | undefined
  /** For each depth of the saved state's path, the depth that takes over what was done there. */
  readonly depths: readonly number[]
  /** From the saved clocks by depth, to the target's. */
  carry(clocks: readonly (Clock | undefined)[]): Clock[]
  readonly hasNewLimits: boolean
  /** Nothing about it has changed. */
  readonly isSame: boolean
}

/** Works out, for each state of a save, where its agents belong in this world. */
export class StateMoves {
  private readonly ours: ReadonlyMap<string, InstalledState>

  constructor(
    private readonly fsm: Fsm,
    private readonly header: Header,
    private readonly renames: Renames,
  ) {
    this.ours = new Map(fsm.states.slice(1).map((state) => [state.label, state]))
  }

  rename(label: string): string | undefined {
    return this.renames.translate('state', label, (name) => this.ours.has(name))
  }

  /** A saved state and those round it, outermost first. */
  pathOf(label: string): string[] {
    return this.header.states.filter((other) => `${label}.`.startsWith(`${other}.`))
  }

  moveOf(label: string): StateMove {
    const path = this.pathOf(label)
    const name = this.rename(label)
    const target = this.ours.get(name as string)
    if (!target)
      return { target, name, depths: path.map((_, depth) => depth), carry: () => [], hasNewLimits: true, isSame: false }
    // A saved state that is not round the target any more hands over to the next one inside it that is.
    const depths: number[] = []
    const sources: (number | undefined)[] = []
    for (let depth = path.length - 1; depth >= 0; depth--) {
      const state = this.ours.get(this.rename(path[depth]) as string)?.state
      const isKept = state && target.state.path[state.depth] === state && !(state.depth >= depths[depth + 1])
      depths[depth] = isKept ? state.depth : depths[depth + 1]
      if (isKept) sources[state.depth] = depth
    }
    const machine = target.machine.definition.name
    const carriers = target.state.path.map((state) => {
      const source = sources[state.depth]
      const carryTimers = this.matchTimers(source === undefined ? undefined : path[source], machine, state)
      // A state that is new round the target counts as entered when the one inside it was.
      const entry = sources.slice(state.depth).find((depth) => depth !== undefined) as number
      return (clocks: readonly (Clock | undefined)[]): Clock => [
        clocks[entry]?.[0] ?? 0,
        ...carryTimers(clocks[source as number] ?? []),
      ]
    })
    const isAlike = (saved: string, depth: number): boolean =>
      JSON.stringify(this.tableOf(saved)) === JSON.stringify(describeState(machine, target.state.path[depth]))
    const [saved, present] = [this.tableOf(label), describeState(machine, target.state)]
    return {
      target,
      name,
      depths,
      carry: (clocks) => carriers.map((carrier) => carrier(clocks)),
      hasNewLimits: !saved || saved.maxSpeed !== present.maxSpeed || saved.maxForce !== present.maxForce,
      isSame: name === label && path.every(isAlike),
    }
  }

  /** Undefined in a version 1 save. */
  private tableOf(label: string): SavedTable | undefined {
    return this.header.tables?.[this.header.states.indexOf(label)]
  }

  /**
   * A timer belongs to its row: the same destination and guard, and then by order. One whose delay is new counts from
   * entry, and if that has to be drawn, it is left at 0 until the agent next thinks.
   */
  private matchTimers(label: string | undefined, machine: string, state: State): (saved: Clock) => number[] {
    const table = label === undefined ? {} : this.tableOf(label)
    const unmatched = new Map(table?.timers?.entries())
    const rules = timedRows(state).map((row, order) => {
      const [destination, guard, after] = describeTimer(machine, row)
      const fresh = typeof after === 'number' ? toTicks(this.fsm.clock, after) + 1 : 0
      // Version 1 has nothing but positions.
      if (!table) return { place: fresh === 0 ? order : -1, fresh }
      const [place, saved] = [...unmatched].find(
        ([, [to, when]]) => when === guard && (to && this.rename(to)) === destination,
      ) ?? [-1]
      unmatched.delete(place)
      return { place: JSON.stringify(saved?.[2]) === JSON.stringify(after) ? place : -1, fresh }
    })
    return (saved) => rules.map(({ place, fresh }) => (place < 0 ? fresh : (saved[1 + place] ?? 0)))
  }
}
