import puppeteer from 'puppeteer-core'
import { expect, test } from 'vitest'
import { findProgram, serve } from '../../scripts/browser.mjs'
import { describeWith, prowlJson } from '../support/environment'

const executablePath = findProgram('firefox-esr', 'firefox')

describeWith('Firefox', executablePath, 'Firefox', () => {
  test('runs the workbench to Node’s hash, inspects an agent, and plays a game', async () => {
    const [server, browser] = await Promise.all([
      serve('dist-page'),
      puppeteer.launch({ browser: 'firefox', executablePath }),
    ])
    try {
      const page = await browser.newPage()
      const errors = []
      const textOf = (selector) => page.$eval(selector, ({ textContent }) => textContent)
      page.on('pageerror', (error) => errors.push(error))
      await page.setViewport({ width: 1100, height: 640 })
      await page.goto(`${server.url}?scenario=magic-cat&tick=120`)
      await expect
        .poll(() => textOf('#hash'), { timeout: 60_000 })
        .toBe(`hash ${prowlJson('run', 'magic-cat', '--seconds', 2).hash}`)
      await page.click('[aria-label="Previous agent"]')
      expect(await textOf('[aria-label=Inspector]')).toMatch(/keeper #2.*Patrol/s)
      await page.select('#scenario', 'fish')
      await page.keyboard.press('ArrowDown')
      await page.click('#step')
      expect(
        await page.evaluate('[workbench.session.run.ai.tick, workbench.session.history.record().inputs.length]'),
      ).toEqual([1, 2])
      expect(errors).toEqual([])
    } finally {
      await browser.close()
      server.close()
    }
  })
})
