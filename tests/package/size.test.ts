import { gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import { expect, test } from 'vitest'
import { bundle } from '../support/bundle'

test('the core pulls in nothing but bitECS', async () => {
  const { moduleIds, imports } = await bundle('core', "export * from 'DIST/index.js'", ['bitecs'])
  const foreign = moduleIds.filter(
    (id) =>
      !/\/dist\/(components|systems\/(?!render)|src\/(simulation|handle|api|parts|machine|snapshots|index))|\.cache|rolldown|oxc/.test(
        id,
      ),
  )
  expect(imports).toEqual(['bitecs'])
  expect(foreign).toEqual([])
})

/** Bytes, as esbuild bundles and minifies a program that uses some exports, gzipped and without bitECS. */
function sizeOf(program) {
  const options = { bundle: true, minify: true, format: 'esm', external: ['bitecs'], write: false }
  const { outputFiles } = buildSync({ ...options, stdin: { contents: program, resolveDir: process.cwd() } })
  return gzipSync(outputFiles[0].contents).length
}

test.each([
  ['steering alone', 35_000, 'agent, attach, step', 'composeAi, steering, seek, arrive, wander, separate, integration'],
  ['machines alone', 25_000, 'attach, defineMachine, send, step', 'composeAi, fsm'],
  ['createAi', 118_000, 'agent, attach, createAi, defineMachine, send, step', ''],
])('a program that uses %s is at most %i bytes', (_name, limit, core, parts) => {
  expect(sizeOf(`export { ${core} } from 'prowl-ecs'; export { ${parts} } from 'prowl-ecs/parts'`)).toBeLessThan(limit)
})

test('a tree that walks ships no navigation', () => {
  expect(sizeOf("export { defineTree, startTree, walkTo } from 'prowl-ecs/trees'")).toBeLessThan(25_000)
})

test('`startScenario` alone brings none of the bundled scenarios', async () => {
  const core = await bundle('core-again', "export * from 'DIST/index.js'", ['bitecs'])
  const starter = await bundle('starter', "export { startScenario } from 'DIST/scenarios/index.js'", ['bitecs'])
  expect(starter.code).not.toContain('cat-and-mouse')
  expect(gzipSync(starter.code).length - gzipSync(core.code).length).toBeLessThan(5000)
})

test('`levelFromGrid` pulls in no parser', async () => {
  const { moduleIds } = await bundle('grid', "export { levelFromGrid } from 'DIST/levels/index.js'", ['bitecs'])
  expect(moduleIds.filter((id) => /saxes|jsonc|fflate|fzstd|tiled|ldtk|navigation/.test(id))).toEqual([])
})
