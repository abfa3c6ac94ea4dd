import { type Ai, canStand, type Level, type Parameter, type Point, random, type Rectangle } from '../index.js'

export const MAX_AGENTS = 200_000
/** For so long a game shows how a round has ended. */
export const RESULT_SECONDS = 3

export function count(
  defaultValue: number,
  description: string,
  max = MAX_AGENTS,
  min = 0,
): Extract<Parameter, { min: number }> {
  return { default: defaultValue, min, max, integer: true, description }
}

export function amount(
  defaultValue: number,
  min: number,
  max: number,
  description: string,
): Extract<Parameter, { min: number }> {
  return { default: defaultValue, min, max, description }
}

export function inset({ x, y, width, height }: Rectangle, margin: number): Rectangle {
  return { x: x + margin, y: y + margin, width: width - 2 * margin, height: height - 2 * margin }
}

export function contains(area: Rectangle, point: Point): boolean {
  return point.x >= area.x && point.x <= area.x + area.width && point.y >= area.y && point.y <= area.y + area.height
}

export function clampInto(area: Rectangle, point: Point): Point {
  return {
    x: Math.min(Math.max(point.x, area.x), area.x + area.width),
    y: Math.min(Math.max(point.y, area.y), area.y + area.height),
  }
}

/** A random point with room to stand. In a level with hardly any, the last one tried, which integration then corrects. */
export function randomSpot(ai: Ai, area: Rectangle, radius: number, draw = (): number => random(ai)): Point {
  for (let tries = 50; ; tries--) {
    const point = { x: area.x + draw() * area.width, y: area.y + draw() * area.height }
    if (tries === 0 || canStand(ai, point, radius)) return point
  }
}

/** Every bundled scenario's level has bounds. */
export function boundsOf(ai: Ai): Rectangle {
  const { x, y, width, height } = ai.level.bounds as Rectangle
  return { x, y, width, height }
}

/** The user's level if there is one, with the scenario's bounds if it has none of its own. */
export function orCustom(own: Level, custom: Level | undefined): Level {
  return custom ? { ...custom, bounds: custom.bounds ?? own.bounds } : own
}

/** The side of the square in which each of so many agents has about ten others within 25. */
export function sideForDensity(agents: number): number {
  return Math.sqrt((Math.max(agents, 1) * Math.PI * 25 * 25) / 10)
}

/** Whether the result of a round is still to be shown. A tick of 0 stands for no round yet. */
export function hasJustEnded(ai: Ai, endedAt: number): boolean {
  return endedAt > 0 && ai.tick < endedAt + RESULT_SECONDS * ai.tickRate
}

export function clockText(ai: Ai, endsAt: number): string {
  const left = Math.max(0, Math.ceil((endsAt - ai.tick) / ai.tickRate))
  return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`
}
