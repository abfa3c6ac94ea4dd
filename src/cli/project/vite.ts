import { existsSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import type { InlineConfig } from 'vite'

export type Vite = typeof import('vite')

export const OLDEST_VITE = 6
export const NEEDS_VITE = `Vite ${OLDEST_VITE} or later. Run: npm install --save-dev vite@latest`

const PROJECT_FILES = [
  'package.json',
  ...['js', 'mjs', 'ts', 'cjs', 'mts', 'cts'].map((ending) => `vite.config.${ending}`),
]

export function isInstalled(name: string): boolean {
  try {
    return Boolean(import.meta.resolve(name))
  } catch {
    return false
  }
}

/** Undefined if the project has none, or one that is too old. */
export async function findVite(): Promise<Vite | undefined> {
  const vite = isInstalled('vite') ? await import('vite') : undefined
  return vite && parseInt(vite.version) >= OLDEST_VITE ? vite : undefined
}

function folderOfProject(module: string): string {
  for (let folder = dirname(module); folder !== dirname(folder); folder = dirname(folder))
    if (PROJECT_FILES.some((file) => existsSync(join(folder, file)))) return folder
  return dirname(module)
}

/**
 * What gives a module its meaning: the aliases, plugins and other settings of its own project. Every command starts
 * Vite with these, and adds only how the module is served.
 */
export async function settingsFor(vite: Vite, module: string | undefined): Promise<InlineConfig & { root: string }> {
  const folder = module ? folderOfProject(module) : process.cwd()
  const { config = {} } =
    (module &&
      (await vite.loadConfigFromFile({ command: 'serve', mode: 'development' }, undefined, folder, 'silent'))) ||
    {}
  return {
    ...config,
    root: resolve(folder, config.root ?? '.'),
    resolve: { tsconfigPaths: true, ...config.resolve },
    configFile: false,
    base: '/',
    appType: 'custom',
    clearScreen: false,
    server: { fs: config.server?.fs, proxy: config.server?.proxy },
  }
}

/** The address by which Vite knows a file. */
export function addressOf(vite: Vite, root: string, file: string): string {
  const path = vite.normalizePath(relative(root, file))
  return path.startsWith('../') ? `/@fs/${vite.normalizePath(file).replace(/^\//, '')}` : `/${path}`
}
