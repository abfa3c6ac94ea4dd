import { SourceMap, type SourceMapPayload } from 'node:module'
import { relative } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { ModuleNode, ViteDevServer } from 'vite'
import { DIST } from './installation.js'

/* Where in the user's own files something went wrong. */

function isUsers(server: ViteDevServer, module: ModuleNode | undefined): module is ModuleNode & { file: string } {
  const file = module?.file ?? ''
  return (
    file !== '' &&
    !/^\0|\/node_modules\//.test(file) &&
    ![DIST, server.config.cacheDir].some((folder) => file.startsWith(folder))
  )
}

/** The file and line of the first of some stack frames that is in the user's code. */
export async function locate(server: ViteDevServer, frames: readonly string[]): Promise<string | undefined> {
  for (const frame of frames) {
    const [, path, line, column] = /^\w+:\/\/[^/]+([^?]+).*:(\d+):(\d+)$/.exec(frame) ?? []
    const module = path === undefined ? undefined : await server.moduleGraph.getModuleByUrl(decodeURI(path))
    if (!isUsers(server, module)) continue
    const map = module.transformResult?.map
    const entry = map?.mappings
      ? new SourceMap(map as SourceMapPayload).findEntry(Number(line) - 1, Number(column) - 1)
      : {}
    return `${relative('.', module.file)}:${'originalLine' in entry ? Number(entry.originalLine) + 1 : line}`
  }
  return undefined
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
