import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { chromiumPath, launch, serve } from '../../scripts/browser.mjs'
import { describeWith } from '../support/environment'
import { WITHOUT_WEBGL } from '../support/page'

const SITE = 'dist-page/manual'
const pages = () =>
  readdirSync(SITE, { recursive: true }).filter((file) => file.endsWith('.html') && !/^(text|media)/.test(file))

test('no link in the site leads to a page or a heading that is not there', () => {
  const texts = new Map(pages().map((page) => [join(SITE, page), readFileSync(join(SITE, page), 'utf8')]))
  const dead = [...texts].flatMap(([page, text]) =>
    [...text.matchAll(/ (?:href|src)="(?!https?:|data:)([^"#]*)#?([^"]*)"/g)].flatMap(([link, path, id]) => {
      const target = path ? join(dirname(page), path) : page
      return existsSync(target) && (!id || !texts.has(target) || texts.get(target).includes(` id="${id}"`))
        ? []
        : `${page}:${link}`
    }),
  )
  const listed = [...readFileSync(`${SITE}/llms.txt`, 'utf8').matchAll(/\]\((text.+?)\)/g)].map(([, file]) =>
    join(SITE, file),
  )
  expect(listed.length).toBeGreaterThan(30)
  expect([...dead, ...listed.filter((file) => !existsSync(file))]).toEqual([])
})

describeWith('Chromium', chromiumPath, 'the manual', () => {
  let browser, server
  beforeAll(async () => ([browser, server] = await Promise.all([launch(WITHOUT_WEBGL), serve('dist-page')])))
  afterAll(() => Promise.all([browser.close(), server.close()]))
  const tickOf = async (scene) => Number(await scene.getAttribute('data-tick'))

  test('is searched, and runs a scene once that is in view', async () => {
    const page = await browser.newPage()
    await page.goto(`${server.url}manual/index.html`)
    await page.getByRole('button', { name: 'Search' }).click()
    await page.keyboard.type('patrol')
    await page
      .getByRole('option', { name: /Tutorial/ })
      .first()
      .click()
    await page.getByRole('heading', { name: /A house and a thief/ }).waitFor()
    const scene = page.locator('.scene').nth(4)
    expect(await scene.locator('canvas').count()).toBe(0)
    await scene.scrollIntoViewIfNeeded()
    await expect.poll(() => tickOf(scene), { timeout: 20_000 }).toBeGreaterThan(30)
  })

  test('with reduced motion, a scene stands still until it is asked to run', async () => {
    const page = await browser.newPage({ reducedMotion: 'reduce' })
    await page.goto(`${server.url}manual/documents/Tutorial.html`)
    const scene = page.locator('.scene').nth(1)
    await scene.scrollIntoViewIfNeeded()
    const run = scene.getByRole('button', { name: 'Run' })
    await run.waitFor()
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
    expect(await tickOf(scene)).toBe(120)
    await run.click()
    await expect.poll(() => tickOf(scene), { timeout: 20_000 }).toBeGreaterThan(130)
  })
})
