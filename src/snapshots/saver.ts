import type { NumberColumn } from '../../components/columns.js'
import { fail } from '../../systems/checks.js'
import type { PartName } from '../simulation/catalog.js'
import type { Simulation } from '../simulation/simulation.js'
import { Draft } from './changes/draft.js'
import { DataFitter } from './changes/fit-data.js'
import { Renames } from './changes/renames.js'
import type { Contents, Header, Section } from './sections.js'

/** A save while it is being fitted to a world's definitions. */
export interface Fitting {
  readonly header: Header
  readonly draft: Draft
  readonly renames: Renames
  readonly data: DataFitter
}

/** A part's share of a save, checked and translated. None of these steps can fail. `entities` are in the save's order. */
export interface Loading {
  /** Drops what the part holds outside its columns, while the old agents are still there. */
  clear?(): void
  /** Called once the plain columns have been written, to write the rest and to work out what follows from them. */
  write?(entities: Int32Array): void
  /** Called once every feature has had its `onRestore`. */
  settle?(entities: Int32Array): void
}

/** What a part had at one moment, beside its plain columns. */
export interface Held {
  /** The values of the header that change while a world runs. */
  readonly header?: Partial<Header>
  /** `rows` are the agents', in Ref order. */
  pack?(rows: Int32Array): Section[]
  /** For going back to it in the same world. `put` copies a kept column into a live one. */
  load(put: (kept: NumberColumn, column: NumberColumn) => void): Loading
}

/**
 * All that snapshots know of a part. Its stores are saved without one; this is for the rest. It is apart from the part
 * itself, so that a program that never saves ships none of it.
 */
export interface Saver {
  readonly part: PartName
  /** Whether a save holds anything that only this part can. `flags` are those of all its agents, combined. */
  isNeededBy(contents: Contents, flags: number): boolean
  describe?(simulation: Simulation): Partial<Header>
  /** `keep` returns a column as it is now, in a form that stays so. Its rows are those that the result is later given. */
  hold?(simulation: Simulation, keep: <Column extends NumberColumn>(column: Column) => Column): Held
  /**
   * Edits the draft to suit the world's definitions, or refuses it by name. The function that it returns is called with
   * the finished draft, and what that throws is reported as damage.
   */
  fit?(simulation: Simulation, fitting: Fitting): (contents: Contents) => Loading
}

export function isPresent({ settings }: Simulation, { part }: Saver): boolean {
  return settings.parts.some(({ name }) => name === part)
}

export function checkSameSetting(name: string, saved: number, ours: number): void {
  if (saved !== ours) fail(`The snapshot has ${name} ${saved}, but this world has ${ours}. Create it with the same.`)
}
