import { checkList } from '../../../systems/checks.js'
import { LIMITS } from '../limits.js'
import type { TiledItem, TiledProperty } from './model.js'
import type { PropertyReader } from './properties.js'

/** The ids of the objects that a map's properties refer to. */
export class References {
  private readonly sure = new Set<unknown>()
  /** Without its project, JSON does not say whether a number in a class is a reference. A spare marker does less harm than a missing one. */
  private readonly possible = new Set<unknown>()

  constructor(private readonly reader: PropertyReader) {}

  note(items: readonly TiledItem[]): void {
    for (const item of checkList('objects', items)) if (Array.isArray(item?.properties)) this.visit(item.properties, 0)
  }

  has(id: number | undefined): boolean {
    return this.sure.has(id) || this.isPossible(id)
  }

  isPossible(id: number | undefined): boolean {
    return this.possible.has(id)
  }

  private visit(properties: readonly TiledProperty[], depth: number): void {
    for (const property of depth < LIMITS.nesting ? properties : []) {
      const { type, value } = property ?? {}
      if (type === 'object') this.sure.add(value)
      else if (typeof value === 'object' && value !== null) this.visit(this.reader.membersOf(property), depth + 1)
      else if (type === undefined && depth > 0 && Number.isInteger(value)) this.possible.add(value)
    }
  }
}
