import type { Area, Door, Shape, Vertex } from '../../components/level.js'
import { length, polygonContains } from '../../systems/math/index.js'
import { boxOf, pointsOf } from './shapes.js'

const SEARCH_STEPS = 16
const NO_SIZE = 'a door needs a size. Draw it as a rectangle or a line across the doorway.'

function between(first: Vertex, second: Vertex): Vertex {
  return [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2]
}

function lengthOf([from, to]: readonly Vertex[]): number {
  return length(to[0] - from[0], to[1] - from[1])
}

/** The lines that a door may lie along: a line's own ends, or the two axes of a box, the longer first. */
function axesOf(shape: Shape): Vertex[][] {
  if (shape.shape === 'wall') return [[shape.points[0], shape.points[shape.points.length - 1]]]
  const { x, y, width, height } = boxOf(pointsOf(shape))
  const [first, second, third, fourth]: readonly Vertex[] =
    shape.shape === 'polygon' && shape.points.length === 4
      ? shape.points
      : [
          [x, y],
          [x + width, y],
          [x + width, y + height],
          [x, y + height],
        ]
  return [
    [between(first, fourth), between(second, third)],
    [between(first, second), between(fourth, third)],
  ].sort((one, other) => lengthOf(other) - lengthOf(one))
}

/** The first room met on walking straight out of one side of a door. */
function roomBeside(
  line: readonly Vertex[],
  side: number,
  reach: number,
  rooms: readonly Area[],
  except?: string,
): string | undefined {
  const [x, y] = between(line[0], line[1])
  for (let step = 1; step <= SEARCH_STEPS; step++) {
    const out = (side * reach * step) / (SEARCH_STEPS * lengthOf(line))
    const room = rooms.find(
      ({ id, points }) =>
        id !== except &&
        polygonContains(points, x - (line[1][1] - line[0][1]) * out, y + (line[1][0] - line[0][0]) * out),
    )
    if (room) return room.id
  }
  return undefined
}

/** Works out a door's line and its two rooms from where it is drawn, or says why it cannot. Rooms may stop `gap` short of it. */
export function placeDoor(
  shape: Shape | undefined,
  rooms: readonly Area[],
  gap: number,
): Pick<Door, 'points' | 'rooms'> | string {
  if (!shape) return NO_SIZE
  const axes = axesOf(shape)
  const touched = new Set<string>()
  for (const [index, points] of axes.entries()) {
    const reach = gap + (axes.length > 1 ? lengthOf(axes[1 - index]) / 2 : 0)
    // The door's line may lie a little inside one of the two rooms, so each side has a turn at going first.
    for (const side of [-1, 1]) {
      const first = roomBeside(points, side, reach, rooms)
      const second = roomBeside(points, -side, reach, rooms, first)
      if (first !== undefined && second !== undefined)
        return { points, rooms: side < 0 ? [first, second] : [second, first] }
      if (first !== undefined) touched.add(first)
    }
  }
  return `a door must join two rooms, but this one touches ${touched.size > 0 ? `only "${[...touched].join('" and "')}"` : 'none'}. Move it between two objects of class room, or give it a true property "passage".`
}

/** The line of a door that needs no rooms: along its longer side. A square one has a diagonal, which bars it either way. */
export function placeLoneDoor(shape: Shape | undefined): Pick<Door, 'points'> | string {
  if (!shape) return NO_SIZE
  const [longer, shorter] = axesOf(shape)
  if (!shorter || lengthOf(shorter) < lengthOf(longer) * (1 - 1e-6)) return { points: longer }
  const [x, y] = between(longer[0], longer[1])
  return { points: [0, 1].map((end) => [longer[end][0] + shorter[end][0] - x, longer[end][1] + shorter[end][1] - y]) }
}
