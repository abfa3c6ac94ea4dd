/** What a part is used through. A world that lacks the part refuses each of these with an error that names it. */
export interface Entry {
  /** Its members of `Simulation`, and of `ai.components`. */
  readonly systems?: readonly string[]
  readonly component?: string
  /** Options of `attach` and `configure`. */
  readonly options?: readonly string[]
  /** Members of the handle. */
  readonly members?: readonly string[]
}

/** Every part, in the order of installing, so that each comes after those that it is built on. */
export const CATALOG = {
  workspace: {},
  simd: {},
  obstacles: { systems: ['space'], options: ['moves', 'keys', 'floor'], members: ['moves', 'keys', 'link'] },
  perception: {
    systems: ['senses'],
    component: 'Perception',
    options: ['perception', 'visibility'],
    members: [
      'sees',
      'nearestSeen',
      'canSee',
      'suspicionOf',
      'mostSuspected',
      'memories',
      'lastKnown',
      'remember',
      'forget',
      'makeSound',
      'attention',
      'alert',
      'angry',
      'annoy',
    ],
  },
  steering: {
    systems: ['steering'],
    component: 'Steering',
    options: ['steering'],
    members: ['steer', 'maxSpeed', 'arrived', 'stuck', 'impulse'],
  },
  integration: {},
  crowds: { options: ['solid'] },
  fsm: {
    systems: ['fsm', 'messaging'],
    component: 'FSMState',
    options: ['machine', 'data', 'decideEvery'],
    members: ['state', 'isIn', 'timeInState', 'paused', 'forceState', 'send', 'broadcast', 'cancel'],
  },
  claims: { systems: ['claims'], members: ['claim', 'release'] },
  sleep: { systems: ['sleep'], members: ['sleep', 'wake', 'asleep'] },
} satisfies Record<string, Entry>

export type PartName = keyof typeof CATALOG

/** The parts that are not among some, each with its entry. */
export function missingFrom(parts: readonly { name: string }[]): [name: string, entry: Entry][] {
  return Object.entries(CATALOG).filter(([name]) => !parts.some((part) => part.name === name))
}
