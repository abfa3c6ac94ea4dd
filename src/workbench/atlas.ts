import { Rectangle, Texture } from 'pixi.js'
import type { Agent } from '../index.js'
import type { Brush, Creature } from './view.js'

export const RADIUS_PIXELS = 32
const CELL = 192
const POSES = 8

export interface Atlas {
  readonly frames: readonly (readonly Texture[])[]
  destroy(): void
}

class CanvasBrush implements Brush {
  constructor(private readonly context: CanvasRenderingContext2D) {}

  oval(color: string, x: number, y: number, radiusX: number, radiusY = radiusX, turn = 0): void {
    this.context.fillStyle = color
    this.context.beginPath()
    this.context.ellipse(x, y, radiusX, radiusY, turn, 0, 2 * Math.PI)
    this.context.fill()
  }

  shape(color: string, outline: string): void {
    this.context.fillStyle = color
    this.context.fill(new Path2D(outline))
  }

  line(color: string, width: number, outline: string): void {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width, lineCap: 'round', lineJoin: 'round' })
    this.context.stroke(new Path2D(outline))
  }
}

/** Every pose of every creature on one texture, so that all agents are one batch. */
export function drawAtlas(creatures: readonly Creature[]): Atlas {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: CELL * POSES,
    height: CELL * creatures.length,
  })
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  const cells = creatures.map((creature, row) =>
    Array.from({ length: POSES }, (_, pose) => {
      context.setTransform(RADIUS_PIXELS, 0, 0, RADIUS_PIXELS, (pose + 0.5) * CELL, (row + 0.5) * CELL)
      creature(new CanvasBrush(context), Math.sin((pose * 2 * Math.PI) / POSES))
      return new Rectangle(pose * CELL, row * CELL, CELL, CELL)
    }),
  )
  const whole = Texture.from({ resource: canvas, autoGenerateMipmaps: true }, true)
  const frames = cells.map((row) => row.map((frame) => new Texture({ source: whole.source, frame })))
  return {
    frames,
    destroy() {
      for (const frame of frames.flat()) frame.destroy()
      whole.destroy(true)
    },
  }
}

/** The pose of an agent that goes through so many cycles a second. Each agent is out of step with the next. */
export function poseOf(poses: readonly Texture[], agent: Agent, cyclesPerSecond = 0): Texture {
  return poses[
    cyclesPerSecond === 0
      ? 0
      : (Math.floor((agent.ai.tick / agent.ai.tickRate) * cyclesPerSecond * POSES) + agent.self * 3) % POSES
  ]
}
