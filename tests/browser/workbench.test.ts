import { readFileSync } from 'node:fs'
import { defineMachine, toMermaid } from 'prowl-ecs'
import { scenarios } from 'prowl-ecs/scenarios'
import { action, defineTree, sequence, treeToMermaid } from 'prowl-ecs/trees'
import { describe, expect, test } from 'vitest'
import { chromiumPath, SOFTWARE_GL } from '../../scripts/browser.mjs'
import { describeWith, prowlJson, scratchFolder } from '../support/environment'
import {
  advanceBy,
  agentsOf,
  clickWorld,
  drop,
  save,
  hashOf,
  picture,
  press,
  setField,
  settled,
  tickOf,
  usePage,
} from '../support/page'

const scratch = scratchFolder()

async function expectDrawnAndMoving(page) {
  const before = await picture(page)
  await page.waitForFunction((tick) => window.workbench.session.run.ai.tick > tick + 20, await tickOf(page))
  // A blank picture compresses to next to nothing.
  expect(before.length > 6000).toBe(true)
  expect(before.equals(await picture(page))).toBe(false)
}

describeWith('Chromium', chromiumPath, 'the workbench', () => {
  const open = usePage()

  test('one floor is shown at a time, and it follows the selected agent', async () => {
    const page = await open('scenario=steering&scene=bridge&tick=1')
    const floor = page.getByLabel('Floor', { exact: true })
    await expect.poll(() => floor.inputValue()).toBe('0')
    const below = await picture(page)
    await floor.selectOption('1')
    await expect.poll(async () => below.equals(await picture(page))).toBe(false)
    await floor.selectOption('0')
    await page.evaluate('workbench.inspector.select(3)')
    await press(page, 'Play')
    await expect.poll(() => floor.inputValue(), { timeout: 30_000, interval: 20 }).toBe('1')
  })

  test.each(Object.keys(scenarios))('%s is drawn and moving', async (name) =>
    expectDrawnAndMoving(await open(`scenario=${name}`)),
  )

  test('pause, step, speed, reset and parameters work, and the address reproduces the run', async () => {
    const page = await open('scenario=fish&seed=3')
    await press(page, 'Pause')
    await setField(page, 'small', 5)
    await page.getByRole('button', { name: 'Step' }).press('Enter')
    expect(await tickOf(page)).toBe(1)
    expect(new URL(page.url()).search).toBe('?scenario=fish&seed=3&small=5')
    expect(await hashOf(page)).toBe(prowlJson('run', 'fish', '--seed', 3, '--set', 'small=5', '--seconds', 1 / 60).hash)
    await setField(page, 'small', -1)
    await page.getByText('small must be a whole number').waitFor()
    await press(page, 'Reset')
    expect(await tickOf(page)).toBe(0)
    await page.getByLabel('Speed', { exact: true }).selectOption('16')
    await press(page, 'Play')
    await page.waitForFunction('workbench.speed === 16 && workbench.session.run.ai.tick > 300')
  })

  test('the camera pans, zooms and follows', async () => {
    const page = await open('tick=1')
    const view = () => page.evaluate('workbench.stage.view')
    const fitted = await view()
    await page.mouse.move(500, 300)
    await page.mouse.wheel(0, -400)
    await expect.poll(async () => (await view()).width).toBeLessThan(fitted.width)
    const zoomed = await view()
    await page.mouse.down()
    await page.mouse.move(420, 300, { steps: 4 })
    await page.mouse.up()
    expect((await view()).x).toBeGreaterThan(zoomed.x)
    await press(page, 'Next agent')
    await page.getByLabel('Follow').check()
    const [cat] = await agentsOf(page)
    await expect
      .poll(async () => view().then(({ x, width }) => Math.abs(x + width / 2 - cat.x)), { timeout: 10_000 })
      .toBeLessThan(1)
  })

  test('a click inspects an agent, spawns one, or makes a noise', async () => {
    const page = await open('scenario=magic-cat&tick=200')
    await clickWorld(page, (await agentsOf(page))[1])
    await page.getByLabel('Make a noise').check()
    await clickWorld(page, { x: 60, y: 200 })
    await press(page, 'Step')
    const panel = page.getByRole('region', { name: 'Inspector' })
    for (const text of [
      'keeper #2',
      'suspended',
      '→ Search.Approach: when alertOnRound',
      'heard a noise at',
      'followPath',
      'gameEndsAt',
    ])
      await panel.getByText(text).first().waitFor()
    expect(await panel.locator('[aria-current]').allTextContents()).toEqual(['Search', 'Approach'])
    expect(await panel.locator('.prowl-last').count()).toBe(1)
    await expect.poll(() => page.locator('#bands').getAttribute('aria-label')).toContain('Search.Approach')
    await page.getByLabel('Scenario').selectOption('cat-and-mouse')
    await page.getByLabel('Spawn', { exact: true }).check()
    await clickWorld(page, { x: 30, y: 300 })
    expect((await agentsOf(page)).length).toBe(10)
  })

  test.each([
    ['magic-cat&tick=2400', ['State colours', 'Sight cones', 'Rooms and doors', 'Grid']],
    ['steering&scene=hide&tick=30', ['Forces', 'Hiding spots']],
    ['steering&scene=followPath&tick=9', ['Paths']],
    ['cat-and-mouse&tick=700', ['Stimuli']],
  ])('each overlay changes the picture in %s', async (query, titles) => {
    const page = await open(`scenario=${query}`)
    for (const title of titles) {
      const before = await picture(page)
      await page.getByLabel(title, { exact: true }).press('Space')
      await expect.poll(async () => before.equals(await picture(page)), { message: title, timeout: 10_000 }).toBe(false)
    }
  })

  test('rewinding a minute and playing on reaches the same hash, input included, and its files run in the command', async () => {
    const page = await open('scenario=fish&tick=900')
    await page.keyboard.down('ArrowLeft')
    await advanceBy(page, 100)
    await page.keyboard.up('ArrowLeft')
    await page.evaluate('workbench.session.seek(4200)')
    const hash = await hashOf(page)
    const track = await page.getByLabel('Timeline').boundingBox()
    await page.mouse.move(track.x + track.width - 3, track.y + 9)
    await page.mouse.down()
    await page.mouse.move(track.x - 5, track.y + 9, { steps: 3 })
    await page.mouse.up()
    await settled(page)
    expect(await tickOf(page)).toBeLessThanOrEqual(600)
    await page.evaluate('workbench.session.history.checkpoints.length = 1')
    await page.getByLabel('Timeline').press('End')
    expect(await hashOf(page)).toEqual(hash)
    expect(await tickOf(page)).toBe(4200)

    const [snapshot, replay] = [await save(page, 'Save snapshot', scratch), await save(page, 'Save replay', scratch)]
    expect(prowlJson('run', 'fish', '--load', snapshot, '--seconds', 0).hash).toEqual(hash)
    expect(prowlJson('replay', replay)).toMatchObject({ hash, matches: true })
    for (const file of [replay, snapshot]) {
      await page.getByLabel('Scenario').selectOption('flock')
      await page.locator('#picker').setInputFiles(file)
      await page.getByText('Opened').waitFor()
      await page.getByLabel('Timeline').press('End')
      expect(await hashOf(page)).toBe(hash)
    }
  })

  test('stress: 100,000 agents stay under control, kernels switch in place, and a sweep is plotted and saved', async () => {
    const page = await open('scenario=flock&tick=30')
    const hash = await hashOf(page)
    await page.getByLabel('Kernels').selectOption('js')
    expect(await hashOf(page)).toEqual(hash)
    expect(await page.evaluate('workbench.session.run.ai.kernels')).toBe('js')
    await press(page, 'Sweep populations')
    await page.getByText(/Measuring \d+,000 /).waitFor()
    await press(page, 'Cancel')
    expect(await page.locator('#sweep-chart polyline').count()).toBe(7)
    expect(await page.locator('#sweep-chart').textContent()).toContain('budget, 16.7 ms')
    expect(readFileSync(await save(page, 'Save CSV', scratch), 'utf8')).toEqual(
      expect.stringMatching(/^scenario,agents.*\nflock,100,js,/),
    )
    expect(JSON.parse(readFileSync(await save(page, 'Save JSON', scratch), 'utf8'))[1].agents).toBe(300)
    await press(page, 'Close')
    await setField(page, 'Population', 100_000)
    await press(page, 'Play')
    await page.getByText('over budget').waitFor({ timeout: 60_000 })
    await press(page, 'Pause')
    expect(await page.evaluate('[workbench.session.run.ai.agentCount, workbench.session.history.bytes < 1e8]')).toEqual(
      [100_000, true],
    )
  })

  test('a dropped map is run; a bad one shows its message as text, and the run goes on', async () => {
    const page = await open('scenario=cat-and-mouse&tick=5')
    const map =
      '<map orientation="orthogonal" width="2" height="1" tilewidth="400" tileheight="400"><tileset firstgid="1" source="art/&lt;img src=x&gt;.tsx"/><layer name="walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>'
    await drop(page, { 'yard.tmx': map })
    await page.getByText('tileset "art/<img src=x>.tsx"').waitFor()
    expect(await tickOf(page)).toBe(5)
    await drop(page, { '<img src=x>.tsx': '<tileset tilewidth="400" tileheight="400"/>', 'yard.tmx': map })
    await page.getByText('Opened yard.tmx').waitFor()
    await page.getByLabel('Kernels').selectOption('js')
    await press(page, 'Reset')
    expect(
      await page.evaluate(
        '[workbench.session.run.ai.level.bounds.width, workbench.session.run.ai.level.obstacles.length]',
      ),
    ).toEqual([800, 1])
  })

  test.each([
    [390, 3],
    [2560, 1],
  ])('the layout holds at %i pixels and density %i, and every control has a name', async (width, deviceScaleFactor) => {
    const page = await open('scenario=magic-cat&tick=5', { viewport: { width, height: 800 }, deviceScaleFactor })
    const facts = await page.evaluate(() => {
      const canvas = document.querySelector('#stage canvas')
      const nameless = [...document.querySelectorAll('button, input, select')].filter(
        (control) => !control.ariaLabel && !control.labels.length && !control.textContent,
      )
      return [
        document.documentElement.scrollWidth,
        Math.round(canvas.width / canvas.clientWidth),
        canvas.clientWidth > innerWidth / 2,
        nameless.length,
      ]
    })
    expect(facts).toEqual([width, deviceScaleFactor, true, 0])
  })

  test('a tab that was hidden does not race to catch up', async () => {
    const page = await open('tick=1')
    expect(
      await page.evaluate(
        'workbench.paused = false, workbench.idleUntil = 0, workbench.frame(performance.now() + 600_000), workbench.session.run.ai.tick',
      ),
    ).toBeLessThanOrEqual(8)
  })

  test('Mermaid’s own parser accepts every diagram, and awkward names', async () => {
    const page = await open('tick=1')
    const names = [
      'two words',
      '"quoted"',
      'Éveillé',
      'a:b;c --> d',
      '<b>{x}</b>',
      '%% #1',
      'direction LR',
      'line\nbreak',
      'state',
      '[*]',
    ]
    const states = Object.fromEntries(
      names.map((name) => [
        name,
        { initial: name, states: { [name]: {} }, transitions: [{ when: name, push: names[0] }, { pop: true }] },
      ]),
    )
    const awkward = defineMachine({
      name: 'a "b"',
      initial: names[1],
      guards: Object.fromEntries(names.map((name) => [name, () => true])),
      states,
    })
    const groups = [[awkward], ...Object.values(scenarios).flatMap(({ machines }) => (machines ? [machines] : []))]
    await page.addScriptTag({ path: 'node_modules/mermaid/dist/mermaid.min.js' })
    const tree = treeToMermaid(defineTree({ name: 'a "b"', root: sequence(...names.map((name) => action(name, {}))) }))
    expect((await page.evaluate((source) => window.mermaid.parse(source), tree)).diagramType).toMatch(/^flowchart/)
    for (const text of [...groups, ...groups.flat()].map((machines) => toMermaid(machines)))
      expect((await page.evaluate((source) => window.mermaid.parse(source), text)).diagramType).toMatch(/^state/)
  })

  test('without WebGL, a label shows its own text after another scenario has been drawn', async () => {
    const [fresh, used] = [await open('scenario=fish&tick=0'), await open('scenario=cat-and-mouse&tick=700')]
    await used.getByLabel('Scenario').selectOption('fish')
    expect(await used.evaluate('workbench.stage.app.renderer.name')).toBe('canvas')
    await expect.poll(async () => (await picture(used)).equals(await picture(fresh)), { timeout: 10_000 }).toBe(true)
  })

  describe('with WebGL', () => {
    const open = usePage({ flags: SOFTWARE_GL })
    const SMALL_WINDOW = { viewport: { width: 420, height: 400 } }

    test('it draws', async () => {
      const page = await open('scenario=cat-and-mouse', SMALL_WINDOW)
      expect(await page.evaluate('workbench.stage.app.renderer.name')).toBe('webgl')
      await expectDrawnAndMoving(page)
    })

    test('switching scenario 20 times leaks no textures, listeners or tickers', async () => {
      const page = await open('tick=1', SMALL_WINDOW)
      const tools = await page.context().newCDPSession(page)
      const cycle = async (times) => {
        for (let index = 0; index < times; index++) {
          await page.selectOption('#scenario', ['fish', 'magic-cat', 'flock', 'steering', 'cat-and-mouse'][index % 5])
          await page.evaluate('new Promise(requestAnimationFrame)')
        }
        await tools.send('HeapProfiler.collectGarbage')
        const held = await page.evaluate(
          '(({ renderer, ticker }) => [renderer.texture.managedTextures.filter(Boolean).length, ticker.count, document.adoptedStyleSheets.length])(workbench.stage.app)',
        )
        return [...held, (await tools.send('Memory.getDOMCounters')).jsEventListeners]
      }
      const before = await cycle(5)
      expect((await cycle(20)).map((count, index) => count <= before[index] || [before[index], count])).toEqual([
        true,
        true,
        true,
        true,
      ])
    })
  })

  describe('under a policy that forbids WebAssembly', () => {
    const openStrict = usePage({
      headers: { 'content-security-policy': "default-src 'self'; img-src 'self' data:" },
      allowed: /script-src/,
    })
    test('it runs on the TypeScript kernels, with the same hash', async () => {
      const page = await openStrict('scenario=hunt&tick=120')
      expect(await page.locator('#kernels').inputValue()).toBe('js')
      expect(await hashOf(page)).toEqual(prowlJson('run', 'hunt', '--seconds', 2).hash)
    })
  })
})
