import type { Bounds } from '../../index.js'
import type { LevelShapes } from './level-shapes.js'
import { boxRoundAll } from './squares.js'

/** However small an agent is, a tile covers about so many of a surface's triangles, or it would only add corners. */
const TRIANGLES_PER_TILE = 200

/** Bounds round a level's surface, if it has one, which are too far out to stop anybody. */
export function boundsOfSurface(shapes: LevelShapes, radius: number): Bounds | undefined {
  if (!shapes.storeys.relief) return undefined
  const { left, top, right, bottom } = boxRoundAll(shapes.all().filter(({ role }) => role === 'floor'))
  // The odd share keeps the sides of tiles off the round numbers that corners tend to have.
  const room = 2 * radius + 0.0137 * Math.max(right - left, bottom - top)
  return { x: left - room, y: top - room, width: right - left + 2 * room, height: bottom - top + 2 * room }
}

export function sideOfSurfaceTile(shapes: LevelShapes): number {
  const bounds = boundsOfSurface(shapes, 0)
  const triangles = shapes.storeys.relief?.facets.areas.length ?? 0
  return bounds ? Math.sqrt((bounds.width * bounds.height * TRIANGLES_PER_TILE) / triangles) : 0
}
