import type { Scenario } from '../index.js'
import catAndMouse from './cat-and-mouse/index.js'
import crowd from './crowd.js'
import fish from './fish/index.js'
import flock from './flock.js'
import hunt from './hunt.js'
import magicCat from './magic-cat/index.js'
import steering from './steering/index.js'

export { playReplay, type Recording, recordScenario, type ReplayResult } from '../runs/replay.js'
export { parseReplay, type Replay } from '../runs/replay-format.js'
export { type Run, type RunOptions, startScenario } from '../runs/run.js'

/** The bundled scenarios, by name. */
export const scenarios: Readonly<Record<string, Scenario>> = Object.fromEntries(
  [catAndMouse, fish, magicCat, steering, flock, hunt, crowd].map((scenario) => [scenario.name, scenario as Scenario]),
)
