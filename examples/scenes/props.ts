// What several scenes share: extras that walk about, places that move, and marks to draw.
import type { Agent, AgentOptions, Ai, Point } from 'prowl-ecs'
import { goTo } from 'prowl-ecs/navigation'
import { BOUNDS, RED, type Scene, spawn } from './scene.js'

type Pen = CanvasRenderingContext2D

export const INK = { plain: '#d7dfe9', faint: '#5d6b80', red: '#ff7b72', gold: '#ffc857', green: '#7ee787' }
export const MIDDLE = { x: 240, y: 110 }
export const WRAPPED = { bounds: { ...BOUNDS, edge: 'wrap' } } as const

export const at = (x: number, y: number): Point => ({ x, y })
export const secondsOf = (ai: Ai): number => ai.tick / ai.tickRate
export const isEvery = (ai: Ai, seconds: number): boolean => ai.tick % Math.round(seconds * ai.tickRate) === 0
export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index))

/** A point on an ellipse round the middle of the stage. */
export const orbit = (angle: number, across = 180, down = 80): Point =>
  at(MIDDLE.x + across * Math.cos(angle), MIDDLE.y + down * Math.sin(angle))
export const oval = (across?: number, down?: number): Point[] =>
  times(16, (index) => orbit((index * Math.PI) / 8, across, down))

/** An agent, red unless it is given a kind, that walks round some points. */
export function patrol(ai: Ai, points: Point[], maxSpeed = 50, options: AgentOptions = {}): Agent {
  const walker = spawn(ai, points[0].x, points[0].y, { kind: RED, steering: { maxSpeed }, ...options })
  walker.steer.followPath(points, { mode: 'loop' })
  return walker
}

/** Has a click send an agent there. */
export function sends(a: Agent): (place: Point) => void {
  return (place) => goTo(a, place, { orNearest: true })
}

/** Acts on each place in turn and marks it, until the reader clicks places of their own. */
export function tour(
  ai: Ai,
  seconds: number,
  places: Point[],
  act: (place: Point) => void,
): Required<Omit<Scene, 'caption' | 'seconds'>> {
  let [place, turn, wasClicked] = [places[0], 0, false]
  return {
    ai,
    tick() {
      if (!wasClicked && isEvery(ai, seconds)) act((place = places[turn++ % places.length]))
    },
    click(clicked) {
      wasClicked = true
      act((place = clicked))
    },
    draw: (pen) => cross(pen, place),
  }
}

export function line(pen: Pen, points: readonly Point[], strokeStyle = INK.faint, lineWidth = 1): void {
  Object.assign(pen, { strokeStyle, lineWidth, lineJoin: 'round' }).beginPath()
  for (const { x, y } of points) pen.lineTo(x, y)
  pen.stroke()
}

export function ring(pen: Pen, { x, y }: Point, radius: number, strokeStyle = INK.faint): void {
  Object.assign(pen, { strokeStyle, lineWidth: 1.2 }).beginPath()
  pen.arc(x, y, radius, 0, 2 * Math.PI)
  pen.stroke()
}

export function cross(pen: Pen, { x, y }: Point, color = INK.gold): void {
  line(pen, [at(x - 4, y - 4), at(x + 4, y + 4)], color, 1.5)
  line(pen, [at(x - 4, y + 4), at(x + 4, y - 4)], color, 1.5)
}

export function label(pen: Pen, { x, y }: Point, text: string, fillStyle = INK.plain): void {
  Object.assign(pen, { font: '10px system-ui, sans-serif', textAlign: 'center', fillStyle }).fillText(text, x, y)
}

/** A bar under an agent, for a value from 0 to 1. */
export function meter(pen: Pen, { x, y }: Point, value: number, color = INK.gold): void {
  line(pen, [at(x - 16, y + 14), at(x + 16, y + 14)], INK.faint, 4)
  line(pen, [at(x - 16, y + 14), at(x - 16 + 32 * value, y + 14)], color, 4)
}

/** Draws where an agent has been in the last three seconds. */
export function trail(a: Agent): Required<Pick<Scene, 'tick' | 'draw'>> {
  const points: Point[] = []
  return {
    tick() {
      if (points.push(at(a.x, a.y)) > 3 * a.ai.tickRate) points.shift()
    },
    draw: (pen) => line(pen, points, '#58a6ff66'),
  }
}
