// Pins the results of the built package. Run it only for a change that is meant to alter results.
import { writeFileSync } from 'node:fs'
import { pinnedRuns, playPinnedRun } from '../tests/support/pinned-runs.mjs'

const pins = Object.keys(pinnedRuns).map((name) => [name, playPinnedRun(name, 'js').join(' ')])
writeFileSync('tests/fixtures/pins.json', `${JSON.stringify(Object.fromEntries(pins), null, 2)}\n`)
