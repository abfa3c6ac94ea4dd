import type { Clock } from '../core/index.js'

/** The parts of a tick that have a kernel. */
export const enum Pass {
  Sight,
  Flocking,
  Wander,
  Arrive,
  Pursue,
  Evade,
  Avoidance,
  Sidesteps,
  Acceleration,
  Obstacles,
  Contacts,
  Headings,
  Count,
}

/** Why a pass, or some agents in it, ran as TypeScript. `prowl-ecs/debug` has the words for each. */
export const enum Hindrance {
  None,
  Off,
  FewAgents,
  SparseIds,
  Removal,
  WideColumns,
  LargeLevel,
  Edges,
  Scattered,
  Inspected,
  NearObstacle,
  Correcting,
  Crush,
  SpecialChase,
  SpecialHeading,
  Floors,
  HostsSight,
}

/** What each pass did when it last ran, by `Pass`. It is for reports alone. */
export class KernelUse {
  readonly ticks = new Int32Array(Pass.Count).fill(-1)
  readonly agents = new Int32Array(Pass.Count)
  readonly left = new Int32Array(Pass.Count)
  /** 1 if the whole pass ran as TypeScript. */
  readonly isWhole = new Uint8Array(Pass.Count)
  readonly hindrances = new Uint8Array(Pass.Count)

  constructor(private readonly clock: Clock) {}

  note(pass: Pass, isWhole: boolean, agents: number, left: number, hindrance: Hindrance): void {
    this.ticks[pass] = this.clock.tick
    this.agents[pass] = agents
    this.left[pass] = left
    this.isWhole[pass] = +isWhole
    this.hindrances[pass] = hindrance
  }
}
