import { PALETTE } from '../debug/markup.js'
import { simulationOf } from '../simulation/face.js'
import { AgentWatch } from './agent-watch.js'
import { h, type VNode } from './preact.js'
import { Canvas } from './widgets.js'

const NAMED_BANDS = 8

interface Props {
  readonly watch: AgentWatch
  /** The stretch of the run that can be gone back to. */
  readonly past: { readonly earliest: number; readonly head: number }
  readonly seek: (tick: number) => void
  readonly position?: number
  readonly hasIds?: boolean
}

/** A slider through the past, over the selected agent's states as bands. */
export function Timeline({
  watch: { ai, chronicle, selected },
  past: { earliest, head },
  seek,
  position = ai.tick,
  hasIds,
}: Props): VNode {
  const bands = chronicle.bands(selected).filter(({ to }) => to > earliest)
  const latest = bands.slice(-NAMED_BANDS).map(({ state }) => state)
  const { machines, extensions } = simulationOf(ai).definitions
  const lists = [...machines.map(({ states }) => states), ...extensions.map(({ actions = [] }) => actions)]
  const names = lists.find((list) => bands.every(({ state }) => list.includes(state)))
  const paint = (pen: CanvasRenderingContext2D, fullWidth: number, height: number): void => {
    const toX = (tick: number): number => Math.max(0, ((tick - earliest) / Math.max(1, head - earliest)) * fullWidth)
    pen.fillStyle = '#93a2b5'
    if (bands.length === 0) pen.fillText('Drag to rewind. Select an agent to see its states here.', 10, 19)
    for (const { from, to, state } of bands) {
      const width = toX(to) - toX(from)
      pen.fillStyle = PALETTE[Math.max(0, names?.indexOf(state) ?? 0) % PALETTE.length]
      pen.fillRect(toX(from), 0, Math.max(1, width - 1), height)
      pen.fillStyle = '#10151d'
      const label = [state, state.slice(state.lastIndexOf('.') + 1)].find(
        (text) => pen.measureText(text).width + 8 < width,
      )
      if (label) pen.fillText(label, toX(from) + 4, 19)
    }
  }
  return (
    <div class="prowl-timeline">
      <small>{(earliest / ai.tickRate).toFixed(0)} s</small>
      <div>
        <Canvas
          id={hasIds ? 'bands' : undefined}
          label={`States of the selected agent: ${latest.join(', ') || 'none known'}`}
          paint={paint}
        />
        <input
          id={hasIds ? 'rewind' : undefined}
          type="range"
          step={1}
          min={earliest}
          max={head}
          value={position}
          aria-label="Timeline"
          aria-valuetext={`tick ${position}`}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <small>{(head / ai.tickRate).toFixed(0)} s</small>
    </div>
  )
}
