import { parentPort, workerData } from 'node:worker_threads'
import { stateHash } from '../../api/snapshot.js'
import { startScenario } from '../../runs/run.js'
import { findScenario } from '../arguments.js'
import type { Job, Outcome, Setting } from './rows.js'

const { name, seconds, level, kernels } = workerData as Setting
const scenario = await findScenario(name)

function runJob({ run: number, seed, parameters }: Job): Outcome {
  try {
    const run = startScenario(scenario, { seed, parameters, level, kernels })
    for (let ticks = Math.round(seconds * run.ai.tickRate); ticks > 0; ticks--) run.step()
    return { run: number, hash: stateHash(run.ai), stats: run.stats() }
  } catch (error) {
    return { run: number, hash: '', stats: {}, error: (error as Error).message }
  }
}

parentPort?.on('message', (job: Job) => parentPort?.postMessage({ isDone: true, outcome: runJob(job) }))
