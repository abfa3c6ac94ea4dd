import type { Ai } from '../../../components/ai.js'
import { NONE, type Ref } from '../../../components/columns.js'
import { destroyAi } from '../../api/create-ai.js'
import type { Input, Scenario } from '../../api/scenario.js'
import { snapshot } from '../../api/snapshot.js'
import { type Audit, type AuditFinding, startAudit } from '../../debug/audit/audit.js'
import type { AuditKind } from '../../debug/audit/inquiry.js'
import { timeSystems, type WorstTick, worstTickOf } from '../../debug/timing.js'
import { stateHash } from '../../index.js'
import type { Replay } from '../../runs/replay-format.js'
import { type Recording, recordScenario } from '../../runs/replay.js'
import type { RunOptions } from '../../runs/run.js'
import { startScenario } from '../../scenarios/index.js'
import { randomPlayer } from './random-inputs.js'
import { describeStarts, type Parting, Rerunner, type Stretch } from './rerun.js'

export interface SoakSetting extends Pick<RunOptions, 'level' | 'kernels' | 'parameters'> {
  readonly name: string
  readonly seconds: number
}

export interface SoakFinding {
  readonly kind: AuditKind | 'threw' | 'nondeterministic' | 'hung'
  readonly tick: number
  /** `NONE` if it is no one agent's. */
  readonly agent: Ref
  readonly message: string
}

export interface SoakListener {
  /** `replay` is missing if the run could not even start. */
  found(finding: SoakFinding, replay: Replay | undefined): void
  /** `worst` is the dearest tick so far, once the code has had time to be compiled. */
  ticked(ai: Ai, worst: WorstTick | undefined): void
}

/** One fault often shows in many agents, so a run reports only so many findings of each kind. */
const MOST_OF_A_KIND = 3
const STRETCH_SECONDS = 1
/** The engine compiles the code in the first ticks, so those do not count for the worst. */
const WARM_UP_TICKS = 30
/** Now and then a stretch is run again twice. The second world is then out of step, which shows state that hooks keep for each world. */
const TWICE_EVERY = 4

function describeError(tick: number, when: string, error: unknown): SoakFinding {
  const text = error instanceof Error ? error.message : String(error)
  const agent = Number(/^[^:]*, agent (\d+):/.exec(text)?.[1] ?? NONE) as Ref
  return { kind: 'threw', tick, agent, message: `At tick ${tick}, ${when} threw: ${text}` }
}

/** One seed of a soak. It ends early if a hook throws, since the rest of the run would mean little. */
class SoakRun {
  private readonly audit: Audit
  private readonly play: ReturnType<typeof randomPlayer>
  private readonly counts = new Map<string, number>()
  private readonly seen = new WeakSet<AuditFinding>()
  private rerunner: Rerunner | undefined
  private readonly times = new Map<string, number>()
  private worst: WorstTick | undefined

  constructor(
    private readonly run: Recording,
    private readonly setting: SoakSetting,
    private readonly listener: SoakListener,
  ) {
    this.audit = startAudit(run.ai)
    this.play = randomPlayer(run)
    timeSystems(run.ai, (name, milliseconds) => this.times.set(name, milliseconds))
    this.rerunner = new Rerunner(run.scenario, setting.kernels)
  }

  runToEnd(): void {
    const { ai } = this.run
    const lastTick = Math.round(this.setting.seconds * ai.tickRate)
    let start = snapshot(ai)
    for (let count = 0; ai.tick < lastTick; count++) {
      const endTick = Math.min(lastTick, ai.tick + Math.ceil(STRETCH_SECONDS * ai.tickRate))
      const inputs: Stretch['inputs'][number][] = []
      while (ai.tick < endTick) if (!this.tick(inputs)) return
      const end = snapshot(ai)
      this.checkStretch({ start, inputs, endTick, end }, count % TWICE_EVERY === 0 ? 2 : 1)
      start = end
    }
  }

  destroy(): void {
    this.rerunner?.destroy()
    destroyAi(this.run.ai)
  }

  /** Returns false if something threw. */
  private tick(inputs: Stretch['inputs'][number][]): boolean {
    const { run } = this
    const { tick } = run.ai
    const input = this.play()
    const started = performance.now()
    this.times.clear()
    try {
      if (input) inputs.push({ tick, ...input })
      if (input) run.input(input)
      if (input) this.times.set(`the input "${input.action}"`, performance.now() - started)
    } catch (error) {
      const replay = run.replay()
      this.report(describeError(tick, `the input "${input?.action}"`, error), {
        ...replay,
        inputs: [...replay.inputs, { tick, ...(input as Input) }],
      })
      return false
    }
    try {
      run.step()
    } catch (error) {
      this.report(describeError(tick, 'a hook', error))
      return false
    }
    for (const finding of this.audit.findings().filter((each) => !this.seen.has(each))) {
      this.seen.add(finding)
      this.report(finding)
    }
    const cost = worstTickOf(tick, this.times)
    if (tick >= WARM_UP_TICKS && cost.milliseconds > (this.worst?.milliseconds ?? 0)) this.worst = cost
    this.listener.ticked(run.ai, this.worst)
    return true
  }

  private checkStretch(stretch: Stretch, times: number): void {
    let difference: Parting | undefined
    try {
      for (; times > 0 && !difference; times--) difference = this.rerunner?.check(stretch)
    } catch (error) {
      difference = describeError(stretch.endTick, 'only when it was restored and run again, a hook', error)
    }
    if (!difference) return
    this.report({ ...difference, kind: 'nondeterministic' })
    this.rerunner?.destroy()
    this.rerunner = undefined
  }

  private report(finding: SoakFinding, replay?: Replay): void {
    const { kind, tick, agent, message } = finding
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1)
    if ((this.counts.get(kind) as number) <= MOST_OF_A_KIND)
      this.listener.found(
        { kind, tick, agent, message },
        { ...(replay ?? this.run.replay()), focus: { tick, agent, message } },
      )
  }
}

export function soakSeed(scenario: Scenario, setting: SoakSetting, seed: number, listener: SoakListener): void {
  const { parameters, level, kernels } = setting
  let run: Recording
  try {
    run = recordScenario(scenario, { seed, parameters, level, kernels })
  } catch (error) {
    return listener.found(describeError(0, 'setting up', error), undefined)
  }
  const twin = startScenario(scenario, { seed, parameters, level, kernels })
  const atStart =
    stateHash(twin.ai) === stateHash(run.ai) ? undefined : describeStarts(snapshot(run.ai), snapshot(twin.ai))
  destroyAi(twin.ai)
  if (atStart) listener.found({ ...atStart, kind: 'nondeterministic' }, run.replay())
  const soak = new SoakRun(run, setting, listener)
  soak.runToEnd()
  soak.destroy()
}
