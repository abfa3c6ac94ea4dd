import type { Shape, Vertex } from '../../../components/level.js'
import { checkList, checkNumber, checkPoint } from '../../../systems/checks.js'
import { directionOf } from '../../../systems/math/index.js'
import { boxShape, type Transform } from '../shapes.js'
import type { TiledObject } from './model.js'

type Geometry = Omit<TiledObject, 'properties'>

export function sizeOf({ width = 0, height = 0 }: Geometry): Vertex {
  return [checkNumber('width', width), checkNumber('height', height)]
}

export function rotationOf({ rotation = 0 }: Geometry): number {
  return (checkNumber('rotation', rotation) * Math.PI) / 180
}

/** An object's shape in its own frame. A point has none. */
export function shapeOf(object: Geometry): Shape | undefined {
  const line = object.polygon ?? object.polyline
  if (line) {
    const points = checkList('points', line).map((point): Vertex => [checkPoint('a point', point).x, point.y])
    return points.length < 2 ? undefined : { shape: object.polygon && points.length > 2 ? 'polygon' : 'wall', points }
  }
  if (object.point) return undefined
  return boxShape(sizeOf(object), object.capsule ? 'capsule' : object.ellipse ? 'ellipse' : 'rectangle')
}

/**
 * From an object's frame to that of its layer's parent. Tiled projects a shape first, and then turns it about its origin.
 * A tile or a text is drawn upright, so of that only the origin is projected.
 */
export function placementOf(object: Geometry, offset: Vertex, toPixels: Transform, isUpright = false): Transform {
  const turn = directionOf(rotationOf(object))
  const [x, y] = toPixels([checkNumber('x', object.x ?? 0), checkNumber('y', object.y ?? 0)])
  const [zeroX, zeroY] = isUpright ? [0, 0] : toPixels([0, 0])
  return (vertex) => {
    const [projectedX, projectedY] = isUpright ? vertex : toPixels(vertex)
    const [across, down] = [projectedX - zeroX, projectedY - zeroY]
    return [x + offset[0] + across * turn.x - down * turn.y, y + offset[1] + across * turn.y + down * turn.x]
  }
}
