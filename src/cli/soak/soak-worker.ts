import { parentPort, workerData } from 'node:worker_threads'
import type { WorstTick } from '../../debug/timing.js'
import type { Replay } from '../../runs/replay-format.js'
import { findScenario } from '../arguments.js'
import type { WorkerReport } from '../workers.js'
import { type SoakFinding, soakSeed, type SoakSetting } from './soak-run.js'

export interface SoakReport extends WorkerReport {
  /** How far the run has got. */
  readonly tick: number
  readonly seconds: number
  readonly worst?: WorstTick
  readonly found?: { readonly finding: SoakFinding; readonly replay: Replay | undefined }
}

const REPORT_EVERY_MS = 200

const setting = workerData as SoakSetting
const scenario = await findScenario(setting.name)

function post(report: SoakReport): void {
  parentPort?.postMessage(report)
}

parentPort?.on('message', (seed: number) => {
  let progress = { tick: 0, seconds: 0 }
  let reportedAt = 0
  let worst: WorstTick | undefined
  soakSeed(scenario, setting, seed, {
    found: (finding, replay) => post({ ...progress, isDone: false, found: { finding, replay } }),
    ticked({ tick, tickRate }, worstSoFar) {
      worst = worstSoFar
      if (performance.now() - reportedAt < REPORT_EVERY_MS) return
      reportedAt = performance.now()
      progress = { tick, seconds: tick / tickRate }
      post({ ...progress, isDone: false })
    },
  })
  post({ ...progress, seconds: setting.seconds, worst, isDone: true })
})
