import { destroyAi, step } from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { SITUATIONS } from './frame-situations.mjs'
import { median, timed } from './timing.mjs'

const MOST_FRAMES = 20_000

/** Three median ticks of `hunt` at 10,000, in ms. */
function measureFrame(kernels) {
  const run = startScenario(scenarios.hunt, { parameters: { agents: 10_000 }, kernels })
  const ticks = Array.from({ length: 90 }, () => timed(run.step))
  destroyAi(run.ai)
  return 3 * median(ticks.slice(30))
}

function playThrough(name) {
  const { ai, play, isDone } = SITUATIONS[name](1)
  const ticks = []
  // What setting up has left behind is no part of a tick.
  globalThis.gc()
  do ticks.push(timed(() => (play(ticks.length), step(ai))))
  while (!isDone(ticks.length) && ticks.length < MOST_FRAMES)
  globalThis.gc()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  const result = { agents: ai.agentCount, kernels: ai.kernels, ticks, megabytes: (heapUsed + arrayBuffers) / 1e6 }
  destroyAi(ai)
  return result
}

/** The worst tick of a situation, with the calls that lead up to it, in its second run. */
export function raceFrames(name, kernels) {
  const peerMs = measureFrame(kernels)
  playThrough(name)
  const { ticks, megabytes, ...rest } = playThrough(name)
  const ms = ticks.reduce((worst, tick) => Math.max(worst, tick))
  const work = {
    frames: ms / peerMs,
    worstAt: ticks.indexOf(ms),
    ticks: ticks.length,
    medianMs: median(ticks),
    megabytes,
  }
  return { map: name, ...rest, ms, peer: 'a frame', peerMs, work, peerWork: {} }
}
