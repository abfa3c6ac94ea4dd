import { kernelUse } from '../debug/index.js'
import { describePass } from '../debug/kernel-use.js'
import { PALETTE } from '../debug/markup.js'
import { type Costs, RENDER, SAMPLES } from './costs.js'
import { h, type VNode } from './preact.js'
import { Canvas, Panel, Swatch } from './widgets.js'

/** Below this share of the frames that the budget stands for, the page is slow whatever Prowl's part in that is. */
const SLOW_SHARE = 0.5

function paintChart(
  pen: CanvasRenderingContext2D,
  width: number,
  height: number,
  { ticks, samples, budget }: Costs,
  top: number,
): void {
  for (let column = Math.max(0, SAMPLES - ticks); column < SAMPLES; column++) {
    let y = height
    samples.forEach((own, index) => {
      const size = (own[(ticks + column) % SAMPLES] / top) * height
      pen.fillStyle = PALETTE[index % PALETTE.length]
      pen.fillRect((column * width) / SAMPLES, (y -= size), width / SAMPLES + 0.5, size)
    })
  }
  const line = height - (budget / top) * height
  pen.fillStyle = '#d7dfe9'
  for (let x = 0; x < width; x += 8) pen.fillRect(x, line, 4, 1)
  pen.fillText('frame budget', 6, line < 16 ? line + 13 : line - 4)
}

/** What each system costs, tick by tick, stacked against the frame budget. */
export function CostPanel({ costs }: { costs: Costs }): VNode {
  const { budget, names, ticks } = costs
  const means = costs.means()
  const [frameRate, tickRate] = costs.rates()
  const total = means.reduce((sum, mean) => sum + mean, 0)
  const verdict =
    total > budget
      ? ', over budget'
      : tickRate > 0 && (frameRate * budget) / 1000 < SLOW_SHARE
        ? ', but frames are slow'
        : ''
  const passes = kernelUse(costs.ai)
  const figureOf = (name: string, index: number): string =>
    ticks > 0 && (name !== RENDER || costs.renderTime !== undefined) ? `${means[index].toFixed(3)} ms` : '-'
  return (
    <Panel label="Cost">
      <header>
        <h2>Cost</h2>
        <span>{ticks > 0 ? `${total.toFixed(2)} of ${budget.toFixed(1)} ms${verdict}` : 'Not measured'}</span>
      </header>
      <Canvas
        label="Cost of each system in the latest ticks"
        paint={(pen, width, height) => paintChart(pen, width, height, costs, Math.max(budget * 1.2, total * 1.3))}
      />
      <div class="prowl-costs">
        {names.map((name, index) => (
          <div>
            <Swatch color={PALETTE[index % PALETTE.length]} />
            {name}
            <span>{figureOf(name, index)}</span>
          </div>
        ))}
      </div>
      <p>{`${frameRate.toFixed(0)} frames and ${tickRate.toFixed(0)} ticks a second`}</p>
      <details>
        <summary>{`SIMD in ${passes.filter(({ simd }) => simd > 0).length} of ${passes.length} passes`}</summary>
        <p>{passes.map(describePass).join('\n')}</p>
      </details>
    </Panel>
  )
}
