import { SIMULATION_VERSION } from '../../components/clock.js'
import type { Level } from '../../components/level.js'
import {
  checkInteger,
  checkKeys,
  checkList,
  checkObject,
  checkRef,
  checkType,
  fail,
  ProwlError,
  refuse,
} from '../../systems/checks.js'
import type { Input, ParameterValues } from '../api/scenario.js'

/** Plain JSON; see docs/saving.md. */
export interface Replay {
  /** Marks the JSON as a replay. */
  readonly format: 'prowl-replay'
  /** The version of the file's format. */
  readonly version: 1
  /** Hashes can be compared only within one simulation version. */
  readonly simulation: number
  /** The name of the scenario that was run. */
  readonly scenario: string
  /** The seed that the run began with. */
  readonly seed: number
  /** The value of each of the scenario's parameters in this run. */
  readonly parameters: ParameterValues
  /** The keys of the scenario's `rename` and `drop` when it was recorded, which do not apply to it again. */
  readonly madeAfter?: readonly string[]
  /** The user's level, if the run had one. */
  readonly level?: Level
  /** The snapshot that the run began from, in base64, if it did. */
  readonly start?: string
  /** Each is applied while `ai.tick` is its tick, before that tick runs. */
  readonly inputs: readonly (Input & {
    /** What `ai.tick` was when the input was applied. */
    readonly tick: number
  })[]
  /** Taken as `ai.tick` reached each tick, before its inputs. The first and last are the run's ends. */
  readonly hashes: readonly (readonly [tick: number, hash: string])[]
  /** What there is to see in it. The workbench opens it at that tick, with that agent selected. */
  readonly focus?: {
    /** The tick to open the replay at. */
    readonly tick: number
    /** The Ref of the agent to select. */
    readonly agent: number
    /** A sentence that says what happens there. */
    readonly message: string
  }
}

/** It also bounds how long a damaged file can run before it is found out. */
export const MAX_HASH_INTERVAL = 3600

export const REPLAY_HEADING = { format: 'prowl-replay', version: 1, simulation: SIMULATION_VERSION } as const

function checkBody(replay: Replay): void {
  checkKeys('It', replay, [
    'format',
    'version',
    'simulation',
    'scenario',
    'seed',
    'parameters',
    'madeAfter',
    'level',
    'start',
    'inputs',
    'hashes',
    'focus',
  ])
  checkInteger('version', replay.version, 1, 1)
  checkInteger('simulation', replay.simulation, 1)
  checkType('scenario', replay.scenario, 'string')
  checkInteger('seed', replay.seed, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)
  checkObject('parameters', replay.parameters)
  for (const key of checkList('madeAfter', replay.madeAfter ?? [])) checkType('A key in madeAfter', key, 'string')
  if (replay.start !== undefined && (typeof replay.start !== 'string' || /[^A-Za-z0-9+/=]/.test(replay.start)))
    refuse('start', 'base64', replay.start)
  const { hashes, inputs } = replay
  checkList('hashes', hashes, 1).forEach((entry, index) => {
    checkList<unknown>(`hashes[${index}]`, entry, 2)
    const earliest = index === 0 ? 0 : hashes[index - 1][0] + 1
    checkInteger(
      `the tick of hashes[${index}]`,
      entry[0],
      earliest,
      index > 0 ? earliest + MAX_HASH_INTERVAL - 1 : replay.start ? 2 ** 31 : 0,
    )
    if (typeof entry[1] !== 'string' || !/^[0-9a-f]{16}$/.test(entry[1]))
      refuse(`hashes[${index}][1]`, 'sixteen hex digits', entry[1])
  })
  checkList('inputs', inputs).forEach((input, index) => {
    checkObject(`inputs[${index}]`, input)
    checkInteger(
      `inputs[${index}].tick`,
      input.tick,
      index === 0 ? hashes[0][0] : inputs[index - 1].tick,
      hashes[hashes.length - 1][0],
    )
  })
  if (replay.focus === undefined) return
  checkKeys('focus', replay.focus, ['tick', 'agent', 'message'])
  checkInteger('focus.tick', replay.focus.tick, hashes[0][0], hashes[hashes.length - 1][0])
  checkRef('focus.agent', replay.focus.agent)
  checkType('focus.message', replay.focus.message, 'string')
}

export function checkReplay(value: unknown): Replay {
  const replay = value as Replay
  if (replay?.format !== REPLAY_HEADING.format) fail('This is not a Prowl replay: its "format" is not "prowl-replay".')
  if (replay.version > 1)
    fail(`This replay has format version ${replay.version}, newer than 1. Update prowl-ecs to open it.`)
  try {
    checkBody(replay)
  } catch (cause) {
    throw new ProwlError(`The replay is damaged: ${(cause as Error).message}`, { cause })
  }
  return replay
}

/** Reads a replay file's text, or throws an error that says what is wrong with it. */
export function parseReplay(text: string): Replay {
  let value: unknown
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ''))
  } catch {
    fail(
      text.includes(REPLAY_HEADING.format)
        ? 'The replay is truncated or damaged: it is not valid JSON. Use another copy.'
        : 'This is not a Prowl replay: it is not JSON.',
    )
  }
  return checkReplay(value)
}
