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

function settledBytes() {
  globalThis.gc()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

function playThrough(name) {
  const before = settledBytes()
  const { ai, play, isDone } = SITUATIONS[name](1)
  const ticks = []
  // What setting up has left behind is no part of a tick.
  globalThis.gc()
  do ticks.push(timed(() => (play(ticks.length), step(ai))))
  while (!isDone(ticks.length) && ticks.length < MOST_FRAMES)
  return { ai, ticks, megabytes: (settledBytes() - before) / 1e6 }
}

/** The worst tick of a situation, with the calls that lead up to it, in its second run. */
export function raceFrames(name, kernels) {
  const peerMs = measureFrame(kernels)
  // The first world is kept, because V8 drops the code that it has compiled for a world along with it.
  const [, { ai, ticks, megabytes }] = [playThrough(name), playThrough(name)]
  const ms = ticks.reduce((worst, tick) => Math.max(worst, tick))
  const work = {
    frames: ms / peerMs,
    worstAt: ticks.indexOf(ms),
    ticks: ticks.length,
    medianMs: median(ticks),
    megabytes,
  }
  return { map: name, agents: ai.agentCount, kernels: ai.kernels, ms, peer: 'a frame', peerMs, work, peerWork: {} }
}
