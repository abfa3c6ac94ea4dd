import { existsSync, readFileSync } from 'node:fs'
import type { LoadHook, ResolveHook } from 'node:module'
import { fileURLToPath } from 'node:url'

/* Lets Node import a scenario that was written for a bundler: TypeScript, paths without their endings, JSON and `?raw`. */

const TYPESCRIPT = /\.m?ts$/

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  try {
    return await nextResolve(specifier, context)
  } catch (error) {
    if (!specifier.startsWith('.')) throw error
    const candidates = [
      specifier.replace(/js$/, 'ts'),
      ...['.ts', '.js', '/index.ts', '/index.js'].map((ending) => specifier + ending),
    ]
    const found = candidates.find(
      (candidate) => candidate !== specifier && existsSync(new URL(candidate, context.parentURL)),
    )
    if (found === undefined) throw error
    return nextResolve(found, context)
  }
}

async function sourceOf(url: URL, hasAttributes: boolean): Promise<string | undefined> {
  if (url.protocol !== 'file:') return undefined
  const read = (): string => readFileSync(url, 'utf8')
  if (url.searchParams.has('raw')) return `export default ${JSON.stringify(read())}`
  if (url.pathname.endsWith('.json') && !hasAttributes) return `export default JSON.parse(${JSON.stringify(read())})`
  if (!TYPESCRIPT.test(url.pathname)) return undefined
  // Sucrase keeps every line in its place, so errors name the right one.
  const { transform } = await import('sucrase')
  return transform(read(), { transforms: ['typescript'], disableESTransforms: true, filePath: fileURLToPath(url) }).code
}

export const load: LoadHook = async (url, context, nextLoad) => {
  const source = await sourceOf(new URL(url), context.importAttributes.type !== undefined)
  return source === undefined ? nextLoad(url, context) : { format: 'module', source, shortCircuit: true }
}
