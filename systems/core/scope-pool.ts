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
export class ScopePool {
  /** The scope of each place. */
  readonly scopeAt: Scope[] = []
  readonly users: PoolUser[] = []
  /** In a restore, the places that an add-on has said are still its own, by entity id. */
  private readonly kept = new Map<number, number>()
  private readonly store: Store<typeof schema>

  constructor(
    stores: Stores,
    private readonly scopes: Scopes,
  ) {
    this.store = stores.add('pool', schema, { lazy: true })
  }

  growTo(size: number): void {
    for (let place = this.scopeAt.length; place < Math.min(size, MOST_POOLED_SCOPES); place++)
      this.scopeAt.push(
        this.scopes.declare({
          name: `pooled${place}`,
          // No message is ever tied to one of these by being sent from outside, so none counts as open.
          isOpen: () => false,
          parentOf: (entity) =>
            this.users.map((user) => user.parentOf(entity, place)).find((scope) => scope !== undefined) ?? NO_SCOPE,
          hear: (entity, signal) => {
            for (let index = 0; index < this.users.length; index++) this.users[index].hear(entity, place, signal)
          },
        }),
      )
  }

  /** Returns a place inside all that the agent has open, if one is left, and otherwise any that is free. */
  open(entity: number): number {
    const { open } = useStore(this.store)
    const above = 32 - Math.clz32(open[entity])
    const place = above < this.scopeAt.length ? above : 31 - Math.clz32(~open[entity] & (open[entity] + 1))
    if (place >= this.scopeAt.length) fail(`One agent cannot run more than ${this.scopeAt.length} actions at once.`)
    open[entity] |= 1 << place
    return place
  }

  close(entity: number, place: number): void {
    this.store.columns.open[entity] &= ~(1 << place)
    this.scopes.close(entity, this.scopeAt[place])
  }

  keep(entity: number, place: number): void {
    this.kept.set(entity, (this.kept.get(entity) ?? 0) | (1 << place))
  }

  /** Ends a restore, by closing the scopes whose owners have been dropped from the definitions. */
  closeOrphans(entities: Int32Array): void {
    for (const entity of this.store.rows > 0 ? entities : [])
      for (
        let orphans = this.store.columns.open[entity] & ~(this.kept.get(entity) ?? 0);
        orphans !== 0;
        orphans ^= 1 << (31 - Math.clz32(orphans))
      )
        this.close(entity, 31 - Math.clz32(orphans))
    this.kept.clear()
  }
}
