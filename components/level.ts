import type { Place } from './body.js'
import type { Ref } from './columns.js'

/** A point of a level as an `[x, y]` pair, in world units. */
export type Vertex = readonly [x: number, y: number]

/** Your own values on a level or a part of one, such as those set in a map editor. */
export type Properties = Readonly<Record<string, unknown>>

/** A rectangle whose sides run along the axes. */
export interface Rectangle {
  /** Its left edge, which is its least x, in world units. */
  readonly x: number
  /** Its top edge, which is its least y, in world units. */
  readonly y: number
  /** Its extent along x, in world units. */
  readonly width: number
  /** Its extent along y, in world units. */
  readonly height: number
}

/** The rectangle that a level fills, and what happens at its edge. */
export interface Bounds extends Rectangle {
  /**
   * Whether the edge stops agents or wraps round. A wrapped world has no seam: agents sense, meet and steer across its
   * edges. Default `'solid'`.
   */
  readonly edge?: 'solid' | 'wrap'
}

/** The outline of an obstacle: a circle, a filled polygon, or a wall with no thickness. */
export type Shape =
  | {
      /** A filled disc. */
      readonly shape: 'circle'
      /** The x of its centre, in world units. */
      readonly x: number
      /** The y of its centre, in world units. */
      readonly y: number
      /** The distance from its centre to its edge, in world units. */
      readonly radius: number
    }
  | {
      /** A filled polygon. */
      readonly shape: 'polygon'
      /** The corners in order, in world units. The last is joined to the first. */
      readonly points: readonly Vertex[]
    }
  | {
      /** A line of straight pieces with no thickness. */
      readonly shape: 'wall'
      /** The points that the line runs through, in order, in world units. */
      readonly points: readonly Vertex[]
    }

/** What an obstacle goes by in edits, hits and signals: a name of yours, or a number. */
export type ObstacleId = string | number

/** A shape that agents cannot walk through, and by default cannot see through. */
export type Obstacle = Shape & {
  /** For `moveObstacle` and `removeObstacle`. */
  readonly id?: ObstacleId
  /**
   * Whether it hides what is behind it. What blocks sight also muffles sound, unless it has a clearance. Default true.
   */
  readonly blocksSight?: boolean
  /** Agents of at most this radius, in world units, pass under. Default 0. */
  readonly clearance?: number
  /** An agent whom it does not hide, blind or push out, such as the tower that it is the walls of. */
  readonly owner?: Ref
  /** The ways of moving that it stops, as bits of an agent's `moves`. Default: all. */
  readonly blocks?: number
  /** It can be broken, and a `goTo` with `breaks` prices that as this many world units of walking. It is given an id if it has none. */
  readonly breakCost?: number
  /** The number of the floor that it is on. Default 0. */
  readonly floor?: number
}

/** A named polygon: a room, or a trigger area. */
export interface Area {
  /** The name that edits, routes and queries know it by. */
  readonly id: string
  /** The number of the floor that it is on. Default 0. */
  readonly floor?: number
  /** The corners in order, in world units. The last is joined to the first. */
  readonly points: readonly Vertex[]
  /** Your own values, such as those set in a map editor. */
  readonly properties?: Properties
}

/** A polygon of ground that slows, hides, or is dear to plan through. Of overlapping zones with the highest priority, the highest cost and the lowest other values hold. */
export interface Zone extends Area {
  /** Multiplies the top speed of an agent whose centre is inside. Default 1. */
  readonly speed?: number
  /** What a unit of path inside costs, where one outside costs 1. Default: 1 / `speed`. */
  readonly cost?: number
  /** Multiplies the range at which an agent inside is seen, and the attention that it draws. Default 1. */
  readonly visibility?: number
  /** The ways of moving that it applies to, as bits of an agent's `moves`. Default: all. */
  readonly affects?: number
  /** Where zones overlap, only those with the highest count. Default 0. */
  readonly priority?: number
}

/** A line across a doorway that can be opened and closed while the game runs. */
export interface Door {
  /** The name that `setDoorOpen`, `isDoorOpen` and `removeDoor` know it by. */
  readonly id: string
  /** The number of the floor that it is on. Default 0. */
  readonly floor?: number
  /** The two ends of the line across the doorway. Closed, it is a wall. */
  readonly points: readonly Vertex[]
  /** The two rooms that it joins, for routes with the fewest doors. */
  readonly rooms?: readonly [string, string]
  /** How it starts. Default true, unless it has a `key` or a `closeAfter`. */
  readonly open?: boolean
  /** Only agents that have one of these bits in their `keys` open it. */
  readonly key?: number
  /** It closes by itself so many seconds after it was opened, or as soon after as nobody is in the doorway. */
  readonly closeAfter?: number
  /** The ways of moving that it stops while it is closed, as bits of an agent's `moves`. Default: all. */
  readonly blocks?: number
  /** Your own values, such as those set in a map editor. */
  readonly properties?: Properties
}

/** A ladder, a jump, a drop or a teleporter. An agent is carried straight along it, through anything. */
export interface Link {
  /** The name that `removeLink`, signals and an agent's `link` know it by. */
  readonly id: string
  /** Where it begins, in world units. */
  readonly from: Readonly<Place>
  /** Where it ends, in world units. Unless it is `oneWay`, agents can enter here too. */
  readonly to: Readonly<Place>
  /** Whether it can be taken only from `from` to `to`. Default false. */
  readonly oneWay?: boolean
  /** How many seconds it takes; 0 is a teleporter. Default: as long as walking its length would. */
  readonly seconds?: number
  /** What paths count it as, in world units of walking. Default: what the agent could walk in that time. */
  readonly cost?: number
  /** The ways of moving that can use it, as bits of an agent's `moves`. Default: all. */
  readonly allows?: number
  /** How many agents may be on it at once, all going one way. Default 1. */
  readonly capacity?: number
  /** Your own values, such as those set in a map editor. */
  readonly properties?: Properties
}

