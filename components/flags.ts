/** Bits of `Body.flags`. They are saved, so a bit never changes its meaning. */
export const enum Flag {
  Steers = 1,
  Thinks = 2,
  Senses = 4,
  Solid = 8,
  /** The machine's initial state has been entered. */
  Started = 16,
  Paused = 32,
  /** Something other than the velocity chose the heading in this tick. */
  HeadingSet = 64,
  /** Position or velocity is not finite, and that has been reported. */
  Invalid = 128,
  Arrived = 256,
  Stuck = 512,
  /** Touched or swerved round something since steering last ran. */
  Hindered = 1024,
  BlendsBySum = 2048,
  Carried = 4096,
  Alert = 8192,
  TurnLimited = 16384,
  /** Left out of steering in this tick: it is carried, or its position is not finite. */
  Sidelined = 32768,
  /** Any of HeadingSet, Invalid, Carried and TurnLimited: `endTick` cannot simply turn it along its velocity. */
  TurnsApart = 20672,
}
