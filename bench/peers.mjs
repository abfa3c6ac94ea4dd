// Runs Prowl and a peer tick by tick in turn, and prints the ratio of their times. See docs/performance.md.
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { redefine, step } from 'prowl-ecs'
import { countEntries } from 'prowl-ecs/debug'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { layOutCrowd } from '../dist/src/scenarios/crowd.js'
import { CLIFFS, raceCliff } from './cliffs.mjs'
import { judgeCrossing } from './crossing.mjs'
import { CROWD_SCENES } from './crowd-scenes.mjs'
import { raceScene } from './crowds.mjs'
import { SITUATIONS } from './frame-situations.mjs'
import { raceFrames } from './frames.mjs'
import { raceHall } from './hall.mjs'
import { raceHorde } from './horde.mjs'
import { huntByHooks } from './hunt-by-hooks.mjs'
import { raceRecycled, raceRollback } from './rollback.mjs'
import { median, timed } from './timing.mjs'

const STANDARD = [
  ['hunt', 500, 'auto'],
  ['hunt', 500, 'auto', 'later'],
  ['flock', 500, 'auto'],
  ['flock', 500, 'auto', 'later'],
  ['flock', 10_000, 'auto'],
  ['flock', 10_000, 'js'],
  ['hunt', 10_000, 'auto'],
  ['hunt-by-hooks', 10_000, 'auto'],
  ['crowd', 1000, 'auto'],
  ['crowd', 200, 'auto'],
  ...Object.keys(CROWD_SCENES).map((name) => ['crowds', name, 'auto']),
  ['hall', 1000, 'auto'],
  ['trees', 10_000, 'auto'],
  ['horde', 3000, 'auto'],
  ['magic-cat', 10_000, 'auto'],
  ['paths', 'arena2'],
  ['paths', 'Cauldron'],
  ['grid', 'arena2'],
  ['grid', 'Cauldron'],
  ...['dive', 'dungeon', 'level', 'baked'].map((name) => ['meshes', name]),
  ['rays', 2000],
  ['nearest', 201],
  ['spots', 100],
  ['rollback', 500],
  ['recycled', 500],
  ...Object.keys(CLIFFS).map((name) => [name, 10_000, 'auto']),
  ...Object.keys(SITUATIONS).map((name) => ['frames', name, 'auto']),
]
/** The ticks that count: while the engine still compiles, and when it has settled. */
const STRETCHES = { early: [30, 89], later: [600, 1199] }
const [, LAST_TICK] = STRETCHES.early
/** Up to so many agents, `--agents` runs the later stretch too. */
const HUNDREDS = 999

/** Each gives a peer that starts from where a run does: its name, `step`, and `work` with the keys of the run's statistics. */
const PEERS = {
  flock: async (ai) => (await import('./yuka-flock.mjs')).yukaFlock(ai),
  hunt: async (ai) => (await import('./yuka-hunt.mjs')).yukaHunt(ai),
  trees: async (ai) => (await import('./behaviortree.mjs')).behaviorTrees(ai),
}

async function raceTicks(workload, run, stretch) {
  const [first, last] = STRETCHES[stretch]
  const peer = await PEERS[workload](run.ai)
  const ours = []
  const theirs = []
  for (let tick = 0; tick <= last; tick++) {
    ours.push(timed(() => step(run.ai)))
    theirs.push(timed(peer.step))
  }
  const stateChanges = Object.values(countEntries(run.ai)).reduce((sum, count) => sum + count, -run.ai.agentCount)
  const [all, peerWork] = [{ ...run.stats(), stateChanges }, peer.work()]
  return {
    ticks: `${first} to ${last}`,
    ms: median(ours.slice(first)),
    worstMs: Math.max(...ours.slice(first)),
    peer: peer.name,
    peerMs: median(theirs.slice(first)),
    work: Object.fromEntries(Object.keys(peerWork).map((name) => [name, all[name]])),
    peerWork,
  }
}

/** The crossing lasts until both sides have everybody at their goal, or until the deadline. */
async function raceRecast({ ai }) {
  const layout = layOutCrowd(ai.agentCount)
  const peer = await (await import('./recast-crowd.mjs')).recastCrowd(layout)
  const { Position } = ai.components
  const ourSide = {
    step: () => step(ai),
    positions: () => layout.walks.map((_, index) => ({ x: Position.x[index + 1], y: Position.y[index + 1] })),
  }
  const sides = [ourSide, peer].map((side) => ({ ...side, judge: judgeCrossing(layout.walks), total: 0, ticks: 0 }))
  for (let tick = 0; tick < layout.deadlineSeconds * 60; tick++) {
    for (const side of sides) {
      if (side.judge.verdict.arrived === ai.agentCount) continue
      side.total += timed(side.step)
      side.ticks++
      side.judge.observe(side.positions())
    }
  }
  const [ours, theirs] = sides.map(({ total, ticks, judge }) => ({
    ms: total / ticks,
    work: { ...judge.verdict, crossingSeconds: ticks / 60 },
  }))
  return { ms: ours.ms, peer: 'recast-navigation', peerMs: theirs.ms, work: ours.work, peerWork: theirs.work }
}

/** The mean tick from the start, when every keeper plans its first path, beside a tenth of the agents. */
function raceTenth(scenario, agents, kernels) {
  const meanTick = (count) => {
    const run = startScenario(scenario, { parameters: scenario.population(count), kernels })
    const ms = timed(() => {
      while (run.ai.tick <= LAST_TICK) step(run.ai)
    })
    return { ms: ms / run.ai.tick, kernels: run.ai.kernels }
  }
  // The first run is only there to get the code compiled.
  const [, tenth, whole] = [agents / 10, agents / 10, agents].map(meanTick)
  return {
    ...whole,
    peer: 'a tenth as many',
    peerMs: tenth.ms,
    work: { timesTheCost: whole.ms / tenth.ms },
    peerWork: {},
  }
}

