// What the browser tests and the screenshot script share.
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { delimiter, extname, join, normalize } from 'node:path'
import { chromium } from 'playwright-core'

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' }
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
]
export const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']

export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
}

/** The browser that PROWL_CHROMIUM names, or else the one on PATH. */
export const chromiumPath = process.env.PROWL_CHROMIUM || findProgram('chromium', 'chromium-browser', 'google-chrome')

export function launch(flags = SOFTWARE_GL) {
  return chromium.launch({ executablePath: chromiumPath, args: [...QUIET, ...flags] })
}

/** A static host for a folder, under a sub-path. */
export async function serve(folder, headers = {}) {
  const prefix = '/some/folder/'
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost')
    const file = join(folder, normalize(`/${pathname.slice(prefix.length) || 'index.html'}`))
    if (!pathname.startsWith(prefix) || !existsSync(file)) return response.writeHead(404).end()
    response
      .writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream', ...headers })
      .end(readFileSync(file))
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, close: () => server.close() }
}
