import type { HostColumn } from '../../components/body.js'
import type { NumberColumn } from '../../components/columns.js'
import { savedNameOf } from '../../systems/core/index.js'
import { hashName } from '../../systems/math/index.js'
import { VECTOR_SECTIONS } from './fields.js'
import type { Moment } from './moment.js'
import { firstRows, RowCopier } from './rows.js'
import type { Section, SectionType } from './sections.js'
import { allocate, digest, sectionOf, wordsOf } from './sections.js'

/** The sections that hold a moment. One that is all zeros is left out. */
export function packMoment({ rows, columns, vectors, held }: Moment): Section[] {
  const copier = new RowCopier(rows, firstRows(rows.length))
  const pack = (name: string, type: SectionType, values: HostColumn | NumberColumn, width = 1): Section => {
    const section = { name, type, values: allocate(type, rows.length * width) }
    copier.copy(values, section.values, width)
    return section
  }
  return [
    ...columns.flatMap(({ store, field, values }) => {
      const [name, type] = [savedNameOf(store, field), store.schema[field]]
      if (isBlank(values)) return []
      return store.single || type === 'list' ? sectionOf(name, type, values) : pack(name, type, values, store.width)
    }),
    ...vectors.map((values, index) =>
      pack(VECTOR_SECTIONS[index], values instanceof Float32Array ? 'f32' : 'f64', values),
    ),
    ...held.flatMap((each) => each.pack?.(rows) ?? []),
  ].filter(({ values }) => !isBlank(values))
}

/** It goes by the bits, so a negative zero is not blank. */
function isBlank({ buffer, byteOffset, byteLength }: NumberColumn): boolean {
  if ((byteOffset | byteLength) % 4 !== 0) {
    const bytes = new Uint8Array(buffer, byteOffset, byteLength)
    for (let index = 0; index < byteLength; index++) if (bytes[index] !== 0) return false
    return true
  }
  const words = new Int32Array(buffer, byteOffset, byteLength / 4)
  for (let index = 0; index < words.length; index++) if (words[index] !== 0) return false
  return true
}

/** Sixteen hex digits. They come from a sum, so that the order in which columns were declared makes no difference. */
export function hashSections(sections: readonly Section[]): string {
  const sums = [0, 0]
  for (const { name, values } of sections)
    digest(wordsOf(values), hashName(name)).forEach((half, index) => (sums[index] += half))
  return sums.map((sum) => (sum >>> 0).toString(16).padStart(8, '0')).join('')
}
