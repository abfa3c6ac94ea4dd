import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { scenarios } from 'prowl-ecs/scenarios'
import { beforeAll, expect, test } from 'vitest'
import { chromiumPath, findProgram, launch } from '../../scripts/browser.mjs'
import { bundle } from '../support/bundle'
import { describeWith, scratchFolder } from '../support/environment'

const script = scratchFolder()('hashes.js')
const PROGRAM = `import { stateHash, step } from 'DIST/index.js'
import { scenarios, startScenario } from 'DIST/scenarios/index.js'
const runs = Object.values(scenarios).map((scenario) => [scenario, scenario.population?.(40) ?? (scenario.parameters.agents ? { agents: 100 } : {})])
for (const scene of scenarios.steering.parameters.scene.choices) runs.push([scenarios.steering, { scene }])
globalThis.hashes = runs.map(([scenario, parameters]) => {
  const { ai } = startScenario(scenario, { seed: 5, parameters })
  while (ai.tick < (parameters.scene ? 200 : 600)) step(ai)
  return scenario.name + ' ' + stateHash(ai)
}).join()
;(globalThis.document ? () => {} : (globalThis.print ?? console.log))(globalThis.hashes)`

const hashesIn = (program) => execFileSync(program, [script], { encoding: 'utf8' }).trim()
let expected

beforeAll(async () => {
  writeFileSync(script, (await bundle('hashes', PROGRAM)).code)
  expected = hashesIn(process.execPath)
  for (const name of Object.keys(scenarios)) expect(expected).toContain(name)
})

for (const name of ['js102', 'jsc']) {
  describeWith(name, findProgram(name), name, () => {
    test('gives Node’s hash for every scenario', () => expect(hashesIn(findProgram(name))).toBe(expected))
  })
}

describeWith('Chromium', chromiumPath, 'Chromium', () => {
  test('gives Node’s hash for every scenario', async () => {
    const browser = await launch()
    try {
      const page = await browser.newPage()
      await page.addScriptTag({ path: script })
      expect(await page.evaluate('hashes')).toBe(expected)
    } finally {
      await browser.close()
    }
  })
})
