import type { World } from 'bitecs'
import type { Ai, Components } from '../../components/ai.js'
import type { CheckedLevel } from '../../components/level.js'
import { fail, refuse } from '../../systems/checks.js'
import type { Simulation } from './simulation.js'

const EMPTY_LEVEL: CheckedLevel = {
  version: 2,
  obstacles: [],
  rooms: [],
  doors: [],
  triggers: [],
  markers: [],
  zones: [],
  links: [],
}

/** How each figure of an `Ai` is read. */
const READINGS: {
  readonly [Name in Exclude<keyof Ai & string, 'world' | 'components'>]: (simulation: Simulation) => Ai[Name]
} = {
  tick: ({ agents }) => agents.clock.tick,
  tickRate: ({ agents }) => agents.clock.tickRate,
  seed: ({ agents }) => agents.clock.saved.seed[0],
  kernels: ({ present }) => (present.kernels?.workspace.isOn ? 'simd' : 'js'),
  level: ({ present }) => present.space?.terrain.level ?? EMPTY_LEVEL,
  agentCount: ({ agents }) => agents.roster.living,
  asleepCount: ({ agents }) => agents.roster.sleepers?.count ?? 0,
  pendingMessages: ({ present }) => present.messaging?.queue.size ?? 0,
  droppedMessages: ({ present }) => present.messaging?.saved.droppedMessages[0] ?? 0,
}

/** They are shared by every world, so that all `Ai`s have one shape and reading them stays fast. */
const READING_PROPERTIES = /* @__PURE__ */ Object.fromEntries(
  /* @__PURE__ */ Object.entries(READINGS).map(([name, read]) => [
    name,
    {
      enumerable: true,
      get(this: Ai) {
        return read(simulationOf(this))
      },
    },
  ]),
)

/** What users hold. It shows the members of `Ai` and nothing else. */
class Prowl {
  #simulation: Simulation | undefined

  constructor(
    readonly world: World,
    readonly components: Components,
  ) {
    Object.defineProperties(this, READING_PROPERTIES)
  }

  static read(ai: Ai): Simulation | undefined {
    if (typeof ai !== 'object' || ai === null || !(#simulation in ai)) refuse('ai', 'the result of createAi', ai)
    return ai.#simulation
  }

  static write(ai: Ai, simulation: Simulation | undefined): void {
    if (#simulation in ai) ai.#simulation = simulation
  }
}

/** An `Ai` with nothing behind it yet. */
export function createFace(world: World, components: Components): Ai {
  return new Prowl(world, components) as unknown as Ai
}

export function setSimulation(ai: Ai, simulation: Simulation | undefined): void {
  Prowl.write(ai, simulation)
}

/** Undefined after `destroyAi`. */
export function findSimulation(ai: Ai): Simulation | undefined {
  return Prowl.read(ai)
}

export function simulationOf(ai: Ai): Simulation {
  return Prowl.read(ai) ?? fail('This ai has been destroyed. Call createAi for a new one.')
}
