import { Graph, layout } from '@dagrejs/dagre'
import type { Point } from '../../components/body.js'
import { type Machine, type Row, type State, tableOf } from '../../systems/fsm/index.js'

interface Box extends Point {
  readonly width: number
  readonly height: number
}

export interface Layout {
  readonly width: number
  readonly height: number
  /** One with no rows shows where a parent starts. */
  readonly edges: readonly { rows: readonly Row[]; outline: string }[]
  /** The boxes for any state and for resuming have no `state`. */
  readonly boxes: readonly (Box & { name: string; state: State | undefined })[]
  readonly frames: readonly (Box & { state: State })[]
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
export function layOut(machine: Machine): Layout {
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
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number }
  return {
    width,
    height,
    edges: (graph.edges() as { v: string; w: string }[]).map((edge) => ({
      rows: rows.filter((row) => endsOf(row).join() === `${edge.v},${edge.w}`),
      outline: outlineOf((graph.edge(edge) as { points: Point[] }).points),
    })),
    boxes: [...names].map(([id, name]) => ({
      ...(graph.node(id) as Box),
      name,
      state: states.find((candidate) => idOf(candidate) === id),
    })),
    frames: parents.map((state) => ({ ...(graph.node(frameOf(state)) as Box), state })),
  }
}
