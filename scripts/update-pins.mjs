// Pins the results of the built package. Run it only for a change that is meant to alter results.
import { readFileSync, writeFileSync } from 'node:fs'
import { startScenario } from 'prowl-ecs/scenarios'
import { allScenarios, digestsOf, pinnedRuns, playPinnedRun, releasedSamples } from '../tests/support/pinned-runs.mjs'

const pins = Object.keys(pinnedRuns).map((name) => [name, playPinnedRun(name, 'js').join(' ')])
for (const [folder, name] of releasedSamples()) {
  const run = startScenario(allScenarios[name], { snapshot: readFileSync(`tests/fixtures/${folder}/${name}.prowl`) })
  pins.push([`${name} from its save in ${folder}`, ...digestsOf(run, 150)])
}
writeFileSync('tests/fixtures/pins.json', `${JSON.stringify(Object.fromEntries(pins), null, 2)}\n`)
