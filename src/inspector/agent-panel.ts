import { inspect, watchForces } from '../debug/index.js'
import { agent, type Ai, isAlive, listAgents, type Machine, NONE, type Ref } from '../index.js'
import { simulationOf } from '../simulation/face.js'
import { type Rows, type Sections, sectionsOf, transitionRows } from './agent-sections.js'
import { Chronicle } from './chronicle.js'
import { type Diagram, drawDiagram } from './diagram.js'
import { button, element } from './dom.js'

/** Each agent's number in a text becomes a button that selects it. */
function linked(text: string): (Node | string)[] {
  return text
    .split(/(#\d+)/)
    .map((piece, index) =>
      index % 2 ? element('button', { type: 'button', 'data-ref': piece.slice(1) }, piece) : piece,
    )
}

function tableOf(rows: Rows): HTMLElement {
  // Text of several lines, such as a tree's outline, takes the whole width.
  const rowOf = (cells: readonly string[]): HTMLElement =>
    cells[1].includes('\n')
      ? element('tr', {}, element('td', { colspan: 2 }, cells[1]))
      : element('tr', {}, ...cells.map((cell) => element('td', {}, ...linked(cell))))
  return element('table', {}, ...(rows.length > 0 ? rows : [['none', '']]).map(rowOf))
}

/** Why one agent does what it does. */
export class AgentPanel {
  readonly element: HTMLElement
  readonly chronicle: Chronicle
  selected = NONE
  private readonly title = element('h2')
  private readonly picture = element('div')
  private readonly details = element('div')
  private readonly diagrams = new WeakMap<Machine, Diagram>()
  private stopWatchingTicks: (() => void) | undefined
  private forces: ReturnType<typeof watchForces> | undefined
  private hasWatchedTick = false
  private shown = ''

  constructor(
    private readonly ai: Ai,
    private readonly onSelect?: (ref: Ref) => void,
  ) {
    const number = element('input', {
      type: 'number',
      min: 1,
      placeholder: '#',
      'aria-label': 'Find an agent by number',
    })
    number.addEventListener('change', () => {
      if (Number.isSafeInteger(number.valueAsNumber) && number.valueAsNumber > 0)
        this.select(number.valueAsNumber as Ref)
    })
    const steps = [
      button('‹', () => this.selectNext(-1), { 'aria-label': 'Previous agent' }),
      button('›', () => this.selectNext(1), { 'aria-label': 'Next agent' }),
    ]
    this.element = element(
      'section',
      { class: 'prowl-panel', 'aria-label': 'Inspector' },
      element('header', {}, this.title, number, ...steps),
      this.picture,
      this.details,
    )
    // While the run goes on, a button is replaced too soon to see both halves of a click.
    for (const type of ['pointerdown', 'click'] as const)
      this.details.addEventListener(type, ({ target, detail }) => {
        const { ref } = (target as HTMLElement).dataset
        if (ref && (type === 'pointerdown' || detail === 0)) this.select(Number(ref) as Ref)
      })
    this.chronicle = new Chronicle(ai)
  }

  select(ref: Ref): void {
    if (ref !== this.selected) this.follow(ref)
    this.onSelect?.(ref)
    this.update()
  }

  update(): void {
    const { ai, selected } = this
    if (selected === NONE)
      return this.show('Inspector', undefined, {}, 'Select an agent to see why it does what it does.')
    const recent = this.chronicle.recent(selected)
    const transitions = transitionRows(recent, ai.tickRate)
    if (!isAlive(ai, selected)) {
      const sections = { 'Recent transitions': recent.transitions.length > 0 ? transitions : undefined }
      return this.show('Inspector', undefined, sections, `Agent #${selected} is not in the world now.`)
    }
    const inspection = inspect(ai, selected)
    const { machine } = inspection
    if (machine && !this.diagrams.has(machine)) this.diagrams.set(machine, drawDiagram(machine))
    const diagram = machine && this.diagrams.get(machine)
    diagram?.light(
      inspection.state,
      inspection.stack,
      recent.transitions.find((transition) => transition.machine === machine?.name),
    )
    const forces = this.hasWatchedTick ? this.forces?.read() : undefined
    this.show(
      `${machine?.name ?? 'agent'} #${selected}`,
      diagram,
      sectionsOf(agent(ai, selected), inspection, transitions, forces),
    )
  }

  destroy(): void {
    this.chronicle.stop()
    this.forces?.stop()
    this.stopWatchingTicks?.()
  }

  private follow(ref: Ref): void {
    this.selected = ref
    this.chronicle.follow(ref)
    this.forces?.stop()
    this.stopWatchingTicks?.()
    this.hasWatchedTick = false
    if (ref === NONE) return
    this.forces = watchForces(this.ai, ref)
    this.stopWatchingTicks = simulationOf(this.ai).events.watch({
      tickEnded: () => (this.hasWatchedTick = true),
      restored: () => (this.hasWatchedTick = false),
    })
  }

  private selectNext(direction: number): void {
    const all = listAgents(this.ai)
    const place = all.indexOf(this.selected)
    this.select(all.at(place < 0 ? Math.min(0, direction) : (place + direction) % all.length) ?? NONE)
  }

  /** The page is touched only when something changed, so that text can be selected while paused. */
  private show(title: string, diagram: Diagram | undefined, sections: Sections, note = ''): void {
    if (this.picture.firstChild !== (diagram?.element ?? null))
      this.picture.replaceChildren(...(diagram ? [diagram.element] : []))
    const content = JSON.stringify([title, sections, note])
    if (content === this.shown) return
    this.shown = content
    this.title.textContent = title
    this.details.replaceChildren(
      ...(note ? [element('p', {}, note)] : []),
      ...Object.entries(sections).flatMap(([heading, rows]) =>
        rows ? [element('h3', {}, heading), tableOf(rows)] : [],
      ),
    )
  }
}
