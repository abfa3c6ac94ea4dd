import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { launch, serve } from '../../scripts/browser.mjs'

/** PixiJS then draws on a plain canvas, which is far quicker than WebGL in software. */
export const WITHOUT_WEBGL = ['--disable-gpu', '--disable-3d-apis']

/** Returns a function that opens the built page from a sub-path. A test fails if its pages log any error. */
export function usePage({ flags = WITHOUT_WEBGL, headers = {}, allowed = /$^/ } = {}) {
  let browser, server
  let [pages, errors] = [[], []]
  beforeAll(async () => ([browser, server] = await Promise.all([launch(flags), serve('dist-page', headers)])))
  afterEach(async () => {
    await Promise.all(pages.map((page) => page.close()))
    const logged = errors.filter((error) => !allowed.test(error))
    ;[pages, errors] = [[], []]
    expect(logged).toEqual([])
  })
  afterAll(() => Promise.all([browser.close(), server.close()]))
  return async (query, options = {}) => {
    const page = await browser.newPage({ viewport: { width: 1100, height: 640 }, ...options })
    pages.push(page)
    page
      .on('pageerror', (error) => errors.push(error.stack))
      .on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    await page.goto(`${server.url}?${query}`)
    await settled(page)
    return page
  }
}

export const settled = (page) =>
  expect
    .poll(() => page.evaluate(() => Boolean(window.workbench) && window.workbench.session.target === undefined), {
      timeout: 60_000,
    })
    .toBe(true)
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click()
export const tickOf = (page) => page.evaluate('workbench.session.run.ai.tick')
export const picture = (page) =>
  page.locator('#stage canvas').screenshot({ style: '#hud, #keys, #notice { display: none }' })

export async function hashOf(page) {
  await settled(page)
  await page.evaluate(() => window.workbench.refresh())
  return (await page.locator('#hash').textContent()).replace('hash ', '')
}

/** Each agent's place and kind, read from the columns. */
export const agentsOf = (page) =>
  page.evaluate(() => {
    const { Position, Body } = window.workbench.session.run.ai.components
    return [...Body.ref].flatMap((ref, entity) =>
      ref ? { ref, kind: Body.kind[entity], x: Position.x[entity], y: Position.y[entity] } : [],
    )
  })

export async function clickWorld(page, point) {
  const { x, y } = await page.evaluate((place) => window.workbench.stage.viewport.toScreen(place.x, place.y), point)
  const box = await page.locator('#stage').boundingBox()
  await page.mouse.click(box.x + x, box.y + y)
}

/** Runs ticks while paused, so that a test's timing does not depend on the machine's. */
export const advanceBy = (page, ticks) =>
  page.evaluate((count) => {
    for (let tick = 0; tick < count; tick++) window.workbench.stepOnce()
  }, ticks)

export async function save(page, button, folder) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)])
  await download.saveAs(folder(download.suggestedFilename()))
  return folder(download.suggestedFilename())
}

export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer()
    for (const [name, text] of entries) transfer.items.add(new File([text], name))
    return transfer
  }, Object.entries(files))
  await page.dispatchEvent('#stage', 'drop', { dataTransfer })
}

/** Drags the timeline to a tick. */
export async function seek(page, tick) {
  await page.getByLabel('Timeline').fill(String(tick))
  await settled(page)
}

export async function select(page, ref) {
  await page.getByLabel('Find an agent by number').fill(String(ref))
  await page.keyboard.press('Enter')
}

/** The inspector's text, and what its diagram has lit. */
export const readInspector = (page) =>
  page.evaluate(() => {
    window.workbench.redraw()
    const panel = document.querySelector('section[aria-label=Inspector]')
    const lit = [...panel.querySelectorAll('[aria-current], .prowl-last, .prowl-suspended')]
    return [...panel.querySelectorAll('h2, h3, tr, p'), ...lit].map((part) => part.textContent).join('\n')
  })

export const setField = async (page, label, value) => {
  await page.getByLabel(label, { exact: true }).fill(String(value))
  await page.keyboard.press('Tab')
}
