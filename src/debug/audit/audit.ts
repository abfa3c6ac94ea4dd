import type { Ai } from '../../../components/ai.js'
import type { Ref } from '../../../components/columns.js'
import { Flag } from '../../../components/flags.js'
import { livingEntities } from '../../../systems/core/index.js'
import { installedStateOf } from '../../../systems/fsm/index.js'
import { simulationOf } from '../../simulation/face.js'
import { machinesOf } from '../machines.js'
import { BodyCheck } from './bodies.js'
import { ClaimCheck } from './claims.js'
import { FlickerCheck } from './flicker.js'
import type { AuditCheck, AuditKind, Inquiry } from './inquiry.js'
import { TripCheck } from './trips.js'

/** One spell in which an agent was not doing what it was told. */
export interface AuditFinding {
  /** What was wrong, such as `'stalled'` or `'inWall'`. */
  readonly kind: AuditKind
  /** `ai.tick` when it was found. */
  readonly tick: number
  /** The agent that it was wrong with. */
  readonly agent: Ref
  /** One sentence, which names the tick and the agent. */
  readonly message: string
}

/** A watch for agents that are stuck, slow or flickering, as `startAudit` returns it. */
export interface Audit {
  /** Oldest first, and at most a thousand of each kind. After a restore, those that were undone are gone. */
  findings(): AuditFinding[]
  /** Stops watching. What has been gathered can still be read. */
  stop(): void
}

const LOOKS_A_SECOND = 4
const MOST_OF_A_KIND = 1000

function createChecks(inquiry: Inquiry): AuditCheck[] {
  const bodies = new BodyCheck(inquiry)
  const { steering, claims } = inquiry.simulation.present
  return [
    bodies,
    ...(steering ? [new TripCheck(inquiry, bodies)] : []),
    new FlickerCheck(inquiry),
    ...(claims ? [new ClaimCheck(inquiry)] : []),
  ]
}

/** Watches a world for agents that are not doing what they were told. It never changes the run. */
export function startAudit(ai: Ai): Audit {
  const simulation = simulationOf(ai)
  const {
    events,
    agents: { roster, clock, Body },
  } = simulation
  const fsm = machinesOf(simulation)
  const ticksBetweenLooks = Math.ceil(clock.tickRate / LOOKS_A_SECOND)
  const byKind = new Map<AuditKind, AuditFinding[]>()

  const inquiry: Inquiry = {
    simulation,
    fsm,
    interval: ticksBetweenLooks / clock.tickRate,
    report(kind, entity, predicate) {
      const found = byKind.get(kind) ?? []
      const [agent, { tick }] = [Body.ref[entity] as Ref, clock]
      const label = installedStateOf(fsm, entity)?.label
      const message = `At tick ${tick}, agent ${agent}${label ? ` (${label})` : ''} ${predicate}.`
      if (found.length < MOST_OF_A_KIND) byKind.set(kind, [...found, { kind, tick, agent, message }])
    },
  }
  let checks = createChecks(inquiry)
  let watched = new Set<Ref>()

  const stop = events.watch({
    event(event) {
      for (const check of checks) {
        if (event.type === 'removed') check.forget(event.agent)
        else check.watcher?.event?.(event)
      }
    },
    interrupted: (what) => checks.forEach(({ watcher }) => watcher?.interrupted?.(what)),
    refused: (target) => checks.forEach(({ watcher }) => watcher?.refused?.(target)),
    tickEnded() {
      if (clock.tick % ticksBetweenLooks !== 0) return
      const entities = livingEntities(roster.active).filter((entity) => !(Body.flags[entity] & Flag.Asleep))
      const awake = new Set(Array.from(entities, (entity) => Body.ref[entity] as Ref))
      // A sleeper is doing as it was told, and is judged afresh once it wakes.
      const gone = [...watched].filter((ref) => !awake.has(ref))
      watched = awake
      for (const check of checks) {
        for (const ref of gone) check.forget(ref)
        check.prepare?.()
        for (const entity of entities) check.look?.(entity)
      }
    },
    restored() {
      for (const [kind, found] of byKind)
        byKind.set(
          kind,
          found.filter(({ tick }) => tick <= clock.tick),
        )
      checks = createChecks(inquiry)
    },
    redefined: () => (checks = createChecks(inquiry)),
  })
  return { findings: () => [...byKind.values()].flat().sort((first, second) => first.tick - second.tick), stop }
}
