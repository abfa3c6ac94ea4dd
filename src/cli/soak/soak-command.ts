import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { NONE } from '../../../components/columns.js'
import { checkKeys, fail } from '../../../systems/checks.js'
import { AUDIT_KINDS } from '../../debug/audit/inquiry.js'
import { describeWorstTick, type WorstTick } from '../../debug/timing.js'
import type { Replay } from '../../runs/replay-format.js'
import { resolveParameters } from '../../runs/run.js'
import { findScenario, levelFor, parseSettings } from '../arguments.js'
import { writeAtomically, writing } from '../files.js'
import { type LevelFlags } from '../level-files.js'
import { print, printJson, startProgress } from '../output.js'
import { onInterrupt, runJobs } from '../workers.js'
import type { SoakFinding, SoakSetting } from './soak-run.js'
import type { SoakReport } from './soak-worker.js'

export interface SoakFlags extends Pick<SoakSetting, 'seconds' | 'kernels'>, LevelFlags {
  seeds: number[]
  set?: string[]
  workers?: number
  out: string
  json?: boolean
}

interface Reported extends SoakFinding {
  readonly seed: number
  /** The path of its replay, if it has one. */
  readonly replay?: string
}

/** A run whose tick takes this long is given up. */
const HUNG_SECONDS = 60
/** People are shown this many of each kind. */
const MOST_SHOWN = 5

const HEADINGS: Record<SoakFinding['kind'], string> = {
  threw: 'Hooks that throw',
  hung: 'Runs that hang',
  nondeterministic: 'Hooks that are not deterministic',
  stalled: 'Orders that neither progress nor signal',
  standing: 'Agents that stand with their goal far off',
  slow: 'Trips far slower than their plan',
  inWall: 'Agents inside a wall',
  overlap: 'Agents inside each other',
  flicker: 'Agents that flicker between states or branches',
  claim: 'Claims that nothing releases',
}
const KINDS = Object.keys(HEADINGS)

/** The folder is made only when there is something to put in it, but a night's run must not end by finding that it cannot be. */
function checkFolder(folder: string): void {
  let existing = resolve(folder)
  while (!existsSync(existing)) existing = dirname(existing)
  writing(folder, () => {
    if (!statSync(existing).isDirectory()) fail(`${existing} is a file. Give --out a folder`)
    accessSync(existing, constants.W_OK)
  })
}

function writeReplay(folder: string, { kind, tick, agent }: SoakFinding, replay: Replay): string {
  const path = join(
    folder,
    `${replay.scenario.replace(/[^\w-]/g, '_').slice(0, 60)}-${kind}-seed${replay.seed}-tick${tick}-agent${agent}.replay.json`,
  )
  writing(folder, () => mkdirSync(folder, { recursive: true }))
  writeAtomically(path, `${JSON.stringify(replay)}\n`)
  return path
}

function describeFindings(findings: readonly Reported[], name: string): string[] {
  const groups = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const own = findings.filter((finding) => finding.kind === kind)
    if (own.length === 0) return []
    const seeds = new Set(own.map(({ seed }) => seed)).size
    return [
      '',
      `${heading}: ${own.length}, in ${seeds} ${seeds === 1 ? 'seed' : 'seeds'}`,
      ...own
        .slice(0, MOST_SHOWN)
        .map(({ seed, message, replay }) => `  Seed ${seed}. ${message}${replay ? `\n    ${replay}` : ''}`),
      ...(own.length > MOST_SHOWN ? [`  And ${own.length - MOST_SHOWN} more, which --json lists.`] : []),
    ]
  })
  return findings.some(({ replay }) => replay)
    ? [...groups, '', `To see one, run "prowl dev ${name}" and drop its replay on the page.`]
    : groups
}

export async function soakCommand(name: string, flags: SoakFlags): Promise<void> {
  const scenario = await findScenario(name)
  const { seconds, kernels, out } = flags
  const seeds = [...new Set(flags.seeds)]
  const parameters = resolveParameters(scenario, parseSettings(scenario, flags.set))
  const setting: SoakSetting = { name, seconds, kernels, parameters, level: levelFor(scenario, flags) }
  const { tolerates = {} } = scenario
  checkKeys(`Scenario "${scenario.name}": tolerates`, tolerates, AUDIT_KINDS)
  checkFolder(out)
  const tolerated: Record<string, number> = {}

  const findings: Reported[] = []
  const reached = seeds.map(() => ({ tick: 0, seconds: 0 }))
  const progress = startProgress(`${scenario.name}: seconds played, over all seeds`, Math.round(seeds.length * seconds))
  const writingFailed = new AbortController()
  let [played, finished] = [0, 0]
  let worstTick: (WorstTick & { seed: number }) | undefined
  const finish = (): void => {
    progress.stop()
    findings.sort(
      (one, other) =>
        KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind) || one.seed - other.seed || one.tick - other.tick,
    )
    const count = findings.length === 1 ? '1 finding' : `${findings.length || 'no'} findings`
    if (flags.json) printJson({ findings, worstTick, ...(scenario.tolerates && { tolerated }) })
    else
      print(
        [
          `${scenario.name}: ${count}. Played ${finished} of ${seeds.length} seeds, for up to ${seconds} s each.`,
          ...Object.entries(tolerated)
            .sort()
            .map(([kind, times]) => `Tolerated ${kind}, at least ${times} times: ${tolerates[kind]}.`),
          ...(worstTick ? [`The worst was seed ${worstTick.seed}, ${describeWorstTick(worstTick)}.`] : []),
          ...describeFindings(findings, name),
        ].join('\n'),
      )
  }
  onInterrupt(finish)

  await runJobs<number, SoakReport>({
    script: new URL('./soak-worker.js', import.meta.url),
    setting,
    jobs: seeds,
    size: flags.workers ?? availableParallelism(),
    signal: writingFailed.signal,
    onReport(place, { found, isDone, worst, ...now }) {
      if (worst && worst.milliseconds > (worstTick?.milliseconds ?? 0)) worstTick = { seed: seeds[place], ...worst }
      played += now.seconds - reached[place].seconds
      reached[place] = now
      finished += Number(isDone)
      progress.update(Math.round(played))
      try {
        if (found && found.finding.kind in tolerates)
          tolerated[found.finding.kind] = (tolerated[found.finding.kind] ?? 0) + 1
        else if (found)
          findings.push({
            ...found.finding,
            seed: seeds[place],
            replay: found.replay && writeReplay(out, found.finding, found.replay),
          })
      } catch (error) {
        writingFailed.abort(error)
      }
    },
    patience: {
      milliseconds: 1000 * HUNG_SECONDS,
      onSilence(place) {
        const { tick } = reached[place]
        const message = `Soon after tick ${tick}, one tick took over ${HUNG_SECONDS} s. A hook may be in an endless loop.`
        findings.push({ kind: 'hung', tick, agent: NONE, message, seed: seeds[place] })
        finished++
      },
    },
  }).finally(() => progress.stop())
  writingFailed.signal.throwIfAborted()
  finish()
  if (findings.length > 0) process.exitCode = 1
}
