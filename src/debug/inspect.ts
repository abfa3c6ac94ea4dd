import type { Ai } from '../../components/ai.js'
import type { Ref } from '../../components/columns.js'
import { DEFAULT_MOVES } from '../../components/level.js'
import type { ClaimsInspection } from '../../systems/claims/index.js'
import { findEntity, requireEntity } from '../../systems/core/index.js'
import { inspectMachine, type MachineInspection } from '../../systems/fsm/index.js'
import { inspectMessages, type MessagesInspection } from '../../systems/messaging/index.js'
import { listSuspects, memoriesOf, type SensesInspection } from '../../systems/perception/index.js'
import type { SleepInspection } from '../../systems/sleep/index.js'
import { inspectSteering, type SteeringInspection } from '../../systems/steering/index.js'
import type { Ride } from '../index.js'
import { agent } from '../index.js'
import type { ExtensionsInspection } from '../parts/extension.js'
import { simulationOf } from '../simulation/face.js'

export interface Inspection
  extends
    MachineInspection,
    MessagesInspection,
    ClaimsInspection,
    SensesInspection,
    SleepInspection,
    SteeringInspection,
    ExtensionsInspection {
  /** Its ways of moving, its keys and its floor, where they are not the defaults, and the link that it is on. */
  readonly moves?: number
  readonly keys?: number
  readonly floor?: number
  readonly link?: Ride
}

function inspectAccess(ai: Ai, ref: Ref): Pick<Inspection, 'moves' | 'keys' | 'floor' | 'link'> {
  const { moves, keys, floor, link } = agent(ai, ref)
  return {
    ...(moves !== DEFAULT_MOVES && { moves }),
    ...(keys !== 0 && { keys }),
    ...(floor !== 0 && { floor }),
    ...(link && { link }),
  }
}

/** Everything that is going on in one agent, as plain data. */
export function inspect(ai: Ai, ref: Ref): Inspection {
  const { agents, features, present } = simulationOf(ai)
  const entity = requireEntity(agents.roster, ref)
  const { fsm, messaging, claims, senses, steering } = present
  const suspects = senses && listSuspects(senses, entity)
  const shown = features.map((feature) => (feature.inspect?.(entity) as ExtensionsInspection | undefined)?.extensions)
  // What belongs to a part that the world lacks is empty.
  return {
    ...(fsm ? inspectMachine(fsm, entity) : { machine: undefined, state: '', stack: [], data: {}, timers: [] }),
    ...(messaging ? inspectMessages(messaging, entity) : { messages: [] }),
    ...(steering ? inspectSteering(steering, entity) : { behaviors: [], waitingOrders: [], behaviorData: {} }),
    ...present.sleep?.inspect(entity),
    ...(present.space && inspectAccess(ai, ref)),
    claims: claims?.claimsOf(entity) ?? [],
    ...(suspects?.length ? { suspects } : {}),
    memories: senses ? memoriesOf(senses, entity) : [],
    extensions: Object.assign({}, ...shown) as Inspection['extensions'],
  }
}

export interface Force {
  readonly behavior: string
  readonly x: number
  readonly y: number
}

/** Records what each behaviour adds to one agent's force, from the next tick on. A world follows one agent at a time. */
export function watchForces(ai: Ai, ref: Ref): { read(): readonly Force[]; stop(): void } {
  const {
    present: { steering },
    events,
  } = simulationOf(ai)
  if (!steering) return { read: () => [], stop() {} }
  const { pass } = steering
  let latest: Force[] = []
  let gathering: Force[] = []
  const record = (behavior: string, x: number, y: number): void => void gathering.push({ behavior, x, y })
  const aim = (): void => {
    latest = gathering
    gathering = []
    if (pass.record === record) pass.inspected = findEntity(steering.roster, ref)
  }
  pass.record = record
  aim()
  const unwatch = events.watch({ tickEnded: aim, restored: aim })
  return {
    read: () => latest,
    stop() {
      unwatch()
      if (pass.record === record) pass.inspected = 0
    },
  }
}
