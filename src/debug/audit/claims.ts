import type { Ref } from '../../../components/columns.js'
import { Claims } from '../../../systems/claims/index.js'
import { findEntity, NO_SCOPE, offsetBetween, type Watcher } from '../../../systems/core/index.js'
import {
  installedStateOf,
  landingOf,
  rowsIn,
  scopeOf,
  type State,
  type Table,
  turningDepth,
} from '../../../systems/fsm/index.js'
import { ScratchPoint } from '../../../systems/math/index.js'
import { findOrder } from '../../../systems/steering/index.js'
import { type AuditCheck, type Inquiry, Spell } from './inquiry.js'

/** How long a claim may lie unused: if nothing at all can end it, and if only a hook's `release` or a late `pop` can. */
const DEAD_END_SECONDS = 5
const DOUBTFUL_SECONDS = 20
/** Others want a slot for this long after one of them was refused it. */
const WANTED_SECONDS = 3
/** A holder is using what it has claimed within this many times their two radii. */
const NEAR = 4

/** Whether the rows can ever take an agent out of a state. */
function canLeave(table: Table, current: State, state: State): { byRow: boolean; byHook: boolean } {
  const reached = new Set([current])
  let byHook = false
  for (const leaf of reached) {
    byHook ||= leaf.consulted.some(({ update }) => update)
    for (const { action, target, run } of rowsIn(table, leaf)) {
      if (action === 'pop' || (target && turningDepth(leaf, target) <= state.depth)) return { byRow: true, byHook }
      if (target) reached.add(landingOf(target))
      byHook ||= run !== undefined
    }
  }
  return { byRow: false, byHook }
}

/** Finds claims that outlive their use. A guard may hold its place for ever, so a claim also has to be unused, or wanted. */
export class ClaimCheck implements AuditCheck {
  /** By holder, and then by target. */
  private readonly spells = new Map<Ref, Map<Ref, Spell>>()
  private readonly refusals = new Map<number, number>()

  readonly watcher: Watcher = {
    refused: (target) => this.refusals.set(target, this.inquiry.simulation.agents.clock.tick),
  }

  constructor(private readonly inquiry: Inquiry) {}

  look(entity: number): void {
    const { claims, agents } = this.inquiry.simulation
    const ref = agents.Body.ref[entity] as Ref
    const old = this.spells.get(ref)
    const spells = new Map<Ref, Spell>()
    for (const claim of claims.listHeld(entity)) {
      const doubt = spells.has(claim.target) ? undefined : this.findDoubt(entity, claim)
      if (!doubt) continue
      const spell = old?.get(claim.target) ?? new Spell()
      spells.set(claim.target, spell)
      if (spell.lasts(true, this.inquiry.interval, doubt.seconds))
        this.inquiry.report(
          'claim',
          entity,
          `holds a slot at ${claim.target > 0 ? `agent ${claim.target}` : 'a place'} that nothing releases: ${doubt.reason}`,
        )
    }
    if (spells.size > 0) this.spells.set(ref, spells)
    else this.spells.delete(ref)
  }

  forget(ref: Ref): void {
    this.spells.delete(ref)
    this.refusals.delete(ref)
  }

  private findDoubt(
    entity: number,
    { target, scope, isSuspended }: ReturnType<Claims['listHeld']>[number],
  ): { seconds: number; reason: string } | undefined {
    const { fsm } = this.inquiry
    const {
      present: { steering },
      agents: { Body, roster, clock },
    } = this.inquiry.simulation
    const other = findEntity(roster, target)
    const isWanted = clock.tick - (this.refusals.get(target) ?? -Infinity) <= WANTED_SECONDS * clock.tickRate
    const { claims, agents } = this.inquiry.simulation
    const place = claims.places.get(target)
    const offset = place
      ? { x: place.x - agents.Position.x[entity], y: place.y - agents.Position.y[entity] }
      : offsetBetween(new ScratchPoint(), agents, entity, other)
    const distance = Math.hypot(offset.x, offset.y)
    const isAway = distance > NEAR * (Body.radius[entity] + Body.radius[other || entity])
    const isUnused = isAway && !(steering && findOrder(steering.switches, entity))
    if (!isWanted && !isUnused) return undefined
    if (isSuspended)
      return {
        seconds: DOUBTFUL_SECONDS,
        reason: `the state that claimed it has been suspended for over ${DOUBTFUL_SECONDS} s`,
      }
    const installed = installedStateOf(fsm, entity)
    const state =
      scope === NO_SCOPE ? installed?.state : installed?.state.path.find((each) => scopeOf(fsm, each) === scope)
    const { byRow, byHook } =
      installed && state ? canLeave(installed.machine.table, installed.state, state) : { byRow: true, byHook: true }
    if (!byRow)
      return { seconds: byHook ? DOUBTFUL_SECONDS : DEAD_END_SECONDS, reason: `no row leads out of ${state?.name}` }
    if (scope !== NO_SCOPE || !isWanted || !isAway) return undefined
    return {
      seconds: DOUBTFUL_SECONDS,
      reason: 'it was claimed outside any state or action, and others are being refused it',
    }
  }
}
