import type { Point } from '../../components/body.js'
import type { Rectangle, Shape, Vertex } from '../../components/level.js'
import { checkList, checkNumber, checkPoint } from '../../systems/checks.js'
import { directionOf, length } from '../../systems/math/index.js'
import { cornersOf } from '../../systems/spatial/index.js'
import type { TiledObject } from './model.js'

export type Transform = (vertex: Vertex) => Vertex

const ARC_STEPS = 24

/** Rounds away the noise of rotation, and turns -0 into 0. */
export function tidyNumber(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0
}

export function boxOf(points: readonly Vertex[]): Rectangle {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const [x, y] of points)
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)]
  return { x: left, y: top, width: right - left, height: bottom - top }
}

function ellipsePoints(x: number, y: number, radiusX: number, radiusY: number): Vertex[] {
  return Array.from({ length: ARC_STEPS }, (_, step) => {
    const direction = directionOf((step * 2 * Math.PI) / ARC_STEPS)
    return [x + direction.x * radiusX, y + direction.y * radiusY]
  })
}

function capsulePoints(width: number, height: number): Vertex[] {
  const radius = Math.min(width, height) / 2
  const upright = height > width
  return [0, 1].flatMap((end) =>
    Array.from({ length: ARC_STEPS / 2 + 1 }, (_, step): Vertex => {
      const direction = directionOf((step / (ARC_STEPS / 2) + end + (upright ? 0 : -0.5)) * Math.PI)
      return [
        (end ? radius : width - radius) + direction.x * radius,
        (end ? radius : height - radius) + direction.y * radius,
      ]
    }),
  )
}

export function pointsOf(shape: Shape): readonly Vertex[] {
  return shape.shape === 'circle' ? ellipsePoints(shape.x, shape.y, shape.radius, shape.radius) : shape.points
}

export function centreOf(shape: Shape): Point {
  const { x, y, width, height } = boxOf(pointsOf(shape))
  return { x: tidyNumber(x + width / 2), y: tidyNumber(y + height / 2) }
}

export function sizeOf({ width = 0, height = 0 }: TiledObject): Vertex {
  return [checkNumber('width', width), checkNumber('height', height)]
}

/** An object's shape in its own frame. A point has none. */
export function shapeOf(object: TiledObject): Shape | undefined {
  const line = object.polygon ?? object.polyline
  if (line) {
    const points = checkList('points', line).map((point): Vertex => [checkPoint('a point', point).x, point.y])
    return points.length < 2 ? undefined : { shape: object.polygon && points.length > 2 ? 'polygon' : 'wall', points }
  }
  const [width, height] = sizeOf(object)
  if (object.point || (width === 0 && height === 0)) return undefined
  if (width === 0 || height === 0)
    return {
      shape: 'wall',
      points: [
        [0, 0],
        [width, height],
      ],
    }
  if (!object.ellipse && !object.capsule) return { shape: 'polygon', points: cornersOf({ x: 0, y: 0, width, height }) }
  if (Math.abs(width - height) < 1e-3)
    return { shape: 'circle', x: width / 2, y: height / 2, radius: Math.abs(width) / 2 }
  return {
    shape: 'polygon',
    points: object.capsule ? capsulePoints(width, height) : ellipsePoints(width / 2, height / 2, width / 2, height / 2),
  }
}

/** From an object's frame to that of its layer's parent. */
export function placementOf({ x = 0, y = 0, rotation = 0 }: TiledObject, [offsetX, offsetY]: Vertex): Transform {
  const turn = directionOf((checkNumber('rotation', rotation) * Math.PI) / 180)
  const originX = checkNumber('x', x) + offsetX
  const originY = checkNumber('y', y) + offsetY
  return ([across, down]) => [originX + across * turn.x - down * turn.y, originY + across * turn.y + down * turn.x]
}

/** A circle that is stretched unevenly becomes a polygon. */
export function transformShape(shape: Shape, transform: Transform): Shape {
  const place: Transform = (vertex) => {
    const [x, y] = transform(vertex)
    return [tidyNumber(x), tidyNumber(y)]
  }
  if (shape.shape !== 'circle') return { shape: shape.shape, points: shape.points.map(place) }
  const [x, y] = place([shape.x, shape.y])
  const [wide, tall] = [place([shape.x + shape.radius, shape.y]), place([shape.x, shape.y + shape.radius])].map(
    (edge) => length(edge[0] - x, edge[1] - y),
  )
  return Math.abs(wide - tall) < 1e-3
    ? { shape: 'circle', x, y, radius: Math.round(wide * 1e5) / 1e5 }
    : { shape: 'polygon', points: pointsOf(shape).map(place) }
}
