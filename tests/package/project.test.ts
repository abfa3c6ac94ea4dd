// The command and the page in a project as people have them: aliases, JSON, assets, decorators, and files that come and go.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, resolve } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { chromiumPath, launch } from '../../scripts/browser.mjs'
import { describeWith, scratchFolder } from '../support/environment'
import { advanceBy, hashOf, press, select, tickOf, WITHOUT_WEBGL } from '../support/page'

const scratch = scratchFolder()
const at = (path = '') => scratch('100% game', path)
const MAIN = resolve('dist/src/cli/main.js')

function write(path, text) {
  mkdirSync(dirname(at(path)), { recursive: true })
  writeFileSync(at(path), text)
}

const prowl = async (...words) =>
  JSON.parse((await promisify(execFile)(process.execPath, [MAIN, ...words, '--json'], { cwd: at() })).stdout)

const GAME = `import { addEntity } from 'bitecs'
import { attach, defineMachine, defineScenario } from 'prowl-ecs'
import { speed } from '@/tune'
const wolf = defineMachine({
  name: 'wolf',
  initial: 'Roam',
  states: {
    Roam: { enter: (a) => a.steer.wander(), transitions: [{ after: 2, to: 'Rest' }] },
    Rest: {},
  },
})
export default defineScenario({
  name: 'den',
  machines: [wolf],
  setup(ai) {
    if (speed !== 41) throw new Error('The speed is ' + speed)
    attach(ai, addEntity(ai.world), { x: 0, y: 0, machine: wolf, steering: { maxSpeed: speed } })
  },
})
`
const TUNE = `import { base } from './numbers.json'
import icon from './wolf.png'
declare const __BONUS__: number
namespace Pace { export const extra = 7 }
class Base { pace = 3 }
class Wolf extends Base { pace!: number }
const doubled = (target: any) => void (target.factor = 2)
@doubled
class Pack { static factor: number }
const { more } = await (await fetch('/more.json')).json()
export const speed = base + Pace.extra + new Wolf().pace + Pack.factor + icon.length + __BONUS__ + more + Number(import.meta.env.VITE_PACE) + Number(import.meta.env.DEV)
`

beforeAll(() => {
  write('package.json', '{ "type": "module" }')
  write('tsconfig.json', JSON.stringify({ compilerOptions: { target: 'ES2020', experimentalDecorators: true } }))
  write(
    'vite.config.js',
    `export default { base: '/game/', define: { __BONUS__: 4 }, resolve: { alias: { '@': ${JSON.stringify(at('src'))} } } }`,
  )
  write('.env', 'VITE_PACE=5')
  write('public/more.json', '{ "more": 1 }')
  write('src/numbers.json', '{ "base": 5 }')
  write('src/wolf.png', 'x')
  write('src/tune.ts', TUNE)
  write('src/game.ts', GAME)
  write('index.html', '<p>The game')
  write('editor', `#!/bin/sh\necho "$@" >> "${at('opened')}"`)
  chmodSync(at('editor'), 0o755)
  mkdirSync(at('node_modules'))
  symlinkSync(resolve('node_modules/bitecs'), at('node_modules/bitecs'))
  symlinkSync(resolve('.'), at('node_modules/prowl-ecs'))
})

// The set-up throws unless every part of the speed has the same meaning.
test('bench and soak give the module the meaning that run does', async () => {
  expect(await prowl('run', 'src/game.ts', '--seconds', '1')).toMatchObject({ ticks: 60 })
  expect((await prowl('bench', 'src/game.ts', '--ticks', '5', '--rounds', '1')).results).toHaveLength(1)
  expect((await prowl('soak', 'src/game.ts', '--seeds', '1', '--seconds', '1')).findings).toEqual([])
})

