// Makes the README's picture from the built page.
import { launch, serve } from './browser.mjs'

// Without a GPU, a plain canvas is far quicker than WebGL, and the cost panel shows that.
const FLAGS = ['--disable-gpu', '--disable-3d-apis']
const [server, browser] = await Promise.all([serve('dist-page'), launch(FLAGS)])
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  await page.goto(`${server.url}?scenario=fish&seed=1&tick=1300`)
  await page.waitForFunction(() => window.workbench && window.workbench.session.target === undefined)
  await page.getByRole('button', { name: 'Previous agent' }).click()
  await page.getByRole('button', { name: 'Step' }).click()
  await page.waitForTimeout(500)
  await page.screenshot({ path: 'docs/workbench.png' })
} finally {
  await browser.close()
  server.close()
}
