import { expect, test } from 'vitest'
import { chromiumPath } from '../../scripts/browser.mjs'
import { describeWith } from '../support/environment'
import { advanceBy, agentsOf, usePage } from '../support/page'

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

describeWith('Chromium', chromiumPath, 'playing by keyboard', () => {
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
})
