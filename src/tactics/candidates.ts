import type { Cover } from '../extend/index.js'
import { directionOf, type Point } from '../index.js'

/** The ground that a spot is to be on: between two distances from a point. */
export interface Ring extends Readonly<Point> {
  readonly min: number
  readonly max: number
}

const SPOKES = 16
const CIRCLES = 3
const FINE_LINES = 14
/** A place by cover is so many radii from it. */
const STAND_OFF = 1.25
/** Of the pieces of cover, so many are used that are nearest to the agent. */
const MOST_COVER = 16
const DIRECTIONS = /* @__PURE__ */ Array.from({ length: 2 * SPOKES }, (_, step) =>
  directionOf((step * Math.PI) / SPOKES),
)

export function distanceBetween(from: Readonly<Point>, to: Readonly<Point>): number {
  return Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y))
}

/** Where an agent stands, the nearest point of the ring to that, and circles of points round the ring. */
export function spreadOver(ring: Ring, walker: Readonly<Point>): Point[] {
  // A hair inside, so that rounding puts none outside.
  const [min, max] = [ring.min * (1 + 1e-6), ring.max * (1 - 1e-6)]
  const pointAt = ({ x, y }: Point, distance: number): Point => ({ x: ring.x + x * distance, y: ring.y + y * distance })
  const away = distanceBetween(ring, walker)
  const outwards = away > 0 ? { x: (walker.x - ring.x) / away, y: (walker.y - ring.y) / away } : DIRECTIONS[0]
  const points = [
    away >= ring.min && away <= ring.max ? { x: walker.x, y: walker.y } : pointAt(outwards, away < min ? min : max),
  ]
  for (let circle = 0; circle <= CIRCLES; circle++) {
    const distance = min + ((max - min) * circle) / CIRCLES
    for (let spoke = 0; spoke < (distance > 0 ? SPOKES : 1); spoke++)
      points.push(pointAt(DIRECTIONS[2 * spoke + ((CIRCLES - circle) % 2)], distance))
  }
  return points
}

/** Many more, for when none of the others will do. */
export function spreadFinely({ x, y, min, max }: Ring): Point[] {
  const lattice = Array.from({ length: (2 * FINE_LINES + 1) * (2 * FINE_LINES + 1) }, (_, place) => ({
    x: x + (max * ((place % (2 * FINE_LINES + 1)) - FINE_LINES)) / FINE_LINES,
    y: y + (max * (Math.floor(place / (2 * FINE_LINES + 1)) - FINE_LINES)) / FINE_LINES,
  }))
  return [
    ...lattice,
    ...DIRECTIONS.map((direction) => ({
      x: x + (direction.x * (min + max)) / 2,
      y: y + (direction.y * (min + max)) / 2,
    })),
  ]
}

/** The places behind cover and beside it, as it is seen from an eye, and those at the edge of its shadow that are nearest to the agent. */
export function spreadByCover(cover: Cover[], eye: Readonly<Point>, walker: Readonly<Point>, radius: number): Point[] {
  const room = STAND_OFF * radius
  const { x: eyeX, y: eyeY } = eye
  const points: Point[] = []
  const distanceTo = ({ x, y, toX, toY }: Cover): number =>
    Math.min(distanceBetween(walker, { x, y }), distanceBetween(walker, { x: toX, y: toY }))
  if (cover.length > MOST_COVER)
    cover = cover
      .map((piece) => ({ piece, away: distanceTo(piece) }))
      .sort((first, second) => first.away - second.away)
      .slice(0, MOST_COVER)
      .map(({ piece }) => piece)
  const addRound = (x: number, y: number, size: number): void => {
    const away = Math.sqrt((x - eyeX) * (x - eyeX) + (y - eyeY) * (y - eyeY))
    const outX = (x - eyeX) / away
    const outY = (y - eyeY) / away
    const add = (behind: number, aside: number): void =>
      void points.push({ x: x + outX * behind - outY * aside, y: y + outY * behind + outX * aside })
    const beyond = (walker.x - x) * outX + (walker.y - y) * outY
    if (size > 0) add(size + room, 0)
    for (let side = -1; side <= 1; side += 2) {
      add(size > 0 ? 0 : room, side * (size + room))
      if (beyond > size + room)
        add(beyond, side * (size > 0 ? (size * (away + beyond)) / away - radius / 2 : radius / 2))
    }
  }
  cover.forEach(({ x, y, toX, toY, radius: size }) => {
    const before = size > 0 ? undefined : cover.find((other) => other.toX === x && other.toY === y)
    const sideOf = (atX: number, atY: number): number => (x - eyeX) * (atY - y) - (y - eyeY) * (atX - x)
    // Only a corner at which the outline turns back casts the edge of a shadow.
    if (!before || sideOf(before.x, before.y) * sideOf(toX, toY) >= 0) addRound(x, y, size)
    if (size > 0) return
    if (!cover.some((other) => other.x === toX && other.y === toY)) addRound(toX, toY, 0)
    const [runX, runY] = [toX - x, toY - y]
    const scale = (runX * (eye.y - y) > runY * (eye.x - x) ? -room : room) / Math.sqrt(runX * runX + runY * runY)
    const nearest = Math.min(
      Math.max(((walker.x - x) * runX + (walker.y - y) * runY) / (runX * runX + runY * runY), 0),
      1,
    )
    for (const share of nearest > 0 && nearest < 1 ? [0.5, nearest] : [0.5])
      points.push({ x: x + runX * share - runY * scale, y: y + runY * share + runX * scale })
  })
  return points
}
