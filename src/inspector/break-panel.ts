import { SIGNALS } from '../../components/messages.js'
import type { Ai, AiEvent, Ref } from '../index.js'
import { simulationOf } from '../simulation/face.js'
import { element } from './dom.js'

const CONDITIONS = { never: 'never', state: 'enters a state', message: 'gets a message', stuck: 'is stuck' }
const ANY = 'any'

function isInside(state: string, outer: string): boolean {
  return `${state}.`.startsWith(`${outer}.`)
}

function choice(label: string, options: Readonly<Record<string, string>>): HTMLSelectElement {
  return element(
    'select',
    { 'aria-label': label },
    ...Object.entries(options).map(([value, text]) => element('option', { value }, text)),
  )
}

export interface BreakListener {
  selected(): Ref
  /** True while the ticks that run are only on the way to another. */
  isPassingThrough?(): boolean
  /** Called as the tick in which it happened ends. */
  onBreak(ref: Ref): void
}

/** Pauses the run when an agent enters a state, gets a message or is stuck. */
export class BreakPanel {
  readonly element: HTMLElement
  private readonly subject = choice('Break for', { any: 'any agent', selected: 'this agent' })
  private readonly condition = choice('Break when', CONDITIONS)
  private readonly name = choice('Break on', {})
  private readonly outcome = element('p', { role: 'status' })
  private hit: { ref: Ref; text: string } | undefined
  private unwatch: (() => void) | undefined

  constructor(
    private readonly ai: Ai,
    private readonly listener: BreakListener,
  ) {
    const row = element(
      'div',
      { class: 'prowl-row' },
      element('h2', {}, 'Break when'),
      this.subject,
      this.condition,
      this.name,
    )
    this.element = element('section', { class: 'prowl-panel', 'aria-label': 'Breakpoint' }, row, this.outcome)
    this.condition.addEventListener('change', () => this.arm())
    this.arm()
  }

  destroy(): void {
    this.unwatch?.()
  }

  /** Nothing is watched until there is a condition, because events cost time. */
  private arm(): void {
    this.destroy()
    this.outcome.textContent = ''
    this.listNames()
    if (this.condition.value === 'never') return
    this.unwatch = simulationOf(this.ai).events.watch({
      event: (event) => {
        const text =
          !this.hit && (this.subject.value === ANY || event.agent === this.listener.selected()) && this.describe(event)
        if (text) this.hit = { ref: event.agent, text: `Paused: #${event.agent} ${text} in tick ${event.tick}.` }
      },
      tickEnded: () => {
        const { hit } = this
        this.hit = undefined
        if (this.listener.isPassingThrough?.()) return
        this.outcome.textContent = hit?.text ?? ''
        if (hit) this.listener.onBreak(hit.ref)
      },
      restored: () => (this.hit = undefined),
      redefined: () => this.listNames(),
    })
  }

  private listNames(): void {
    const { definitions, present } = simulationOf(this.ai)
    const trees = definitions.extensions.map(({ name, actions = [] }) => ({ name, states: actions }))
    const states = [...definitions.machines, ...trees].flatMap((machine) =>
      machine.states.map((state) => `${machine.name}.${state}`),
    )
    const names =
      { state: states, message: [...new Set([...(present.messaging?.types ?? []), ...SIGNALS])] }[
        this.condition.value
      ] ?? []
    const { value } = this.name
    this.name.replaceChildren(
      element('option', { value: '' }, ANY),
      ...names.map((name) => element('option', { value: name }, name)),
    )
    this.name.value = names.includes(value) ? value : ''
    this.name.hidden = names.length === 0
  }

  /** What an event did to meet the condition, if it did. */
  private describe(event: AiEvent): string | false {
    const [condition, name] = [this.condition.value, this.name.value]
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
