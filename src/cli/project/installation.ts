import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

interface Manifest {
  name: string
  version: string
  dependencies: Record<string, string>
  peerDependencies: Record<string, string>
  devDependencies: Record<string, string>
  exports: Record<string, string | { default: string } | undefined>
}

/** The built package that this command is part of, with forward slashes as Vite has them. */
export const DIST = fileURLToPath(new URL('../../../', import.meta.url)).replaceAll('\\', '/')
export const MANIFEST = JSON.parse(readFileSync(join(DIST, '../package.json'), 'utf8')) as Manifest

/** The file of one of the package's entry points, if an import names one. */
export function entryPointOf(specifier: string): string | undefined {
  const target = `${specifier}/`.startsWith(`${MANIFEST.name}/`)
    ? MANIFEST.exports[`.${specifier.slice(MANIFEST.name.length)}`]
    : undefined
  return typeof target === 'object' ? join(DIST, '..', target.default) : undefined
}
