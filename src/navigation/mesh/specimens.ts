import { Active, Clipper64, HorzJoin, HorzSegment, LocalMinima, OutPt, OutRec, PathType, Vertex } from 'clipper2-ts'
import { triangulate } from './pieces.js'

/**
 * One object of each class that tiles are built with. When a collection finds none of a class, V8 drops the code that
 * it has compiled for it, and the next tiles take several times as long. So a mesh keeps a set from its latest tile.
 */
export function createSpecimens(): readonly object[] {
  const point = { x: 0, y: 0 }
  const vertex = new Vertex(point, 0, null)
  const outPoint = new OutPt(point, new OutRec())
  return [
    new Clipper64(),
    new Active(),
    new LocalMinima(vertex, PathType.Subject),
    new HorzSegment(outPoint),
    new HorzJoin(outPoint, outPoint),
    triangulate([0, 0, 1, 0, 0, 1]).constrainer,
  ]
}
