import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { build } from 'vite'
import { beforeAll, expect, test } from 'vitest'
import { chromiumPath, launch, serve } from '../../scripts/browser.mjs'
import { press, readInspector, select, settled, tickOf, WITHOUT_WEBGL } from '../support/page'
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
    "for (const entry of ['', '/navigation', '/grid', '/tactics', '/3d', '/rollback', '/extend', '/trees', '/levels', '/parts', '/scenarios', '/debug', '/bridge']) await import('prowl-ecs' + entry)"
  await shell(folder, process.execPath, '--input-type=module', '-e', program)
  expect(
    JSON.parse(await shell(folder, 'npx', 'prowl', 'run', 'cat-and-mouse', '--seconds', '1', '--json')),
  ).toMatchObject({ ticks: 60, kernels: 'simd' })
}

let tarball, warnings

beforeAll(async () => {
  // Packed from a copy without running scripts, so that dist is not rebuilt under the other tests.
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'))
  for (const path of [...manifest.files.filter((each) => each[0] !== '!'), 'README.md', 'LICENSE'])
    cpSync(path, scratch('source', path), { recursive: true })
  writeFileSync(scratch('source', 'package.json'), JSON.stringify(manifest))
  tarball = scratch('source', (await shell(scratch('source'), 'npm', 'pack', '--silent', '--ignore-scripts')).trim())
  warnings = await installInEmptyFolder('packed', tarball)
})

test('from npm pack, every Node entry point and the command work', () => expectItWorks(scratch('packed')))

test('it forces neither Vite nor PixiJS on a user: plain JavaScript runs without them, and the rest says what to install', async () => {
  const folder = scratch('packed')
  expect(readdirSync(scratch('packed', 'node_modules')).filter((name) => /vite|pixi/.test(name))).toEqual([])
  cpSync('examples/game.ts', scratch('packed', 'game.ts'))
  cpSync('examples/scenario.mjs', scratch('packed', 'game.mjs'))
  await expect(shell(folder, 'npx', 'prowl', 'run', 'game.ts')).rejects.toThrow('npm install --save-dev vite')
  expect(await shell(folder, 'npx', 'prowl', 'sweep', 'game.mjs', '--seeds', '1-2', '--seconds', '1')).toMatch(
    /^run,seed.*\n1.*\n2/,
  )
  await expect(shell(folder, 'npx', 'prowl', 'dev', 'game.ts')).rejects.toThrow('npm install --save-dev vite pixi.js')
})

