import { readFileSync } from 'node:fs'
import { recordScenario, scenarios } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { chromiumPath } from '../../scripts/browser.mjs'
import { describeWith, prowlJson, scratchFolder } from '../support/environment'
import {
  advanceBy,
  clickWorld,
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
import { seeded } from '../support/world'

const scratch = scratchFolder()
const headOf = (page) => page.evaluate('workbench.session.history.head')
const bandsOf = (page) => page.evaluate('workbench.inspector.agent.chronicle.bands(workbench.inspector.selected)')
const YARD = JSON.stringify({ bounds: { x: 0, y: 0, width: 777, height: 500 }, obstacles: [] })

describeWith('Chromium', chromiumPath, 'the workbench', () => {
  const open = usePage()

  test.each([
    ['cat-and-mouse', 5],
    ['magic-cat', 2],
    ['hunt', 500],
  ])('reads the same at a tick of %s, whether it played, stepped or jumped there', async (scenario, ref) => {
    const [draw, tick] = [seeded(ref), 421]
    const page = await open(`scenario=${scenario}&tick=${tick - 3}`)
    await select(page, ref)
    await page.evaluate(`workbench.session.stopAt = ${tick}, workbench.setPaused(false)`)
    await expect.poll(() => tickOf(page), { timeout: 10_000 }).toBe(tick)
    const played = await readInspector(page)
    expect(played).toMatch(/Forces[^]*total\d/)
    await advanceBy(page, 200)
    for (let trip = 0; trip < 6; trip++) {
      await seek(page, Math.floor(draw(0, tick + 200)))
      if (trip % 3 === 0) await select(page, 1)
      await seek(page, tick - (trip % 2))
      await select(page, ref)
      if (trip % 2) await press(page, 'Step')
      expect(await readInspector(page)).toBe(played)
    }
  })

  test('in a crowd, says what it does not know, and draws no band there', async () => {
    const page = await open('scenario=hunt&agents=2500&tick=100')
    await select(page, 500)
    expect(await readInspector(page)).toMatch(/Not known before tick \d+/)
    await advanceBy(page, 20)
    const bands = await bandsOf(page)
    await select(page, 500)
    expect(await bandsOf(page)).toEqual(bands)
    expect({ startsLate: bands[0].from > 60, to: bands.at(-1).to }).toEqual({ startsLate: true, to: 120 })
  })

  test('keeps the last transitions of an agent that has died, and follows a number to its agent', async () => {
    const page = await open('scenario=cat-and-mouse&tick=1')
    await page.getByLabel('Break when').selectOption('state')
    await page.getByLabel('Break on').selectOption('mouse.Dead')
    await page.getByLabel('Speed', { exact: true }).selectOption('16')
    await press(page, 'Play')
    const [, ref, tick] = /#(\d+) entered Dead in tick (\d+)/.exec(
      await page.getByText(/^Paused: /).textContent({ timeout: 60_000 }),
    )
    await page.getByRole('button', { name: 'Play', exact: true }).waitFor()
    expect({ tick: await tickOf(page), title: (await readInspector(page)).split('\n')[0] }).toEqual({
      tick: +tick + 1,
      title: `mouse #${ref}`,
    })
    await select(page, 1)
    await page
      .getByRole('button', { name: `#${ref}`, exact: true })
      .first()
      .click()
    await advanceBy(page, 60)
    expect(await readInspector(page)).toMatch(new RegExp(`#${ref} is not in the world[^]*→ Dead: on DIE`))
  })

  test('only a deliberate input replaces the recorded future, and the page says so', async () => {
    const page = await open('scenario=fish&tick=100')
    await page.keyboard.down('ArrowLeft')
    await advanceBy(page, 100)
    const hash = await hashOf(page)
    await seek(page, 150)
    await select(page, 2)
    await page.keyboard.up('ArrowLeft')
    await page.getByLabel('Kernels').selectOption('js')
    expect(await page.evaluate('workbench.inspector.selected')).toBe(2)
    await page.getByLabel('Select', { exact: true }).check()
    await clickWorld(page, { x: -3, y: -3 })
    await seek(page, 200)
    expect(await hashOf(page)).toBe(hash)
    await seek(page, 140)
    await page.locator('#stage').press('Space')
    await page.getByText('has replaced the 1.0 s').waitFor()
    expect(await headOf(page)).toBe(140)
  })

  test('saving changes nothing, and a replay opens whole, stops at its end and gives its verdict', async () => {
    const page = await open('scenario=cat-and-mouse&tick=40')
    await page.getByLabel('Spawn', { exact: true }).check()
    await clickWorld(page, { x: 30, y: 300 })
    const hash = await hashOf(page)
    const file = await save(page, 'Save replay', scratch)
    const text = readFileSync(file, 'utf8')
    expect({ tick: await tickOf(page), hash: await hashOf(page) }).toEqual({ tick: 40, hash })
    expect(prowlJson('replay', file)).toMatchObject({ hash, matches: true })
    await page.locator('#picker').setInputFiles(file)
    await page.getByText('Opened').waitFor()
    expect(readFileSync(await save(page, 'Save replay', scratch), 'utf8')).toBe(text)
    await press(page, 'Play')
    await page.getByText('every hash matched').waitFor()
    expect({ tick: await tickOf(page), hash: await hashOf(page) }).toEqual({ tick: 40, hash })
    await page.locator('#picker').setInputFiles('tests/fixtures/released/steering.replay.json')
    await page.getByText('Opened').waitFor()
    await page.getByLabel('Timeline').press('End')
    await page.getByText('not compared').waitFor()
  })

  test('the replay of a soak’s finding opens at its tick, with its agent selected', async () => {
    const recording = recordScenario(scenarios['cat-and-mouse'])
    while (recording.ai.tick < 200) {
      if (recording.ai.tick === 50) recording.input({ action: 'spawn', x: 30, y: 300 })
      recording.step()
    }
    const focus = { tick: 130, agent: 10, message: 'At tick 130, agent 10 <b>dawdles</b>.' }
    const page = await open('scenario=fish')
    await drop(page, { 'finding.replay.json': JSON.stringify({ ...recording.replay(), focus }) })
    await page.getByText(focus.message).waitFor()
    expect([await tickOf(page), await page.evaluate('workbench.inspector.selected')]).toEqual([130, 10])
  })

  test('a snapshot opens paused, and remembers the user’s map', async () => {
    const page = await open('scenario=cat-and-mouse&tick=1')
    await drop(page, { 'yard.json': YARD })
    await page.getByText('Opened').waitFor()
    await advanceBy(page, 7)
    const other = await open('scenario=steering')
    await other.locator('#picker').setInputFiles(await save(page, 'Save snapshot', scratch))
    await other.getByText('paused at tick 7').waitFor()
    await press(other, 'Reset')
    expect(await other.evaluate('workbench.session.run.ai.level.bounds.width')).toBe(777)
  })

  test('a refused value or address is explained, and the run and the address stay', async () => {
    const page = await open('scenario=cat-and-mouse&mise=3&seed=4&tick=9')
    await page.getByText(/"mise"/).waitFor()
    for (const [label, value, message] of [
      ['Seed', '', 'The seed must be a whole number'],
      ['mice', 2.5, 'mice must be a whole number'],
    ]) {
      await setField(page, label, value)
      await page.locator('.refusal', { hasText: message }).waitFor()
    }
    const values = await Promise.all(
      ['Seed', 'mice'].map((label) => page.getByLabel(label, { exact: true }).inputValue()),
    )
    expect({ values, tick: await tickOf(page), address: new URL(page.url()).search }).toEqual({
      values: ['4', '8'],
      tick: 9,
      address: '?scenario=cat-and-mouse&mise=3&seed=4&tick=9',
    })
  })

  test('says what can be opened, takes a late tileset, and shows a map’s warnings', async () => {
    const page = await open('scenario=cat-and-mouse&tick=1')
    await drop(page, { 'cat.png': 'a picture' })
    await page.getByText('You can open a snapshot').waitFor()
    const map =
      '<map orientation="orthogonal" width="2" height="1" tilewidth="400" tileheight="400"><tileset firstgid="1" source="a.tsx"/><layer name="grass" width="2" height="1"><data encoding="csv">0,1</data></layer></map>'
    await drop(page, { 'yard.tmx': map })
    await page.getByText('drop it here too').waitFor()
    await drop(page, { 'a.tsx': '<tileset tilewidth="400" tileheight="400"/>' })
    await page.getByText(/Opened yard.tmx[^]*grass/).waitFor()
  })

  test('says what it is and what a scene shows, and has no costs before a tick has been played', async () => {
    const page = await open('scenario=steering&scene=arrive&tick=5')
    for (const text of ['game-agent AI', 'a.steer.arrive(point)', 'Not measured']) await page.getByText(text).waitFor()
    const docs = await page.request.get(
      await page.getByRole('link', { name: 'Read the docs' }).evaluate(({ href }) => href),
    )
    expect(await docs.text()).toContain('Getting_started.html')
  })

  test('a sweep keeps to its limit and its scenario, and measures each population once', async () => {
    const page = await open('scenario=cat-and-mouse&tick=1')
    await page.evaluate(() => (window.workbench.sweep.limit = '300'))
    await press(page, 'Sweep populations')
    await drop(page, { 'other.replay.json': readFileSync('tests/fixtures/released/steering.replay.json', 'utf8') })
    await page.getByText('Done.').waitFor()
    const points = JSON.parse(readFileSync(await save(page, 'Save JSON', scratch), 'utf8'))
    expect(points.map(({ scenario, agents }) => `${scenario} ${agents}`)).toEqual([
      'cat-and-mouse 100',
      'cat-and-mouse 300',
    ])
  })
})
