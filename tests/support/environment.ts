import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'

/** Skipped where something is missing, except in CI, where that is a failure. */
export function describeWith(what, available, title, body) {
  if (available) describe(title, body)
  else if (!process.env.CI)
    describe.skip(`${title} (needs ${what})`, () => test('is skipped', () => expect(available).toBeTruthy()))
  else
    test(title, () => {
      throw new Error(`CI needs ${what}.`)
    })
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'prowl-'))
  afterAll(() => rmSync(folder, { recursive: true, force: true }))
  return (...names) => join(folder, ...names)
}

export const COMMAND = resolve('dist/src/cli/main.js')

export const prowl = (...flags) =>
  spawnSync(process.execPath, [COMMAND, ...flags.map(String)], { encoding: 'utf8', maxBuffer: 2 ** 28 })

export function prowlJson(...flags) {
  const { stdout, stderr, status } = prowl(...flags, '--json')
  if (status !== 0) throw new Error(stderr)
  return JSON.parse(stdout)
}
