import { agent, listAgents, step } from 'prowl-ecs'
import { distanceLeft } from 'prowl-ecs/navigation'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { median, timed } from './timing.mjs'

const SECONDS = 30
/** The first builds also compile the code that they run, so the worst tick is taken from after them. */
const WARM_UP_SECONDS = 10
/** Paths are reviewed within a fifth of a second, so all that a build causes falls in this many ticks. */
const TICKS_AFTER_BUILD = 30

/** The horde on `goTo` and on plain `pursue`, a tick of each in turn. */
export function raceHorde(agents, kernels) {
  const sides = [false, true].map((baseline) => ({
    run: startScenario(scenarios.horde, { parameters: { agents, baseline, flyers: 0, breakers: 0 }, kernels }),
    times: [],
  }))
  const [ours, theirs] = sides
  const { ai } = ours.run
  const afterBuilds = []
  const waiting = new Set(listAgents(ai).slice(1))
  let allMovingAt = Infinity
  for (let builtAt = -Infinity; ai.tick < SECONDS * ai.tickRate;) {
    const { level } = ai
    for (const { run, times } of sides) times.push(timed(() => step(run.ai)))
    if (ai.level !== level && (builtAt = ai.tick) > WARM_UP_SECONDS * ai.tickRate) afterBuilds.push(0)
    if (afterBuilds.length > 0 && ai.tick - builtAt < TICKS_AFTER_BUILD)
      afterBuilds.push(Math.max(afterBuilds.pop(), ours.times.at(-1)))
    for (const ref of waiting) if (distanceLeft(agent(ai, ref)) < Infinity) waiting.delete(ref)
    if (waiting.size === 0) allMovingAt = Math.min(allMovingAt, ai.tick)
  }
  const [ms, peerMs] = sides.map(({ times }) => median(times.slice(WARM_UP_SECONDS * ai.tickRate)))
  return {
    kernels: ai.kernels,
    ms,
    peer: 'plain pursue',
    peerMs,
    work: {
      arrivals: ours.run.stats().arrivals,
      allMovingSeconds: allMovingAt / ai.tickRate,
      usualAfterBuild: median(afterBuilds) / ms,
      worstAfterBuild: Math.max(...afterBuilds) / ms,
    },
    peerWork: { arrivals: theirs.run.stats().arrivals },
  }
}
