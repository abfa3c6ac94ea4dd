import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Plugin } from 'vite'
import { fail } from '../../../systems/checks.js'
import { DIST, entryPointOf, MANIFEST } from './installation.js'
import { addressOf, findVite, NEEDS_VITE, settingsFor, type Vite } from './vite.js'

const OURS = '\0prowl:'
const LOADED = 'prowl-ecs modules'
/** What Node says of a module that was written for a bundler. */
const BUNDLERS_ERRORS =
  /^ERR_(UNKNOWN_FILE_EXTENSION|UNSUPPORTED_DIR_IMPORT|IMPORT_(ASSERTION_TYPE|ATTRIBUTE)_MISSING|MODULE_NOT_FOUND)$/

/** The user's code and the command have to share one copy of the package, so Vite is handed the modules that Node has. */
function sharePackage(vite: Vite): Plugin {
  const loaded: Record<string, object> = {}
  Object.assign(globalThis, { [Symbol.for(LOADED)]: loaded })
  return {
    name: 'prowl-package',
    enforce: 'pre',
    resolveId(id) {
      const file = entryPointOf(id) ?? (isAbsolute(id) && vite.normalizePath(id).startsWith(DIST) ? id : undefined)
      return file && OURS + Buffer.from(file).toString('hex')
    },
    async load(id) {
      if (!id.startsWith(OURS)) return undefined
      loaded[id] = (await import(pathToFileURL(Buffer.from(id.slice(OURS.length), 'hex').toString()).href)) as object
      return `export const { ${Object.keys(loaded[id]).join()} } = globalThis[Symbol.for('${LOADED}')][${JSON.stringify(id)}]`
    },
  }
}

/** On the page, an address such as `/maps/cave.json` is that of a file in the project. */
function answerFetches(folders: readonly string[]): void {
  const { fetch } = globalThis
  globalThis.fetch = async (address, options) => {
    if (typeof address !== 'string' || URL.canParse(address)) return fetch(address, options)
    const path = decodeURIComponent(new URL(address, 'file:///').pathname)
    const file = folders.map((folder) => join(folder, path)).find((each) => existsSync(each))
    return file ? new Response(readFileSync(file)) : new Response(undefined, { status: 404 })
  }
}

async function loadByVite(vite: Vite, file: string): Promise<object> {
  const settings = await settingsFor(vite, file)
  // Nothing is bundled for a browser, and no file is watched.
  const quiet = { ...settings, optimizeDeps: { noDiscovery: true }, server: { watch: null } }
  const server = await vite.createServer(
    vite.mergeConfig(quiet, {
      logLevel: 'silent',
      plugins: [sharePackage(vite)],
      ssr: { noExternal: [MANIFEST.name] },

      server: { middlewareMode: true, hmr: false, ws: false },
    }),
  )
  answerFetches([server.config.publicDir, settings.root].filter(Boolean))
  try {
    return await server.ssrLoadModule(addressOf(vite, settings.root, file), { fixStacktrace: true })
  } finally {
    await server.close()
  }
}

/** Loads a user's module as the page of `prowl dev` would. Where there is no Vite, it has to be plain JavaScript. */
export async function loadModule(path: string): Promise<object> {
  const [vite, file] = [await findVite(), realpathSync(path)]
  if (vite) return loadByVite(vite, file)
  if (!/\.[cm]?js$/.test(file)) fail(`only plain JavaScript runs by itself. Anything else needs ${NEEDS_VITE}`)
  try {
    return (await import(pathToFileURL(file).href)) as object
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException
    if (BUNDLERS_ERRORS.test(code)) fail(`${message}. A module that is written for a bundler needs ${NEEDS_VITE}`)
    throw error
  }
}
