import type { Scenario } from '../index.js'
import catAndMouse from './cat-and-mouse/index.js'
import crowd from './crowd.js'
import fish from './fish/index.js'
import flock from './flock.js'
import horde from './horde/index.js'
import hunt from './hunt.js'
import magicCat from './magic-cat/index.js'
import skirmish from './skirmish/index.js'
import steering from './steering/index.js'
import trees from './trees.js'
import wilds from './wilds/index.js'

/** The bundled scenarios, by name. They have a file of their own, so that a bundler can leave them all out. */
export const scenarios: Readonly<Record<string, Scenario>> = Object.fromEntries(
  [catAndMouse, fish, magicCat, steering, flock, hunt, crowd, horde, skirmish, trees, wilds].map((scenario) => [
    scenario.name,
    scenario as Scenario,
  ]),
)
