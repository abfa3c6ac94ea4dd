import type { AiEvent } from '../../components/events.js'
import type { Activity } from './activity.js'
import type { Clock } from './clock.js'

type Unmarked<Event> = Event extends unknown ? Omit<Event, 'replayed'> : never

/** Told of what happens at the moment that it does. A watcher only reads. */
export interface Watcher {
  event?(event: AiEvent): void
  /** Called as a change of state begins, before any `exit`. */
  leaving?(entity: number): void
  /** A reactive node of a tree has interrupted the branch that was running. */
  interrupted?(what: { entity: number; tree: string; branch: string }): void
  /** An agent has asked for a slot at this Ref, and all were taken. */
  refused?(target: number): void
  tickEnded?(): void
  restored?(): void
  redefined?(): void
  destroyed?(): void
}

/** Hands events to watchers. What one of them throws is kept as a fault, so that it never cuts the work short. */
export class Events {
  /** False while nobody watches, and then no event need be made. */
  watched = false
  /** Replaced and never edited, so that a watcher may stop itself while it is being told. */
  private watchers: readonly Watcher[] = []

  constructor(
    private readonly activity: Activity,
    private readonly clock: Clock,
  ) {}

  /** Returns the function that takes the watcher off again. */
  watch(watcher: Watcher): () => void {
    this.setWatchers([...this.watchers, watcher])
    return () => this.setWatchers(this.watchers.filter((other) => other !== watcher))
  }

  emit(event: Unmarked<AiEvent>): void {
    this.tell('event', Object.assign(event, { replayed: this.clock.tick < this.clock.runUntil }))
  }

  tell<Name extends keyof Watcher>(name: Name, subject?: Parameters<Required<Watcher>[Name]>[0]): void {
    const { watchers } = this
    for (let index = 0; index < watchers.length; index++) {
      try {
        watchers[index][name]?.(subject as never)
      } catch (cause) {
        this.activity.keepFault('A watcher of the run', cause)
      }
    }
  }

  /** Tells the watchers that the world is being destroyed, and takes them all off. */
  close(): void {
    this.tell('destroyed')
    this.setWatchers([])
  }

  private setWatchers(watchers: readonly Watcher[]): void {
    this.watchers = watchers
    this.watched = watchers.length > 0
  }
}
