import { expect, test } from 'vitest'
import { chromiumPath } from '../../scripts/browser.mjs'
import { describeWith } from '../support/environment'
import { advanceBy, agentsOf, clickWorld, press, tickOf, usePage } from '../support/page'

const statsOf = (page) => page.evaluate('workbench.session.run.stats()')
const hudOf = (page) => page.locator('#hud').textContent()

/** Holds whichever arrow keys lead from one agent to the nearest of a kind, a few ticks at a time, until something is true. */
async function swimUntil(page, ref, kind, isDone) {
  const held = new Set()
  const hold = async (key, down) => {
    if (down === held.has(key)) return
    held[down ? 'add' : 'delete'](key)
    await page.keyboard[down ? 'down' : 'up'](key)
  }
  for (let round = 0; round < 600 && !(await isDone()); round++) {
    const all = await agentsOf(page)
    const self = all.find((a) => a.ref === ref)
    const [goal = self] = all
      .filter((a) => a.kind === kind)
      .sort((one, other) => Math.hypot(one.x - self.x, one.y - self.y) - Math.hypot(other.x - self.x, other.y - self.y))
    for (const [key, offset] of Object.entries({
      ArrowRight: goal.x - self.x,
      ArrowLeft: self.x - goal.x,
      ArrowDown: goal.y - self.y,
      ArrowUp: self.y - goal.y,
    }))
      await hold(key, offset > 3)
    await advanceBy(page, 10)
  }
  for (const key of [...held]) await hold(key, false)
}

describeWith('Chromium', chromiumPath, 'playing', () => {
  const open = usePage()
  const SMALL_WINDOW = { viewport: { width: 420, height: 400 } }

  test('the player eats a fish and wins a fight', async () => {
    const page = await open('scenario=fish&tick=1&predators=0&huntRange=0', SMALL_WINDOW)
    await swimUntil(
      page,
      11,
      1,
      async () => (await statsOf(page)).playerMeals > 0 || (await hudOf(page)).includes('strike'),
    )
    await swimUntil(page, 11, 2, async () => (await hudOf(page)).includes('strike'))
    for (let round = 0; round < 200 && (await statsOf(page)).playerWins === 0; round++) {
      if ((await hudOf(page)).includes('Now!')) await page.keyboard.press('Space')
      await advanceBy(page, 20)
    }
    await swimUntil(page, 11, 1, async () => (await statsOf(page)).playerMeals > 0)
    expect(await statsOf(page)).toMatchObject({ playerWins: 1 })
    expect(await hudOf(page)).toEqual(expect.stringMatching(/You.*fish eaten[1-9]/))
  })

  test('the cat walks, meows, is caught and struggles free', async () => {
    const page = await open('scenario=magic-cat&tick=1&takeover=3600', SMALL_WINDOW)
    const [before] = await agentsOf(page)
    await page.keyboard.down('w')
    await advanceBy(page, 70)
    await page.keyboard.up('w')
    expect((await agentsOf(page))[0].y).toBeLessThan(before.y - 100)
    for (let round = 0; round < 100 && !(await hudOf(page)).includes('Carried'); round++) {
      await page.keyboard.press('m')
      await advanceBy(page, 30)
    }
    expect(await hudOf(page)).toMatch(/Furious.*Carried/)
    for (let press = 0; press < 8; press++) await page.keyboard.press('Space')
    await advanceBy(page, 2)
    expect((await statsOf(page)).escapes).toBe(1)
    expect(await hudOf(page)).toEqual(expect.not.stringContaining('Carried'))
  })

  async function pick(name, options) {
    const page = await open('tick=1', options)
    await page.getByLabel('Scenario').focus()
    await page.getByLabel('Scenario').selectOption(name)
    return page
  }
  const inputsOf = (page) =>
    page.evaluate('workbench.session.history.record().inputs.map(({ action, x, y }) => [action, x, y].join())')

  test.each([
    ['fish', 'strike'],
    ['magic-cat', 'struggle'],
  ])('after picking %s from the list, or clicking Reset, the keys are the game’s', async (name, action) => {
    const page = await pick(name)
    await page.keyboard.press('ArrowDown')
    expect(await inputsOf(page)).toEqual(['move,0,1', 'move,0,0'])
    await press(page, 'Reset')
    await expect.poll(() => page.evaluate('document.activeElement.id')).toBe('stage')
    await page.keyboard.press('Space')
    expect(await inputsOf(page)).toEqual([`${action},0,0`])
    await page.getByRole('button', { name: 'Step' }).press('Space')
    expect(await tickOf(page)).toBe(1)
  })

  test.each([
    ['fish', ['strike']],
    ['magic-cat', ['meow', 'knockOver', 'door', 'struggle']],
  ])('every action of %s can be made by touch', async (name, actions) => {
    const page = await pick(name, { hasTouch: true, viewport: { width: 400, height: 800 } })
    const player = async () => (await agentsOf(page)).at(name === 'fish' ? -1 : 0)
    const { x, y, width } = await page.getByRole('button', { name: 'Move up' }).boundingBox()
    const [before, screen] = [await player(), await page.context().newCDPSession(page)]
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + width / 2, y: y + 9 }] })
    await advanceBy(page, 30)
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
    expect((await player()).y).toBeLessThan(before.y - 5)
    for (const button of await page.locator('#keys button:not(.arrow)').all()) await button.tap()
    expect(await inputsOf(page)).toEqual(['move,0,-1', 'move,0,0', ...actions.map((action) => `${action},0,0`)])
  })

  test('a click on a fish swims there, unless the tool is Select, and Escape deselects', async () => {
    const page = await pick('fish')
    const selected = () => page.evaluate('workbench.inspector.selected')
    const small = (await agentsOf(page)).find(({ kind }) => kind === 1)
    await clickWorld(page, small)
    expect({ selected: await selected(), inputs: await inputsOf(page) }).toEqual({
      selected: 0,
      inputs: [expect.stringMatching(/^moveTo/)],
    })
    await page.getByLabel('Select', { exact: true }).check()
    await clickWorld(page, small)
    expect(await selected()).toBe(small.ref)
    await page.keyboard.press('Escape')
    expect(await selected()).toBe(0)
  })

  test('the end of a game is told, with a way to play again, and the script’s wins are not the player’s', async () => {
    const page = await open('scenario=magic-cat&gameTime=5&tick=700')
    expect(await hudOf(page)).toContain('script : keeper2 : 0')
    await page.keyboard.press('m')
    await advanceBy(page, 1)
    expect(await hudOf(page)).toContain('you : keeper0 : 0')
    await advanceBy(page, 220)
    await page.getByText('You win!').waitFor()
    await press(page, 'Play again')
    expect(await hudOf(page)).toContain('you : keeper1 : 0')
  })
})
