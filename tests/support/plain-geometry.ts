/* The plain, obvious versions that the fast code is checked against. */
import { circle, range, wall } from './world'

export function edgesOf({ shape, points }) {
  return points
    .slice(shape === 'wall' ? 1 : 0)
    .map((point, index) => (shape === 'wall' ? [points[index], point] : [points.at(index - 1), point]))
}

export function distanceToSegment([x, y], [[fromX, fromY], [toX, toY]]) {
  const along = Math.max(
    0,
    Math.min(
      1,
      ((x - fromX) * (toX - fromX) + (y - fromY) * (toY - fromY)) / ((toX - fromX) ** 2 + (toY - fromY) ** 2) || 0,
    ),
  )
  return Math.hypot(fromX + (toX - fromX) * along - x, fromY + (toY - fromY) * along - y)
}

const side = ([from, to], [x, y]) => Math.sign((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]))

export const segmentsCross = (one, other) =>
  side(one, other[0]) * side(one, other[1]) < 0 && side(other, one[0]) * side(other, one[1]) < 0

export const isInside = (obstacle, point) =>
  obstacle.shape === 'polygon' &&
  edgesOf(obstacle).filter((edge) => segmentsCross(edge, [point, [1e7, 1234567.89]])).length % 2 === 1

/** How near a segment comes to an obstacle's outline; 0 if it crosses it. */
export function gapAlong(obstacle, segment) {
  if (obstacle.shape === 'circle')
    return Math.max(0, distanceToSegment([obstacle.x, obstacle.y], segment) - obstacle.radius)
  const gapTo = (edge) =>
    segmentsCross(edge, segment)
      ? 0
      : Math.min(
          ...edge.map((end) => distanceToSegment(end, segment)),
          ...segment.map((end) => distanceToSegment(end, edge)),
        )
  return Math.min(...edgesOf(obstacle).map(gapTo))
}

export const gapTo = (obstacles, { x, y }) =>
  Math.min(
    ...obstacles.map((obstacle) =>
      isInside(obstacle, [x, y])
        ? 0
        : gapAlong(obstacle, [
            [x, y],
            [x, y],
          ]),
    ),
  )

export const isBlocked = (obstacles, from, to) =>
  obstacles.some(
    (obstacle) =>
      gapAlong(obstacle, [
        [from.x, from.y],
        [to.x, to.y],
      ]) === 0,
  )

export const areaOf = ({ points }) =>
  Math.abs(
    edgesOf({ shape: 'polygon', points }).reduce((sum, [from, to]) => sum + from[0] * to[1] - to[0] * from[1], 0),
  ) / 2

/** Circles, thin walls and star-shaped polygons, which may overlap. */
export function randomObstacles(draw, count, size) {
  return range(count, (index) => {
    const [x, y] = [draw(0, size), draw(0, size)]
    if (index % 3 === 0) return circle(x, y, draw(2, size / 12))
    if (index % 3 === 1) return wall(...range(3, () => [x + draw(-1, 1) * (size / 6), y + draw(-1, 1) * (size / 6)]))
    const points = range(7, (corner) => [Math.cos(corner * 0.9), Math.sin(corner * 0.9), draw(0.2, 1) * (size / 8)])
    return { shape: 'polygon', points: points.map(([across, down, reach]) => [x + across * reach, y + down * reach]) }
  })
}
