import { SIGNALS } from '../../components/messages.js'
import type { Ai, AiEvent, Ref } from '../index.js'
import { simulationOf } from '../simulation/face.js'

export const CONDITIONS = { never: 'never', state: 'enters a state', message: 'gets a message', stuck: 'is stuck' }

export interface BreakListener {
  selected(): Ref
  /** True while the ticks that run are only on the way to another. */
  isPassingThrough?(): boolean
  /** Called as the tick in which it happened ends. */
  onBreak(ref: Ref): void
}

function isInside(state: string, outer: string): boolean {
  return `${state}.`.startsWith(`${outer}.`)
}

/** Pauses a run when an agent enters a state, gets a message or is stuck. It outlasts the run. */
export class Breakpoint {
  subject: 'any' | 'selected' = 'any'
  condition: keyof typeof CONDITIONS = 'never'
  /** Empty for any state or message. */
  name = ''
  private world: { ai: Ai; listener: BreakListener } | undefined
  private hit: { ref: Ref; text: string; tick: number } | undefined
  private unwatch: (() => void) | undefined

  /** The states or the messages that the world has now. */
  get names(): string[] {
    const { definitions, present } = simulationOf(this.world?.ai as Ai)
    const trees = definitions.extensions.map(({ name, actions = [] }) => ({ name, states: actions }))
    if (this.condition === 'message') return [...new Set([...(present.messaging?.types ?? []), ...SIGNALS])]
    return this.condition === 'state'
      ? [...definitions.machines, ...trees].flatMap((machine) =>
          machine.states.map((state) => `${machine.name}.${state}`),
        )
      : []
  }

  /** Why the run stands at this very tick, or why it will never pause. */
  get status(): string {
    const { hit, name, world } = this
    if (hit && world?.ai.tick === hit.tick + 1) return hit.text
    if (name !== '' && !this.names.includes(name))
      return `This run has no ${this.condition} ${name}, so it will not pause.`
    return this.condition !== 'never' && this.subject === 'selected' && !world?.listener.selected()
      ? 'No agent is selected, so it will not pause.'
      : ''
  }

  watch(ai: Ai, listener: BreakListener): void {
    this.world = { ai, listener }
    this.set({})
  }

  /** Nothing is watched until there is a condition, because events cost time. */
  set(changes: Partial<Pick<Breakpoint, 'subject' | 'condition' | 'name'>>): void {
    Object.assign(this, changes)
    this.stop()
    if (!this.world || this.condition === 'never') return
    const { ai, listener } = this.world
    let pending: typeof this.hit
    this.unwatch = simulationOf(ai).events.watch({
      event: (event) => {
        const text = !pending && (this.subject === 'any' || event.agent === listener.selected()) && this.describe(event)
        if (text)
          pending = {
            ref: event.agent,
            tick: event.tick,
            text: `Paused: #${event.agent} ${text} in tick ${event.tick}.`,
          }
      },
      tickEnded: () => {
        const hit = pending
        pending = undefined
        if (listener.isPassingThrough?.()) return
        this.hit = hit
        if (hit) listener.onBreak(hit.ref)
      },
      restored: () => (pending = undefined),
    })
  }

  stop(): void {
    this.unwatch?.()
    this.hit = undefined
  }

  /** What an event did to meet the condition, if it did. */
  private describe(event: AiEvent): string | false {
    const [condition, name] = [this.condition, this.name]
    if (event.type === 'signal' && condition === 'stuck') return event.signal === 'STUCK' && 'got stuck'
    if (event.type === 'transition' && event.to !== '' && condition === 'state') {
      const [from, to] = [event.from, event.to].map((state) => `${event.machine}.${state}`)
      return (name === '' || to === name || (isInside(to, name) && !isInside(from, name))) && `entered ${event.to}`
    }
    const hasCome = event.type === 'message' && (event.status === 'delivered' || event.status === 'unhandled')
    const message = hasCome ? event.message : event.type === 'signal' && event.signal
    return condition === 'message' && message !== false && (name === '' || name === message) && `got ${message}`
  }
}
