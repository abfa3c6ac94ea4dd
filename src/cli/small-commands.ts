import { SIMULATION_VERSION } from '../../components/clock.js'
import { checkOneOf, fail } from '../../systems/checks.js'
import { checkMachines, toCsv, toMarkdown } from '../debug/index.js'
import type { Scenario } from '../index.js'
import { snapshot, stateHash, toMermaid } from '../index.js'
import type { AiOptions } from '../parts/compose-ai.js'
import type { Replay } from '../scenarios/index.js'
import { parseReplay, playReplay, scenarios } from '../scenarios/index.js'
import { checkTrees, treeToMermaid } from '../trees/index.js'
import { isTree } from '../trees/tree.js'
import { findScenario } from './arguments.js'
import { about, readInput } from './files.js'
import { print, printJson } from './output.js'
import type { Parting } from './soak/rerun.js'
import { describeStarts, Rerunner } from './soak/rerun.js'

/** A hook that goes wrong only now and then may need several. */
const RERUNS = 4

/** A file has only hashes. If the fault is that the run does not repeat, running the stretch again shows where. */
function findCause(
  scenario: Scenario,
  replay: Replay,
  { tick: endTick, lastAgreed }: { tick: number; lastAgreed: number },
  { kernels }: Pick<AiOptions, 'kernels'>,
): Parting | undefined {
  const hashes = replay.hashes.filter(([tick], place) => tick <= lastAgreed || place === 0)
  const inputs = replay.inputs.filter(({ tick }) => tick < lastAgreed)
  const begin = (): Uint8Array =>
    snapshot(playReplay(scenario, { ...replay, hashes, inputs, focus: undefined }, { kernels }).run.ai)
  const stretch = { start: begin(), inputs: replay.inputs, endTick }
  const atStart = lastAgreed < 0 && describeStarts(stretch.start, begin())
  if (atStart) return atStart
  const rerunner = new Rerunner(scenario, kernels)
  const end = rerunner.runAgain(stretch)
  let cause: Parting | undefined
  for (let times = 0; times < RERUNS && !cause; times++) cause = rerunner.check({ ...stretch, end })
  return cause
}

export async function replayCommand(
  file: string,
  flags: Pick<AiOptions, 'kernels'> & { scenario?: string; json?: boolean },
): Promise<void> {
  const text = readInput(file).toString()
  const replay = about(file, () => parseReplay(text))
  // A file never gets to name code to load.
  if (flags.scenario === undefined && !Object.hasOwn(scenarios, replay.scenario))
    fail(`${file}: its scenario "${replay.scenario}" is not bundled. Give its module with --scenario.`)
  const scenario = await findScenario(flags.scenario ?? replay.scenario)
  const { run, comparable, divergence } = about(file, () => playReplay(scenario, replay, flags))
  const hash = stateHash(run.ai)
  if (divergence) process.exitCode = 1
  const cause = divergence && findCause(scenario, replay, divergence, flags)
  if (flags.json)
    printJson({
      scenario: scenario.name,
      seed: run.ai.seed,
      ticks: run.ai.tick,
      hash,
      stats: run.stats(),
      comparable,
      matches: comparable && !divergence,
      divergence,
      cause,
    })
  else if (divergence) {
    const since = divergence.lastAgreed < 0 ? 'which is the start' : `and last agreed at tick ${divergence.lastAgreed}`
    print(
      `The run first differs at tick ${divergence.tick}, ${since}: the file has ${divergence.expected}, and this run ${divergence.actual}.`,
    )
    print(
      cause?.message ??
        'Here the run is the same every time, so its code or its level has probably changed since it was recorded.',
    )
  } else if (comparable)
    print(`${scenario.name}: all ${replay.hashes.length} hashes match, up to tick ${run.ai.tick}, hash ${hash}.`)
  else
    print(
      `${scenario.name}: played to tick ${run.ai.tick}, hash ${hash}. The file is from simulation version ${replay.simulation} and this is ${SIMULATION_VERSION}, so its hashes were not compared.`,
    )
}

export async function diagramCommand(
  name: string,
  flags: { format: 'mermaid' | 'markdown' | 'csv'; machine?: string },
): Promise<void> {
  const { machines: all = [], extensions = [] } = await findScenario(name)
  // A tree has no table.
  const trees = flags.format === 'mermaid' ? extensions.filter(isTree) : []
  const names = [...all, ...trees].map((each) => each.name)
  if (names.length === 0) fail(`Scenario "${name}" has no machines to draw.`)
  if (flags.machine !== undefined) checkOneOf('--machine', flags.machine, names)
  const isWanted = (each: { name: string }): boolean => each.name === (flags.machine ?? each.name)
  const machines = all.filter(isWanted)
  const draw = { mermaid: toMermaid, markdown: toMarkdown, csv: toCsv }[flags.format]
  const drawings = machines.length > 0 ? [draw(machines.length === 1 ? machines[0] : machines)] : []
  print([...drawings, ...trees.filter(isWanted).map(treeToMermaid)].join('\n'))
}

export async function checkCommand(name: string, flags: { json?: boolean }): Promise<void> {
  const { machines = [], extensions = [] } = await findScenario(name)
  const findings = [
    ...checkMachines(machines),
    ...checkTrees(extensions).map(({ tree, ...finding }) => ({ machine: tree, ...finding })),
  ]
  if (flags.json) printJson(findings)
  else print(findings.map(({ machine, description }) => `${machine}: ${description}`).join('\n') || 'Nothing found.')
}

export async function listCommand(name: string | undefined): Promise<void> {
  if (name === undefined)
    return print(
      Object.values(scenarios)
        .map((scenario) => `${scenario.name.padEnd(15)}${scenario.description}`)
        .join('\n'),
    )
  const lines = Object.entries((await findScenario(name)).parameters ?? {}).map(([key, spec]) => {
    const allowed =
      'choices' in spec ? spec.choices.join(', ') : 'min' in spec ? `${spec.min} to ${spec.max}` : 'true or false'
    return `${key}=${spec.default}\n    ${spec.description} (${allowed})`
  })
  print(lines.join('\n') || 'It has no parameters.')
}
