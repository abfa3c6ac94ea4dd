import type { Place } from '../../components/body.js'
import { NONE, type Ref } from '../../components/columns.js'
import type { SignalEvent } from '../../components/events.js'
import type { OrderSignal, Signal } from '../../components/messages.js'
import { A_FRACTION, ScratchPoint } from '../math/index.js'
import { Events } from './events.js'
import { copyPlace } from './floors.js'
import type { Agents } from './roster.js'
import { NO_SCOPE, type Scope, Scopes } from './scopes.js'

/** A signal on its way. These are reused. */
export class QueuedSignal {
  entity = 0
  agent = NONE
  signal: Signal = 'STUCK'
  /** The scope whose order it answers, if it answers one. */
  owner: Scope | undefined = undefined
  /** What it carries. Whoever queues it may fill these in. `place` is room for the point. */
  ref = NONE
  value = A_FRACTION
  point: Place | undefined = undefined
  readonly place = new ScratchPoint()
  /** What its event has beside that. A message holds only numbers. */
  names: Pick<SignalEvent, 'obstacle' | 'link'> | undefined = undefined
}

/**
 * Passes queue their signals here, and so call nothing outside themselves. The schedule hands them on, in order, as
 * each system ends. Code that signals between ticks or from a hook calls `flush` itself.
 */
export class Signals {
  /** Told of each signal that answers no order. */
  readonly listeners: ((entity: number, signal: Signal) => void)[] = []
  /** Makes a signal a message to the agent's machine, in a world that has machines. */
  post: ((queued: QueuedSignal) => void) | undefined = undefined
  private readonly queued: QueuedSignal[] = []
  private count = 0
  private handed = 0

  constructor(
    private readonly agents: Agents,
    private readonly events: Events,
    private readonly scopes: Scopes,
  ) {}

  queue(entity: number, signal: Signal, owner?: Scope): QueuedSignal {
    const queued = (this.queued[this.count++] ??= new QueuedSignal())
    queued.entity = entity
    queued.agent = this.agents.Body.ref[entity] as Ref
    queued.signal = signal
    queued.owner = owner
    queued.ref = NONE
    queued.value = 0
    queued.point = queued.names = undefined
    return queued
  }

  flush(): void {
    while (this.handed < this.count) {
      const queued = this.queued[this.handed++]
      // A custom behaviour may have removed the agent since.
      if (this.agents.Body.ref[queued.entity] === queued.agent) this.handOn(queued)
    }
    this.handed = this.count = 0
  }

  private handOn(queued: QueuedSignal): void {
    const { entity, signal, owner } = queued
    const hear = owner === undefined || owner === NO_SCOPE ? undefined : this.scopes.declared[owner].hear
    if (this.events.watched) this.report(queued, hear !== undefined)
    for (let index = 0; owner === undefined && index < this.listeners.length; index++)
      this.listeners[index](entity, signal)
    if (hear) hear(entity, signal as OrderSignal)
    else this.post?.(queued)
  }

  private report({ agent, signal, owner, ref, value, point, names }: QueuedSignal, isForTree: boolean): void {
    this.events.emit({
      type: 'signal',
      tick: this.agents.clock.tick,
      agent,
      signal,
      ref,
      value,
      ...names,
      ...(point && { point: copyPlace(this.agents.floors, point) }),
      ...(owner !== undefined && { owner: owner === NO_SCOPE ? 'host' : isForTree ? 'tree' : 'state' }),
    })
  }
}
