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

/** What `inspect` knows of one agent: its state, timers, messages, claims, memories, steering and extensions' data. */
export interface Inspection
  extends
    MachineInspection,
    MessagesInspection,
    ClaimsInspection,
    SensesInspection,
    SleepInspection,
    SteeringInspection,
    ExtensionsInspection {
  /** Its ways of moving, as bits, if they are not the default. */
  readonly moves?: number
  /** The bits of the doors that it can open, if it has any. */
  readonly keys?: number
  /** The number of its floor, if that is not 0. */
  readonly floor?: number
  /** The link that it is being carried along, if it is on one. */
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

/** What one behaviour added to an agent's force in one tick. */
export interface Force {
  /** The name of the behaviour that asked for it. */
  readonly behavior: string
  /** The force along x, in mass times world units a second squared. */
  readonly x: number
  /** The force along y, in mass times world units a second squared. */
  readonly y: number
}

/** Records what each behaviour adds to one agent's force, from the next tick on. A world follows one agent at a time. */
export function watchForces(
  ai: Ai,
  ref: Ref,
): {
  /** Returns each behaviour's force in the latest tick. */
  read(): readonly Force[]
  /** Stops recording the agent's forces. */
  stop(): void
} {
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
