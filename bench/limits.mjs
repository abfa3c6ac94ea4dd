// The figures that need no peer: scaling, ordinary choices, garbage, memory, snapshots, path set-up, and an hour's soak.
// See docs/performance.md.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { GCProfiler } from 'node:v8'
import { addEntity, removeEntity } from 'bitecs'
import { agent, attach, entityOf, listAgents, random, restore, snapshot } from 'prowl-ecs'
import { createNavigator, findPath } from 'prowl-ecs/navigation'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { readLevel } from 'prowl-ecs/levels'
import { lineChart } from '../dist/src/debug/line-chart.js'
import { measureRooms } from './rollback.mjs'
import { CLIFFS, raceCliff } from './cliffs.mjs'
import { mazeMap } from './maze.mjs'
import { median, timed } from './timing.mjs'

const start = (name, agents) =>
  startScenario(scenarios[name], { parameters: scenarios[name].population?.(agents) ?? { agents } })
const times = (count, action) => Array.from({ length: count }, () => timed(action))
const tickTime = (run) => median(times(90, run.step).slice(30))

function memory() {
  globalThis.gc()
  globalThis.gc()
  return process.memoryUsage().heapUsed + process.memoryUsage().external
}

const MEASURES = {
  rooms: (count) => ({ text: `${(measureRooms(Number(count)) / 1e6).toFixed(2)} MB for each room of 24 agents` }),

  scaling(name) {
    const populations = ['flock', 'hunt'].includes(name) ? [1000, 10_000, 100_000] : [100, 1000, 10_000]
    // The first run is only there to get the code compiled.
    times(600, start(name, populations[0]).step)
    const points = populations.map((agents) => [agents, tickTime(start(name, agents))])
    return {
      points,
      text: `${points.map(([agents, ms]) => `${agents}: ${ms.toFixed(3)} ms`).join(', ')}; the last step costs ${(points[2][1] / points[1][1]).toFixed(1)}x`,
    }
  },
  cliffs(name) {
    const { timesTheCost, wrongNearest } = raceCliff(name, 10_000, 'auto').work
    const wrong = wrongNearest === undefined ? '' : `, and ${wrongNearest} of 2,000 have a wrong nearestSeen`
    return { text: `${timesTheCost.toFixed(2)}x the plain case${wrong}` }
  },
  garbage(name) {
    const run = start(name, 10_000)
    times(600, run.step)
    const profiler = new GCProfiler()
    profiler.start()
    for (let tick = 0; tick < 1000; tick++) run.step()
    return { text: `${profiler.stop().statistics.length} collections in 1,000 ticks of 10,000 agents` }
  },
  memory(name) {
    const before = memory()
    const run = start(name, 100_000)
    times(60, run.step)
    return {
      text: `${((memory() - before) / run.ai.agentCount).toFixed(0)} bytes an agent at 100,000, bitECS's own included`,
    }
  },
  snapshots(name) {
    const run = start(name, 10_000)
    const tick = tickTime(run)
    const bytes = snapshot(run.ai)
    const [saving, restoring] = [() => snapshot(run.ai), () => restore(run.ai, bytes)].map(
      (action) => median(times(30, action)) / tick,
    )
    return {
      text: `a snapshot takes ${saving.toFixed(1)} ticks' time and a restore ${restoring.toFixed(1)}; ${(bytes.length / 1e6).toFixed(1)} MB`,
    }
  },
  maze(size) {
    const text = mazeMap(Number(size))
    let navigator, path
    const ready = timed(
      () => (navigator = createNavigator(readLevel('maze.tmj', { read: () => text }), { radius: 0.4 })),
    )
    const [first, second] = times(
      2,
      () => (path = findPath(navigator, { x: 1.5, y: 1.5 }, { x: size - 2.5, y: size - 2.5 })),
    )
    return {
      text: `read and ready in ${(ready / 1000).toFixed(1)} s; corner to corner (reached: ${path.reached}) ${first.toFixed(0)} ms, and again ${second.toFixed(0)} ms`,
    }
  },
  walk(agents) {
    const run = start('wilds', Number(agents))
    const stretches = Array.from({ length: 4 }, () => {
      const ticks = times(15 * 60 * run.ai.tickRate, run.step)
        .slice(60)
        .sort((first, second) => second - first)
      return `${(memory() / 2 ** 20).toFixed(1)} MiB, median ${median(ticks).toFixed(2)} ms, tenth worst ${ticks[9].toFixed(1)}, worst ${ticks[0].toFixed(1)}`
    })
    return { text: `by quarters of an hour: ${stretches.join('; ')}; ${JSON.stringify(run.stats())}` }
  },
  soak(name) {
    const run = startScenario(scenarios[name], { parameters: scenarios[name].parameters.agents ? { agents: 40 } : {} })
    const { ai } = run
    const { x, y, width, height } = ai.level.bounds ?? { x: 0, y: 0, width: 500, height: 500 }
    let visitors = []
    const readings = []
    while (ai.tick < 3600 * 60) {
      if (ai.tick % 30 === 0) {
        const spot = { x: x + random(ai) * width, y: y + random(ai) * height }
        if (run.scenario.inputs?.spawn) run.input({ action: 'spawn', ...spot })
        else attach(ai, addEntity(ai.world), { ...spot, kind: 64, steering: { always: { wander: true } } })
        visitors = [...visitors, listAgents(ai).at(-1)].filter((ref) => entityOf(ai, ref))
        if (visitors.length > 4) removeEntity(ai.world, entityOf(ai, visitors.shift()))
      }
      run.step()
      if (ai.tick % (1200 * 60) === 0) readings.push((memory() / 2 ** 20).toFixed(1))
    }
    const broken = listAgents(ai)
      .map((ref) => agent(ai, ref))
      .filter((a) => !Number.isFinite(a.x + a.y + a.speed)).length
    return { text: `${readings.join(', ')} MiB after 20, 40 and 60 minutes; ${broken} agents NaN` }
  },
}

const SUBJECTS = {
  scaling: ['flock', 'hunt', 'cat-and-mouse', 'fish', 'magic-cat'],
  cliffs: Object.keys(CLIFFS),
  garbage: ['flock', 'hunt'],
  memory: ['hunt'],
  snapshots: ['hunt'],
  rooms: ['200'],
  maze: ['512'],
  walk: ['50000'],
  soak: Object.keys(scenarios),
}
const [wanted, subject] = process.argv.slice(2)

if (subject) console.log(JSON.stringify(MEASURES[wanted](subject)))
else {
  for (const measure of Object.keys(MEASURES).filter((name) => !wanted || name === wanted)) {
    const series = SUBJECTS[measure].map((name) => {
      // A process for each, so that none inherits another's compiled code or heap.
      const { text, points } = JSON.parse(
        execFileSync(process.execPath, ['--expose-gc', fileURLToPath(import.meta.url), measure, name], {
          encoding: 'utf8',
        }),
      )
      console.log(`${measure}, ${name}: ${text}`)
      return { name, points }
    })
    if (measure === 'scaling') writeFileSync('docs/scaling.svg', `${lineChart('Median cost of a tick', series)}\n`)
  }
}
