import type { Ai } from '../../components/ai.js'
import { BehaviorBit, Flag } from '../../components/flags.js'
import { livingEntities } from '../../systems/core/index.js'
import { Hindrance, Pass } from '../../systems/kernels/index.js'
import { simulationOf } from '../simulation/face.js'

/** How one part of the latest tick ran. */
export interface PassUse {
  /** The name of that part of the tick. */
  readonly pass: string
  /** How many agents it dealt with. */
  readonly agents: number
  /** How many of its `agents` the SIMD kernel dealt with. */
  readonly simd: number
  /** Why the rest ran as TypeScript, if there were any. */
  readonly reason?: string
}

/** Each one's name, and for a behaviour the bits by which its agents are counted. */
const PASSES: Record<Exclude<Pass, Pass.Count>, readonly [name: string, bits?: number]> = {
  [Pass.Sight]: ['sight'],
  [Pass.Flocking]: ['flocking', BehaviorBit.Flocking],
  [Pass.Wander]: ['wander', BehaviorBit.Wander],
  [Pass.Arrive]: ['arrive', BehaviorBit.Arrive],
  [Pass.Pursue]: ['pursue', BehaviorBit.Pursue],
  [Pass.Evade]: ['evade', BehaviorBit.Evade],
  [Pass.Avoidance]: ['avoiding the level'],
  [Pass.Sidesteps]: ['avoiding agents', BehaviorBit.AvoidAgents],
  [Pass.Acceleration]: ['acceleration'],
  [Pass.Obstacles]: ['moving among obstacles'],
  [Pass.Contacts]: ['finding contacts'],
  [Pass.Headings]: ['headings'],
}

const REASONS: Record<Hindrance, string> = {
  [Hindrance.None]: '',
  [Hindrance.Off]: "kernels is 'js', the part simd is left out, or WebAssembly SIMD is not available",
  [Hindrance.FewAgents]: 'there are too few agents for kernels to pay',
  [Hindrance.SparseIds]: 'fewer than one entity id in 200 is an agent',
  [Hindrance.Removal]: 'a custom behaviour removed an agent in this tick',
  [Hindrance.WideColumns]: 'Position or Velocity is not a Float32Array',
  [Hindrance.LargeLevel]: 'the level has too many segments for so few agents',
  [Hindrance.Floors]: 'the world has floors',
  [Hindrance.HostsSight]: 'the host has a blocksSight',
  [Hindrance.Edges]: 'they look for edges',
  [Hindrance.Scattered]: 'the agents are too widely scattered for one grid',
  [Hindrance.Inspected]: "an agent's forces are being watched",
  [Hindrance.NearObstacle]: 'they are near an obstacle',
  [Hindrance.Correcting]: 'something may be in their way',
  [Hindrance.Crush]: 'they are in a crush',
  [Hindrance.SpecialChase]:
    'they turn slowly, stop short of an agent, are between two threats, or have something to signal',
  [Hindrance.SpecialHeading]: 'they are carried, or have a maxTurnRate',
}

/** Which passes of the latest tick ran as SIMD, for how many agents, and why not for the rest. */
export function kernelUse(ai: Ai): PassUse[] {
  const {
    agents,
    present: { kernels, steering },
  } = simulationOf(ai)
  if (!kernels) return []
  const { use } = kernels
  const entities = livingEntities(agents.roster.active).filter((entity) => !(agents.Body.flags[entity] & Flag.Asleep))
  const countWith = (column: Int32Array, bits: number): number =>
    entities.reduce((count, entity) => count + (column[entity] & bits ? 1 : 0), 0)
  return Object.values(PASSES).flatMap(([pass, bits], index): PassUse[] => {
    const count = bits && steering ? countWith(steering.Steering.active, bits) : use.agents[index]
    const left = use.isWhole[index] ? count : Math.min(count, use.left[index])
    if (use.ticks[index] !== ai.tick - 1 || count === 0) return []
    return [
      {
        pass,
        agents: count,
        simd: count - left,
        ...(left > 0 && { reason: REASONS[use.hindrances[index] as Hindrance] }),
      },
    ]
  })
}

export function describePass({ pass, agents, simd, reason }: PassUse): string {
  return `${pass}: SIMD for ${simd.toLocaleString('en')} of ${agents.toLocaleString('en')}${reason ? `; ${simd > 0 ? 'for the rest, ' : ''}${reason}` : ''}`
}
