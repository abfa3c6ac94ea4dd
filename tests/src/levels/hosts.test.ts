/* The entry point runs wherever a game does, and takes files as any host gives them. */
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { buildSync } from 'esbuild'
import { loadLevel, readLevel } from 'prowl-ecs/levels'
import { expect, onTestFinished, test } from 'vitest'

const MAP = readFileSync('tests/fixtures/levels/collides.tmx', 'utf8')
const fromContent = (content) => readLevel('map', { read: () => content })
const contents = `import { readLevel } from 'prowl-ecs/levels'
  console.log(readLevel('map', { read: () => ${JSON.stringify(MAP)} }).obstacles.length)
  try { readLevel('map', { read: () => '{"a":1,}' }) } catch ({ message }) { console.log(message) }`
const stdin = { contents, resolveDir: process.cwd() }

test.each([
  ['esm', 'mjs'],
  ['cjs', 'cjs'],
] as const)('it runs when esbuild bundles it for Node as %s', (format, extension) => {
  const folder = mkdtempSync(join(tmpdir(), 'prowl-bundle-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const outfile = join(folder, `game.${extension}`)
  buildSync({ stdin, bundle: true, platform: 'node', format, outfile })
  expect(String(execFileSync(process.execPath, [outfile]))).toMatch(/^1\n.*trailing comma/)
})

test('all that a browser loads for it is an ES module, as an import map needs', () => {
  const { inputs } = buildSync({ stdin, bundle: true, format: 'esm', write: false, metafile: true }).metafile
  expect(Object.keys(inputs).filter((path) => inputs[path].format === 'cjs')).toEqual([])
})

test('promises, bytes and errors may be of another realm', async () => {
  const foreign = (code) => () => runInNewContext(code, { bytes: [...Buffer.from(MAP)] })
  const level = fromContent(MAP)
  expect(readLevel('map', { read: foreign('new Uint8Array(bytes)') })).toEqual(level)
  expect(await loadLevel('map', { read: foreign('Promise.resolve(new Uint8Array(bytes))') })).toEqual(level)
  expect(() => readLevel('map', { read: foreign('Promise.resolve("")') })).toThrow(/Use loadLevel/)
  for (const reason of ['new Error("offline")', '"offline"'])
    await expect(loadLevel('map', { read: foreign(`Promise.reject(${reason})`) })).rejects.toThrow(/read \(offline\)/)
})

test('bytes are UTF-8, and any others are refused', () => {
  const text = '{"markers":[{"type":"café","name":"","x":0,"y":0}]}'
  for (const clean of [text, `\uFEFF${text}`]) expect(fromContent(Buffer.from(clean)).markers[0].type).toBe('café')
  for (const bytes of [Buffer.from(text, 'latin1'), Buffer.from(`\uFEFF${text}`, 'utf16le')])
    expect(() => fromContent(bytes)).toThrow(/^map: it is not UTF-8/)
})
