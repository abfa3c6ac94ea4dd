import type { Graphics } from 'pixi.js'
import type { CheckedLevel, Shape } from '../../components/level.js'
import { isOnFloor, Storeys } from '../obstacles/index.js'

export function traceShape(graphics: Graphics, shape: Shape): Graphics {
  return shape.shape === 'circle'
    ? graphics.circle(shape.x, shape.y, shape.radius)
    : graphics.poly(shape.points.flat(), shape.shape === 'polygon')
}

/** The ground of one floor, its joins, and a faint outline of the other floors. */
export function drawGround(
  graphics: Graphics,
  { relief, rings, edges, thresholds }: Storeys,
  floor: number | undefined,
): void {
  graphics.clear()
  for (const ground of relief?.facets.areas ?? rings)
    if (isOnFloor(ground, floor)) graphics.poly(ground.points.flat()).fill(0x222d3c)
  for (const edge of edges)
    graphics
      .poly(edge.points.flat(), false)
      .stroke({ color: 0x8fa3b8, pixelLine: true, alpha: isOnFloor(edge, floor) ? 1 : 0.25 })
  for (const join of thresholds)
    if (isOnFloor(join, floor)) graphics.poly(join.points.flat(), false).stroke({ color: 0x4fd6d0, pixelLine: true })
}

/** A plain picture of the bounds, zones and obstacles. What can be passed under or seen through is fainter. */
export function drawLevel(graphics: Graphics, { bounds, obstacles, zones, links }: CheckedLevel): void {
  const line = { color: 0x8fa3b8, pixelLine: true }
  graphics.clear()
  if (bounds) graphics.rect(bounds.x, bounds.y, bounds.width, bounds.height).stroke({ ...line, alpha: 0.5 })
  for (const { points } of zones) graphics.poly(points.flat()).fill({ color: 0x8a6d3b, alpha: 0.3 })
  for (const obstacle of obstacles) {
    traceShape(graphics, obstacle)
    if (obstacle.shape !== 'wall')
      graphics.fill({
        color: 0x46566b,
        alpha: obstacle.clearance || obstacle.blocksSight === false || obstacle.blocks !== undefined ? 0.45 : 1,
      })
    graphics.stroke(line)
  }
  for (const { from, to } of links)
    graphics
      .moveTo(from.x, from.y)
      .lineTo(to.x, to.y)
      .stroke({ ...line, color: 0xff7ab8 })
}

/** Without a width, they are one pixel wide at any zoom. */
export function drawClosedDoors(
  graphics: Graphics,
  { doors }: CheckedLevel,
  openDoors: readonly number[] = [],
  floor?: number,
  width?: number,
): void {
  graphics.clear()
  for (const [number, door] of doors.entries())
    if (!openDoors[number] && isOnFloor(door, floor))
      graphics.poly(door.points.flat(), false).stroke({ color: 0xe69f00, width: width ?? 1, pixelLine: !width })
}
