import { execFile } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import { build } from 'vite'
import { beforeAll, expect, test } from 'vitest'
import { chromiumPath, launch, serve } from '../../scripts/browser.mjs'
import { describeWith, scratchFolder } from '../support/environment'

const scratch = scratchFolder()
const tool = (name) => resolve('node_modules/.bin', name)

async function shell(cwd, program, ...flags) {
  try {
    return (await promisify(execFile)(program, flags, { cwd })).stdout
  } catch ({ stdout, stderr }) {
    throw new Error(stdout + stderr)
  }
}

async function installInEmptyFolder(name, source) {
  mkdirSync(scratch(name))
  writeFileSync(scratch(name, 'package.json'), '{ "type": "module" }')
  const { stderr } = await promisify(execFile)('npm', ['install', '--prefer-offline', source], { cwd: scratch(name) })
  return stderr
}

async function expectItWorks(folder) {
  const program =
    "for (const entry of ['', '/navigation', '/extend', '/levels', '/tiled', '/scenarios', '/debug', '/bridge']) await import('prowl-ecs' + entry)"
  await shell(folder, process.execPath, '--input-type=module', '-e', program)
  expect(
    JSON.parse(await shell(folder, 'npx', 'prowl', 'run', 'cat-and-mouse', '--seconds', '1', '--json')),
  ).toMatchObject({ ticks: 60, kernels: 'simd' })
}

let tarball, warnings

beforeAll(async () => {
  // Packed from a copy without running scripts, so that dist is not rebuilt under the other tests.
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'))
  for (const path of ['dist', 'schema', 'README.md', 'LICENSE'])
    cpSync(path, scratch('source', path), { recursive: true })
  writeFileSync(scratch('source', 'package.json'), JSON.stringify(manifest))
  tarball = scratch('source', (await shell(scratch('source'), 'npm', 'pack', '--silent', '--ignore-scripts')).trim())
  warnings = await installInEmptyFolder('packed', tarball)
})

test('from npm pack, every Node entry point and the command work', () => expectItWorks(scratch('packed')))

test('installing it warns of no script', () => expect(warnings).not.toMatch(/script/))

test('publint and attw pass', async () => {
  expect(await shell('.', tool('publint'), 'run', tarball, '--strict')).toContain('All good')
  await shell('.', tool('attw'), tarball, '--profile', 'esm-only')
})

describeWith('CI=true', process.env.CI, 'from a git address', () => {
  test('it builds itself and works', { timeout: 300_000 }, async () => {
    await installInEmptyFolder('cloned', `git+file://${process.cwd()}`)
    await expectItWorks(scratch('cloned'))
  })
})

test('the examples compile against the packed package, misspelt names do not, and the Node ones run', async () => {
  cpSync('examples', scratch('packed', 'examples'), { recursive: true })
  cpSync('tests/fixtures/types.ts', scratch('packed', 'examples', 'types.ts'))
  for (const name of ['koota', 'miniplex', 'phaser', 'pixi.js', 'vite'])
    symlinkSync(resolve('node_modules', name), scratch('packed', 'node_modules', name))
  await shell(scratch('packed', 'examples'), tool('tsc'))
  const expected = {
    chase: /is \d\d? from the player/,
    'own-physics': /has docked/,
    horde: /Built: true,false\. The first arrives at tick \d{3}\./,
    levels: /The guard is at \(1\d\d, 60\).*\n.*3 obstacles/,
    squad: /9 of 9 have arrived/,
    koota: /x = 2\d\d/,
    miniplex: /19 of 19/,
    scent: /found the fox at tick \d+/,
    saves: /Loaded\.\n1/,
    server: /x = 10,/,
    guard: /Investigate.*\nPatrol.*when calm/,
  }
  for (const [name, output] of Object.entries(expected))
    expect(await shell(scratch('packed', 'examples'), process.execPath, `out/${name}.js`)).toMatch(output)
})

describeWith('Chromium', chromiumPath, 'the browser examples', () => {
  test.each([
    ['phaser', 'The dog has the bone.'],
    ['hot-reload', 'The wolf is in Prowl'],
    ['worker', '1000 birds'],
    ['inspector', '<b>sheep</b> #1'],
  ])('%s bundles under Vite with no configuration, and runs', async (name, text) => {
    const root = scratch('packed', 'examples', name)
    await build({ root, base: './', configFile: false, logLevel: 'error' })
    const [server, browser] = await Promise.all([serve(`${root}/dist`), launch()])
    try {
      const page = await browser.newPage()
      const errors = []
      page
        .on('pageerror', (error) => errors.push(error))
        .on('console', (message) => message.type() === 'error' && errors.push(message.text()))
      await page.goto(server.url)
      await page.getByText(text).waitFor()
      expect(errors).toEqual([])
      expect(await page.locator('b, svg i, td > i:not([class])').count()).toBe(0)
    } finally {
      await browser.close()
      server.close()
    }
  })
})
