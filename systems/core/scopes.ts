import type { OrderSignal } from '../../components/messages.js'
import { hashName } from '../math/index.js'

/**
 * A stretch of an agent's activity, such as a visit to a state. What is done in a scope attaches to it, and ends
 * with it. An agent has each declared scope open at most once, and of two the higher number is the inner one.
 */
export type Scope = number

/** The host's scope, and that of a machine's global state. It never ends. */
export const NO_SCOPE: Scope = -1

/**
 * Something that attaches things to scopes. A scope can be open again while earlier visits to it are suspended,
 * so each suspension has a ticket: a number from 1 up, which is higher for a later one.
 */
export interface ScopeListener {
  declared?(scope: Scope): void
  closed(entity: number, scope: Scope): void
  suspended(entity: number, scope: Scope, ticket: number): void
  resumed?(entity: number, scope: Scope, ticket: number): void
  /** The suspensions with a higher ticket will never be resumed. */
  abandoned?(entity: number, lastKeptTicket: number): void
  /**
   * Machines have been nested another way. What is attached to each scope, open (ticket 0) or suspended, moves to the
   * one that `map` gives. That keeps their order, but may merge two. Closing the merged scope then undoes what both did.
   */
  remapped(entity: number, map: readonly Scope[], ticket: number): void
  /** Whether a scope has given an order since it was opened, whatever has become of that order. */
  hasOrdered?(entity: number, scope: Scope): boolean
}

interface Declaration {
  readonly name: string
  /** The hash of its name, which stands for it in saved records. */
  readonly key: number
  isOpen(entity: number): boolean
  /** The nearest scope that is sure to last as long as this one does. */
  parentOf(entity: number): Scope
  /** Set for a scope that takes its orders' signals directly. Otherwise they are messages to the agent's machine. */
  hear?(entity: number, signal: OrderSignal): void
}

/** Joins those who run scopes, such as machines, to those who attach things to them, such as steering. */
export class Scopes {
  readonly declared: Declaration[] = []
  /** The entity whose hook is running, or 0. It becomes 0 at once if that agent is removed. */
  actor = 0
  /** The scope that the running hook acts in. */
  acting: Scope = NO_SCOPE
  /** True while a resumed scope repeats its opening. What it attached before is back, and must not be doubled. */
  reopening = false
  readonly listeners: ScopeListener[] = []

  /** Adds a scope inside all that were declared before. */
  declare(declaration: Omit<Declaration, 'key'>): Scope {
    const scope = this.declared.push({ ...declaration, key: hashName(declaration.name) }) - 1
    for (const listener of this.listeners) listener.declared?.(scope)
    return scope
  }

  listen(listener: ScopeListener): void {
    this.listeners.push(listener)
    this.declared.forEach((_, scope) => listener.declared?.(scope))
  }

  get listenerCount(): number {
    return this.listeners.length
  }

  /** What stands for a scope in saved records. The host's key is 0. */
  keyOf(scope: Scope): number {
    return scope === NO_SCOPE ? 0 : this.declared[scope].key
  }

  withKey(key: number): Scope {
    let scope = this.declared.length - 1
    while (scope > NO_SCOPE && this.declared[scope].key !== key) scope--
    return scope
  }

  /** Whether one scope is sure to outlast another, as a state does its children and the trees that it starts. */
  encloses(entity: number, outer: Scope, inner: Scope): boolean {
    // Two trees can each have started the other, so the climb is bounded.
    for (let steps = this.declared.length; inner !== NO_SCOPE && steps > 0; steps--) {
      inner = this.declared[inner].parentOf(entity)
      if (inner === outer) return true
    }
    return false
  }

  hasOrdered(entity: number, scope: Scope): boolean {
    const { listeners } = this
    for (let index = 0; index < listeners.length; index++) if (listeners[index].hasOrdered?.(entity, scope)) return true
    return false
  }

  /** The key that a saved record of a scope gets by a map. */
  mapKey(key: number, map: readonly Scope[]): number {
    return this.declared[map[this.withKey(key)]]?.key ?? key
  }

  /** The scope that a change to an agent belongs to. Only its own hooks act in its scopes. */
  actingOn(entity: number): Scope {
    return entity === this.actor ? this.acting : NO_SCOPE
  }

  innermostOpen(entity: number): Scope {
    let scope = this.declared.length - 1
    while (scope > NO_SCOPE && !this.declared[scope].isOpen(entity)) scope--
    return scope
  }

  /** Runs work whose changes last, even if one of the agent's own hooks asked for it. */
  outside(work: () => void): void {
    const { acting } = this
    this.acting = NO_SCOPE
    try {
      work()
    } finally {
      this.acting = acting
    }
  }

  close(entity: number, scope: Scope): void {
    const { listeners } = this
    for (let index = 0; index < listeners.length; index++) listeners[index].closed(entity, scope)
  }

  suspend(entity: number, scope: Scope, ticket: number): void {
    for (const listener of this.listeners) listener.suspended(entity, scope, ticket)
  }

  resume(entity: number, scope: Scope, ticket: number): void {
    for (const listener of this.listeners) listener.resumed?.(entity, scope, ticket)
  }

  abandon(entity: number, lastKeptTicket: number): void {
    for (const listener of this.listeners) listener.abandoned?.(entity, lastKeptTicket)
  }
}

/** Forgets every scope, and all but the first so many listeners. */
export function resetScopes({ declared, listeners }: Scopes, kept: number): void {
  declared.length = 0
  listeners.length = kept
}

export function remapScopes({ listeners }: Scopes, entity: number, map: readonly Scope[], ticket: number): void {
  for (const listener of listeners) listener.remapped(entity, map, ticket)
}
