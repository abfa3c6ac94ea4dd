import { strFromU8 } from 'fflate'
import { checkObject, fail } from '../../systems/checks.js'
import { Waiting } from './errors.js'
import { type JsonPath, lineAt, parseJson, pathTo } from './json.js'
import { LIMITS } from './limits.js'
import { readXml } from './tiled/xml.js'

export type Content = string | Uint8Array

function decode(bytes: Uint8Array): string {
  const marks = bytes[0] * 256 + bytes[1]
  if (marks === 0xfffe || marks === 0xfeff)
    return new TextDecoder(marks === 0xfffe ? 'utf-16le' : 'utf-16be').decode(bytes)
  return strFromU8(bytes)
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
    fail('line 1 starts neither XML nor a JSON object. Give a .tmx, .tmj, .ldtk or .json file.')
  const document = text[start] === '<' ? readXml(text) : parseJson(text)
  checkObject('its content', document)
  return document as object
}

/** Reads and parses each file once. */
export class Documents {
  private readonly parsed = new Map<string, object>()
  private readonly contents = new Map<string, Content | Error>()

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