test('no link in the package leads to a file that is not shipped', () => {
  const root = scratch('packed', 'node_modules', 'prowl-ecs')
  const pages = readdirSync(root, { recursive: true }).filter((file) => /\.md$|llms\.txt$/.test(file))
  const links = pages.flatMap((page) =>
    [...readFileSync(join(root, page), 'utf8').matchAll(/\]\((?!http)([^)#]+)/g)].map(([, target]) =>
      join(root, dirname(page), target),
    ),
  )
  expect(links.length).toBeGreaterThan(200)
  expect(links.filter((link) => !existsSync(link))).toEqual([])
})

test('init writes a project whose own test and soak pass, and overwrites nothing', async () => {
  await shell(scratch('packed'), 'npx', 'prowl', 'init', '../started')
  const folder = scratch('started')
  await shell(folder, 'npm', 'install', '--prefer-offline', '--omit=dev', tarball)
  expect(await shell(folder, 'npm', 'test')).toMatch(/pass 1/)
  expect(await shell(folder, 'npm', 'run', 'soak', '--', '--seeds', '1-4')).toContain('no findings')
  for (const script of ['run', 'replay', 'check', 'diagram', 'list']) await shell(folder, 'npm', 'run', script)
  writeFileSync(join(folder, 'game.mjs'), 'Mine')
  await expect(shell(folder, 'npx', 'prowl', 'init')).rejects.toThrow('game.mjs is there already')
  const manifest = readFileSync(join(folder, 'package.json'), 'utf8')
  for (const file of ['game.mjs', 'game.test.mjs']) rmSync(join(folder, file))
  expect(await shell(folder, 'npx', 'prowl', 'init')).toContain('package.json was left as it is')
  expect(readFileSync(join(folder, 'package.json'), 'utf8')).toBe(manifest)
})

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
  mkdirSync(scratch('packed', 'node_modules', '@types'), { recursive: true })
  for (const name of [
    'koota',
    'miniplex',
    'phaser',
    'pixi.js',
    'vite',
    'three',
    'recast-navigation',
    '@types/node',
    '@types/three',
  ])
    symlinkSync(resolve('node_modules', name), scratch('packed', 'node_modules', name))
  await shell(scratch('packed', 'examples'), tool('tsc'))
  await shell(scratch('packed', 'examples', 'three'), tool('tsc'))
  const expected = {
    chase: /is \d\d? from the player/,
    'own-physics': /has docked/,
    sleep: /\d{3} of 1001 are asleep.\nThe dragon is awake/,
    access: /3 have arrived, past 1 wall/,
    tiles: /by 9 cells for 8[^]*at 144, 16/,
    floors: /on floor 1 at tick \d{3}/,
    mesh: /height of 3/,
    tactics: /hits agent 2, and splashes 1. It hits the rock.*\nThe guard did Aim, Search. The miner is 20 /,
    parts: /bee arrived.*\nThe door is Open/,
    horde: /Built: true,false\. The first arrives at tick \d{3}\./,
    levels: /The guard is at \(1\d\d, 60\).*\n.*3 obstacles/,
    squad: /9 of 9 have arrived/,
    koota: /x = 2\d\d/,
    miniplex: /19 of 19/,
    scent: /found the fox at tick \d+/,
    'game.test': /on its way home/,
    minds: /paid at tick \d{3}/,
    saves: /Loaded\.\n1/,
    rollback: /Agent 1 has Position.x 0 or \d.*\nDing!\n1 arrival/,
    guard: /Investigate.*\nPatrol.*when calm/,
  }
  for (const [name, output] of Object.entries(expected))
    expect(await shell(scratch('packed', 'examples'), process.execPath, `out/${name}.js`)).toMatch(output)
})

/** The example's own state is three times the tick. */
async function pauseAndRewind(page) {
  const expectTick = async (tick) => {
    await page.getByText(`tick ${tick}`, { exact: true }).waitFor()
    await page.getByText(`Wool: ${3 * tick}`, { exact: true }).waitFor()
  }
  await page.getByLabel('Break when').selectOption('state')
  await page.getByLabel('Break on').selectOption({ index: 2 })
  const tick = Number(/tick (\d+)/.exec(await page.getByText(/^Paused: /).textContent())[1]) + 1
  await expectTick(tick)
  await page.getByLabel('Break when').selectOption('never')
  await press(page, 'Step')
  await expectTick(tick + 1)
  await page.getByLabel('Timeline').press('Home')
  await expectTick(0)
  await page.getByLabel('Timeline').press('End')
  await expectTick(tick + 1)
}

async function watchGuardsMove(page) {
  const before = await page.locator('canvas').screenshot()
  await expect
    .poll(async () => before.equals(await page.locator('canvas').screenshot()), { timeout: 30_000 })
    .toBe(false)
}

describeWith('Chromium', chromiumPath, 'the browser examples', () => {
  test.each([
    ['phaser', 'The dog has the bone.'],
    ['hot-reload', 'The wolf is in Prowl'],
    ['workbench', 'The dog is in'],
    ['worker', '1000 birds'],
    ['three', 'Guard 1: '],
    ['peers', /Tick \d+, after [1-9]\d* rollbacks. In step at tick [1-9]/],
    ['inspector', '<b>sheep</b> #1'],
  ])('%s bundles under Vite with no configuration, and runs', async (name, text) => {
    const root = scratch('packed', 'examples', name)
    await build({ root, base: './', configFile: false, logLevel: 'error' })
    const [server, browser] = await Promise.all([
      serve(`${root}/dist`),
      launch(name === 'three' ? undefined : WITHOUT_WEBGL),
    ])
    try {
      const page = await browser.newPage()
      const errors = []
      page
        .on('pageerror', (error) => errors.push(error))
        .on('console', (message) => message.type() === 'error' && errors.push(message.text()))
      await page.goto(server.url)
      await page.getByText(text).first().waitFor()
      if (name === 'three') await watchGuardsMove(page)
      if (name === 'inspector') await pauseAndRewind(page)
      expect(errors).toEqual([])
      expect(await page.locator('h2 b, svg i, td > i:not([class])').count()).toBe(0)
    } finally {
      await browser.close()
      server.close()
    }
  })
})

