import { ARRAY_OF_TYPE } from '../../components/columns.js'
import { checkInteger, checkList, checkOneOf, fail, ProwlError, refuse } from '../../systems/checks.js'
import { migrateFromVersion1 } from './migrations/version-1.js'
import { migrateFromVersion2 } from './migrations/version-2.js'
import {
  arrayOf,
  type Contents,
  digest,
  type Header,
  paddedSize,
  type Section,
  type SectionType,
  wordsOf,
} from './sections.js'
import { decodeJson, encodeJson } from './text.js'

/* The layout is described in docs/saving.md. */

type FileHeader = Header & { sections: [name: string, type: SectionType, length: number][] }

const MAGIC = 0x4c575250
const FORMAT_VERSION = 3
/** Each takes a save from one version to the next. */
const MIGRATIONS = [migrateFromVersion1, migrateFromVersion2]
const PREAMBLE_BYTES = 24
const enum Word {
  Magic,
  Version,
  ChecksumLow,
  ChecksumHigh,
  TotalBytes,
  HeaderBytes,
}

/** It is seeded by the version, so that a damaged version is not taken for another. */
function checksumOf(words: Int32Array): [number, number] {
  return digest(words.subarray(Word.TotalBytes), words[Word.Version] - 1)
}

export function encodeSnapshot(header: Header, sections: readonly Section[]): Uint8Array {
  const text = encodeJson({
    ...header,
    sections: sections.map(({ name, type, values }) => [name, type, values.length]),
  })
  let at = PREAMBLE_BYTES + paddedSize(text.length)
  const bytes = new Uint8Array(sections.reduce((size, section) => size + paddedSize(section.values.byteLength), at))
  const words = new Int32Array(bytes.buffer)
  words.set([MAGIC, FORMAT_VERSION, 0, 0, bytes.length, text.length])
  bytes.set(text, PREAMBLE_BYTES)
  for (const { values } of sections) {
    words.set(wordsOf(values), at / 4)
    at += paddedSize(values.byteLength)
  }
  words.set(checksumOf(words), Word.ChecksumLow)
  return bytes
}

/** Runs checks whose failure can only mean a file that Prowl did not write. */
export function unlessDamaged<Result>(read: () => Result): Result {
  try {
    return read()
  } catch (cause) {
    throw new ProwlError(`The snapshot is damaged: ${(cause as Error).message} Use another copy.`, { cause })
  }
}

function readSections(bytes: Uint8Array, header: FileHeader, at: number): Map<string, Section> {
  const sections = new Map<string, Section>()
  for (const [name, type, length] of checkList('sections', header.sections)) {
    const Values = arrayOf(checkOneOf('a type', type, [...Object.keys(ARRAY_OF_TYPE), 'list']) as SectionType)
    checkInteger(`the length of ${name}`, length, 0, (bytes.length - at) / Values.BYTES_PER_ELEMENT)
    sections.set(name, { name, type, values: new Values(bytes.buffer as ArrayBuffer, bytes.byteOffset + at, length) })
    at += paddedSize(length * Values.BYTES_PER_ELEMENT)
  }
  return sections
}

/** Checks the envelope and returns what it holds, in the current version. It allocates in proportion to its input. */
export function decodeSnapshot(input: Uint8Array | ArrayBuffer): Contents {
  let bytes = input instanceof ArrayBuffer ? new Uint8Array(input) : input
  if (!ArrayBuffer.isView(bytes)) refuse('The snapshot', 'a Uint8Array or an ArrayBuffer', input)
  if (bytes.byteOffset % 8 !== 0) bytes = new Uint8Array(bytes)
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2)
  if (words[Word.Magic] !== MAGIC) fail('This is not a Prowl snapshot: it does not start with "PRWL".')
  if (words[Word.Version] > FORMAT_VERSION)
    fail(
      `This snapshot has format version ${words[Word.Version]}, newer than ${FORMAT_VERSION}. Update prowl-ecs to open it.`,
    )
  if (bytes.length < PREAMBLE_BYTES || bytes.length < words[Word.TotalBytes])
    fail(`The snapshot is truncated: it ends after ${bytes.length} bytes. Use another copy.`)
  return unlessDamaged(() => {
    const [low, high] = checksumOf(words)
    const whole = words[Word.Version] >= 1 && words[Word.TotalBytes] === bytes.length && bytes.length % 8 === 0
    if (!whole || low !== words[Word.ChecksumLow] || high !== words[Word.ChecksumHigh])
      fail('its checksum does not match.')
    const headerBytes = checkInteger('the header size', words[Word.HeaderBytes], 2, bytes.length - PREAMBLE_BYTES)
    const header = decodeJson(bytes.subarray(PREAMBLE_BYTES, PREAMBLE_BYTES + headerBytes)) as FileHeader
    checkInteger('agents', header.agents, 0, bytes.length / 4)
    for (const key of ['states', 'messages', 'fields', 'behaviors', 'flowFields', 'entries'] as const)
      checkList<unknown>(key, header[key])
    const contents = { header, sections: readSections(bytes, header, PREAMBLE_BYTES + paddedSize(headerBytes)) }
    return MIGRATIONS.slice(words[Word.Version] - 1).reduce<Contents>((older, migrate) => migrate(older), contents)
  })
}