/**
 * A place that a level notes for the game's own use, such as a spawn point or a patrol route. It does nothing to
 * agents.
 */
export interface Marker {
  /** The number of the floor that it is on. Default 0. */
  readonly floor?: number
  /** What sort of thing it marks, such as its class in a map editor. */
  readonly type?: string
  /** What the map's author called this one. */
  readonly name?: string
  /** The x of its centre, in world units. */
  readonly x: number
  /** The y of its centre, in world units. */
  readonly y: number
  /** Your own values, such as those set in a map editor. */
  readonly properties?: Properties
  /** A property that refers to this marker has a value of which this is the text. */
  readonly id?: string
  /** Radians, clockwise on a screen whose y points down. */
  readonly rotation?: number
  /** Its extent along x before it is turned, in world units. */
  readonly width?: number
  /** Its extent along y before it is turned, in world units. */
  readonly height?: number
  /** The corners of a line or a polygon, in the level's coordinates. `followPath` takes them as they are. */
  readonly points?: readonly Vertex[]
}

/** Part of a floor. A floor that has any has no other, and agents' bodies keep within its edge. */
export interface Ground {
  /** The number of the floor that it is part of. Default 0. */
  readonly floor?: number
  /** The corners in order, in world units. The last is joined to the first. */
  readonly points: readonly Vertex[]
}

/** A line at which two floors meet, such as the foot of a ramp. An agent that walks across it is on the other floor. */
export interface Join {
  /** The two ends of the line, in world units. */
  readonly points: readonly Vertex[]
  /** Each is on the side where it has ground. If both have it on both sides, the first is on the right of the line, where y points down. */
  readonly floors: readonly [number, number]
}

/** The ground of a 3D level, as `levelFromMesh` makes it. Its edge limits agents' centres. */
export interface Surface {
  /** x, y and height for each. */
  readonly vertices: readonly number[]
  /** Three vertices and a floor for each. They turn from x towards y. Two that share an edge and not a floor make a join. */
  readonly triangles: readonly number[]
  /** How far above the ground lines of sight run, in world units. */
  readonly eyeHeight: number
  /** Whether the edge of the ground blocks sight, as it should if it runs along walls. Default false. */
  readonly edgesBlockSight?: boolean
}

/** Plain JSON. Without `bounds` the plane is endless. */
export interface Level {
  /** The version of the level format that it is written in. Default: the newest. */
  readonly version?: 1 | 2
  /** The rectangle that agents keep within. Default: none, so that the plane is endless. */
  readonly bounds?: Bounds
  /** The shapes that stop agents and block their sight. */
  readonly obstacles?: readonly Obstacle[]
  /** Named polygons that doors join, for finding a route from room to room. */
  readonly rooms?: readonly Area[]
  /** Lines across doorways, each of which is a wall while it is closed. */
  readonly doors?: readonly Door[]
  /** Polygons that signal AREA_ENTERED and AREA_LEFT, in a world with the extension `triggers`. */
  readonly triggers?: readonly Area[]
  /** Places for the game's own use, such as spawn points and patrol routes. */
  readonly markers?: readonly Marker[]
  /** Polygons of ground that slow agents, hide them, or are dear to plan through. */
  readonly zones?: readonly Zone[]
  /** Ladders, jumps, drops and teleporters that paths can take. */
  readonly links?: readonly Link[]
  /** The polygons that floors are limited to. A floor that has none covers the whole plane. */
  readonly grounds?: readonly Ground[]
  /** The lines at which agents walk from one floor onto another. */
  readonly joins?: readonly Join[]
  /** The triangles and heights of a 3D level, as `levelFromMesh` makes them. */
  readonly surface?: Surface
  /** Your own values, such as those set in a map editor. */
  readonly properties?: Properties
}

/** A level that has been checked, with every list present. */
export type CheckedLevel = Level & Required<Omit<Level, 'bounds' | 'surface' | 'grounds' | 'joins' | 'properties'>>

/** One change to a running level. A `'door'` has opened or closed, and a `'doorway'` is a door that has come or gone. `before` is missing for an addition, and `after` for a removal. */
export type LevelEdit =
  | {
      /** An obstacle has been added, moved or removed. */
      readonly type: 'obstacle'
      /** What it was until the edit. It is missing for an addition. */
      readonly before?: Obstacle
      /** What it is now. It is missing for a removal. */
      readonly after?: Obstacle
    }
  | {
      /** A zone has been added, changed or removed. */
      readonly type: 'zone'
      /** What it was until the edit. It is missing for an addition. */
      readonly before?: Zone
      /** What it is now. It is missing for a removal. */
      readonly after?: Zone
    }
  | {
      /** A link has been added or removed. */
      readonly type: 'link'
      /** What it was until the edit. It is missing for an addition. */
      readonly before?: Link
      /** What it is now. It is missing for a removal. */
      readonly after?: Link
    }
  | {
      /** A door has been added or removed. */
      readonly type: 'doorway'
      /** What it was until the edit. It is missing for an addition. */
      readonly before?: Door
      /** What it is now. It is missing for a removal. */
      readonly after?: Door
    }
  | {
      /** A door has opened or closed. */
      readonly type: 'door'
      /** The door as the level defines it, whose own `open` says only how it starts. */
      readonly door: Door
      /** True if it has opened, and false if it has closed. */
      readonly open: boolean
    }

export const LEVEL_VERSION = 2

/** An agent's `moves` unless it is given others, and the mask that has every bit. */
export const DEFAULT_MOVES = 1
export const ALL_BITS = -1
