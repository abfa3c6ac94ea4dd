import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { createServer, type Server } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fail } from '../../../systems/checks.js'
import { scenarios } from '../../scenarios/index.js'
import type { LevelFlags } from '../level-files.js'
import { DIST, MANIFEST } from '../project/installation.js'
import type { Vite } from '../project/vite.js'
import { addressOf, findVite, isInstalled, NEEDS_VITE, settingsFor } from '../project/vite.js'
import { listen } from './listen.js'
import { devPlugin } from './plugin.js'
import { WatchedLevel } from './watched-level.js'

/** Of the package's dependencies, those that never go to a browser. */
const NODE_ONLY = ['cli-progress', 'commander']

async function requireVite(): Promise<Vite> {
  const missing = ['vite', 'pixi.js'].filter((name) => !isInstalled(name))
  if (missing.length > 0)
    fail(`the workbench needs ${missing.join(' and ')}. Run: npm install --save-dev ${missing.join(' ')}`)
  return (await findVite()) ?? fail(`the workbench needs ${NEEDS_VITE}`)
}

/** Vite 8.1 has moved the setting for its socket's server, and warns of the old place. */
function socketSettings({ version }: Vite, server: Server): object {
  const [major, minor] = version.split('.').map(Number)
  return major > 8 || (major === 8 && minor > 0)
    ? { ws: { server }, hmr: { overlay: false } }
    : { hmr: { server, overlay: false } }
}

export async function devCommand(name: string | undefined, flags: LevelFlags & { port?: number }): Promise<void> {
  const bundled = name !== undefined && Object.hasOwn(scenarios, name) ? name : undefined
  if (name !== undefined && !bundled && !existsSync(name)) fail(`${name}: there is no such file.`)
  const module = name === undefined || bundled ? undefined : realpathSync(name)
  const vite = await requireVite()
  const settings = await settingsFor(vite, module)
  const level = new WatchedLevel(flags)
  const http = createServer()
  const port = await listen(http, flags.port)
  const cacheDir = realpathSync(mkdtempSync(join(tmpdir(), 'prowl-dev-')))
  process.on('exit', () => rmSync(cacheDir, { recursive: true, force: true }))
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(0))

  const { root } = settings
  const ours = Object.keys(MANIFEST.dependencies).filter((dependency) => !NODE_ONLY.includes(dependency))
  const server = await vite.createServer(
    vite.mergeConfig(settings, {
      cacheDir,
      logLevel: 'warn',
      plugins: [devPlugin(module && addressOf(vite, root, module), level)],
      optimizeDeps: {
        entries: module ? [vite.normalizePath(module)] : [],
        exclude: [MANIFEST.name],
        include: ['bitecs', 'pixi.js', 'pixi.js/unsafe-eval', ...ours].map(
          (dependency) => `${MANIFEST.name} > ${dependency}`,
        ),
      },
      server: {
        middlewareMode: true,
        ...socketSettings(vite, http),
        fs: { allow: [vite.searchForWorkspaceRoot(root), DIST, cacheDir] },
      },
    }),
  )
  http.on('request', server.middlewares)
  console.log(`The workbench is at http://localhost:${port}/${bundled ? `?scenario=${bundled}` : ''}`)
}
