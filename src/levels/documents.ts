import { checkObject, fail } from '../../systems/checks.js'
import { Waiting } from './errors.js'
import { type JsonPath, lineAt, parseJson, pathTo } from './json.js'
import { LIMITS } from './limits.js'
import { readXml } from './tiled/xml.js'

export type Content = string | Uint8Array

/** The decoder is strict, because a name whose letters were replaced would match nothing, and nobody would be told. */
function decode(bytes: Uint8Array): string {
  const decoder = new TextDecoder('utf-8', { fatal: true })
  try {
    return decoder.decode(bytes)
  } catch {
    fail('it is not UTF-8 text. Save it as UTF-8, or have read decode it and return the text.')
  }
}

/** Under Jest or in a frame, a promise may be of another realm, where `instanceof` does not know it. */
function isPromise(value: unknown): value is PromiseLike<Content | undefined> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'
}

function textOf(content: Content): string {
  if (content.length > LIMITS.fileBytes)
    fail(`it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB, which is the limit.`)
  return (typeof content === 'string' ? content : decode(content)).replace(/^\uFEFF/, '')
}

function parse(text: string): object {
  const start = text.search(/\S/)
  if (start < 0) fail('it is empty.')
  if (!'<{[/'.includes(text[start]))
    fail('line 1 starts neither XML nor a JSON object. Give a .tmx, .tmj, .world, .ldtk or .json file.')
  const document = text[start] === '<' ? readXml(text) : parseJson(text)
  checkObject('its content', document)
  return document as object
}

/** Reads and parses each file once. */
export class Documents {
  private readonly parsed = new Map<string, object>()
  private readonly contents = new Map<string, Content | { readonly problem: string }>()

  constructor(private readonly read: (path: string) => Content | undefined | Promise<Content | undefined>) {}

  get<Document>(path: string): Document {
    if (!this.parsed.has(path)) this.parsed.set(path, parse(textOf(this.fetch(path))))
    return this.parsed.get(path) as Document
  }

  /** The file and the line that a parsed object came from. */
  locate(node: object): { file: string; line: number } | undefined {
    for (const [file, document] of this.parsed) {
      const path = pathTo(node, document)
      if (path) return { file, line: (node as { xmlLine?: number }).xmlLine ?? this.lineAt(file, path) }
    }
    return undefined
  }

  lineAt(file: string, path: JsonPath): number {
    return lineAt(textOf(this.fetch(file)), path)
  }

  /** Frees the files' memory for the level that is made from them. */
  forget(): void {
    this.parsed.clear()
    this.contents.clear()
  }

  private fetch(path: string): Content {
    if (!this.contents.has(path)) this.request(path)
    const content = this.contents.get(path)
    if (typeof content === 'string' || ArrayBuffer.isView(content)) return content
    fail(`it cannot be read (${content?.problem ?? 'read returned neither text nor bytes'}).`)
  }

  private request(path: string): void {
    if (this.contents.size >= LIMITS.files) fail(`the map needs more than ${LIMITS.files} files, which is the limit.`)
    const keep = (content: Content | undefined): void =>
      void this.contents.set(path, content ?? { problem: 'there is no such file' })
    const keepProblem = (error: unknown): void =>
      void this.contents.set(path, { problem: (error as Error | undefined)?.message ?? String(error) })
    let result: ReturnType<typeof this.read>
    try {
      result = this.read(path)
    } catch (error) {
      return keepProblem(error)
    }
    if (isPromise(result)) throw new Waiting(Promise.resolve(result).then(keep, keepProblem))
    keep(result)
  }
}
