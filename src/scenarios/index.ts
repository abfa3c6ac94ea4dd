/**
 * The bundled scenarios, and the functions that run, record and replay any scenario.
 *
 * @module
 */

export { scenarios } from './bundled.js'

export { playReplay, type Recording, recordScenario, type ReplayResult } from '../runs/replay.js'
export { parseReplay, type Replay } from '../runs/replay-format.js'
export { type Run, type RunOptions, startScenario } from '../runs/run.js'
