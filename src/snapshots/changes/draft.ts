import type { ListColumn, NumberColumn } from '../../../components/columns.js'
import { joinRecords, splitRecords } from '../../../systems/core/index.js'
import { type Contents, rowsOf, type Section, sectionOf, unpackLists } from '../sections.js'

/** A snapshot's sections while they are being fitted to a world. The caller's bytes are never written to. */
export class Draft {
  readonly sections: Map<string, Section>
  readonly agents: number
  private readonly copied = new Set<string>()

  constructor({ header, sections }: Contents) {
    this.sections = new Map(sections)
    this.agents = header.agents
  }

  read(name: string): NumberColumn {
    return rowsOf(this.sections.get(name), this.agents)
  }

  put(section: Section): void {
    this.sections.set(section.name, section)
  }

  /** A column of whole numbers, one for each agent, that may be changed. */
  edit(name: string): NumberColumn {
    if (!this.copied.has(name))
      this.sections.set(name, sectionOf(name, this.sections.get(name)?.type ?? 'i32', this.read(name)))
    this.copied.add(name)
    return this.read(name)
  }

  readLists(name: string): ListColumn {
    const section = this.sections.get(name)
    return section ? unpackLists(section, this.agents) : []
  }

  /** Replaces each agent's list in a section by what `change` makes of it. */
  changeLists(name: string, change: (list: readonly number[], agent: number) => number[]): void {
    if (!this.sections.has(name)) return
    const lists = this.readLists(name).map((list, agent) => (list ? change(list, agent) : []))
    this.sections.set(name, sectionOf(name, 'list', joinRecords(lists)))
  }

  changeRecords(name: string, change: (records: number[][], agent: number) => number[][]): void {
    this.changeLists(name, (list, agent) => joinRecords(change(splitRecords(list), agent)))
  }
}
