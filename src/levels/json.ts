import { fail } from '../../systems/checks.js'
import { LIMITS } from './limits.js'
import { printParseErrorCode, visit } from './parsers.js'

/* `JSON.parse` reads the files. The slower parser that knows about lines is only used to explain an error. */

export type JsonPath = readonly (string | number)[]

const SYNTAX_ERRORS: Readonly<Record<string, string>> = {
  InvalidCommentToken: 'JSON allows no comments. Remove this one',
  InvalidSymbol: 'this is no JSON value. Text needs double quotes, and a number a decimal point',
  InvalidNumberFormat: 'a number is malformed',
  UnexpectedEndOfNumber: 'a number is malformed',
  PropertyNameExpected: 'a name in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing. The file may have been cut short',
  CloseBracketExpected: 'a closing ] is missing. The file may have been cut short',
  EndOfFileExpected: 'there is more after the closing }',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash has to be written twice',
  InvalidCharacter: 'text holds a tab or another control character',
}

/** Thrown to stop the parser once it has found what was wanted. */
class Found extends Error {}

function search(text: string, visitor: Parameters<typeof visit>[1]): string | undefined {
  try {
    visit(text, visitor, { disallowComments: true })
  } catch (error) {
    // The parser recurses, so a file that is nested absurdly deep goes unexplained.
    if (error instanceof Found) return error.message
  }
  return undefined
}

function explain(text: string): string | undefined {
  let comma = { offset: -1, line: 0 }
  return search(text, {
    onSeparator(character, offset, _length, line) {
      if (character === ',') comma = { offset, line }
    },
    onError(code, offset, _length, line) {
      if (comma.offset >= 0 && /^,\s*[\]}]$/.test(text.slice(comma.offset, offset + 1)))
        throw new Found(`line ${comma.line + 1} has a trailing comma, which JSON does not allow. Remove it.`)
      throw new Found(
        `on line ${line + 1}, ${SYNTAX_ERRORS[printParseErrorCode(code)] ?? 'a character is not allowed'}.`,
      )
    },
  })
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    fail(`it is not valid JSON: ${explain(text) ?? (error as Error).message}`)
  }
}

/** The keys that lead from a document to one of its objects. */
export function pathTo(node: object, from: unknown, depth = 0): JsonPath | undefined {
  if (from === node) return []
  if (typeof from !== 'object' || from === null || depth > 3 * LIMITS.nesting) return undefined
  for (const key of Array.isArray(from) ? from.keys() : Object.keys(from)) {
    const rest = pathTo(node, (from as Record<string, unknown>)[key], depth + 1)
    if (rest) return [key, ...rest]
  }
  return undefined
}

/** The line of the value at a path, or of the nearest one round it that there is. */
export function lineAt(text: string, path: JsonPath): number {
  let best = { depth: 0, line: 1 }
  const meet = (line: number, here: JsonPath): void => {
    const isOnTheWay = here.length <= path.length && here.every((key, depth) => key === path[depth])
    if (isOnTheWay && here.length >= best.depth) best = { depth: here.length, line: line + 1 }
    if (isOnTheWay && here.length === path.length) throw new Found()
  }
  search(text, {
    onObjectBegin: (_offset, _length, line, _column, here) => meet(line, here()),
    onArrayBegin: (_offset, _length, line, _column, here) => meet(line, here()),
    onLiteralValue: (_value, _offset, _length, line, _column, here) => meet(line, here()),
  })
  return best.line
}
