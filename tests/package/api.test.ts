import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'

test('the public types are as the reports in api/ have them', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/update-api.mjs', '--check'], { encoding: 'utf8' })
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
})
