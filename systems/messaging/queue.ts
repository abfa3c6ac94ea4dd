import type { Place } from '../../components/body.js'
import { type Columns, NONE } from '../../components/columns.js'
import { type Clock, findEntity, grownTo, NO_SCOPE, type Roster, type Stores } from '../core/index.js'
import { scramble } from '../math/index.js'
import { DueOrder, type Timed } from './due-order.js'

/** A message on its way. These are pooled, and linked by their index in the pool, where 0 is none. */
export class PendingMessage implements Timed {
  /** Sending order; 0 while it is free. */
  id = 0
  /** The tick that it falls due, or the ticks left while it is frozen. */
  due = 0
  type = 0
  from = NONE
  to = NONE
  ref = NONE
  value = 0
  point: Place | undefined = undefined
  /** The sender's scope that it ends with. */
  scope = NO_SCOPE
  /** It is a signal that answers an order, which `scope` gave. */
  isAnswer = false
  /** The ticket of the suspension that froze it; 0 if none did. */
  suspendedBy = 0
  /** Frozen because the recipient is paused. */
  held = false
  /** -1 while it is frozen or free. */
  place = -1
  earlier = 0
  later = 0

  constructor(readonly index: number) {}
}

/** Each message is in up to three chains. The value is where that chain's next and previous index are among its links. */
export const enum Chain {
  /** The messages to one agent. */
  Inbox = 0,
  /** The messages that are tied to one agent's scopes. */
  Scoped = 2,
  /** The messages whose sender and recipient have one hash. It is kept from when it is first asked about. */
  Route = 4,
}

const enum Links {
  Each = 6,
}

/** The newest message in each of an agent's chains. */
const headsSchema = { inbox: 'i32', scoped: 'i32' } as const

/** Every message on its way: by due tick for delivery, and by agent for cancelling. */
export class MessageQueue {
  readonly pool = [new PendingMessage(0)]
  /** Messages in use, frozen ones included. */
  size = 0
  /** True during delivery, when nothing more may fall due in this tick. */
  delivering = false
  private readonly heads: Columns<typeof headsSchema>
  private links: Int32Array = new Int32Array(Links.Each)
  /** The newest message for each hash of a route. Its length is a power of two. */
  private routes = new Int32Array(0)
  /** The first free message; the rest follow through `Chain.Inbox`. */
  private free = 0
  private readonly order = new DueOrder(this.pool)

  constructor(
    stores: Stores,
    private readonly roster: Roster,
    private readonly clock: Clock,
  ) {
    this.heads = stores.add('mail', headsSchema, { unsaved: true }).columns
  }

  /** A message to fill in and `add`. */
  take(): PendingMessage {
    const { pool } = this
    if (this.free === 0) this.free = pool.push(new PendingMessage(pool.length)) - 1
    if (this.links.length < pool.length * Links.Each)
      this.links = grownTo(this.links, Math.ceil(pool.length * 1.5) * Links.Each)
    const message = pool[this.free]
    this.free = this.next(Chain.Inbox, message.index)
    this.size++
    return message
  }

  /** Its recipient must be alive, and so must its sender if it is scoped. */
  add(message: PendingMessage): void {
    this.link(Chain.Inbox, message, findEntity(this.roster, message.to))
    if (message.scope !== NO_SCOPE) this.link(Chain.Scoped, message, findEntity(this.roster, message.from))
    if (this.routes.length > 0) this.link(Chain.Route, message, this.routeOf(message.from, message.to))
    if (!message.held && message.suspendedBy === 0) this.order.add(message)
  }

  remove(message: PendingMessage): void {
    if (message.place >= 0) this.order.remove(message)
    this.unlink(Chain.Inbox, message)
    if (message.scope !== NO_SCOPE) this.unlink(Chain.Scoped, message)
    if (this.routes.length > 0) this.unlink(Chain.Route, message)
    this.size--
    message.id = 0
    this.links[message.index * Links.Each + Chain.Inbox] = this.free
    this.free = message.index
  }

  /** The message to deliver next, if one is due. */
  nextDue(): PendingMessage | undefined {
    const message = this.order.first()
    return message && message.due <= this.clock.tick ? message : undefined
  }

  /** Stops or restarts a message's clock to match its `held` and `suspendedBy`. */
  applyFreeze(message: PendingMessage): void {
    const frozen = message.held || message.suspendedBy !== 0
    if (frozen && message.place >= 0) {
      this.order.remove(message)
      message.due = Math.max(0, message.due - this.clock.tick)
    } else if (!frozen && message.place < 0) {
      message.due = this.clock.tick + Math.max(message.due, this.delivering ? 1 : 0)
      this.order.add(message)
    }
  }

  /** The index of the newest message in an agent's chain, or 0. */
  first(chain: Chain, entity: number): number {
    return this.headsOf(chain)[entity]
  }

  /** The index of a message in the chain that has all from one agent to another, among a few others. */
  firstOnRoute(from: number, to: number): number {
    if (this.routes.length <= this.size) {
      this.routes = new Int32Array(2 ** (34 - Math.clz32(this.size + 16)))
      for (const message of this.listAll()) this.link(Chain.Route, message, this.routeOf(message.from, message.to))
    }
    return this.routes[this.routeOf(from, to)]
  }

  next(chain: Chain, index: number): number {
    return this.links[index * Links.Each + chain]
  }

  /** The messages in one of an agent's chains, in sending order. */
  listChain(chain: Chain, entity: number): PendingMessage[] {
    const messages: PendingMessage[] = []
    for (let index = this.first(chain, entity); index !== 0; index = this.next(chain, index))
      messages.push(this.pool[index])
    return messages.reverse()
  }

  /** Every message, frozen or not, in sending order. */
  listAll(): PendingMessage[] {
    return this.pool.filter((message) => message.id !== 0).sort((first, second) => first.id - second.id)
  }

  private routeOf(from: number, to: number): number {
    return scramble(scramble(from) + to) & (this.routes.length - 1)
  }

  private headsOf(chain: Chain): Int32Array {
    return chain === Chain.Inbox ? this.heads.inbox : chain === Chain.Scoped ? this.heads.scoped : this.routes
  }

  private link(chain: Chain, { index }: PendingMessage, entity: number): void {
    const { links } = this
    const heads = this.headsOf(chain)
    links[index * Links.Each + chain] = heads[entity]
    links[index * Links.Each + chain + 1] = 0
    links[heads[entity] * Links.Each + chain + 1] = index
    heads[entity] = index
  }

  private unlink(chain: Chain, { index, from, to }: PendingMessage): void {
    const { links } = this
    const next = links[index * Links.Each + chain]
    const previous = links[index * Links.Each + chain + 1]
    if (previous === 0)
      this.headsOf(chain)[
        chain === Chain.Route ? this.routeOf(from, to) : findEntity(this.roster, chain === Chain.Inbox ? to : from)
      ] = next
    else links[previous * Links.Each + chain] = next
    links[next * Links.Each + chain + 1] = previous
  }
}
