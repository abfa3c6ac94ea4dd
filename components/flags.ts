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

/** Bits of a memory slot's `marks`. */
export const enum Slot {
  Sight = 1,
  Sound = 2,
  /** Seen by the latest look. */
  InView = 4,
  /** The nearest of its kind in the latest look, and so safe from eviction. */
  Nearest = 8,
  /** In view before the look that is under way. */
  WasInView = 16,
}

/** What a piece of the level is. A circle is one piece; other shapes have one for each edge. */
export const enum Piece {
  Solid = 1,
  Opaque = 2,
  Round = 4,
  Straight = 8,
  Boundary = 16,
  PolygonEdge = 32,
  Door = 64,
}
