// Builds dist/: the generated sources first, then TypeScript's output.
import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { buildSync } from 'esbuild'

rmSync('dist', { recursive: true, force: true })
const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc')
// Compiler messages go to standard error, because `npm pack --json` and benchmarks print on standard output.
execFileSync(process.execPath, [compiler, '-p', 'tsconfig.build.json'], { stdio: ['ignore', 2, 2] })
chmodSync('dist/src/cli/main.js', 0o755)
cpSync('public', 'dist/public', { recursive: true })

const BUNDLED = [
  ['pixi-viewport', 'dist/pixi_viewport.js', 'workbench/viewport'],
  ['preact', 'dist/preact.mjs', 'inspector/preact'],
]
for (const [name, file, place] of BUNDLED) {
  const [licence, code] = ['LICENSE', file].map((each) => readFileSync(`node_modules/${name}/${each}`, 'utf8'))
  writeFileSync(
    `dist/src/${place}.js`,
    `/*! ${name}\n\n${licence}*/\n${code.replace(/^\/\/# sourceMappingURL.*/m, '')}`,
  )
}

// src/levels/parsers.ts says why these are bundled. A package without a licence file is credited from its manifest.
const notices = ['jsonc-parser', 'saxes', 'xmlchars'].map((name) => {
  const { version, license, author } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8'))
  const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each))
  const text = file ? readFileSync(`node_modules/${name}/${file}`, 'utf8') : ''
  return `/*! ${name} ${version}, by ${author}, under the ${license} licence\n\n${text}*/`
})
buildSync({
  entryPoints: ['src/levels/parsers.ts'],
  outfile: 'dist/src/levels/parsers.js',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  banner: { js: notices.join('\n') },
})

await import('./build-browser.mjs')
