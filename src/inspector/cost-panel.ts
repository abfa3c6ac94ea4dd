import { describePass, kernelUse } from '../debug/kernel-use.js'
import { PALETTE } from '../debug/markup.js'
import { partsOfTick, timeSystems } from '../debug/timing.js'
import type { Ai } from '../index.js'
import { element, penFor, swatch } from './dom.js'

const SAMPLES = 120
/** The figures are means of the latest samples, since a browser's clock is too coarse for one tick. */
const AVERAGED = 30
const RENDER = 'render'
/** Rates are counted over at least this long and this many frames. With no tick in that time there is nothing to measure. */
const RATE_MS = 1000
const RATE_FRAMES = 12
/** Below this share of the frames that the budget stands for, the page is slow whatever Prowl's part in that is. */
const SLOW_SHARE = 0.5

/** Events a second since some moment, from their times. Earlier ones are taken out of the list. */
function rateOf(times: number[], since: number): number {
  times.splice(0, times.filter((time) => time < since).length)
  return (1000 * times.length) / (performance.now() - since)
}

/** What each system costs, tick by tick, stacked against the frame budget. */
export class CostPanel {
  readonly element: HTMLElement
  renderTime: number | undefined
  private names: string[] = []
  private samples: Float32Array[] = []
  private readonly canvas = element('canvas', { role: 'img', 'aria-label': 'Cost of each system in the latest ticks' })
  private figures: HTMLElement[] = []
  private readonly table = element('div', { class: 'prowl-costs' })
  private readonly summary = element('summary', {}, 'SIMD passes')
  private readonly passes = element('p')
  private readonly details = element('details', {}, this.summary, this.passes)
  private readonly rates = element('p')
  private readonly stopTiming: () => void
  /** When the latest frames and ticks were. */
  private readonly times = { frames: [] as number[], ticks: [] as number[] }
  private nextFrame = 0
  private readonly total = element('span')
  private ticks = 0

  constructor(
    private readonly ai: Ai,
    private readonly budget: number,
    isCounted = (): boolean => true,
  ) {
    const header = element('header', {}, element('h2', {}, 'Cost'), this.total)
    this.element = element(
      'section',
      { class: 'prowl-panel', 'aria-label': 'Cost' },
      header,
      this.canvas,
      this.table,
      this.rates,
      this.details,
    )
    this.listParts()
    this.stopTiming = timeSystems(ai, (name, milliseconds) => {
      if (!isCounted()) return
      const last = this.names.length - 2
      const part = this.names.indexOf(name)
      if (part >= 0) this.samples[part][this.ticks % SAMPLES] = milliseconds
      if (part !== last) return
      this.samples[last + 1][this.ticks++ % SAMPLES] = this.renderTime ?? 0
      this.times.ticks.push(performance.now())
    })
    const countFrame = (): void => {
      this.times.frames.push(performance.now())
      this.nextFrame = requestAnimationFrame(countFrame)
    }
    countFrame()
  }

  update(): void {
    this.listParts()
    const { frames, ticks } = this.times
    const since = Math.min(performance.now() - RATE_MS, frames.at(-RATE_FRAMES) ?? frames[0])
    const [frameRate, tickRate] = [frames, ticks].map((times) => rateOf(times, since))
    const count = tickRate > 0 ? Math.min(this.ticks, AVERAGED) : 0
    const means = this.samples.map((samples) =>
      Array.from({ length: count }, (_, back) => samples[(this.ticks - 1 - back) % SAMPLES]).reduce(
        (sum, value) => sum + value / count,
        0,
      ),
    )
    means.forEach((mean, index) => {
      const isKnown = count > 0 && (this.names[index] !== RENDER || this.renderTime !== undefined)
      this.figures[index].textContent = isKnown ? `${mean.toFixed(3)} ms` : '-'
    })
    const total = means.reduce((sum, mean) => sum + mean, 0)
    const verdict =
      total > this.budget
        ? ', over budget'
        : (frameRate * this.budget) / 1000 < SLOW_SHARE
          ? ', but frames are slow'
          : ''
    this.total.textContent =
      count > 0 ? `${total.toFixed(2)} of ${this.budget.toFixed(1)} ms${verdict}` : 'Not measured'
    this.rates.textContent = `${frameRate.toFixed(0)} frames and ${tickRate.toFixed(0)} ticks a second`
    const passes = kernelUse(this.ai)
    this.summary.textContent = `SIMD in ${passes.filter(({ simd }) => simd > 0).length} of ${passes.length} passes`
    this.passes.textContent = passes.map(describePass).join('\n')
    this.drawChart(Math.max(this.budget * 1.2, total * 1.3))
  }

  destroy(): void {
    this.stopTiming()
    cancelAnimationFrame(this.nextFrame)
  }

  /** `redefine` may have changed the extensions. */
  private listParts(): void {
    const names = [...partsOfTick(this.ai), RENDER]
    if (names.join() === this.names.join()) return
    this.names = names
    this.ticks = 0
    this.samples = names.map(() => new Float32Array(SAMPLES))
    this.figures = names.map(() => element('span'))
    this.table.replaceChildren(
      ...names.map((name, index) =>
        element('div', {}, swatch(PALETTE[index % PALETTE.length]), name, this.figures[index]),
      ),
    )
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
    pen.fillText('frame budget', 6, line < 16 ? line + 13 : line - 4)
  }
}
