import { mkdirSync, writeFileSync } from 'node:fs'
import { build } from 'vite'

/** Bundles some code that imports the package into one minified script. */
export async function bundle(name, code, external = [], alias = {}) {
  const entry = `node_modules/.cache/prowl/${name}.js`
  mkdirSync('node_modules/.cache/prowl', { recursive: true })
  writeFileSync(entry, code.replaceAll('DIST', `${process.cwd()}/dist/src`))
  const output = { globals: Object.fromEntries(external.map((module) => [module, module])) }
  const [result] = await build({
    configFile: false,
    resolve: { alias },
    logLevel: 'error',
    build: {
      write: false,
      target: 'es2020',
      lib: { entry, formats: ['iife'], name: 'bundled' },
      rolldownOptions: { external, output },
    },
  })
  return result.output[0]
}
