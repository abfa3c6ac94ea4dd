import { resolve } from 'node:path'
import type { Plugin, ViteDevServer } from 'vite'
import type { Clues } from '../../inspector/sources.js'
import { DIST, entryPointOf } from '../project/installation.js'
import { findFault, findSource, isUsers, locate } from './places.js'
import type { WatchedLevel } from './watched-level.js'

const ENTRY = '/@prowl/page.js'
/** The project's own `public` folder has the root, so the package's is here. */
const OWN_FILES = '/@prowl/files/'
const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Prowl workbench</title><link rel="icon" href="${OWN_FILES}icon.svg"><script type="module" src="${ENTRY}"></script><body></body></html>`
/** An editor may write a file in several steps, or several files at once. */
const SETTLING_MS = 60

function entryFor(url: string | undefined): string {
  // A new address each time, since a browser runs a module only once.
  const latest = url
    ? `/* @vite-ignore */ ${JSON.stringify(`${encodeURI(url)}?t=`)} + Date.now()`
    : "'prowl-ecs/scenarios'"
  return `import { startDevPage } from ${JSON.stringify(`${DIST}src/workbench/dev-page.js`)}
startDevPage({ on: (event, listener) => import.meta.hot.on(event, listener), load: () => import(${latest}) })`
}

/** Vite reloads the page for many reasons, such as a saved HTML file or a new dependency, and the run would be lost. */
function keepPage({ ws, environments }: ViteDevServer): void {
  for (const channel of new Set([ws, environments.client.hot]) as Set<{ send(...message: unknown[]): void }>) {
    const send = channel.send.bind(channel)
    channel.send = (...message) =>
      (message[0] as { type?: string }).type === 'full-reload' ? undefined : send(...message)
  }
}

/** Serves the workbench's page on a user's module, and tells it when a file is saved. */
export function devPlugin(url: string | undefined, level: WatchedLevel): Plugin {
  const timers = new Map<string, NodeJS.Timeout>()
  let hasFault = false
  const announce = (server: ViteDevServer, event: string): void => {
    clearTimeout(timers.get(event))
    timers.set(
      event,
      setTimeout(() => server.ws.send(event), SETTLING_MS),
    )
  }
  const answer = async (server: ViteDevServer, { pathname, searchParams }: URL): Promise<unknown> => {
    if (pathname === '/@prowl/locate')
      return (await locate(server, (searchParams.get('frames') ?? '').split(' '))) ?? null
    if (pathname === '/@prowl/source')
      return (await findSource(server, JSON.parse(searchParams.get('clues') ?? '') as Clues)) ?? null
    if (pathname === '/@prowl/fault') {
      const fault = url && (await findFault(server, url))
      hasFault = Boolean(fault)
      return fault ?? null
    }
    if (pathname !== '/@prowl/level') return undefined
    const report = level.read()
    server.watcher.add([...level.files])
    return report
  }
  return {
    name: 'prowl-dev',
    enforce: 'pre',
    resolveId(id) {
      // The user's code and the page have to share one copy of the package.
      const file = entryPointOf(id)
      return file ? this.resolve(file) : id === ENTRY ? id : undefined
    },
    load: (id) => (id === ENTRY ? entryFor(url) : undefined),
    configureServer(server) {
      keepPage(server)
      server.watcher.on('all', (_, file) => level.files.has(resolve(file)) && announce(server, 'prowl:level'))
      server.middlewares.use((request, response, next) => {
        const address = new URL(request.url ?? '/', 'http://localhost')
        if (address.pathname === '/') return void response.setHeader('content-type', 'text/html').end(PAGE)
        if (address.pathname.startsWith(OWN_FILES))
          request.url = `/@fs/${encodeURI(DIST.replace(/^\//, ''))}public/${address.pathname.slice(OWN_FILES.length)}`
        answer(server, address).then(
          (body) =>
            body === undefined
              ? next()
              : response.setHeader('content-type', 'application/json').end(JSON.stringify(body)),
          next,
        )
      })
    },
    hotUpdate({ type, server, modules, timestamp }) {
      const { moduleGraph, name } = this.environment
      // A file that comes or goes can change what any import means.
      const outdated =
        type === 'update'
          ? modules
          : [...moduleGraph.idToModuleMap.values()].filter(
              (module) => /\.[cm]?[jt]sx?$/.test(module.file ?? '') && isUsers(server, module),
            )
      if (name !== 'client' || (modules.length === 0 && !hasFault)) return []
      for (const module of outdated) moduleGraph.invalidateModule(module, new Set(), timestamp, true)
      if (url) announce(server, 'prowl:code')
      return []
    },
  }
}
