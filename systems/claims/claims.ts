import type { Place } from '../../components/body.js'
import type { Ref } from '../../components/columns.js'
import { NONE } from '../../components/columns.js'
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
import type { HeldPlace } from './places.js'
import { keyOfPlace, listPlaces, Placed } from './places.js'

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

const heldSchema = { held: 'list', places: 'list' } as const
/** For a target, the Ref that holds each slot, or 0. It follows from the holders' lists. */
const slotsSchema = { holders: 'list' } as const

export const FULL = -1

export interface ClaimsInspection {
  /** The slots that it holds. One at a `place` has `NONE` for its target. */
  readonly claims: {
    /** The agent or the marker that the slot is at, or `NONE` for one at a place. */
    target: Ref
    /** The point that the slot is at, if it is at no agent. */
    place?: Required<Place>
    /** Which of the slots there it holds, from 0. */
    slot: number
  }[]
}

type Test = (claims: number[], at: number) => boolean

/** Numbered slots that agents hold at other agents and at places, for as long as the scope that asked lasts. Lists are changed in place. */
export class Claims {
  readonly held: Store<typeof heldSchema>
  readonly slots: Store<typeof slotsSchema>

  /** The places that anybody holds, by their keys. It too follows from the holders' lists. */
  readonly places = new Map<number, HeldPlace & { readonly holders: number[] }>()

  constructor(private readonly core: Core) {
    this.held = core.stores.add('claims', heldSchema, { lazy: true })
    this.slots = core.stores.add('slots', slotsSchema, { lazy: true, unsaved: true })
  }

  /** The Ref that holds each slot at an agent or a place, or 0. */
  holdersOf(target: number | HeldPlace): number[] | undefined {
    const key = typeof target === 'number' ? target : keyOfPlace(target)
    return key < 0
      ? this.places.get(key)?.holders
      : (this.slots.columns.holders[findEntity(this.core.agents.roster, key)] as number[] | undefined)
  }

  /** The slot that an agent holds already, or else the lowest free one of so many. */
  take(entity: number, wanted: Ref | HeldPlace, slots: number): number {
    const { scopes, agents } = this.core
    const target = typeof wanted === 'number' ? wanted : keyOfPlace(wanted)
    const other = typeof wanted === 'number' ? findEntity(agents.roster, wanted) : entity
    if (entity === 0 || other === 0) return FULL
    const holders = (
      typeof wanted === 'number' ? (useStore(this.slots).holders[other] ??= []) : (this.holdersOf(target) ?? [])
    ) as number[]
    let slot = holders.indexOf(agents.Body.ref[entity])
    if (slot < 0) {
      slot = 0
      while (holders[slot]) slot++
      if (slot >= slots) {
        this.core.events.tell('refused', target as Ref)
        return FULL
      }
      holders[slot] = agents.Body.ref[entity]
      if (typeof wanted !== 'number') {
        const { places } = useStore(this.held)
        places[entity] = [...(places[entity] ?? []), target, wanted.x, wanted.y, wanted.floor, wanted.apart]
        this.places.set(target, { ...wanted, holders })
      }
    }
    const claims = (useStore(this.held).held[entity] ??= []) as number[]
    const key = scopes.keyOf(scopes.actingOn(entity))
    for (let at = 0; at < claims.length; at += Claim.Size)
      if (claims[at] === target && claims[at + Claim.Scope] === key && claims[at + Claim.Ticket] === 0) return slot
    claims.push(target, slot, key, 0)
    return slot
  }

  release(entity: number, target: number | HeldPlace): void {
    const key = typeof target === 'number' ? target : keyOfPlace(target)
    this.drop(entity, (claims, at) => claims[at] === key)
  }

  /** Gives up the places that the acting scope holds others apart from. */
  releaseSpots(entity: number): void {
    const isOwn = this.inScope(this.core.scopes.actingOn(entity), 0)
    this.drop(entity, (claims, at) => isOwn(claims, at) && Boolean(this.places.get(claims[at])?.apart))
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
        if (this.held.rows === 0) return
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
    return [...slots].map(([target, slot]) => {
      const place = this.places.get(target)
      return place
        ? { target: NONE, place: { x: place.x, y: place.y, floor: place.floor }, slot }
        : { target: target as Ref, slot }
    })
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
      const holders = this.holdersOf(target)
      if (!holders || claims.some((value, place) => place % Claim.Size === Claim.Target && value === target)) continue
      holders[slot] = 0
      if (target > 0) continue
      const { places } = this.held.columns
      places[entity] = places[entity]?.filter((_, place, all) => all[place - (place % Placed.Size)] !== target)
      if (!holders.some(Boolean)) this.places.delete(target)
    }
  }
}

/** After a restore, works out who holds each slot from what each agent holds. */
export function rebuildSlots(claims: Claims, agents: Agents): void {
  claims.places.clear()
  for (const entity of claims.held.rows > 0 ? livingEntities(agents.roster) : []) {
    const held = claims.held.columns.held[entity] ?? []
    for (const { key, ...place } of listPlaces(claims.held.columns.places[entity]))
      claims.places.set(key, { ...place, holders: claims.holdersOf(key) ?? [] })
    for (let at = 0; at < held.length; at += Claim.Size) {
      const holders =
        claims.holdersOf(held[at]) ?? (useStore(claims.slots).holders[findEntity(agents.roster, held[at])] = [])
      holders[held[at + Claim.Slot]] = agents.Body.ref[entity]
    }
  }
}
