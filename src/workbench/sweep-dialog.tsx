import { lineChart } from '../debug/line-chart.js'
import { h, type VNode } from '../inspector/preact.js'
import type { SweepPoint } from './measure.js'
import { download } from './page.js'
import type { Props } from './play-panel.js'
import { sweepToCsv } from './sweep.js'

/** The chart escapes the names in it. */
function chartOf(points: readonly SweepPoint[], budget: number): string {
  if (points.length === 0) return ''
  const series = ['tick', ...Object.keys(points[0].systems)].map((name) => ({
    name,
    points: points.map(({ agents, systems, tick }) => [agents, systems[name] ?? tick] as const),
  }))
  return lineChart(
    `${points[0].scenario}, ${points[0].kernels} kernels: mean cost`,
    series,
    budget > 0 ? budget : undefined,
  )
}

const showModal = (dialog: HTMLDialogElement | null): void => void (dialog && queueMicrotask(() => dialog.showModal()))

export function SweepDialog({ workbench }: Props): VNode {
  const {
    sweep,
    page: { named },
  } = workbench
  const { points } = sweep
  const button = (name: string, label: string, action: () => void, disabled = false): VNode => (
    <button {...named(`sweep-${name}`)} type="button" disabled={disabled} onClick={() => workbench.act(action)}>
      {label}
    </button>
  )
  const field = (name: 'limit' | 'budget'): VNode => (
    <input
      {...named(`sweep-${name}`)}
      type="number"
      min={0}
      step="any"
      value={sweep[name]}
      onInput={(event) => (sweep[name] = event.currentTarget.value)}
    />
  )
  const close = (): void => {
    sweep.stop()
    sweep.isOpen = false
  }
  return (
    <dialog {...named('sweep-dialog')} aria-label="Cost against population" ref={showModal} onClose={close}>
      <h2>Cost against population</h2>
      <div class="row">
        <label>Up to, in agents {field('limit')}</label>
        <label>Budget, in ms {field('budget')}</label>
        {button('again', 'Measure again', () => sweep.start())}
      </div>
      <p {...named('sweep-status')} role="status">
        {sweep.status}
      </p>
      <progress aria-label="Progress of the sweep" max={sweep.planned} value={points.length} />
      <div {...named('sweep-chart')} dangerouslySetInnerHTML={{ __html: chartOf(points, Number(sweep.budget)) }} />
      <div class="row">
        {sweep.isRunning && button('cancel', 'Cancel', () => sweep.stop('Cancelled.'))}
        {button(
          'csv',
          'Save CSV',
          () => download(`${points[0].scenario}-sweep.csv`, sweepToCsv(points)),
          points.length === 0,
        )}
        {button(
          'json',
          'Save JSON',
          () => download(`${points[0].scenario}-sweep.json`, JSON.stringify(points, null, 2)),
          points.length === 0,
        )}
        {button('close', 'Close', close)}
      </div>
    </dialog>
  )
}
