// Plays one scene with Prowl and with Recast's crowd, and judges both by when their agents arrive.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, step } from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { judgeCrossing } from './crossing.mjs'
import { CROWD_SCENES } from './crowd-scenes.mjs'
import { timed } from './timing.mjs'

const DEADLINE_SECONDS = 60
/** Recast's agents stop up to this many radii from their goals, so that counts as arriving on both sides. */
const ARRIVAL_RADII = 2

export function prowlCrowd({ width, height, walls, walks, maxSpeed, maxForce }, options = {}) {
  const obstacles = walls.map(({ x, y, width, height }) => ({
    shape: 'polygon',
    points: [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ],
  }))
  const level = { bounds: { x: 0, y: 0, width, height }, obstacles }
  const ai = createAi(createWorld(), { level, extensions: walls.length > 0 ? [navigation()] : [], ...options })
  const steering = { maxSpeed, maxForce, always: { avoidAgents: true } }
  const agents = walks.map(({ from, to, radius }) => {
    const a = agent(ai, attach(ai, addEntity(ai.world), { ...from, radius, solid: true, steering }))
    if (walls.length > 0) goTo(a, to)
    else a.steer.arrive(to)
    return a
  })
  return { ai, agents, step: () => step(ai), positions: () => agents.map(({ x, y }) => ({ x, y })) }
}

/** A time is Infinity if it is past the deadline. */
export function playScene(scene, side) {
  const judge = judgeCrossing(scene.walks, ARRIVAL_RADII, scene.maxSpeed)
  const { verdict } = judge
  let [ticks, total, halfSeconds] = [0, 0, Infinity]
  while (verdict.arrived < scene.walks.length && ticks++ < DEADLINE_SECONDS * 60) {
    total += timed(side.step)
    judge.observe(side.positions())
    if (2 * verdict.arrived >= scene.walks.length) halfSeconds = Math.min(halfSeconds, ticks / 60)
  }
  const allSeconds = verdict.arrived === scene.walks.length ? ticks / 60 : Infinity
  return { ms: total / ticks, work: { halfSeconds, allSeconds, ...verdict } }
}

export async function raceScene(name, kernels) {
  const scene = CROWD_SCENES[name]()
  const prowl = prowlCrowd(scene, { kernels })
  const ours = playScene(scene, prowl)
  const theirs = playScene(scene, await (await import('./recast-crowd.mjs')).recastCrowd(scene))
  return {
    map: name,
    agents: scene.walks.length,
    kernels: prowl.ai.kernels,
    ...ours,
    peer: 'recast-navigation',
    peerMs: theirs.ms,
    peerWork: theirs.work,
  }
}
