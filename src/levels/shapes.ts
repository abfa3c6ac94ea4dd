import type { Point } from '../../components/body.js'
import type { Rectangle, Shape, Vertex } from '../../components/level.js'
import { directionOf, length } from '../../systems/math/index.js'
import { cornersOf } from '../../systems/obstacles/index.js'

export type Transform = (vertex: Vertex) => Vertex

const ARC_STEPS = 24

/** Rounds away the noise of rotation, and turns -0 into 0. */
export function tidyNumber(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0
}

/** The box round all the points that it has been shown. */
export class Extent {
  private left = Infinity
  private top = Infinity
  private right = -Infinity
  private bottom = -Infinity

  /** Undefined until there is a point. */
  get box(): Rectangle | undefined {
    const { left, top, right, bottom } = this
    return left > right ? undefined : { x: left, y: top, width: right - left, height: bottom - top }
  }

  add(points: readonly Vertex[]): this {
    for (const [x, y] of points) {
      this.left = Math.min(this.left, x)
      this.top = Math.min(this.top, y)
      this.right = Math.max(this.right, x)
      this.bottom = Math.max(this.bottom, y)
    }
    return this
  }
}

/** There has to be a point. */
export function boxOf(points: readonly Vertex[]): Rectangle {
  return new Extent().add(points).box as Rectangle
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

/** The shape that fills a box whose top left is the origin. A box with no size has none, and a flat one is a line. */
export function boxShape([width, height]: Vertex, form: 'rectangle' | 'ellipse' | 'capsule'): Shape | undefined {
  const corners = cornersOf({ x: 0, y: 0, width, height })
  if (width === 0 || height === 0)
    return width === height ? undefined : { shape: 'wall', points: [corners[0], corners[2]] }
  if (form === 'rectangle') return { shape: 'polygon', points: corners }
  if (Math.abs(width - height) < 1e-3)
    return { shape: 'circle', x: width / 2, y: height / 2, radius: Math.abs(width) / 2 }
  const points =
    form === 'capsule' ? capsulePoints(width, height) : ellipsePoints(width / 2, height / 2, width / 2, height / 2)
  return { shape: 'polygon', points }
}

/** A circle that is stretched unevenly, or skewed, becomes a polygon. */
export function transformShape(shape: Shape, transform: Transform): Shape {
  const place: Transform = (vertex) => {
    const [x, y] = transform(vertex)
    return [tidyNumber(x), tidyNumber(y)]
  }
  if (shape.shape !== 'circle') return { shape: shape.shape, points: shape.points.map(place) }
  const [x, y] = place([shape.x, shape.y])
  const [across, down] = [place([shape.x + shape.radius, shape.y]), place([shape.x, shape.y + shape.radius])]
  const [wide, tall] = [across, down].map((edge) => length(edge[0] - x, edge[1] - y))
  const skew = ((across[0] - x) * (down[0] - x) + (across[1] - y) * (down[1] - y)) / wide
  return Math.abs(wide - tall) < 1e-3 && Math.abs(skew) < 1e-3
    ? { shape: 'circle', x, y, radius: Math.round(wide * 1e5) / 1e5 }
    : { shape: 'polygon', points: pointsOf(shape).map(place) }
}
