import type { OrderSignal } from '../../components/messages.js'
import { fail } from '../checks.js'
import { NO_SCOPE, type Scope, type Scopes } from './scopes.js'
import { type Store, type Stores, useStore } from './stores.js'

/** Each is a bit of one word. */
export const MOST_POOLED_SCOPES = 31
export const POOL_SECTION = 'pool.open'

const schema = { open: 'i32' } as const

/** An add-on that opens pooled scopes. It knows them by their places in the pool. */
export interface PoolUser {
  /** The scope that one of its own is inside, or undefined if the place is not its own. */
  parentOf(entity: number, place: number): Scope | undefined
  /** Told of the signals of every pooled scope's orders. */
  hear(entity: number, place: number, signal: OrderSignal): void
}

/**
 * Scopes for add-ons, such as trees, whose parts run side by side and do not only nest. They are inside every state's.
 * An agent takes whichever is free, so what is saved of them holds however an add-on's definition is edited.
 */
export interface ScopePool {
  readonly scopes: Scopes
  readonly store: Store<typeof schema>
  /** The scope of each place. */
  readonly scopeAt: Scope[]
  readonly users: PoolUser[]
  /** In a restore, the places that an add-on has said are still its own, by entity id. */
  readonly kept: Map<number, number>
}

export function createPool(stores: Stores, scopes: Scopes): ScopePool {
  return { scopes, store: stores.add('pool', schema, { lazy: true }), scopeAt: [], users: [], kept: new Map() }
}

export function growPool({ scopes, scopeAt, users }: ScopePool, size: number): void {
  for (let place = scopeAt.length; place < Math.min(size, MOST_POOLED_SCOPES); place++)
    scopeAt.push(
      scopes.declare({
        name: `pooled${place}`,
        // No message is ever tied to one of these by being sent from outside, so none counts as open.
        isOpen: () => false,
        parentOf: (entity) =>
          users.map((user) => user.parentOf(entity, place)).find((scope) => scope !== undefined) ?? NO_SCOPE,
        hear: (entity, signal) => {
          for (let index = 0; index < users.length; index++) users[index].hear(entity, place, signal)
        },
      }),
    )
}

/** Returns a place inside all that the agent has open, if one is left, and otherwise any that is free. */
export function openPooled({ store, scopeAt }: ScopePool, entity: number): number {
  const { open } = useStore(store)
  const above = 32 - Math.clz32(open[entity])
  const place = above < scopeAt.length ? above : 31 - Math.clz32(~open[entity] & (open[entity] + 1))
  if (place >= scopeAt.length) fail(`One agent cannot run more than ${scopeAt.length} actions at once.`)
  open[entity] |= 1 << place
  return place
}

export function closePooled({ store, scopes, scopeAt }: ScopePool, entity: number, place: number): void {
  store.columns.open[entity] &= ~(1 << place)
  scopes.close(entity, scopeAt[place])
}

export function keepPooled({ kept }: ScopePool, entity: number, place: number): void {
  kept.set(entity, (kept.get(entity) ?? 0) | (1 << place))
}

/** Ends a restore, by closing the scopes whose owners have been dropped from the definitions. */
export function closeOrphans(pool: ScopePool, entities: Int32Array): void {
  for (const entity of pool.store.rows > 0 ? entities : []) {
    const orphans = pool.store.columns.open[entity] & ~(pool.kept.get(entity) ?? 0)
    for (let place = 31 - Math.clz32(orphans); place >= 0; place--)
      if (orphans & (1 << place)) closePooled(pool, entity, place)
  }
  pool.kept.clear()
}
