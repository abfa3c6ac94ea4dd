import { readFileSync } from 'node:fs'
import { parseReplay, playReplay, scenarios } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { chromiumPath } from '../../scripts/browser.mjs'
import { describeWith, scratchFolder } from '../support/environment'
import {
  advanceBy,
  drop,
  hashOf,
  press,
  readInspector,
  save,
  seek,
  select,
  setField,
  tickOf,
  usePage,
} from '../support/page'

const scratch = scratchFolder()
const soon = (read) => expect.poll(read, { timeout: 20_000 })

describeWith('Chromium', chromiumPath, 'the page', () => {
  const open = usePage()
  const notice = (page) => soon(() => page.locator('#notice').textContent())

  test('a tree says how each node came out, reads the same after a rewind, folds, and shows its source', async () => {
    const page = await open('scenario=skirmish&tick=420')
    await select(page, 2)
    const tree = page.getByRole('list', { name: /^Tree diagram/ })
    const before = await tree.textContent()
    expect(before).toMatch(/failed (now|\d)/)
    expect(before).toContain('running')
    await advanceBy(page, 120)
    await seek(page, 420)
    await soon(() => tree.textContent()).toBe(before)
    await tree.locator('[data-result=failure] .prowl-node', { hasText: '?' }).first().click()
    expect(await page.locator('.prowl-source pre').textContent()).toMatch(/^test: /)
    await tree.getByRole('button', { name: /^Fold/ }).first().click()
    expect(await tree.locator('li').count()).toBe(1)
  })

  test("a machine says why each of its state's rows has not fired, and shows no JSON", async () => {
    const page = await open('scenario=magic-cat&tick=300')
    await select(page, 2)
    const text = await readInspector(page)
    expect(text).toMatch(/when \w+ → [\w.]+false/)
    expect(text).toMatch(/on \w+.* → [\w.]+waiting/)
    expect(text).not.toMatch(/[{}"[\]]/)
  })

  test('tuning is recorded as an input is, is undone by a rewind, and can be copied', async () => {
    const page = await open('scenario=flock&agents=40&tick=30')
    const speeds = () =>
      page.evaluate(() => [...new Set(window.workbench.session.run.ai.components.Steering.maxSpeed.slice(1, 41))])
    const usual = await speeds()
    await select(page, 3)
    await page.getByText('Tune', { exact: true }).click()
    await page.getByLabel('Tune for').selectOption('kind')
    await page.getByLabel('maxSpeed', { exact: true }).fill('33')
    expect([await speeds(), await page.locator('.prowl-tuning pre').textContent()]).toEqual([
      [33],
      expect.stringContaining('{ steering: { maxSpeed: 33 } }'),
    ])
    await advanceBy(page, 30)
    const replay = parseReplay(readFileSync(await save(page, 'Save replay', scratch), 'utf8'))
    expect(playReplay(scenarios.flock, replay).divergence).toBeUndefined()
    expect(replay.hashes.at(-1)).toEqual([60, await hashOf(page)])
    await seek(page, 10)
    expect(await speeds()).toEqual(usual)
  })

  test('a breakpoint outlasts a Reset, its notice ends with a rewind, and costs can be read while paused', async () => {
    const page = await open('scenario=cat-and-mouse&tick=0')
    await page.getByLabel('Break when').selectOption('state')
    await page.getByLabel('Break on').selectOption({ index: 2 })
    await press(page, 'Reset')
    await press(page, 'Play')
    await page.getByText(/^Paused: /).waitFor()
    await page.getByText(/ of 16.7 ms/).waitFor()
    await seek(page, 0)
    await soon(() => page.getByText(/^Paused: /).count()).toBe(0)
  })

  test('an unrelated tileset leaves the run alone, and a map is opened from its folder', async () => {
    const page = await open('scenario=horde&tick=0')
    await page.evaluate(() => {
      const file = (name, text) => ({
        name,
        isDirectory: false,
        fullPath: `/maps/${name}`,
        file: (give) => give(new File([text], name)),
      })
      const batches = [
        [
          file('notes.txt', 'x'),
          file('yard.json', '{ "bounds": { "x": 0, "y": 0, "width": 777, "height": 600 }, "obstacles": [] }'),
        ],
      ]
      const folder = {
        name: 'maps',
        isDirectory: true,
        createReader: () => ({ readEntries: (give) => give(batches.pop() ?? []) }),
      }
      const event = Object.assign(new Event('drop', { bubbles: true }), {
        dataTransfer: { items: [{ webkitGetAsEntry: () => folder }] },
      })
      document.querySelector('#stage').dispatchEvent(event)
    })
    await notice(page).toContain('Opened maps/yard.json.')
    await advanceBy(page, 20)
    await drop(page, { 'other.tsx': '<tileset tilewidth="8"/>' })
    await notice(page).toContain('does not use it')
    expect(await tickOf(page)).toBe(20)
  })

  test('a project of several levels gets a control that chooses one', async () => {
    const page = await open('scenario=horde&tick=0')
    const level = (identifier, pxWid) => ({
      identifier,
      iid: identifier,
      uid: pxWid,
      pxWid,
      pxHei: 400,
      worldX: 0,
      worldY: 0,
      fieldInstances: [],
      layerInstances: [],
    })
    const project = {
      jsonVersion: '1.5.3',
      defs: { layers: [], entities: [], tilesets: [], enums: [] },
      levels: [level('Cave', 500), level('Keep', 640)],
    }
    await drop(page, { 'world.ldtk': JSON.stringify(project) })
    await notice(page).toMatch(/^(?!.*--).*Choose one under Level/s)
    await page.getByLabel('Level', { exact: true }).selectOption('Keep')
    await soon(() => page.evaluate('workbench.session.run.ai.level.bounds.width')).toBe(640)
  })

  test('after a seed is entered, the arrows move the player', async () => {
    const page = await open('scenario=magic-cat&tick=0')
    await setField(page, 'Seed', 4)
    await page.getByLabel('Seed').fill('5')
    await page.keyboard.press('Enter')
    await soon(() => page.evaluate('document.activeElement.id')).toBe('stage')
    await page.keyboard.press('ArrowUp')
    expect(
      await page.evaluate('[workbench.session.run.ai.seed, workbench.session.history.inputsSoFar[0]]'),
    ).toMatchObject([5, { action: 'move', y: -1 }])
  })

  test('on a phone, one finger holds an arrow while another taps, and nothing covers the game', async () => {
    const page = await open('scenario=magic-cat&tick=0', { viewport: { width: 390, height: 844 }, hasTouch: true })
    const touch = await page.context().newCDPSession(page)
    const middleOf = async (name, id) => {
      const { x, y, width, height } = await page.getByRole('button', { name }).boundingBox()
      return { x: x + width / 2, y: y + height / 2, id }
    }
    const [arrow, action] = [await middleOf('Move right', 1), await middleOf('meow', 2)]
    for (const [type, touchPoints] of [
      ['touchStart', [arrow]],
      ['touchStart', [arrow, action]],
      ['touchEnd', [action]],
      ['touchEnd', []],
    ])
      await touch.send('Input.dispatchTouchEvent', { type, touchPoints })
    await page.getByRole('button', { name: 'meow' }).tap()
    await soon(() =>
      page.evaluate('workbench.session.history.inputsSoFar.map(({ action, x }) => action + x).join()'),
    ).toBe('move1,meow0,move0,meow0')
    const [hud, stage, story] = await Promise.all(
      ['#hud', '#stage', '#story'].map((part) => page.locator(part).boundingBox()),
    )
    expect([hud.y + hud.height <= stage.y, story.y + story.height <= 844]).toEqual([true, true])
  })

  test('a result goes when play resumes, and Play again keeps the score', async () => {
    const page = await open('scenario=magic-cat&tick=0')
    await page.getByRole('button', { name: 'meow' }).click()
    await page.evaluate(() => {
      const { history, run } = window.workbench.session
      while (!run.scenario.view.result(run)) history.step()
    })
    const tick = await tickOf(page)
    await press(page, 'Play again')
    await notice(page).toBe('')
    expect(await tickOf(page)).toBeGreaterThan(tick)
  })
})
