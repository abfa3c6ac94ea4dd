import type { Graphics, Particle, Texture } from 'pixi.js'
import type { Agent, Ai, Rectangle } from '../../index.js'
import type { OverlayName } from '../../pixi/index.js'
import type { Run } from '../../scenarios/index.js'
import type { Creature } from './atlas.js'

export interface Frame {
  readonly ai: Ai
  /** Cleared for each frame, and drawn under and over the agents. */
  readonly below: Graphics
  readonly above: Graphics
  readonly view: Rectangle
  readonly seconds: number
  readonly fraction: number
}

export interface Reading {
  readonly label: string
  readonly text: string
  /** From 0 to 1. */
  readonly meter?: number
  readonly urgent?: boolean
}

/** How a scenario looks and is played on the page. Without scenery or creatures, it gets the library's plain ones. */
export interface Theme {
  readonly overlays: readonly OverlayName[]
  /** The input that a click makes at first. Default: it selects. */
  readonly tool?: string
  readonly creatures?: readonly Creature[]
  /** `frames` has a row of poses for each creature. */
  paint?(particle: Particle, agent: Agent, frames: readonly (readonly Texture[])[]): void
  scenery?(pen: Graphics, ai: Ai): void
  animate?(frame: Frame): void
  readings?(run: Run): Reading[]
  /** Inputs, by lower-case key. */
  readonly keys?: Readonly<Record<string, { action: string; label: string }>>
}

/** A fixed number in [0, 1) for each integer, so that decoration never draws on the run's own randomness. */
export function noise(index: number): number {
  const value = Math.sin(index * 127.1 + 311.7) * 43758.5453
  return value - Math.floor(value)
}

/** Setting an alpha recomputes the colour, which is worth skipping. */
export function fade(particle: Particle, alpha: number): void {
  if (particle.alpha !== alpha) particle.alpha = alpha
}
