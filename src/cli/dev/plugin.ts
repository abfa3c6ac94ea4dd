import { resolve } from 'node:path'
import type { Plugin, ViteDevServer } from 'vite'
import { DIST, entryPointOf } from './installation.js'
import { findFault, locate } from './places.js'
import type { WatchedLevel } from './watched-level.js'

const ENTRY = '/@prowl/page.js'
const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Prowl workbench</title><link rel="icon" href="/icon.svg"><script type="module" src="${ENTRY}"></script><body></body></html>`
/** An editor may write a file in several steps, or several files at once. */
const SETTLING_MS = 60

function entryFor(url: string | undefined): string {
  // A new address each time, since a browser runs a module only once.
  const latest = url ? `/* @vite-ignore */ ${JSON.stringify(`${url}?t=`)} + Date.now()` : "'prowl-ecs/scenarios'"
  return `import { startDevPage } from ${JSON.stringify(`${DIST}src/workbench/dev-page.js`)}
startDevPage({ on: (event, listener) => import.meta.hot.on(event, listener), load: () => import(${latest}) })`
}

/** Serves the workbench's page on a user's module, and tells it when a file is saved. */
export function devPlugin(module: string | undefined, level: WatchedLevel): Plugin {
  const url = module && `/@fs/${module.replace(/^\//, '')}`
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
      server.watcher.on('all', (event, file) => {
        if (level.files.has(resolve(file))) announce(server, 'prowl:level')
        else if (event === 'add' && hasFault) announce(server, 'prowl:code')
      })
      server.middlewares.use((request, response, next) => {
        const address = new URL(request.url ?? '/', 'http://localhost')
        if (address.pathname === '/') return void response.setHeader('content-type', 'text/html').end(PAGE)
        answer(server, address).then(
          (body) =>
            body === undefined
              ? next()
              : response.setHeader('content-type', 'application/json').end(JSON.stringify(body)),
          next,
        )
      })
    },
    handleHotUpdate({ server, modules, timestamp }) {
      for (const changed of modules) server.moduleGraph.invalidateModule(changed, new Set(), timestamp, true)
      if (url && modules.length > 0) announce(server, 'prowl:code')
      // Vite would reload the page, and the run would be lost.
      return []
    },
  }
}
