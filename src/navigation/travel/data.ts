import type { Columns } from '../../index.js'
import type { Build } from '../mesh/mesh.js'

/* All that `goTo` saves. A path itself is in the columns of followPath, so that it is undone with its state. */

export const NAVIGATION = 'navigation'

/** Where a request's values are in followPath's `request` list. */
export const enum Asked {
  X,
  Y,
  OpenDoors,
  /** Bits of `Manner`, and above them the goal's floor. */
  Manner,
  OrNearest,
  Within,
  Target,
  /** Unless it is 0, the goal is a place in the group with this number, and any other nearby would do as well. */
  Group,
  /** Where that place is, if it is not at X and Y, and whether it has yet to be chosen. */
  PlaceX,
  PlaceY,
  IsUnplaced,
  PlaceFloor,
}

export const enum Manner {
  FewestDoors = 1,
  Breaks = 2,
  InSight = 4,
  /** It is a `searchFor` of the target, and the place is the one that the agent is to look at next. */
  Searches = 8,
}

/** A goal's floor is shifted up by so many bits. */
export const MANNER_BITS = 4

/** What is to be done at the end of a path that leads on. */
export const enum Gate {
  None,
  Wall,
  LinkForward,
  LinkBack,
}

export const travellerSchema = {
  /** It matches the mark on the agent's path for as long as the request below is that path's. */
  ticket: 'i32',
  x: 'f32',
  y: 'f32',
  floor: 'i32',
  /** The agent whose position x and y follow, if there is one. */
  target: 'ref',
  within: 'f32',
  openDoors: 'bool',
  fewestDoors: 'bool',
  orNearest: 'bool',
  breaks: 'bool',
  inSight: 'bool',
  searches: 'bool',
  /** Its turn for planning, or 0 if it is not waiting. */
  queued: 'i32',

  /** The latest plan does not reach the goal. */
  partial: 'bool',
  /** The path's last point is the goal itself, and so can move with it. */
  direct: 'bool',
  /** The number of the path's last point. Reading it here spares a visit to the path, which is seldom in the processor's cache. */
  lastPoint: 'i32',
  /** Where that plan leaves the agent, and the radius that the agent had. */
  endX: 'f32',
  endY: 'f32',
  endFloor: 'i32',
  radius: 'f32',
  /** The radius that it plans with, which may be a little larger. 0 until it has been chosen. */
  meshRadius: 'f32',
  /** The length that was cut off the plan's end because of `within` or a gate, and what the plan costs beyond its length. */
  beyond: 'f32',
  surcharge: 'f32',
  /** How far the goal has moved since. */
  driftX: 'f32',
  driftY: 'f32',
  /** An edit may have opened a better way. */
  outdated: 'bool',
  /** It is stuck, and has been given a fresh path for that. */
  retried: 'bool',
  /** While it sleeps: how many of the level's edits its path has been checked against. */
  editsSeen: 'i32',
  /** The floor that it was on when its path was last made or checked. */
  lastFloor: 'i32',
  /** The `moves` and `keys` that the latest plan was for. */
  moves: 'i32',
  keys: 'i32',
  /** A path ends at the first link or wall on the way. These are a `Gate`, its `keyOf`, and where a link comes out. */
  gate: 'u8',
  gateKey: 'f64',
  exitX: 'f32',
  exitY: 'f32',
  exitFloor: 'i32',
  /** The `keyOf` the obstacle that it was last signalled BLOCKED by. */
  blockedBy: 'f64',
  /** Its way along the link that it is on. See rides.ts. */
  isRiding: 'bool',
  ride: 'list',
  /** For an agent that is being searched for, where it may be. See searching/suspects.ts. */
  suspected: 'list',
} as const

export type Travellers = Columns<typeof travellerSchema>

/** Where an edit's values are in `edits`: the box that it touches, and bits of `Effect`. */
export const enum Edit {
  Left,
  Top,
  Right,
  Bottom,
  Effects,
  Size,
}

export const enum Effect {
  Blocks = 1,
  /** It may make some other way the best. */
  Opens = 2,
  /** The same two for a door without a key, which is nothing to an agent that opens doors. */
  DoorBlocks = 4,
  DoorOpens = 8,
  /** Tiles there may no longer be what was paid for. */
  Reshapes = 16,
}

/** Where the values of a solid agent that blocks a way are in its list. */
export const enum Blocker {
  Ref,
  X,
  Y,
  Radius,
  Floor,
  Size,
}

/** Where a search's values are in `searches`. Those before `Steps` are its question. */
export const enum Saved {
  /** Its origin, which is the goal. */
  X,
  Y,
  Floor,
  /** The box round the starts that it was begun for. */
  Left,
  Top,
  Right,
  Bottom,
  StartFloor,
  Radius,
  /** The `styleOf` its mesh. */
  Style,
  OpensDoors,
  Keys,
  Speed,
  IsForOne,
  Steps,
  /** The agent that was at its origin, if the goal is an agent. */
  Target,
  /** A ticket from when it last served, or 0 if it is not to be used. */
  UsedAt,
  Size,
}

export const boardSchema = {
  /** The last ticket or turn that was given out. */
  lastTicket: 'i32',
  /** The edits of the level that paths have yet to be checked against. */
  edits: 'list',
  /** The blockers. A snapshot knows them by this name. */
  plugs: 'list',

  /** The searches that are kept. Their polygons are not saved, because they follow from these values and the level. */
  searches: 'list',
  /** If it is not empty, the only doors that a search for one agent may go through, after one value that says so. */
  onlyDoors: 'list',
  /** The agent whose search the budget cut short, that request's ticket, and the search's place in `searches`. */
  unfinishedFor: 'ref',
  unfinishedTicket: 'i32',
  unfinishedAt: 'i32',
  /** How often an edit or a change of goal has made that search, or the choice of a group's places, begin again. */
  restarts: 'i32',
  /** The last tick's budget ran out on a tile. */
  wantsTiles: 'bool',
  /** The meshes that the world plans for, and the tiles that it has paid for. See ledger.ts. */
  meshes: 'list',
  paid: 'list',
  /** The group whose places are being chosen, and how many steps of that have been taken. See gathering.ts. */
  gathering: 'list',
  gatheringSteps: 'i32',
  /** The groups whose places an edit may have spoilt or bettered. */
  unsettled: 'list',
  /** The links that are in use. See rides.ts. */
  turns: 'list',
  /** The Refs of the agents that have a `suspected`, after a 0. It is missing until somebody has searched. */
  sought: 'list',
} as const

export type Board = Columns<typeof boardSchema>

/** Where in a request the x and y of the place are that its agent is making for. */
export function placeIn(asked: readonly number[]): Asked.X | Asked.PlaceX {
  return asked.length > Asked.PlaceX ? Asked.PlaceX : Asked.X
}

export function floorIn(asked: readonly number[]): number {
  return asked.length > Asked.PlaceFloor ? asked[Asked.PlaceFloor] : asked[Asked.Manner] >> MANNER_BITS
}

/** The rest of a mesh's build, beside its radius, as one number. */
export function styleOf({ moves, breaks }: Readonly<Build>): number {
  return 2 * moves + +breaks
}
