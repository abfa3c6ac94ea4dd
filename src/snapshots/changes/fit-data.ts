import { ARRAY_OF_TYPE, type FieldType, type NumberColumn } from '../../../components/columns.js'
import { fail } from '../../../systems/checks.js'
import { joinRecords } from '../../../systems/core/index.js'
import { hashName } from '../../../systems/math/index.js'
import type { Simulation } from '../../simulation/simulation.js'
import { type Header, type Section, sectionOf } from '../sections.js'
import type { Draft } from './draft.js'
import { refuseMissing, refuseUnlessDropped, type Renames } from './renames.js'

/** The stores whose fields are users' own. */
export const USER_STORE = /^(machine|agents|world|custom):/

export function keyOfField(section: string): string {
  return section.replace(USER_STORE, '')
}

interface Field {
  /** The name of its section, and its own. */
  readonly section: string
  readonly name: string
  readonly type: FieldType
}

function checkFit(key: string, { type }: Field, savedType: string, values: ArrayLike<number>): void {
  const remedy = `Change it back, or load it with drop: ['field:${key}'] to start it afresh.`
  if ((savedType === 'list') !== (type === 'list'))
    refuseUnlessDropped(
      `field:${key}`,
      `The data field "${key}" was saved as ${savedType}, but is now ${type}. ${remedy}`,
    )
  if (type === 'list' || type === savedType) return
  const held: NumberColumn = new ARRAY_OF_TYPE[type](1)
  for (let index = 0; index < values.length; index++) {
    const value = (held[0] = values[index])
    // A fraction may lose digits in float32, as it would if it were written now. A whole number may not.
    const isRounded = type === 'f32' && (Number.isNaN(value) || (!Number.isInteger(value) && Number.isFinite(held[0])))
    const isInRange = type === 'bool' ? value <= 1 : type !== 'ref' || value >= 0
    if (!isRounded && !(held[0] === value && isInRange))
      refuseUnlessDropped(
        `field:${key}`,
        `The data field "${key}" was saved as ${savedType} and holds ${value}, which does not fit its new type, ${type}. ${remedy}`,
      )
  }
}

/** Moves the data of machines, extensions and custom behaviours to the fields that it has in this world. */
export class DataFitter {
  private readonly ours = new Map<string, Field>()

  constructor(
    private readonly simulation: Simulation,
    private readonly header: Header,
    private readonly draft: Draft,
    private readonly renames: Renames,
  ) {
    for (const store of simulation.stores.all.filter(({ name }) => USER_STORE.test(name)))
      for (const [name, type] of Object.entries(store.schema))
        this.ours.set(`${store.name}.${name}`, { section: `${store.name}.${name}`, name, type })
  }

  fitSections(): void {
    const { sections } = this.draft
    const saved = [...sections.values()].filter(({ name }) => USER_STORE.test(name))
    const derived = (this.header.outlines ?? []).flatMap(([owner, outline]) => this.deriveSections(owner, outline))
    for (const { name } of saved) sections.delete(name)
    for (const section of saved) this.fitSection(section)
    for (const section of derived) sections.set(section.name, section)
  }

  /** What an edited tree works out from its saved progress as a whole. */
  private deriveSections(savedOwner: string, outline: object): Section[] {
    const { draft } = this
    const extensions = [...this.simulation.extensions.values()]
    const name = this.renames.translate('extension', savedOwner, (other) =>
      extensions.some((each) => each.name === other),
    )
    const runner = extensions.find((each) => each.name === name)?.runner
    const prefix = `agents:${savedOwner}.`
    const saved = new Map(
      [...draft.sections.values()]
        .filter((section) => section.name.startsWith(prefix))
        .map((section) => [
          section.name.slice(prefix.length),
          section.type === 'list' ? draft.readLists(section.name) : section.values,
        ]),
    )
    const lists = new Map<string, (readonly number[])[]>()
    for (let agent = 0; agent < draft.agents; agent++) {
      const fields = runner?.deriveFields?.(outline, (field) => [saved.get(field)?.[agent] ?? []].flat())
      if (!fields) return []
      for (const field in fields) (lists.get(field) ?? lists.set(field, []).get(field))?.push(fields[field])
    }
    return [...lists].map(([field, rows]) => sectionOf(`agents:${name}.${field}`, 'list', joinRecords(rows)))
  }

  /** One field as `readField` gives it, for a saved store. Returns nothing if it is dropped. */
  fitRecord(store: string, record: readonly number[]): number[][] {
    const [key, ...values] = record
    const place = this.header.fields.findIndex(
      (name) => name.startsWith(`${store}.`) && hashName(name.slice(store.length + 1)) === key,
    )
    // A version 1 save does not list the fields of behaviours.
    if (place < 0) return [[...record]]
    const section = this.header.fields[place]
    const isUsed = values.some((value) => value !== 0)
    const field = this.find(section, isUsed)
    if (field && isUsed) checkFit(keyOfField(section), field, this.header.types?.[place] ?? field.type, values)
    return field ? [[hashName(field.name), ...(isUsed ? values : field.type === 'list' ? [] : [0])]] : []
  }

  /** Whether a section of this world's has a forerunner in the save. */
  findsForerunner(section: string): boolean {
    return this.header.fields.some((saved) => this.find(saved, false)?.section === section)
  }

  private fitSection(section: Section): void {
    const { sections } = this.draft
    const field = this.find(section.name, true)
    if (!field) return
    const key = keyOfField(section.name)
    checkFit(key, field, section.type, section.values)
    if (sections.has(field.section))
      fail(
        `Two of the snapshot's fields would become "${keyOfField(field.section)}". Load it with drop for one of them.`,
      )
    sections.set(
      field.section,
      field.type === section.type
        ? { ...section, name: field.section }
        : sectionOf(field.section, field.type, section.values),
    )
  }

  /** Undefined for a field that is dropped, or that is missing and unused. Data may move between a machine and an extension. */
  private find(section: string, isUsed: boolean): Field | undefined {
    const prefix = section.slice(0, section.indexOf(':'))
    const prefixes = prefix === 'machine' || prefix === 'agents' ? [prefix, 'machine', 'agents'] : [prefix]
    const lookUp = (key: string): Field | undefined =>
      prefixes.map((own) => this.ours.get(`${own}:${key}`)).find(Boolean)
    const key = this.renames.translate('field', keyOfField(section), (name) => lookUp(name) !== undefined)
    if (key === undefined) return undefined
    const moved = this.followOutline(keyOfField(section), key)
    const field = moved ? lookUp(moved) : undefined
    if (moved !== null && !field && isUsed) refuseMissing('data field', keyOfField(section), key)
    return field
  }

  /** An edited tree says for itself where each of its fields has gone, unless the user has said so. */
  private followOutline(savedKey: string, key: string): string | null | undefined {
    const [savedOwner, outline] = this.header.outlines?.find(([name]) => savedKey.startsWith(`${name}.`)) ?? []
    if (!outline) return key
    const field = savedKey.slice(`${savedOwner}.`.length)
    const owner = [...this.simulation.extensions.values()].find(({ name }) => key === `${name}.${field}`)
    if (!owner?.runner?.findField) return key
    const moved = owner.runner.findField(field, outline)
    return moved && `${owner.name}.${moved}`
  }
}