describeWith('Chromium', chromiumPath, 'a page with no bundler', () => {
  test('loads the package as it is', async () => {
    cpSync('examples/plain', scratch('plain'), { recursive: true })
    cpSync(scratch('packed', 'node_modules/prowl-ecs/dist/browser'), scratch('plain', 'browser'), { recursive: true })
    const [server, browser] = await Promise.all([serve(scratch('plain')), launch(WITHOUT_WEBGL)])
    try {
      const page = await browser.newPage()
      await page.goto(server.url)
      expect(await page.getByText('The dog arrived').textContent()).toMatch(/tick \d\d/)
    } finally {
      await browser.close()
      server.close()
    }
  })
})

describeWith('Chromium', chromiumPath, 'prowl dev', () => {
  test('swaps in each saved edit at the same tick, survives errors, and reloads the map', async () => {
    await installInEmptyFolder('dev', tarball)
    for (const name of ['pixi.js', 'vite'])
      symlinkSync(resolve('node_modules', name), scratch('dev', 'node_modules', name))
    const source = readFileSync('examples/game.ts', 'utf8')
    const edit = (from, to) => writeFileSync(scratch('dev', 'game.ts'), source.replace(from, to))
    const drawMap = (width) =>
      writeFileSync(scratch('dev', 'map.json'), JSON.stringify({ bounds: { x: 0, y: 0, width, height: 600 } }))
    edit('', '')
    drawMap(800)
    const command = scratch('dev', 'node_modules', '.bin', 'prowl')
    const server = spawn(process.execPath, [command, 'dev', './game.ts', '--port', '0', '--level', 'map.json'], {
      cwd: scratch('dev'),
    })
    const browser = await launch(WITHOUT_WEBGL)
    try {
      const [address] = /http:\S+/.exec(String(await once(server.stdout, 'data')))
      const page = await browser.newPage()
      await page.goto(`${address}?tick=100`)
      await settled(page)
      await select(page, 1)
      await press(page, 'Zoom in')
      const view = await page.evaluate('workbench.stage.view')
      const lineOf = (text) => source.slice(0, source.indexOf(text)).split('\n').length

      edit("{ after: 3, to: 'Home' }] },", "{ after: 1, to: 'Nap' }] }, Nap: {},")
      await page.locator('.prowl-diagram').getByText('Nap').waitFor()
      expect({ tick: await tickOf(page), view: await page.evaluate('workbench.stage.view') }).toEqual({
        tick: 100,
        view,
      })
      await press(page, 'Replay with the new code')
      await expect.poll(() => readInspector(page), { timeout: 20_000 }).toContain('Roam → Nap: after 1 s1.00 s')
      await page.getByRole('button', { name: 'Play', exact: true }).waitFor()
      expect(await tickOf(page)).toBe(100)

      edit('Home: {', 'Home: {{')
      await page.getByText(`game.ts:${lineOf('Home: {')}`).waitFor()
      edit("initial: 'Roam'", "initial: 'Rome'")
      await page.getByText(new RegExp(`game.ts:${lineOf('defineMachine({')}\\s.*Rome`)).waitFor()
      edit('a.steer.wander()', 'a.steer.wonder()')
      await press(page, 'Drop it and go on')
      await press(page, 'Step')
      await page.getByText(new RegExp(`game.ts:${lineOf('a.steer.wander')}\\s.*wonder`)).waitFor()
      expect(await tickOf(page)).toBe(101)

      drawMap(900)
      await expect
        .poll(() => page.evaluate('workbench.session.run.ai.level.bounds.width'), { timeout: 10_000 })
        .toBe(900)
    } finally {
      server.kill()
      await browser.close()
    }
  })
})