describeWith('Chromium', chromiumPath, 'under prowl dev', () => {
  let server, browser, page, squatter, address
  const notice = () => expect.poll(() => page.locator('#notice').textContent(), { timeout: 20_000 })
  const isSameRun = async () =>
    expect([await page.evaluate('window.isSamePage'), await tickOf(page)]).toEqual([true, 60])

  beforeAll(async () => {
    // It stands for the game's own server. A machine without IPv6 has no such address to take.
    squatter = createServer()
      .on('error', () => {})
      .listen(5173, '::1')
    write('map.json', '{}')
    server = spawn(process.execPath, [MAIN, 'dev', 'src/game.ts', '--level', 'map.json'], {
      cwd: at(),
      env: { ...process.env, LAUNCH_EDITOR: at('editor') },
    })
    address = /http:\S+/.exec(String(await once(server.stdout, 'data')))[0]
    browser = await launch(WITHOUT_WEBGL)
    page = await browser.newPage()
    await page.goto(`${address}?tick=60`)
    await page.waitForFunction('window.workbench?.session.run.ai.tick === 60', undefined, { timeout: 60_000 })
    await page.evaluate('window.isSamePage = true')
  })
  afterAll(async () => {
    server.kill()
    squatter.close()
    await browser.close()
  })

  test('the page is ours, has the hash of run, and serves the manual', async () => {
    if (squatter.listening) expect(address).not.toContain(':5173')
    expect(await hashOf(page)).toBe((await prowl('run', 'src/game.ts', '--seconds', '1', '--level', 'map.json')).hash)
    const link = await page.getByRole('link', { name: /^Read the/ }).evaluate(({ href }) => href)
    expect(await (await fetch(link)).text()).toContain('Prowl')
  })

  test('a click on a state shows its lines, and opens them in the editor', async () => {
    await select(page, 1)
    await page.locator('.prowl-diagram').getByText('Roam').click()
    await page.getByRole('button', { name: 'src/game.ts:8' }).waitFor()
    expect(await page.locator('.prowl-source pre').textContent()).toBe(GAME.split('\n')[7].trim())
    await expect.poll(() => existsSync(at('opened')) && readFileSync(at('opened'), 'utf8')).toContain('game.ts')
  })

  test('files are created, renamed and deleted, and the run goes on', async () => {
    write('src/game.ts', `import './extra'\n${GAME}`)
    await notice().toContain('extra')
    write('src/extra.ts', 'export {}')
    await notice().toContain('The new code runs from tick 60.')
    renameSync(at('src/extra.ts'), at('src/other.ts'))
    await notice().toContain('./extra')
    write('src/game.ts', `import './other'\n${GAME}`)
    await notice().toContain('The new code runs')
    rmSync(at('src/other.ts'))
    await notice().toContain('./other')
    write('index.html', '<p>Another game')
    write('src/game.ts', GAME)
    await notice().toContain('The new code runs')
    await isSameRun()
  })

  test('an error in the map stands while code is saved, and news goes when it is old', async () => {
    write('map.json', '{ "obstacles": 3 }')
    await notice().toContain('obstacles')
    write('src/game.ts', GAME.replace('Rest: {}', 'Rest: {}, Howl: {}'))
    await page.locator('.prowl-diagram').getByText('Howl').waitFor()
    await notice().toMatch(/^(?!.*new code).*obstacles/s)
    await isSameRun()
    write('map.json', '{ }')
    await notice().toContain('started again')
    await advanceBy(page, 500)
    await notice().toBe('')
  })

  test('a replay over a renamed state asks about it, and a breakpoint on that state says what has become of it', async () => {
    await press(page, 'Reset')
    await page.getByLabel('Break when').selectOption('state')
    await page.getByLabel('Break on').selectOption('wolf.Roam')
    await advanceBy(page, 700)
    write('src/game.ts', GAME.replaceAll('Roam', 'Prowl'))
    await page.getByText('This run has no state wolf.Roam').waitFor()
    await press(page, 'Replay with the new code')
    await notice().toContain('Was that a rename?')
    expect(await tickOf(page)).toBe(700)
    await page.getByLabel('Speed', { exact: true }).selectOption('16')
    await press(page, 'Renamed to Prowl')
    await notice().toContain('Replaying')
    await notice().toBe('')
    await select(page, 1)
    expect(await page.getByRole('row', { name: /^Rest/ }).first().textContent()).toBe('Rest9.67 s')
  })
})
