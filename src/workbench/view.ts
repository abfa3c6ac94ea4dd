import type { Graphics, Particle, Texture } from 'pixi.js'
import type { Agent, Ai, Input, Rectangle, Shape } from '../index.js'
import type { OverlayName } from '../pixi/index.js'
import type { Run } from '../runs/run.js'

/** Draws on a creature's picture. Colours are CSS, and outlines are SVG path data. */
export interface Brush {
  /**
   * Fills an ellipse round `x` and `y`, in radii of the creature. `radiusY` is `radiusX` by default, and `turn` is in
   * radians and 0 by default.
   */
  oval(color: string, x: number, y: number, radiusX: number, radiusY?: number, turn?: number): void
  /** Fills an outline, which is SVG path data in radii of the creature. */
  shape(color: string, outline: string): void
  /** Strokes an outline, which is SVG path data. That and the `width` are in radii of the creature. */
  line(color: string, width: number, outline: string): void
}

/** Draws one pose, facing along x, with a radius of 1 and within 3 of the centre. `swing` goes from -1 to 1 and back as it moves. */
export type Creature = (brush: Brush, swing: number) => void

/** What a view's `scenery` is given to draw the level with. */
export interface Scenery {
  /** The simulation that is shown. It must only be read. */
  readonly ai: Ai
  /** The floor that is shown, in a world that has floors. */
  readonly floor: number | undefined
  /** What to draw the level on, in world units. */
  readonly pen: Graphics
  /** Adds an obstacle's outline to the pen, to be filled or stroked. */
  trace(shape: Shape): Graphics
}

/** What a view is given to draw one frame with. */
export interface Frame {
  /** The simulation that is shown. It must only be read. */
  readonly ai: Ai
  /** The floor that is shown, in a world that has floors. */
  readonly floor: number | undefined
  /** Drawn under the agents, in world units, and cleared for each frame. */
  readonly below: Graphics
  /** Drawn over the agents, in world units, and cleared for each frame. */
  readonly above: Graphics
  /** The part of the world on screen, in world units. */
  readonly view: Rectangle
  /** The size of one screen pixel, in world units. */
  readonly pixel: number
  /** The simulated time, in seconds. */
  readonly seconds: number
  /** How far the frame is into the next tick, from 0 up to 1. */
  readonly fraction: number
}

/** One figure that is shown over the picture, such as a score. */
export interface Readout {
  /** What the figure is called. */
  readonly label: string
  /** Its value, as it is to be shown. */
  readonly text: string
  /** How full a bar beside it is, from 0 to 1. Default: no bar. */
  readonly meter?: number
  /** Whether to make it stand out in the accent colour. Default false. */
  readonly urgent?: boolean
}

/** A drawing with a switch of its own. It is on at first. */
export interface OwnOverlay {
  /** The label of its switch. */
  readonly title: string
  /** Words that say how to read what it draws. */
  readonly legend?: string
  /** The CSS colour that stands for it in a legend. */
  readonly color?: string
  /** Called in each frame while its switch is on. */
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
  /** Called in each frame, to draw what moves and is not an agent. */
  animate?(frame: Frame): void
  /** What is shown over the picture. Default: the scenario's `stats`. */
  readouts?(run: Run): readonly Readout[]
  /** A sentence about this run, and perhaps a line of code, under the description. */
  caption?(run: Run): {
    /** The sentence to show. */
    readonly text: string
    /** A line of code to show with it. */
    readonly code?: string
  }
  /** How the player's game has just ended, if it has. It is shown with a way to play again. */
  result?(run: Run): string | undefined
  /** Inputs by key, in either case. Each has a button for touch too. The arrows and WASD make the input `move`. */
  readonly keys?: Readonly<
    Record<
      string,
      {
        /** Which of the scenario's `inputs` the key makes. */
        readonly action: string
        /** The text on its button. */
        readonly label: string
      }
    >
  >
  /** Labels for the inputs that a click can make. Default: every input that has no key, by its name. */
  readonly tools?: Readonly<Record<string, string>>
  /** The input that a click makes at first. Default: it selects. */
  readonly tool?: string
  /** Returns the input that a click makes, so that a near miss can count. `slack` is a fingertip's size in the world. */
  snap?(run: Run, input: Required<Input>, slack: number): Input
}
