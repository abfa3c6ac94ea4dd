import { describeValue } from '../debug/data.js'
import {
  type Force,
  inspect,
  type Inspection,
  startTrace,
  type Trace,
  type TraceEntry,
  watchForces,
} from '../debug/index.js'
import { agent, type Ai, isAlive, listAgents, type Machine, NONE, type Ref } from '../index.js'
import { type Diagram, drawDiagram } from './diagram.js'
import { button, element } from './dom.js'

/** Up to this many agents, everybody's transitions are kept, so that one's history is there when it is clicked. */
export const TRACE_EVERYBODY_UP_TO = 500
const SHOWN_TRANSITIONS = 6

type Rows = readonly (readonly [string, string])[]
type Transition = TraceEntry & { type: 'transition' }

const seconds = (value: number): string => `${value.toFixed(2)} s`
const who = (ref: Ref): string => (ref === NONE ? 'the host' : `#${ref}`)

function sectionsOf(
  ai: Ai,
  ref: Ref,
  inspection: Inspection,
  transitions: readonly Transition[],
  forces: readonly Force[],
): Record<string, Rows | undefined> {
  const { machine, state, stack, data, timers, messages, memories, behaviors, extensions } = inspection
  const a = agent(ai, ref)
  const forceOf = (name: string): string => {
    const own = forces.filter(({ behavior }) => behavior === name)
    return own.length > 0
      ? Math.hypot(
          own.reduce((sum, { x }) => sum + x, 0),
          own.reduce((sum, { y }) => sum + y, 0),
        ).toFixed(1)
      : '-'
  }
  return {
    State: [
      ...(machine ? [[state + (a.paused ? ' (paused)' : ''), seconds(a.timeInState)] as const] : []),
      ...stack.map((name) => [name, 'suspended'] as const).reverse(),
      ['position', `${a.x.toFixed(1)}, ${a.y.toFixed(1)}`],
      ['speed', `${a.speed.toFixed(1)}${a.stuck ? ' (stuck)' : ''}`],
    ],
    'Recent transitions':
      machine &&
      transitions.map(({ from, to, reason, time }) => [`${from || 'start'} → ${to}: ${reason}`, seconds(time)]),
    Timers: machine && timers.map((timer) => [`${timer.state}: ${timer.reason}`, seconds(timer.secondsLeft)]),
    'Pending messages':
      machine &&
      messages
        .slice(0, 12)
        .map(({ type, from, to, secondsLeft, frozen }) => [
          `${type} ${to === ref ? `from ${who(from)}` : `to ${who(to)}`}`,
          seconds(secondsLeft) + (frozen ? ', frozen' : ''),
        ]),
    Forces: [...new Set([...behaviors, ...forces.map(({ behavior }) => behavior)])].map((name) => [
      name,
      forceOf(name),
    ]),
    'Sees and remembers': memories.map((memory) => [
      `${memory.inView ? 'sees' : memory.sense === 'sight' ? 'saw' : 'heard'} ${memory.who === NONE ? 'a noise' : who(memory.who)} at ${memory.x.toFixed(0)}, ${memory.y.toFixed(0)}`,
      memory.inView ? 'now' : `${seconds(memory.age)} ago`,
    ]),
    Data:
      machine &&
      Object.entries(data).map(([field, value]) => [
        field,
        machine.data[field] === 'ref' ? (value === NONE ? 'nobody' : `#${String(value)}`) : describeValue(value),
      ]),
    ...Object.fromEntries(
      Object.entries(extensions).map(([name, shown]) => [
        `Extension ${name}`,
        Object.entries(shown).map(([field, value]) => [field, describeValue(value)] as const),
      ]),
    ),
  }
}

/** Why one agent does what it does. */
export class AgentPanel {
  readonly element: HTMLElement
  selected = NONE
  private readonly title = element('h2')
  private readonly picture = element('div')
  private readonly details = element('div')
  private readonly diagrams = new Map<Machine, Diagram>()
  private readonly tracesEverybody: boolean
  private trace: Trace | undefined
  private forces: ReturnType<typeof watchForces> | undefined
  private shown = ''

  constructor(
    private readonly ai: Ai,
    private readonly onSelect?: (ref: Ref) => void,
  ) {
    const steps = [
      button('‹', () => this.selectNext(-1), { 'aria-label': 'Previous agent' }),
      button('›', () => this.selectNext(1), { 'aria-label': 'Next agent' }),
    ]
    this.element = element(
      'section',
      { class: 'prowl-panel', 'aria-label': 'Inspector' },
      element('header', {}, this.title, ...steps),
      this.picture,
      this.details,
    )
    this.tracesEverybody = ai.agentCount <= TRACE_EVERYBODY_UP_TO
    if (this.tracesEverybody) this.trace = startTrace(ai, { limit: 5000 })
  }

  select(ref: Ref): void {
    this.selected = ref
    this.forces?.stop()
    this.forces = ref === NONE ? undefined : watchForces(this.ai, ref)
    if (!this.tracesEverybody) {
      this.trace?.stop()
      this.trace = ref === NONE ? undefined : startTrace(this.ai, { agent: ref, limit: 500 })
    }
    this.update()
    this.onSelect?.(ref)
  }

  update(): void {
    const { ai, selected } = this
    if (!isAlive(ai, selected))
      return this.show(
        'Inspector',
        undefined,
        {},
        selected === NONE
          ? 'Click an agent to see why it does what it does.'
          : `Agent #${selected} is not in the world now.`,
      )
    const inspection = inspect(ai, selected)
    const { machine } = inspection
    const transitions = (this.trace?.entries() ?? [])
      .filter((entry): entry is Transition => entry.type === 'transition' && entry.agent === selected)
      .slice(-SHOWN_TRANSITIONS)
      .reverse()
    if (machine && !this.diagrams.has(machine)) this.diagrams.set(machine, drawDiagram(machine))
    const diagram = machine && this.diagrams.get(machine)
    diagram?.light(inspection.state, transitions[0]?.row ?? -1)
    this.show(
      `${machine?.name ?? 'agent'} #${selected}`,
      diagram,
      sectionsOf(ai, selected, inspection, transitions, this.forces?.read() ?? []),
    )
  }

  destroy(): void {
    this.trace?.stop()
    this.forces?.stop()
  }

  private selectNext(direction: number): void {
    const all = listAgents(this.ai)
    const place = all.indexOf(this.selected)
    this.select(all.at(place < 0 ? Math.min(0, direction) : (place + direction) % all.length) ?? NONE)
  }

  /** The page is touched only when something changed, so that text can be selected while paused. */
  private show(
    title: string,
    diagram: Diagram | undefined,
    sections: Record<string, Rows | undefined>,
    note = '',
  ): void {
    const content = JSON.stringify([title, sections, note])
    if (content === this.shown) return
    this.shown = content
    this.title.textContent = title
    if (this.picture.firstChild !== (diagram?.element ?? null))
      this.picture.replaceChildren(...(diagram ? [diagram.element] : []))
    const tableOf = (rows: Rows): HTMLElement =>
      element(
        'table',
        {},
        ...(rows.length > 0 ? rows : [['none', '']]).map((cells) =>
          element('tr', {}, ...cells.map((cell) => element('td', {}, cell))),
        ),
      )
    this.details.replaceChildren(
      ...(note ? [element('p', {}, note)] : []),
      ...Object.entries(sections).flatMap(([heading, rows]) =>
        rows ? [element('h3', {}, heading), tableOf(rows)] : [],
      ),
    )
  }
}
