import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]

test('the docs’ snippets and diagrams are fresh', () => {
  expect(spawnSync(process.execPath, ['scripts/update-docs.mjs', '--check'], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  })
})

test('every block of code is a snippet that is compiled', () => {
  const loose = PAGES.filter((page) => /(?<!-->\n)\n```[jt]s\n/.test(readFileSync(page, 'utf8')))
  expect(loose).toEqual([])
})

test('every link leads to a file', () => {
  const links = PAGES.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!http)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  )
  expect(links.filter((link) => !existsSync(link))).toEqual([])
})

test.each([
  '',
  '/navigation',
  '/grid',
  '/3d',
  '/tactics',
  '/rollback',
  '/extend',
  '/trees',
  '/levels',
  '/parts',
  '/scenarios',
  '/debug',
  '/bridge',
])('every export of prowl-ecs%s is in the docs', async (entry) => {
  const text = PAGES.map((page) => readFileSync(page, 'utf8')).join()
  expect(
    Object.keys(await import(`prowl-ecs${entry}`)).filter((name) => !new RegExp(`\`${name}\\b`).test(text)),
  ).toEqual([])
})
