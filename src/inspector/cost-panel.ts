import { PALETTE } from '../debug/markup.js'
import { partsOfTick, timeSystems } from '../debug/timing.js'
import type { Ai } from '../index.js'
import { element, penFor, swatch } from './dom.js'

const SAMPLES = 120
/** The figures are means of the latest samples, since a browser's clock is too coarse for one tick. */
const AVERAGED = 30
const RENDER = 'render'

/** What each system costs, tick by tick, stacked against the frame budget. */
export class CostPanel {
  readonly element: HTMLElement
  readonly destroy: () => void
  renderTime: number | undefined
  private readonly names: string[]
  private readonly samples: Float32Array[]
  private readonly canvas = element('canvas', { role: 'img', 'aria-label': 'Cost of each system in the latest ticks' })
  private readonly figures: HTMLElement[]
  private readonly total = element('span')
  private ticks = 0

  constructor(
    ai: Ai,
    private readonly budget: number,
  ) {
    const parts = partsOfTick(ai)
    this.names = [...parts, RENDER]
    this.samples = this.names.map(() => new Float32Array(SAMPLES))
    this.figures = this.names.map(() => element('td'))
    const rows = this.names.map((name, index) =>
      element('tr', {}, element('td', {}, swatch(PALETTE[index % PALETTE.length]), name), this.figures[index]),
    )
    this.element = element(
      'section',
      { class: 'prowl-panel', 'aria-label': 'Cost' },
      element('header', {}, element('h2', {}, 'Cost'), this.total),
      this.canvas,
      element('table', {}, ...rows),
    )
    this.destroy = timeSystems(ai, (name, milliseconds) => {
      this.samples[parts.indexOf(name)][this.ticks % SAMPLES] = milliseconds
      if (name === parts[parts.length - 1]) this.samples[parts.length][this.ticks++ % SAMPLES] = this.renderTime ?? 0
    })
  }

  update(): void {
    const count = Math.min(this.ticks, AVERAGED)
    const means = this.samples.map((samples) =>
      Array.from({ length: count }, (_, back) => samples[(this.ticks - 1 - back) % SAMPLES]).reduce(
        (sum, value) => sum + value / count,
        0,
      ),
    )
    means.forEach(
      (mean, index) =>
        (this.figures[index].textContent =
          this.names[index] === RENDER && this.renderTime === undefined ? '-' : `${mean.toFixed(3)} ms`),
    )
    const total = means.reduce((sum, mean) => sum + mean, 0)
    this.total.textContent = `${total.toFixed(2)} of ${this.budget.toFixed(1)} ms${total > this.budget ? ', over budget' : ''}`
    this.drawChart(Math.max(this.budget * 1.2, total * 1.3))
  }

  private drawChart(top: number): void {
    const { clientWidth: width, clientHeight: height } = this.canvas
    const pen = penFor(this.canvas)
    for (let column = Math.max(0, SAMPLES - this.ticks); column < SAMPLES; column++) {
      let y = height
      this.samples.forEach((samples, index) => {
        const size = (samples[(this.ticks + column) % SAMPLES] / top) * height
        pen.fillStyle = PALETTE[index % PALETTE.length]
        pen.fillRect((column * width) / SAMPLES, (y -= size), width / SAMPLES + 0.5, size)
      })
    }
    const line = height - (this.budget / top) * height
    pen.fillStyle = '#d7dfe9'
    for (let x = 0; x < width; x += 8) pen.fillRect(x, line, 4, 1)
    pen.fillText('frame budget', 6, Math.max(11, line - 4))
  }
}
