import { closeSync, openSync } from 'node:fs'
import type { Ref } from '../../components/columns.js'
import { checkOneOf } from '../../systems/checks.js'
import { snapshot, stateHash } from '../api/snapshot.js'
import { countEntries, formatTraceEntry, type Report, startReport, startTrace, timeSystems } from '../debug/index.js'
import { partsOfTick } from '../debug/timing.js'
import type { AiOptions } from '../parts/compose-ai.js'
import { type Recording, recordScenario } from '../runs/replay.js'
import { type Run, startScenario } from '../runs/run.js'
import { findScenario, levelFor, parseSettings } from './arguments.js'
import { about, checkOutputs, readInput, writeAtomically, writing } from './files.js'
import { type LevelFlags } from './level-files.js'
import { formatTable, print, printJson, writeAll } from './output.js'

export interface RunFlags extends Pick<AiOptions, 'seed' | 'kernels'>, LevelFlags {
  seconds: number
  set?: string[]
  trace?: boolean
  traceFile?: string
  traceMachine?: string
  traceKind?: string
  traceAgent?: number
  traceState?: string
  report?: boolean
  save?: string
  load?: string
  record?: string
  hashEvery?: number
  json?: boolean
}

/** Returns the function that ends the trace. */
function traceRun({ ai, scenario }: Run, flags: RunFlags): () => void {
  const { traceFile, traceMachine: machine, traceKind, traceAgent, traceState: state } = flags
  const filtered = [machine, traceKind, traceAgent, state].some((filter) => filter !== undefined)
  const printed = flags.trace || (filtered && traceFile === undefined)
  if (!printed && traceFile === undefined) return () => {}
  const kinds = scenario.kinds ?? {}
  const kind =
    traceKind === undefined || /^\d+$/.test(traceKind)
      ? traceKind && Number(traceKind)
      : kinds[checkOneOf('--trace-kind', traceKind, Object.keys(kinds))]
  let file: number | undefined
  startTrace(ai, {
    machine,
    kind: kind === '' ? undefined : kind,
    agent: traceAgent as Ref | undefined,
    state,
    limit: 0,
    onEntry(entry) {
      // With --json, standard output holds the one object and nothing else.
      if (printed) writeAll(flags.json ? 2 : 1, `${formatTraceEntry(entry)}\n`)
      if (traceFile !== undefined) writing(traceFile, () => writeAll(file as number, `${JSON.stringify(entry)}\n`))
    },
  })
  if (traceFile !== undefined) file = writing(traceFile, () => openSync(traceFile, 'w'))
  return () => file !== undefined && closeSync(file)
}

function section(title: string, values: Record<string, number>, format: (value: number) => string): string[] {
  const rows = Object.entries(values).map(([name, value]) => [name, format(value)])
  return rows.length > 0 ? ['', title, formatTable(rows)] : []
}

function describeReport({ secondsIn, neverFired, flippers, reentries, warnings }: Report): string[] {
  return [
    ...section('Agent-seconds in each state', secondsIn, (seconds) => seconds.toFixed(1)),
    '',
    `Rows that never fired: ${neverFired.length}`,
    ...neverFired.map(({ machine, from, reason, to }) => `  ${machine}: ${from} -> ${to} (${reason})`),
    `Agents that flip between two states: ${flippers.length}`,
    ...flippers.map(
      ({ machine, agent, states, time }) => `  ${machine} #${agent}: ${states.join(' <-> ')} at ${time.toFixed(2)} s`,
    ),
    `Rows that enter their state again on every tick: ${reentries.length}`,
    ...reentries.map(({ machine, state, reason, count }) => `  ${machine}: ${state} (${reason}), ${count} times`),
    `Warnings about trees: ${warnings.length}`,
    ...warnings.map((warning) => `  ${warning}`),
  ]
}

export async function runCommand(name: string, flags: RunFlags): Promise<void> {
  const scenario = await findScenario(name)
  checkOutputs({ '--save': flags.save, '--record': flags.record, '--trace-file': flags.traceFile })
  const options = {
    seed: flags.seed,
    kernels: flags.kernels,
    parameters: parseSettings(scenario, flags.set),
    level: levelFor(scenario, flags),
    snapshot: flags.load === undefined ? undefined : readInput(flags.load),
  }
  const start = (): Run =>
    flags.record === undefined
      ? startScenario(scenario, options)
      : recordScenario(scenario, { ...options, hashEvery: flags.hashEvery })
  const run = flags.load === undefined ? start() : about(flags.load, start)
  const { ai } = run
  const ticks = Math.round(flags.seconds * ai.tickRate)
  const endTrace = traceRun(run, flags)
  const reporting = flags.report ? startReport(ai) : undefined
  const systems = Object.fromEntries(partsOfTick(ai).map((part) => [part, 0]))
  timeSystems(ai, (part, milliseconds) => (systems[part] += milliseconds / ticks))
  for (let tick = 0; tick < ticks; tick++) run.step()
  endTrace()
  if (flags.save !== undefined) writeAtomically(flags.save, snapshot(ai))
  if (flags.record !== undefined) writeAtomically(flags.record, `${JSON.stringify((run as Recording).replay())}\n`)

  const report = reporting?.read()
  const result = {
    scenario: scenario.name,
    seed: ai.seed,
    ticks: ai.tick,
    agents: ai.agentCount,
    kernels: ai.kernels,
    hash: stateHash(ai),
    stats: run.stats(),
    entered: countEntries(ai),
    systems,
    report,
  }
  if (flags.json) return printJson(result)
  print(
    [
      `${result.scenario}, seed ${result.seed}: ${result.ticks} ticks, ${result.agents} agents, ${result.kernels} kernels, hash ${result.hash}`,
      ...section('Statistics', result.stats, (value) =>
        String(typeof value === 'number' ? Number(value.toFixed(3)) : value),
      ),
      ...section('States entered', result.entered, String),
      ...section('Mean ms per tick', systems, (milliseconds) => milliseconds.toFixed(4)),
      ...(report ? describeReport(report) : []),
    ].join('\n'),
  )
}
