import { SIMULATION_VERSION } from '../../components/clock.js'
import { checkInteger, fail } from '../../systems/checks.js'
import type { Input, Scenario } from '../api/scenario.js'
import { stateHash } from '../api/snapshot.js'
import { keysOf } from '../snapshots/changes/renames.js'
import { checkReplay, MAX_HASH_INTERVAL, type Replay, REPLAY_HEADING } from './replay-format.js'
import { checkInput, fitParameters, type Run, type RunOptions, startScenario } from './run.js'

/** A run that notes its inputs and hashes. */
export interface Recording extends Run {
  /** The run so far, ready for `JSON.stringify`. */
  replay(): Replay
}

function toBase64(bytes: Uint8Array): string {
  let text = ''
  for (let start = 0; start < bytes.length; start += 8192)
    text += String.fromCharCode(...bytes.subarray(start, start + 8192))
  return btoa(text)
}

function fromBase64(text: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0))
  } catch {
    fail('The replay is damaged: start is not base64.')
  }
}

/** The part of a replay that says how its run began. */
export function describeStart(run: Run, { level, snapshot }: RunOptions): Omit<Replay, 'inputs' | 'hashes'> {
  const madeAfter = keysOf(run.scenario)
  return {
    ...REPLAY_HEADING,
    scenario: run.scenario.name,
    seed: run.ai.seed,
    parameters: run.parameters,
    madeAfter: madeAfter.length > 0 ? madeAfter : undefined,
    level,
    start: snapshot && toBase64(snapshot),
  }
}

/** Starts a scenario and records it. `hashEvery` is in ticks, and 60 by default; with 1 a replay names the very tick that differs. */
export function recordScenario(
  scenario: Scenario,
  { hashEvery = 60, ...options }: RunOptions & { hashEvery?: number } = {},
): Recording {
  checkInteger('hashEvery', hashEvery, 1, MAX_HASH_INTERVAL)
  const run = startScenario(scenario, options)
  const { ai } = run
  const inputs: Replay['inputs'][number][] = []
  const hashes: [number, string][] = [[ai.tick, stateHash(ai)]]
  const noteHash = (): void => {
    if (hashes[hashes.length - 1][0] < ai.tick) hashes.push([ai.tick, stateHash(ai)])
  }
  return {
    ...run,
    step() {
      run.step()
      if (ai.tick % hashEvery === 0) noteHash()
    },
    input(input: Input) {
      const checked = checkInput(scenario, input)
      // The run may end at this tick, and its hash has to be from before the input.
      noteHash()
      run.input(checked)
      inputs.push({ tick: ai.tick, ...checked })
    },
    replay() {
      noteHash()
      return { ...describeStart(run, options), inputs: [...inputs], hashes: [...hashes] }
    },
  }
}

/** Checks a replay against its scenario, and returns the options that start it. */
export function optionsOfReplay(scenario: Scenario, replay: Replay): RunOptions {
  checkReplay(replay)
  if (replay.scenario !== scenario.name) fail(`The replay is of scenario "${replay.scenario}", not "${scenario.name}".`)
  for (const { action, x, y } of replay.inputs) checkInput(scenario, { action, x, y })
  const { seed, level, start } = replay
  const parameters = fitParameters(scenario, replay)
  return start === undefined ? { seed, parameters, level } : { snapshot: fromBase64(start) }
}

/** How playing a replay went, and where it first differed from the recording, if it did. */
export interface ReplayResult {
  /** The run, as it stood when playing stopped. */
  readonly run: Run
  /** False if the replay is from another simulation version. It is played, but its hashes say nothing. */
  readonly comparable: boolean
  /** The first hash that differs, where playing stopped. It is missing if none does. */
  readonly divergence?: {
    /** The tick of the first hash that differs. */
    readonly tick: number
    /** The tick of the last hash that agreed, or -1 if none did. */
    readonly lastAgreed: number
    /** The hash that the replay has for `tick`. */
    readonly expected: string
    /** The hash that this run had at `tick`. */
    readonly actual: string
  }
}

/** Runs a replay again and compares its hashes. */
export function playReplay(
  scenario: Scenario,
  replay: Replay,
  { kernels }: Pick<RunOptions, 'kernels'> = {},
): ReplayResult {
  const run = startScenario(scenario, { ...optionsOfReplay(scenario, replay), kernels })
  if (run.ai.tick !== replay.hashes[0][0])
    fail('The replay is damaged: its hashes do not begin where its snapshot does.')
  const comparable = replay.simulation === SIMULATION_VERSION
  let nextInput = 0
  const applyInputs = (): void => {
    for (; replay.inputs[nextInput]?.tick === run.ai.tick; nextInput++) {
      const { action, x, y } = replay.inputs[nextInput]
      run.input({ action, x, y })
    }
  }
  let lastAgreed = -1
  for (const [tick, expected] of replay.hashes) {
    while (run.ai.tick < tick) {
      applyInputs()
      run.step()
    }
    const actual = stateHash(run.ai)
    if (comparable && actual !== expected)
      return { run, comparable, divergence: { tick, lastAgreed, expected, actual } }
    lastAgreed = tick
  }
  applyInputs()
  return { run, comparable }
}
