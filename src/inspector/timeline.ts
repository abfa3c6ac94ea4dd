import { PALETTE } from '../debug/markup.js'
import type { Ai } from '../index.js'
import { simulationOf } from '../simulation/face.js'
import type { AgentPanel } from './agent-panel.js'
import { element, penFor } from './dom.js'

/** The stretch of a run that can be gone back to. */
export interface Past {
  readonly earliest: number
  readonly head: number
}

const NAMED_BANDS = 8

/** A slider through the past, over the selected agent's states as bands. */
export class Timeline {
  readonly element: HTMLElement
  readonly canvas = element('canvas', { role: 'img' })
  readonly slider = element('input', { type: 'range', step: 1, 'aria-label': 'Timeline' })
  private readonly ends = [element('small'), element('small')]

  constructor(
    private readonly ai: Ai,
    private readonly panel: AgentPanel,
    private readonly past: Past,
    seek: (tick: number) => void,
  ) {
    this.element = element(
      'div',
      { class: 'prowl-timeline' },
      this.ends[0],
      element('div', {}, this.canvas, this.slider),
      this.ends[1],
    )
    this.slider.addEventListener('input', () => seek(this.slider.valueAsNumber))
  }

  draw(position = this.ai.tick): void {
    const { ai, canvas, slider, panel } = this
    const { earliest, head } = this.past
    Object.assign(slider, { min: earliest, max: head, value: position })
    slider.setAttribute('aria-valuetext', `tick ${slider.value}`)
    this.ends.forEach((end, index) => (end.textContent = `${([earliest, head][index] / ai.tickRate).toFixed(0)} s`))

    const bands = panel.chronicle.bands(panel.selected).filter(({ to }) => to > earliest)
    const latest = bands.slice(-NAMED_BANDS).map(({ state }) => state)
    canvas.setAttribute('aria-label', `States of the selected agent: ${latest.join(', ') || 'none known'}`)
    const pen = penFor(canvas)
    const toX = (tick: number): number =>
      Math.max(0, ((tick - earliest) / Math.max(1, head - earliest)) * canvas.clientWidth)
    const { machines, extensions } = simulationOf(ai).definitions
    const lists = [...machines.map(({ states }) => states), ...extensions.map(({ actions = [] }) => actions)]
    const names = lists.find((list) => bands.every(({ state }) => list.includes(state)))
    pen.fillStyle = '#93a2b5'
    if (bands.length === 0) pen.fillText('Drag to rewind. Select an agent to see its states here.', 10, 19)
    for (const { from, to, state } of bands) {
      const width = toX(to) - toX(from)
      pen.fillStyle = PALETTE[Math.max(0, names?.indexOf(state) ?? 0) % PALETTE.length]
      pen.fillRect(toX(from), 0, Math.max(1, width - 1), canvas.clientHeight)
      pen.fillStyle = '#10151d'
      const label = [state, state.slice(state.lastIndexOf('.') + 1)].find(
        (text) => pen.measureText(text).width + 8 < width,
      )
      if (label) pen.fillText(label, toX(from) + 4, 19)
    }
  }
}
