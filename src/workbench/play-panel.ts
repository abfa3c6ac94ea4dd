import type { Input, Scenario } from '../index.js'
import { button, element } from '../inspector/dom.js'
import type { Run } from '../runs/run.js'
import { describeValue } from '../debug/data.js'
import { viewOf } from './check-view.js'
import type { Page } from './page.js'
import type { Readout } from './view.js'

export type Direction = readonly [x: number, y: number]

export const DIRECTIONS = { left: [-1, 0], up: [0, -1], down: [0, 1], right: [1, 0] } as const
const ARROWS = { left: '←', up: '↑', down: '↓', right: '→' }
const SELECT = 'select'

interface Player {
  input(input: Input, isDeliberate?: boolean): void
}

function toolsOf(scenario: Scenario): Readonly<Record<string, string>> {
  const { keys = {}, tools } = viewOf(scenario)
  const hasKey = (action: string): boolean =>
    action === 'move' || Object.values(keys).some((key) => key.action === action)
  const labelOf = (action: string): string =>
    action.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase())
  return (
    tools ??
    Object.fromEntries(
      Object.keys(scenario.inputs ?? {}).flatMap((action) => (hasKey(action) ? [] : [[action, labelOf(action)]])),
    )
  )
}

/** What a player sees and presses: readouts, tools, and a button for every key. */
export class PlayPanel {
  /** By key or by finger. */
  private readonly held = new Map<string, Direction>()
  private shownReadouts = ''

  constructor(
    private readonly page: Page,
    private readonly player: Player,
  ) {}

  /** The input that a click makes; undefined if it selects. */
  get tool(): string | undefined {
    const { value } = this.page.part('tools').querySelector<HTMLInputElement>(':checked') ?? {}
    return value === SELECT ? undefined : value
  }

  hold(holder: string, direction: Direction): void {
    this.held.set(holder, direction)
    this.sendDirection(true)
  }

  /** With no holder, everything is let go. */
  letGo(holder?: string): void {
    const { size } = this.held
    if (holder === undefined) this.held.clear()
    else this.held.delete(holder)
    if (this.held.size < size) this.sendDirection(false)
  }

  show(scenario: Scenario, before: Scenario | undefined): void {
    const { keys = {}, tool } = viewOf(scenario)
    const tools = Object.entries({ [SELECT]: 'Select', ...toolsOf(scenario) })
    const wanted = scenario.name === before?.name ? this.tool : tool
    const chosen = tools.some(([action]) => action === wanted) ? wanted : SELECT
    const radios = tools.map(([value, label]) =>
      element(
        'label',
        {},
        element('input', { type: 'radio', name: 'tool', value, ...(value === chosen && { checked: '' }) }),
        element('span', {}, label),
      ),
    )
    // A form keeps these radios apart from those of any other workbench on the page.
    this.page.part('tools').replaceChildren(element('form', { class: 'row' }, ...radios))
    const actions = Object.entries(keys).map(([key, { action, label }]) => {
      const made = button('', () => void this.page.attempt(() => this.player.input({ action })), {
        'aria-label': label,
      })
      made.append(element('kbd', {}, key === ' ' ? 'Space' : key.toUpperCase()), ` ${label}`)
      return made
    })
    this.page.part('keys').replaceChildren(...(scenario.inputs?.move ? this.buildPad() : []), ...actions)
  }

  showReadouts(run: Run): void {
    const readouts: readonly Readout[] =
      viewOf(run.scenario).readouts?.(run) ??
      Object.entries(run.stats()).map(([label, value]) => ({ label, text: describeValue(value) }))
    if (this.shownReadouts === JSON.stringify(readouts)) return
    this.shownReadouts = JSON.stringify(readouts)
    this.page
      .part('hud')
      .replaceChildren(
        ...readouts.map(({ label, text, meter, urgent }) =>
          element(
            'div',
            urgent ? { class: 'urgent' } : {},
            element('small', {}, label),
            element('b', {}, text),
            meter === undefined ? '' : element('meter', { value: meter, 'aria-label': label }),
          ),
        ),
      )
  }

  private buildPad(): HTMLElement[] {
    return Object.entries(DIRECTIONS).map(([name, direction]) => {
      const made = element(
        'button',
        { type: 'button', class: 'arrow', tabindex: -1, 'aria-label': `Move ${name}` },
        element('kbd', {}, ARROWS[name as keyof typeof ARROWS]),
      )
      made.addEventListener('pointerdown', () => this.hold(name, direction))
      for (const type of ['pointerup', 'pointercancel', 'pointerleave'])
        made.addEventListener(type, () => this.letGo(name))
      // A long press would otherwise open a menu.
      made.addEventListener('contextmenu', (event) => event.preventDefault())
      return made
    })
  }

  private sendDirection(isDeliberate: boolean): void {
    const [x, y] = [0, 1].map((axis) =>
      Math.sign([...this.held.values()].reduce((sum, direction) => sum + direction[axis], 0)),
    )
    void this.page.attempt(() => this.player.input({ action: 'move', x, y }, isDeliberate))
  }
}
