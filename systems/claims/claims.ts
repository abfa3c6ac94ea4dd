import type { Ref } from '../../components/columns.js'
import {
  type Agents,
  type Core,
  type Feature,
  findEntity,
  livingEntities,
  type Scope,
  type Store,
  useStore,
} from '../core/index.js'

/** Where a claim's values are in its holder's list. One slot has a claim for each scope that has asked for it. */
const enum Claim {
  Target,
  Slot,
  /** The scope's key, or 0 for none. */
  Scope,
  /** The ticket under which that scope is suspended, or 0. */
  Ticket,
  Size,
}

const heldSchema = { held: 'list' } as const
/** For a target, the Ref that holds each slot, or 0. It follows from the holders' lists. */
const slotsSchema = { holders: 'list' } as const

export const FULL = -1

export interface ClaimsInspection {
  /** The slots that it holds. */
  readonly claims: { target: Ref; slot: number }[]
}

type Test = (claims: number[], at: number) => boolean

/** Numbered slots that agents hold at other agents, for as long as the scope that asked lasts. Lists are changed in place. */
export class Claims {
  readonly held: Store<typeof heldSchema>
  readonly slots: Store<typeof slotsSchema>

  constructor(private readonly core: Core) {
    this.held = core.stores.add('claims', heldSchema, { lazy: true })
    this.slots = core.stores.add('slots', slotsSchema, { lazy: true, unsaved: true })
  }

  /** The slot that an agent holds already, or else the lowest free one of so many. */
  take(entity: number, target: Ref, slots: number): number {
    const { scopes, agents } = this.core
    const other = findEntity(agents.roster, target)
    if (entity === 0 || other === 0) return FULL
    const holders = (useStore(this.slots).holders[other] ??= []) as number[]
    let slot = holders.indexOf(agents.Body.ref[entity])
    if (slot < 0) {
      slot = 0
      while (holders[slot]) slot++
      if (slot >= slots) {
        this.core.events.tell('refused', target)
        return FULL
      }
      holders[slot] = agents.Body.ref[entity]
    }
    const claims = (useStore(this.held).held[entity] ??= []) as number[]
    const key = scopes.keyOf(scopes.actingOn(entity))
    for (let at = 0; at < claims.length; at += Claim.Size)
      if (claims[at] === target && claims[at + Claim.Scope] === key && claims[at + Claim.Ticket] === 0) return slot
    claims.push(target, slot, key, 0)
    return slot
  }

  release(entity: number, target: number): void {
    this.drop(entity, (claims, at) => claims[at] === target)
  }

  /** Each claim of an agent's, with the scope that it ends with. */
  listHeld(entity: number): { target: Ref; scope: Scope; isSuspended: boolean }[] {
    const claims = this.held.columns.held[entity] ?? []
    return Array.from({ length: claims.length / Claim.Size }, (_, index) => ({
      target: claims[index * Claim.Size] as Ref,
      scope: this.core.scopes.withKey(claims[index * Claim.Size + Claim.Scope]),
      isSuspended: claims[index * Claim.Size + Claim.Ticket] !== 0,
    }))
  }

  feature(): Feature {
    const { scopes, agents } = this.core
    scopes.listen({
      closed: (entity, scope) => this.holdsAny(entity) && this.drop(entity, this.inScope(scope, 0)),
      suspended: (entity, scope, ticket) => this.change(entity, this.inScope(scope, 0), Claim.Ticket, () => ticket),
      resumed: (entity, scope, ticket) => this.change(entity, this.inScope(scope, ticket), Claim.Ticket, () => 0),
      abandoned: (entity, lastKept) => this.drop(entity, (claims, at) => claims[at + Claim.Ticket] > lastKept),
      remapped: (entity, map, ticket) =>
        this.change(
          entity,
          (claims, at) => claims[at + Claim.Ticket] === ticket,
          Claim.Scope,
          (key) => scopes.mapKey(key, map),
        ),
    })
    return {
      name: 'claims',
      onRemove: (entity) => {
        if (this.slots.rows === 0) return
        this.drop(entity, () => true)
        for (const holder of [...(this.slots.columns.holders[entity] ?? [])])
          this.release(findEntity(agents.roster, holder), agents.Body.ref[entity])
      },
    }
  }

  claimsOf(entity: number): ClaimsInspection['claims'] {
    const claims = this.held.columns.held[entity] ?? []
    const slots = new Map<number, number>()
    for (let at = 0; at < claims.length; at += Claim.Size) slots.set(claims[at], claims[at + Claim.Slot])
    return [...slots].map(([target, slot]) => ({ target: target as Ref, slot }))
  }

  private holdsAny(entity: number): boolean {
    const { held } = this.held.columns
    return entity < held.length && Boolean(held[entity]?.length)
  }

  private inScope(scope: Scope, ticket: number): Test {
    return (claims, at) =>
      claims[at + Claim.Scope] === this.core.scopes.keyOf(scope) && claims[at + Claim.Ticket] === ticket
  }

  private change(entity: number, test: Test, value: Claim, change: (old: number) => number): void {
    const claims = (this.held.columns.held[entity] ?? []) as number[]
    for (let at = 0; at < claims.length; at += Claim.Size)
      if (test(claims, at)) claims[at + value] = change(claims[at + value])
  }

  private drop(entity: number, test: Test): void {
    const claims = (this.held.columns.held[entity] ?? []) as number[]
    for (let at = claims.length - Claim.Size; at >= 0; at -= Claim.Size) {
      if (!test(claims, at)) continue
      const [target, slot] = claims.splice(at, Claim.Size)
      const holders = this.slots.columns.holders[findEntity(this.core.agents.roster, target)] as number[] | undefined
      if (holders && !claims.some((value, place) => place % Claim.Size === Claim.Target && value === target))
        holders[slot] = 0
    }
  }
}

/** After a restore, works out who holds each slot from what each agent holds. */
export function rebuildSlots(claims: Claims, agents: Agents): void {
  for (const entity of claims.held.rows > 0 ? livingEntities(agents.roster) : []) {
    for (const { target, slot } of claims.claimsOf(entity)) {
      const holders = (useStore(claims.slots).holders[findEntity(agents.roster, target)] ??= []) as number[]
      holders[slot] = agents.Body.ref[entity]
    }
  }
}
