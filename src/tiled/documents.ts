import { strFromU8 } from 'fflate'
import { checkObject, fail, ProwlError } from '../../systems/checks.js'
import { LIMITS } from './limits.js'
import { readXml } from './xml.js'

export type Content = string | Uint8Array

/** Thrown through the importer to ask for a file that has to be waited for. */
export class Waiting extends Error {
  constructor(readonly arrival: Promise<unknown>) {
    super('A file is still on its way.')
  }
}

/** Runs some work, and puts a place in front of any error that it throws. */
export function within<Result>(place: string, work: () => Result): Result {
  try {
    return work()
  } catch (cause) {
    if (cause instanceof Waiting) throw cause
    throw new ProwlError(`${place}: ${(cause as Error).message.split('\n')[0]}`, { cause })
  }
}

/** Resolves a path that a file gives, against that file. Backslashes count as slashes. */
export function resolvePath(file: string, reference: string): string {
  const [base, wanted] = [file, reference].map((path) => path.replaceAll('\\', '/'))
  const absolute = /^(\/|[A-Za-z][A-Za-z0-9+.-]*:)/.test(wanted)
  const parts = absolute ? [] : base.split('/').slice(0, -1)
  for (const part of wanted.split('/')) {
    if (part === '..' && parts.length > 0 && !['..', '.', ''].includes(parts[parts.length - 1])) parts.pop()
    else if (part !== '.') parts.push(part)
  }
  return parts.join('/')
}

function decode(bytes: Uint8Array): string {
  const marks = bytes[0] * 256 + bytes[1]
  if (marks === 0xfffe || marks === 0xfeff)
    return new TextDecoder(marks === 0xfffe ? 'utf-16le' : 'utf-16be').decode(bytes)
  return strFromU8(bytes)
}

function parse(content: Content): object {
  if (content.length > LIMITS.fileBytes)
    fail(`it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB, which is the limit.`)
  const text = (typeof content === 'string' ? content : decode(content)).replace(/^\uFEFF/, '').trimStart()
  if (text === '') fail('it is empty.')
  if (!/^[<{]/.test(text)) fail('it is neither XML nor a JSON object. Save it from Tiled as .tmx or .tmj.')
  const document: unknown = text.startsWith('<')
    ? within('it is not valid XML', () => readXml(text))
    : within('it is not valid JSON', () => JSON.parse(text) as unknown)
  checkObject('its content', document)
  return document as object
}

/** Reads and parses each file once. */
export class Documents {
  private readonly parsed = new Map<string, object>()
  private readonly contents = new Map<string, Content | Error>()

  constructor(private readonly read: (path: string) => Content | undefined | Promise<Content | undefined>) {}

  get<Document>(path: string): Document {
    if (!this.parsed.has(path)) this.parsed.set(path, parse(this.fetch(path)))
    return this.parsed.get(path) as Document
  }

  private fetch(path: string): Content {
    const keep = (content: Content | Error | undefined): unknown =>
      this.contents.set(path, content ?? new Error('there is no such file'))
    if (!this.contents.has(path)) {
      if (this.contents.size >= LIMITS.files) fail(`the map needs more than ${LIMITS.files} files, which is the limit.`)
      let result: ReturnType<typeof this.read> | Error
      try {
        result = this.read(path)
      } catch (error) {
        result = error as Error
      }
      if (result instanceof Promise) throw new Waiting(result.then(keep, keep))
      keep(result)
    }
    const content = this.contents.get(path)
    if (typeof content === 'string' || content instanceof Uint8Array) return content
    fail(`it cannot be read (${content?.message ?? 'read returned neither text nor bytes'}).`)
  }
}
