// Compiles the AssemblyScript kernels and inlines the result, so that no bundler has to load a .wasm file.
import { writeFileSync } from 'node:fs'
import asc from 'assemblyscript/asc'

let binary
const { error, stderr } = await asc.main(
  ['systems/kernels/assembly/index.ts', '--outFile', 'kernels.wasm', '-O3', '--noAssert', '--importMemory', '--noExportMemory', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='],
  { writeFile: (_name, contents) => (binary = contents) },
)
if (error) {
  console.error(stderr.toString())
  process.exit(1)
}
writeFileSync(
  'systems/kernels/wasm-bytes.ts',
  `// Built from ./assembly by scripts/build-kernels.mjs.\nexport const WASM_BYTES: readonly number[] = [${binary.join(',')}]\n`,
)
