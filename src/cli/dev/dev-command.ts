import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { fail } from '../../../systems/checks.js'
import { scenarios } from '../../scenarios/index.js'
import type { LevelFlags } from '../level-files.js'
import { DIST, MANIFEST } from './installation.js'
import { devPlugin } from './plugin.js'
import { WatchedLevel } from './watched-level.js'

const USUAL_PORT = 5173
const PEERS = ['vite', 'pixi.js']
/** Of the package's dependencies, those that never go to a browser. */
const NODE_ONLY = ['cli-progress', 'commander', 'sucrase']

function checkPeers(): void {
  const missing = PEERS.filter((name) => {
    try {
      return !import.meta.resolve(name)
    } catch {
      return true
    }
  })
  if (missing.length > 0)
    fail(`the workbench needs ${missing.join(' and ')}. Run: npm install --save-dev ${missing.join(' ')}`)
}

/** Listens to this machine alone. Unless a port was asked for, any will do when the usual one is taken. */
async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await new Promise<void>((resolve, reject) =>
      server.once('error', reject).listen(port ?? USUAL_PORT, '127.0.0.1', resolve),
    )
    return (server.address() as AddressInfo).port
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error
    return port === undefined ? listen(server, 0) : fail(`port ${port} is in use. Choose another with --port.`)
  }
}

export async function devCommand(name: string | undefined, flags: LevelFlags & { port?: number }): Promise<void> {
  const bundled = name !== undefined && Object.hasOwn(scenarios, name) ? name : undefined
  if (name !== undefined && !bundled && !existsSync(name)) fail(`${name}: there is no such file.`)
  const module = name === undefined || bundled ? undefined : realpathSync(name)
  checkPeers()
  const level = new WatchedLevel(flags)
  const http = createServer()
  const port = await listen(http, flags.port)
  const cacheDir = realpathSync(mkdtempSync(join(tmpdir(), 'prowl-dev-')))
  process.on('exit', () => rmSync(cacheDir, { recursive: true, force: true }))
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(0))

  const vite = await import('vite')
  const root = module && relative(process.cwd(), module).startsWith('..') ? dirname(module) : process.cwd()
  const ours = Object.keys(MANIFEST.dependencies).filter((dependency) => !NODE_ONLY.includes(dependency))
  const server = await vite.createServer({
    root,
    cacheDir,
    configFile: false,
    appType: 'custom',
    logLevel: 'warn',
    clearScreen: false,
    publicDir: join(DIST, 'public'),
    plugins: [devPlugin(module && vite.normalizePath(module), level)],
    optimizeDeps: {
      entries: module ? [vite.normalizePath(module)] : [],
      exclude: [MANIFEST.name],
      include: ['bitecs', 'pixi.js', 'pixi.js/unsafe-eval', ...ours].map(
        (dependency) => `${MANIFEST.name} > ${dependency}`,
      ),
    },
    server: {
      middlewareMode: true,
      hmr: { server: http, overlay: false },
      fs: { allow: [vite.searchForWorkspaceRoot(root), DIST, cacheDir] },
    },
  })
  http.on('request', server.middlewares)
  console.log(`The workbench is at http://localhost:${port}/${bundled ? `?scenario=${bundled}` : ''}`)
}
