import type { Particle } from 'pixi.js'
import type { Rectangle, Shape, Vertex } from '../../index.js'

/** A fixed number in [0, 1) for each integer, so that decoration never draws on the run's own randomness. */
export function noise(index: number): number {
  const value = Math.sin(index * 127.1 + 311.7) * 43758.5453
  return value - Math.floor(value)
}

/** Setting an alpha recomputes the colour, which is worth skipping. */
export function fade(particle: Particle, alpha: number): void {
  if (particle.alpha !== alpha) particle.alpha = alpha
}

export function isInView({ x, y, width, height }: Rectangle, atX: number, atY: number): boolean {
  return atX >= x && atY >= y && atX <= x + width && atY <= y + height
}

export function boxOf(points: readonly Vertex[]): Rectangle {
  const [[x, right], [y, bottom]] = [0, 1].map((axis) =>
    points.reduce(
      ([least, most], point) => [Math.min(least, point[axis]), Math.max(most, point[axis])],
      [Infinity, -Infinity],
    ),
  )
  return { x, y, width: right - x, height: bottom - y }
}

export function thicknessOf(shape: Shape): number {
  return shape.shape === 'circle' ? 2 * shape.radius : Math.min(boxOf(shape.points).width, boxOf(shape.points).height)
}
