import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

test('the public types are as the reports in api/ have them', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/update-api.mjs', '--check'], { encoding: 'utf8' })
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
})

test('every option and definition type is exported by some entry point', () => {
  const reports = readdirSync('api')
    .map((name) => readFileSync(`api/${name}`, 'utf8'))
    .join()
  const namesIn = (pattern) => [...reports.matchAll(pattern)].map(([, name]) => name)
  const exported = namesIn(/^export (?:interface|type|class) (\w+)/gm)
  const unexported = namesIn(/The symbol "(\w+?)(?:_\d)?" needs to be exported/g).filter(
    (name) => !exported.includes(name),
  )

  expect([...new Set(unexported)].filter((name) => /Options$|Definition$/.test(name))).toEqual([])
})
