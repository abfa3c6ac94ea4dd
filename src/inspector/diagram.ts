import { Graph, layout } from '@dagrejs/dagre'
import type { Point } from '../../components/body.js'
import { type Machine, type Row, type State, tableOf } from '../../systems/fsm/index.js'
import type { TransitionEvent } from '../../components/events.js'
import { PALETTE } from '../debug/markup.js'
import { svg } from './dom.js'

export interface Diagram {
  readonly element: SVGElement
  /** Lights a state with its parents and the row that led to it, and marks the suspended states. */
  light(state: string, suspended: readonly string[], last: TransitionEvent | undefined): void
}

const HEIGHT = 24
const POPPED = 'popped'

function idOf(state: State): string {
  return state.parent ? `s${state.index}` : 'any'
}

function frameOf(parent: State): string {
  return `f${parent.index}`
}

function endsOf(row: Row): [string, string] {
  return [idOf(row.source), row.action === 'pop' ? POPPED : idOf(row.target ?? row.source)]
}

/** A curve through the layout's points, with an arrowhead. */
function outlineOf(points: readonly Point[]): string {
  const [tip, before] = [points[points.length - 1], points[points.length - 2]]
  const bends = points.slice(1, -1).map(({ x, y }, index) => {
    const next = points[index + 2]
    return next === tip ? `Q${x} ${y} ${tip.x} ${tip.y}` : `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`
  })
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x)
  const [left, right] = [-0.45, 0.45].map(
    (turn) => `${tip.x - 7 * Math.cos(angle + turn)} ${tip.y - 7 * Math.sin(angle + turn)}`,
  )
  return `M${points[0].x} ${points[0].y}${bends.join('')}L${tip.x} ${tip.y}M${left}L${tip.x} ${tip.y}L${right}`
}

/** A parent is a frame round its children and a dashed box with its name. Its rows start at that box, since dagre cannot start an edge from a frame. */
export function drawDiagram(machine: Machine): Diagram {
  const { states, rows } = tableOf(machine)
  const graph = new Graph({ compound: true }).setGraph({
    nodesep: 10,
    edgesep: 7,
    ranksep: states.some(({ initial }) => initial) ? 14 : 24,
    marginx: 6,
    marginy: 6,
  })
  const names = new Map(states.map((state) => [idOf(state), state.name.slice(state.name.lastIndexOf('.') + 1)]))
  if (rows.some((row) => !row.source.parent)) names.set('any', 'any state')
  if (rows.some((row) => row.action === 'pop')) names.set(POPPED, 'resume')
  for (const [id, name] of names) graph.setNode(id, { width: 16 + 7 * name.length, height: HEIGHT })
  const parents = states.filter((state) => state.initial)
  for (const parent of parents) graph.setNode(frameOf(parent), {})
  for (const state of states) {
    if (state.initial) graph.setParent(idOf(state), frameOf(state))
    if (state.parent?.parent) graph.setParent(state.initial ? frameOf(state) : idOf(state), frameOf(state.parent))
  }
  for (const state of states) if (state.initial) graph.setEdge(idOf(state), idOf(state.initial), { weight: 4 })
  // A row that stays in its state would be a loop, which says little and takes much room.
  for (const [from, to] of rows.map(endsOf)) if (from !== to && !graph.hasEdge(from, to)) graph.setEdge(from, to, {})
  layout(graph)

  const edges = (graph.edges() as { v: string; w: string }[]).map((edge) => {
    const own = rows.filter((row) => endsOf(row).join() === `${edge.v},${edge.w}`)
    const { points } = graph.edge(edge) as { points: Point[] }
    return {
      own,
      group: svg(
        'g',
        own.length > 0 ? {} : { class: 'prowl-starts' },
        svg('title', {}, own.map((row) => row.reason).join('\n') || 'starts in'),
        svg('path', { d: outlineOf(points) }),
      ),
    }
  })
  const boxes = [...names].map(([id, name]) => {
    const { x, y, width } = graph.node(id) as Point & { width: number }
    const state = states.find((candidate) => idOf(candidate) === id)
    const outline = svg('rect', {
      x: x - width / 2,
      y: y - HEIGHT / 2,
      width,
      height: HEIGHT,
      rx: 7,
      stroke: state ? PALETTE[state.index % PALETTE.length] : '#5d6c82',
    })
    return {
      state,
      group: svg('g', !state || state.initial ? { class: 'prowl-group' } : {}, outline, svg('text', { x, y }, name)),
    }
  })
  const frames = parents.map((parent) => {
    const { x, y, width, height } = graph.node(frameOf(parent)) as Point & { width: number; height: number }
    const stroke = PALETTE[parent.index % PALETTE.length]
    return svg('rect', { class: 'prowl-nest', x: x - width / 2, y: y - height / 2, width, height, rx: 9, stroke })
  })
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number }
  const attributes = {
    class: 'prowl-diagram',
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'aria-label': `State diagram of ${machine.name}`,
  }
  const element = svg('svg', attributes, ...frames, ...[...edges, ...boxes].map(({ group }) => group))
  element.style.maxHeight = `${Math.min(420, height)}px`
  return {
    element,
    light(current, suspended, last) {
      for (const { own, group } of edges)
        group.classList.toggle(
          'prowl-last',
          own.some(
            (row) =>
              row.index === last?.row && `${last.from}.`.startsWith(row.source.parent ? `${row.source.name}.` : ''),
          ),
        )
      for (const { state, group } of boxes) {
        group.classList.toggle('prowl-suspended', state !== undefined && suspended.includes(state.name))
        if (state && `${current}.`.startsWith(`${state.name}.`)) group.setAttribute('aria-current', 'true')
        else group.removeAttribute('aria-current')
      }
    },
  }
}
