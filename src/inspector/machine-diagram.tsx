import type { TransitionEvent } from '../../components/events.js'
import type { Row, State } from '../../systems/fsm/index.js'
import { PALETTE } from '../debug/markup.js'
import type { Machine } from '../index.js'
import { layOut, type Layout } from './diagram-layout.js'
import { h, type VNode } from './preact.js'
import type { Subject } from './sources.js'
import { subjectOfRow, subjectOfState } from './sources.js'

const LAYOUTS = /* @__PURE__ */ new WeakMap<Machine, Layout>()
const TALLEST = 420

interface Props {
  readonly machine: Machine
  readonly current: string
  readonly suspended: readonly string[]
  readonly last: TransitionEvent | undefined
  readonly onSource: (subject: Subject) => void
}

function corners({ x, y, width, height }: Layout['frames'][number] | Layout['boxes'][number]): Record<string, number> {
  return { x: x - width / 2, y: y - height / 2, width, height }
}

const colorOf = (state: State | undefined): string => (state ? PALETTE[state.index % PALETTE.length] : '#5d6c82')

/** It lights a state with its parents and the row that led to it, and marks the suspended states. */
export function MachineDiagram({ machine, current, suspended, last, onSource }: Props): VNode {
  const layout = LAYOUTS.get(machine) ?? layOut(machine)
  LAYOUTS.set(machine, layout)
  const isLast = ({ index, source }: Row): boolean =>
    index === last?.row && `${last.from}.`.startsWith(source.parent ? `${source.name}.` : '')
  const classOf = (state: State | undefined): string =>
    `${!state || state.initial ? 'prowl-group' : ''} ${state && suspended.includes(state.name) ? 'prowl-suspended' : ''}`
  return (
    <svg
      class="prowl-diagram"
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      role="img"
      aria-label={`State diagram of ${machine.name}`}
      style={{ maxHeight: `${Math.min(TALLEST, layout.height)}px` }}
    >
      {layout.frames.map((frame) => (
        <rect class="prowl-nest" {...corners(frame)} rx={9} stroke={colorOf(frame.state)} />
      ))}
      {layout.edges.map(({ rows, outline }) => (
        <g
          class={rows.length === 0 ? 'prowl-starts' : rows.some(isLast) ? 'prowl-last' : ''}
          onClick={() => rows.length > 0 && onSource(subjectOfRow(machine, rows[0]))}
        >
          <title>{rows.map((row) => row.reason).join('\n') || 'starts in'}</title>
          <path d={outline} />
        </g>
      ))}
      {layout.boxes.map(({ state, ...box }) => (
        <g
          class={classOf(state)}
          aria-current={state && `${current}.`.startsWith(`${state.name}.`) ? 'true' : undefined}
          onClick={() => state && onSource(subjectOfState(machine, state))}
        >
          <rect {...corners({ ...box, state })} rx={7} stroke={colorOf(state)} />
          <text x={box.x} y={box.y}>
            {box.name}
          </text>
        </g>
      ))}
    </svg>
  )
}
