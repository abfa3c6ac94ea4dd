import type { Graphics, Particle, Texture } from 'pixi.js'
import type { Agent, Ai, Input, Rectangle, Shape } from '../index.js'
import type { OverlayName } from '../pixi/index.js'
import type { Run } from '../runs/run.js'

/** Draws on a creature's picture. Colours are CSS, and outlines are SVG path data. */
export interface Brush {
  oval(color: string, x: number, y: number, radiusX: number, radiusY?: number, turn?: number): void
  shape(color: string, outline: string): void
  line(color: string, width: number, outline: string): void
}

/** Draws one pose, facing along x, with a radius of 1 and within 3 of the centre. `swing` goes from -1 to 1 and back as it moves. */
export type Creature = (brush: Brush, swing: number) => void

export interface Scenery {
  readonly ai: Ai
  /** The floor that is shown, in a world that has floors. */
  readonly floor: number | undefined
  readonly pen: Graphics
  /** Adds an obstacle's outline to the pen, to be filled or stroked. */
  trace(shape: Shape): Graphics
}

export interface Frame {
  readonly ai: Ai
  readonly floor: number | undefined
  /** Cleared for each frame, and drawn under and over the agents. */
  readonly below: Graphics
  readonly above: Graphics
  /** The part of the world on screen, and the size of one screen pixel in it. */
  readonly view: Rectangle
  readonly pixel: number
  /** The simulated time, and how far that is into the next tick. */
  readonly seconds: number
  readonly fraction: number
}

export interface Readout {
  readonly label: string
  readonly text: string
  /** From 0 to 1. */
  readonly meter?: number
  readonly urgent?: boolean
}

/** A drawing with a switch of its own. It is on at first. */
export interface OwnOverlay {
  readonly title: string
  readonly legend?: string
  readonly color?: string
  draw(frame: Frame): void
}

/** How a scenario looks and is played in the workbench. Every part may be left out, and all of them only read the world. */
export interface View {
  /** The built-in overlays that are on at first, by name, and any of its own. Default: states, sight and paths. */
  readonly overlays?: readonly (OverlayName | OwnOverlay)[]
  /** Agents are drawn as the first, unless `paint` picks another. Default: arrows, tinted by kind. */
  readonly creatures?: readonly Creature[]
  /** Changes an agent's particle in each frame. `pose` gives the texture of a creature, by its place, at some pace. */
  paint?(particle: Particle, agent: Agent, pose: (creature: number, cyclesPerSecond?: number) => Texture): void
  /** The part of the world to show, asked in each frame until the user moves the camera. Default: the whole level. */
  camera?(ai: Ai): Rectangle | undefined
  /** Draws the level, at the start and after each edit. Default: plain shapes. */
  scenery?(scenery: Scenery): void
  animate?(frame: Frame): void
  /** What is shown over the picture. Default: the scenario's `stats`. */
  readouts?(run: Run): readonly Readout[]
  /** A sentence about this run, and perhaps a line of code, under the description. */
  caption?(run: Run): { readonly text: string; readonly code?: string }
  /** How the player's game has just ended, if it has. It is shown with a way to play again. */
  result?(run: Run): string | undefined
  /** Inputs by key, in either case. Each has a button for touch too. The arrows and WASD make the input `move`. */
  readonly keys?: Readonly<Record<string, { readonly action: string; readonly label: string }>>
  /** Labels for the inputs that a click can make. Default: every input that has no key, by its name. */
  readonly tools?: Readonly<Record<string, string>>
  /** The input that a click makes at first. Default: it selects. */
  readonly tool?: string
  /** Returns the input that a click makes, so that a near miss can count. `slack` is a fingertip's size in the world. */
  snap?(run: Run, input: Required<Input>, slack: number): Input
}