async function measure(workload, size, kernels, stretch = 'early') {
  if (workload === 'paths')
    return { map: size, agents: 1, kernels: 'js', ...(await (await import('./paths.mjs')).racePaths(size)) }
  if (workload === 'grid')
    return { map: size, agents: 1, kernels: 'js', ...(await import('./grid.mjs')).raceGrid(size) }
  if (workload === 'meshes')
    return { map: size, agents: 1, kernels: 'js', ...(await (await import('./meshes.mjs')).raceMesh(size)) }
  const query = { rays: 'raceRays', nearest: 'raceNearest', spots: 'timeSpots' }[workload]
  if (query) return { agents: size, kernels: 'js', ...(await (await import('./rays.mjs'))[query]()) }
  if (workload === 'rollback') return { agents: size, kernels: 'simd', ...raceRollback(size) }
  if (workload === 'recycled') return { agents: size, kernels: 'simd', ...raceRecycled(size) }
  if (workload === 'frames') return raceFrames(size, kernels)
  if (workload === 'crowds') return raceScene(size, kernels)
  if (workload in CLIFFS) return { agents: size, ...raceCliff(workload, size, kernels) }
  if (workload === 'hall') return { agents: size, ...raceHall(size) }
  if (workload === 'horde') return { agents: size, ...raceHorde(size, kernels) }
  if (workload === 'magic-cat') return { agents: size, ...raceTenth(scenarios[workload], size, kernels) }
  const name = workload === 'hunt-by-hooks' ? 'hunt' : workload
  const run = startScenario(scenarios[name], { parameters: { agents: size }, kernels })
  if (name !== workload) redefine(run.ai, { machines: [huntByHooks] })
  const result = name === 'crowd' ? await raceRecast(run) : await raceTicks(name, run, stretch)
  return { agents: size, kernels: run.ai.kernels, ...result }
}

/** `size` is a number of agents, or the name of a map or a scene. */
async function race(workload, ...settings) {
  const result = await measure(workload, ...settings)
  return { workload, ...result, ratio: result.peerMs / result.ms }
}

/** A process for each race, so that none inherits another's compiled code or heap. */
function raceApart(settings) {
  console.error(settings.filter(Boolean).join(', '))
  const flags = ['--child', JSON.stringify(settings)]
  return JSON.parse(
    execFileSync(process.execPath, ['--expose-gc', fileURLToPath(import.meta.url), ...flags], { encoding: 'utf8' }),
  )
}

function chooseRaces(workload, { agents, kernels }) {
  const workloads = [...new Set(STANDARD.map(([name]) => name)), 'cliffs']
  if (workload !== undefined && !workloads.includes(workload))
    throw new Error(`The workload must be one of ${workloads.join(', ')}, but is "${workload}".`)
  if (agents !== undefined && !/^[1-9]\d*(,[1-9]\d*)*$/.test(agents))
    throw new Error(`--agents must be like 1000,10000, but is "${agents}".`)
  const wanted = (name) => workload === undefined || name === workload || (workload === 'cliffs' && name in CLIFFS)
  if (agents === undefined)
    return STANDARD.filter(([name]) => wanted(name)).map(([name, count, usual, ...rest]) => [
      name,
      count,
      kernels ?? usual,
      ...rest,
    ])
  return workloads
    .filter((name) => name !== 'cliffs' && wanted(name))
    .flatMap((name) =>
      ['paths', 'grid', 'meshes', 'rays', 'nearest', 'spots', 'crowds', 'frames'].includes(name)
        ? STANDARD.filter(([other]) => other === name)
        : agents.split(',').flatMap((count) =>
            Object.keys(STRETCHES)
              .slice(0, count <= HUNDREDS && ['hunt', 'flock'].includes(name) ? 2 : 1)
              .map((stretch) => [name, Number(count), kernels ?? 'auto', stretch]),
          ),
    )
}

const describeWork = (work) =>
  Object.entries(work)
    .map(([name, value]) => `${name} ${value === null ? 'never' : +value.toFixed(2)}`)
    .join(', ')

try {
  const options = {
    agents: { type: 'string' },
    kernels: { type: 'string' },
    json: { type: 'boolean' },
    child: { type: 'string' },
  }
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  const races = chooseRaces(positionals[0], values)
  if (values.child) console.log(JSON.stringify(await race(...JSON.parse(values.child))))
  else if (values.json) console.log(JSON.stringify(races.map(raceApart), null, 2))
  else {
    for (const { workload, map, agents, kernels, ticks, ms, worstMs, peer, peerMs, ratio, work, peerWork } of races.map(
      raceApart,
    )) {
      const verdict = work.frames
        ? `${work.frames.toFixed(2)} frames`
        : work.timesAsLong
          ? `${work.timesAsLong.toFixed(2)}x as long`
          : work.timesTheCost
            ? `${work.timesTheCost.toFixed(2)}x the cost`
            : `${ratio.toFixed(ratio < 10 ? 2 : 1)}x as fast`
      console.log(`${workload}, ${map ?? `${agents} agents, ${kernels}`}${ticks ? `, ticks ${ticks}` : ''}: ${verdict}`)
      console.log(
        `  ${'prowl'.padEnd(18)}${ms.toFixed(3).padStart(9)} ms  ${describeWork({ ...(worstMs && { worstMs }), ...work })}`,
      )
      console.log(`  ${peer.padEnd(18)}${peerMs.toFixed(3).padStart(9)} ms  ${describeWork(peerWork)}`)
    }
  }
} catch (error) {
  console.error(error.message)
  process.exit(2)
}
