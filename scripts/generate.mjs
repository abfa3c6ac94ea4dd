// Writes the files that are made from others. The two sources among them are inlined, so that no bundler needs setting up.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import asc from 'assemblyscript/asc'
import './build-docs.mjs'

async function compileKernels() {
  let binary
  const flags = [
    '-O3',
    '--noAssert',
    '--importMemory',
    '--noExportMemory',
    '--runtime',
    'stub',
    '--enable',
    'simd',
    '--use',
    'abort=',
  ]
  const entries = readdirSync('systems')
    .sort()
    .map((system) => `systems/${system}/assembly/index.ts`)
    .filter((entry) => existsSync(entry))
  const { error, stderr } = await asc.main([...entries, '--outFile', 'kernels.wasm', ...flags], {
    // Decorators on functions are no TypeScript, so the sources keep them in comments, where ESLint and Prettier can pass over them.
    readFile: (name) => (existsSync(name) ? readFileSync(name, 'utf8').replaceAll('// @inline', '@inline') : null),
    writeFile: (_name, contents) => (binary = contents),
  })
  if (error) throw new Error(stderr.toString())
  return binary
}

function writeConstant(file, source, name, text) {
  writeFileSync(
    file,
    `// Made from ${source} by scripts/generate.mjs.\nexport const ${name}: string = ${JSON.stringify(text)}\n`,
  )
}

// systems/kernels/simd.ts explains this code, and reads it.
const toText = (byte) => {
  const value = (byte + 3) & 255
  return ['', '|', '}'][Math.floor(value / 92)] + String.fromCharCode(32 + (value % 92))
}

writeConstant(
  'systems/kernels/wasm-bytes.ts',
  "the systems' assembly folders",
  'WASM_TEXT',
  Array.from(await compileKernels(), toText).join(''),
)
const house = JSON.parse(readFileSync('src/scenarios/magic-cat/house.tmj', 'utf8'))
writeConstant('src/scenarios/magic-cat/house-map.ts', './house.tmj', 'HOUSE_MAP', JSON.stringify(house))
