import type { Vertex } from '../../index.js'
import { projectOnto, Spot } from './cells.js'
import { length } from './length.js'
import type { LevelShape } from './shapes.js'
import { Square } from './squares.js'

/** Whether the line from a link's end to a place crosses an edge of a solid. An end that lies on an edge crosses nothing. */
function isWalledOff({ shape }: LevelShape, { left: x, top: y }: LevelShape, place: Spot): boolean {
  if (shape.shape === 'circle') return false
  const [runX, runY] = [place.x - x, place.y - y]
  return shape.points.some((to, index) => {
    const from = shape.points.at(shape.shape === 'wall' && index === 0 ? 0 : index - 1) as Vertex
    const [fromX, fromY, toX, toY] = [from[0] - x, from[1] - y, to[0] - x, to[1] - y]
    const straddles = runX * fromY - runY * fromX > 0 !== runX * toY - runY * toX > 0
    return (
      straddles && (fromX * toY - fromY * toX) * ((fromX - runX) * (toY - runY) - (fromY - runY) * (toX - runX)) < 0
    )
  })
}

/** Where an agent stands to use the end of a link: the nearest point of some tiles, within a reach and on its side of every wall. */
export function findAnchor(end: LevelShape, leaves: readonly Square[], reach: number): Spot | undefined {
  const [place, candidate] = [new Spot(), new Spot()]
  const solids = leaves.flatMap(({ shapes }) => shapes.filter(({ role }) => role === 'solid'))
  let anchor: Spot | undefined
  place.x = end.left
  place.y = end.top
  for (const polygon of leaves.flatMap(({ tile }) => tile?.polygons ?? [])) {
    projectOnto(polygon, place, candidate)
    const distance = length(candidate.x - place.x, candidate.y - place.y)
    if (!(distance < reach) || polygon.toll > 0 || solids.some((solid) => isWalledOff(solid, end, candidate))) continue
    reach = distance
    ;(anchor ??= new Spot()).copy(candidate)
  }
  return anchor
}
