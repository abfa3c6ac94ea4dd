// Writes dist/browser: the entry points as modules that a page can load as they are, with their dependencies inside.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { buildSync } from 'esbuild'

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'))
const ours = Object.entries(exports)
  .filter(([, { types }]) => types)
  .map(([name, target]) => [name.slice(2) || 'index', target.default])
const { metafile } = buildSync({
  entryPoints: { bitecs: 'bitecs', ...Object.fromEntries(ours) },
  // A page that draws with PixiJS names its own copy in an import map.
  external: ['pixi.js', 'pixi.js/*'],
  outdir: 'dist/browser',
  chunkNames: 'shared/[hash]',
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  metafile: true,
})

const bundled = new Set(
  Object.keys(metafile.inputs).flatMap((file) => /node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
)
const notices = [...bundled].map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each))
  return `${name} ${version}, under the ${license} licence. Its source is in its npm package.\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`
})
writeFileSync('dist/browser/LICENSES.txt', notices.join('\n\n'))
