import { type Ai, canStand, type Point, raycast } from '../../index.js'
import { navigatorOf, nearestReachable, randomReachable } from '../../navigation/index.js'
import { boundsOf, randomSpot } from '../support.js'
import { rectangle } from './map.js'
import { game, PLAYER_RADIUS, WALKER_RADIUS } from './rules.js'

/* Where the player and the walkers start. A user's map may have walls in its corners, and ground that leads nowhere. */

export const LAIR_RADIUS = 40
/** The ground is sampled at so many points across and down, to find its largest part. */
const SAMPLES = 16

function markersOf(ai: Ai, wanted: string): Point[] {
  return ai.level.markers.filter(({ type }) => type?.toLowerCase() === wanted).map(({ x, y }) => ({ x, y }))
}

export function hasWay(ai: Ai, from: Point, to: Point, radius: number): boolean {
  const { x, y } = nearestReachable(navigatorOf(ai, radius), from, to)
  return Math.abs(x - to.x) + Math.abs(y - to.y) <= radius
}

/** Points all over the largest stretch of ground that the player can walk. */
function sampleMainGround(ai: Ai): Point[] {
  const { x, y, width, height } = boundsOf(ai)
  const parts: Point[][] = []
  for (let row = 0.5; row < SAMPLES; row++) {
    for (let column = 0.5; column < SAMPLES; column++) {
      const point = { x: x + (width * column) / SAMPLES, y: y + (height * row) / SAMPLES }
      if (!canStand(ai, point, PLAYER_RADIUS)) continue
      const part = parts.find((each) => hasWay(ai, each[each.length - 1], point, PLAYER_RADIUS))
      if (part) part.push(point)
      else parts.push([point])
    }
  }
  return parts.reduce((largest, part) => (part.length > largest.length ? part : largest), [])
}

function wantedLairs(ai: Ai): Point[] {
  const marked = markersOf(ai, 'lair')
  const { x, y, width, height } = boundsOf(ai)
  const inset = 1.5 * LAIR_RADIUS
  const corners = rectangle(x + inset, y + inset, width - 2 * inset, height - 2 * inset)
  return marked.length > 0 ? marked : corners.map(([atX, atY]) => ({ x: atX, y: atY }))
}

/** The level's marker of type `player`, or else a place that every lair leads to, or else one on the main ground. */
export function chooseStart(ai: Ai): Point {
  const [marked] = markersOf(ai, 'player')
  if (marked) return nearestReachable(navigatorOf(ai, PLAYER_RADIUS), marked, marked)
  const spot = randomSpot(ai, boundsOf(ai), PLAYER_RADIUS)
  if (wantedLairs(ai).every((lair) => hasWay(ai, spot, lair, WALKER_RADIUS))) return spot
  const ground = sampleMainGround(ai)
  return ground[ground.length >> 1] ?? spot
}

/** Moves each lair to the nearest place from which there is a way to the player. */
export function placeLairs(ai: Ai, start: Point): void {
  game.world(ai).lairs = wantedLairs(ai).flatMap((lair) => {
    const { x, y } = nearestReachable(navigatorOf(ai, WALKER_RADIUS), start, lair)
    return [x, y]
  })
}

/** Where walkers come from. A save from before lairs were placed has them where the level wants them. */
export function lairsOf(ai: Ai): Point[] {
  const lairs = game.world(ai).lairs ?? []
  if (lairs.length === 0) return wantedLairs(ai)
  return Array.from({ length: lairs.length / 2 }, (_, index) => ({ x: lairs[2 * index], y: lairs[2 * index + 1] }))
}

/** A random place in a lair, and never one behind a wall that runs through it. */
export function spotInLair(ai: Ai, lair: Point, random: () => number): Point {
  const area = { x: lair.x - LAIR_RADIUS, y: lair.y - LAIR_RADIUS, width: 2 * LAIR_RADIUS, height: 2 * LAIR_RADIUS }
  const spot = randomSpot(ai, area, WALKER_RADIUS)
  if (!raycast(ai, lair, spot)) return spot
  return randomReachable(navigatorOf(ai, WALKER_RADIUS), lair, lair, { within: LAIR_RADIUS, random })
}
