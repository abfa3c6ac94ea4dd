/* TypeScript and AssemblyScript both read this file, so it holds nothing but enums. */

/** Bits of `Body.flags`. They are saved, so a bit never changes its meaning. */
export const enum Flag {
  Steers = 1 << 0,
  Thinks = 1 << 1,
  Senses = 1 << 2,
  Solid = 1 << 3,
  /** The machine's initial state has been entered. */
  Started = 1 << 4,
  Paused = 1 << 5,
  /** Something other than the velocity chose the heading in this tick. */
  HeadingSet = 1 << 6,
  /** Position or velocity is not finite, and that has been reported. */
  Invalid = 1 << 7,
  Arrived = 1 << 8,
  Stuck = 1 << 9,
  /** Touched or swerved round something since steering last ran. */
  Hindered = 1 << 10,
  BlendsBySum = 1 << 11,
  Carried = 1 << 12,
  Alert = 1 << 13,
  TurnLimited = 1 << 14,
  /** Left out of steering in this tick: it is carried or asleep, or its position is not finite. */
  Sidelined = 1 << 15,
  /** It has a `speedScale` other than 1. */
  SpeedScaled = 1 << 16,
  StopsWhenIdle = 1 << 17,
  /** Part of its velocity is an impulse. */
  Knocked = 1 << 18,
  /** It has turned sharply a moment ago. */
  Unsteady = 1 << 19,
  /** Obstacles have closed in on it, and there is nowhere that it could go without passing through one. */
  Wedged = 1 << 20,
  /** It is giving way to another, or has stopped short because others fill its goal. Either overrides its behaviours. */
  Yielding = 1 << 21,
  CrowdedOut = 1 << 22,
  /** It has been put where it is since it last moved, so no wall has a side that it belongs on. */
  Placed = 1 << 23,
  /** It has a `visibility` other than 1. */
  Veiled = 1 << 24,
  SeesEdges = 1 << 25,
  /** Its switches overlap, and it has records of their layers. */
  Layered = 1 << 26,
  /** A state has set its `maxSpeed`, or its `maxForce`, in place of its own. */
  StateSpeed = 1 << 27,
  StateForce = 1 << 28,
  /** It has been held up, and for now shoulders its way through those of its own rank who are at rest. */
  Pressing = 1 << 29,
  /** It is in no pass but as a body that others meet. One that steers is also `Sidelined`. */
  Asleep = 1 << 30,
  /** With any of these, integration leaves an agent that steers where it is. */
  Held = Carried | Asleep,
  /** With any of these, `endTick` cannot simply turn the heading along the velocity. Its kernel leaves the first three to the twin. */
  UnusualHeading = Invalid | Carried | TurnLimited,
  SpecialHeading = UnusualHeading | HeadingSet | Hindered | Unsteady,
}

/** Bits of a memory slot's `marks`. */
export const enum Mark {
  Sight = 1 << 0,
  Sound = 1 << 1,
  /** Seen by the latest look. */
  InView = 1 << 2,
  /** The nearest of its kind in the latest look, and so safe from eviction. */
  Nearest = 1 << 3,
  /** In view before the look that is under way. */
  WasInView = 1 << 4,
}

/** What a segment of the level is. A circle is one segment; other shapes have one for each edge. */
export const enum Segment {
  Solid = 1 << 0,
  Opaque = 1 << 1,
  Round = 1 << 2,
  Straight = 1 << 3,
  Boundary = 1 << 4,
  PolygonEdge = 1 << 5,
  Door = 1 << 6,
  /** The edge of a floor's ground, and a line at which it joins another. */
  Edge = 1 << 7,
  Join = 1 << 8,
}

/** The bits of `Steering.active` that kernels and avoidance test. They follow the order of `BEHAVIOR_NAMES`. */
export const enum BehaviorBit {
  Arrive = 1 << 2,
  Pursue = 1 << 3,
  Evade = 1 << 4,
  Wander = 1 << 5,
  Hide = 1 << 6,
  Separate = 1 << 7,
  Align = 1 << 8,
  Cohere = 1 << 9,
  FollowPath = 1 << 10,
  OffsetPursuit = 1 << 13,
  JoinFormation = 1 << 14,
  AvoidObstacles = 1 << 18,
  AvoidWalls = 1 << 19,
  AvoidAgents = 1 << 20,
  KeepInBounds = 1 << 21,
  Flocking = Separate | Align | Cohere,
}

/** Sums up the custom behaviours that an agent has on, which have no bits in `Steering.active`. */
export const enum Others {
  /** One of them corrects the course that the rest intend. */
  Avoid = 1 << 0,
  /** One of them does anything else. */
  Drive = 1 << 1,
  /** One of them moves the agent without naming a velocity. */
  Roam = 1 << 2,
}

/** What the point is that a solid agent is making for. */
export const enum Aim {
  Nowhere,
  /** Only a direction, or a point on a way that has no end. */
  Onward,
  /** A point on the way to a goal that it will stand at. */
  Waypoint,
  Goal,
  /** A goal that it will stand at. */
  Stop,
}
