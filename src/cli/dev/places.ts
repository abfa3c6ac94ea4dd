/* Where in the user's own files something is, or went wrong. */
import { readFileSync } from 'node:fs'
import { SourceMap, type SourceMapPayload } from 'node:module'
import { relative } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { ModuleNode, ViteDevServer } from 'vite'
import type { Clues, Source } from '../../inspector/sources.js'
import { DIST } from '../project/installation.js'

type UsersModule = ModuleNode & { file: string }

/** The line counts from 1. */
interface Place {
  readonly file: string
  readonly line: number
}

const SHOWN_LINES = 14

export function isUsers(server: ViteDevServer, module: { file: string | null } | undefined): module is UsersModule {
  const file = module?.file ?? ''
  return (
    file !== '' &&
    !/^\0|\/node_modules\//.test(file) &&
    ![DIST, server.config.cacheDir].some((folder) => file.startsWith(folder))
  )
}

/** From a line and a column of the code that is served, both counted from 0. */
function placeIn({ file, transformResult }: UsersModule, line: number, column: number): Place {
  const map = transformResult?.map
  const entry = map?.mappings ? new SourceMap(map as SourceMapPayload).findEntry(line, column) : {}
  return { file, line: 1 + ('originalLine' in entry ? Number(entry.originalLine) : line) }
}

async function placeOfFrames(server: ViteDevServer, frames: readonly string[]): Promise<Place | undefined> {
  for (const frame of frames) {
    const [, path, line, column] = /^\w+:\/\/[^/]+([^?]+).*:(\d+):(\d+)$/.exec(frame) ?? []
    const module = path === undefined ? undefined : await server.moduleGraph.getModuleByUrl(decodeURI(path))
    if (isUsers(server, module)) return placeIn(module, Number(line) - 1, Number(column) - 1)
  }
  return undefined
}

/** The file and line of the first of some stack frames that is in the user's code. */
export async function locate(server: ViteDevServer, frames: readonly string[]): Promise<string | undefined> {
  const place = await placeOfFrames(server, frames)
  return place && `${relative('.', place.file)}:${place.line}`
}

function placeOfText(server: ViteDevServer, text: string): Place | undefined {
  for (const module of server.moduleGraph.idToModuleMap.values()) {
    const [before, after] = module.transformResult?.code.split(text) ?? []
    if (after === undefined || !isUsers(server, module)) continue
    const lines = before.split('\n')
    return placeIn(module, lines.length - 1, lines[lines.length - 1].length)
  }
  return undefined
}

/** Goes on from a place to each pattern in turn, as far as they are found. Undefined if the first is not. */
function follow({ file, line }: Place, patterns: readonly string[]): Place | undefined {
  const text = readFileSync(file, 'utf8')
  let at = text.split('\n', line - 1).join('\n').length
  for (const [index, pattern] of patterns.entries()) {
    const offset = text.slice(at + 1).search(new RegExp(pattern))
    if (offset < 0 && index === 0) return undefined
    if (offset < 0) break
    at += 1 + offset
  }
  return { file, line: patterns.length > 0 ? text.slice(0, at).split('\n').length : line }
}

/** The lines of the user's code that define a state, a row or a node. */
export async function findSource(
  server: ViteDevServer,
  { frames, patterns, hooks }: Clues,
): Promise<Source | undefined> {
  const made = await placeOfFrames(server, frames)
  const place = (made && follow(made, patterns)) ?? hooks.map((text) => placeOfText(server, text)).find(Boolean) ?? made
  if (!place) return undefined
  const [first, ...rest] = readFileSync(place.file, 'utf8')
    .split(/\r?\n/)
    .slice(place.line - 1, place.line - 1 + SHOWN_LINES)
  const indent = first.search(/\S/)
  // It ends where the indentation comes back out, with the bracket that closes it.
  const end = rest.findIndex((line) => line.trim() !== '' && line.search(/\S/) <= indent)
  const lines = [first, ...rest.slice(0, end < 0 ? undefined : end + +/^\s*[)}\]]/.test(rest[end]))]
  return {
    place: `${relative('.', place.file)}:${place.line}`,
    file: `${place.file}:${place.line}`,
    code: lines.map((line) => line.replace(new RegExp(`^\\s{0,${indent}}`), '')).join('\n'),
  }
}

/** What stops a module, or any of the user's that it imports, from compiling. A browser would only say that it failed to load. */
export async function findFault(
  server: ViteDevServer,
  url: string,
  seen = new Set<string>(),
): Promise<string | undefined> {
  seen.add(url)
  const thrown = await server.transformRequest(url).then(
    () => undefined,
    (error: Error & { loc?: { line: number } }) => error,
  )
  const module = await server.moduleGraph.getModuleByUrl(url)
  if (thrown) {
    const message = stripVTControlCharacters(thrown.message).trim()
    const line = thrown.loc?.line ?? /:(\d+):\d+/.exec(message)?.[1]
    return `${relative('.', module?.file ?? url)}${line === undefined ? '' : `:${line}`}\n${message}`
  }
  for (const imported of module?.importedModules ?? []) {
    const fault = isUsers(server, imported) && !seen.has(imported.url) && (await findFault(server, imported.url, seen))
    if (fault) return fault
  }
  return undefined
}
