// The runs whose results are pinned in tests/fixtures/pins.json. Each is large enough for the SIMD kernels to be used.
import { readFileSync } from 'node:fs'
import { addEntity } from 'bitecs'
import { attach } from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import medley from './medley.mjs'
import { observe } from './observe.mjs'

export const allScenarios = { ...scenarios, medley }

/** Kernels need 32 agents, and a steering scene has a handful. */
function addBystanders(ai) {
  for (let place = 0; place < 40; place++) attach(ai, addEntity(ai.world), { x: 10 + place, y: 10, kind: 0, radius: 1 })
}

export const pinnedRuns = {
  ...Object.fromEntries(
    Object.values(allScenarios)
      .filter(({ name }) => name !== 'steering')
      .map((scenario) => [
        scenario.name,
        {
          scenario,
          parameters: scenario.population?.(48) ?? (scenario.parameters?.agents ? { agents: 120 } : {}),
          ticks: 900,
        },
      ]),
  ),
  ...Object.fromEntries(
    scenarios.steering.parameters.scene.choices.map((scene) => [
      `steering ${scene}`,
      { scenario: scenarios.steering, parameters: { scene }, ticks: 300, prepare: addBystanders },
    ]),
  ),
}

/** Runs on, and returns a digest after every 150 ticks, so that a difference can be placed in time. */
export function digestsOf(run, ticks) {
  const observer = observe(run.ai)
  const digests = []
  observer.note()
  for (let tick = 1; tick <= ticks; tick++) {
    run.step()
    observer.note()
    if (tick % 150 === 0) digests.push(observer.digest())
  }
  return digests
}

export function playPinnedRun(name, kernels) {
  const { scenario, parameters, ticks, prepare } = pinnedRuns[name]
  const run = startScenario(scenario, { seed: 7, parameters, kernels })
  prepare?.(run.ai)
  return digestsOf(run, ticks)
}

/** Each release's saves and replays of the scenarios, as their folder, their name and what they hold. */
export function releasedSamples() {
  return ['released', 'released-2'].flatMap((folder) =>
    Object.entries(JSON.parse(readFileSync(`tests/fixtures/${folder}/contents.json`, 'utf8'))).map((sample) => [
      folder,
      ...sample,
    ]),
  )
}
