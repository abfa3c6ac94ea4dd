import type { Place } from './body.js'
import type { Ref } from './columns.js'

export type Vertex = readonly [x: number, y: number]

export type Properties = Readonly<Record<string, unknown>>

export interface Rectangle {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

export interface Bounds extends Rectangle {
  /** Default `'solid'`. A wrapped world has no seam: agents sense, meet and steer across its edges. */
  readonly edge?: 'solid' | 'wrap'
}

export type Shape =
  | { readonly shape: 'circle'; readonly x: number; readonly y: number; readonly radius: number }
  | { readonly shape: 'polygon'; readonly points: readonly Vertex[] }
  | { readonly shape: 'wall'; readonly points: readonly Vertex[] }

export type ObstacleId = string | number

export type Obstacle = Shape & {
  /** For `moveObstacle` and `removeObstacle`. */
  readonly id?: ObstacleId
  /** Default true. What blocks sight also muffles sound, unless it has a clearance. */
  readonly blocksSight?: boolean
  /** Agents of at most this radius pass under. Default 0. */
  readonly clearance?: number
  /** An agent whom it does not hide, blind or push out, such as the tower that it is the walls of. */
  readonly owner?: Ref
  /** The ways of moving that it stops, as bits of an agent's `moves`. Default: all. */
  readonly blocks?: number
  /** It can be broken, and a `goTo` with `breaks` prices that as this much walking. It is given an id if it has none. */
  readonly breakCost?: number
  /** Default 0. */
  readonly floor?: number
}

/** A named polygon: a room, or a trigger area. */
export interface Area {
  readonly id: string
  /** Default 0. */
  readonly floor?: number
  readonly points: readonly Vertex[]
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

export interface Door {
  readonly id: string
  /** Default 0. */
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
  /** The ways of moving that it stops while it is closed. Default: all. */
  readonly blocks?: number
  readonly properties?: Properties
}

/** A ladder, a jump, a drop or a teleporter. An agent is carried straight along it, through anything. */
export interface Link {
  readonly id: string
  readonly from: Readonly<Place>
  readonly to: Readonly<Place>
  /** Default false. */
  readonly oneWay?: boolean
  /** How long it takes; 0 is a teleporter. Default: as long as walking its length would. */
  readonly seconds?: number
  /** What paths count it as, as a length of walking. Default: what the agent could walk in that time. */
  readonly cost?: number
  /** The ways of moving that can use it, as bits of an agent's `moves`. Default: all. */
  readonly allows?: number
  /** How many may be on it at once, all going one way. Default 1. */
  readonly capacity?: number
  readonly properties?: Properties
}

export interface Marker {
  /** Default 0. */
  readonly floor?: number
  readonly type?: string
  readonly name?: string
  /** Its centre. */
  readonly x: number
  readonly y: number
  readonly properties?: Properties
  /** A property that refers to this marker has a value of which this is the text. */
  readonly id?: string
  /** Radians, clockwise on a screen whose y points down. */
  readonly rotation?: number
  /** Before it is turned. */
  readonly width?: number
  readonly height?: number
  /** The corners of a line or a polygon, in the level's coordinates. `followPath` takes them as they are. */
  readonly points?: readonly Vertex[]
}

/** Part of a floor. A floor that has any has no other, and agents' bodies keep within its edge. */
export interface Ground {
  readonly floor?: number
  readonly points: readonly Vertex[]
}

/** A line at which two floors meet, such as the foot of a ramp. An agent that walks across it is on the other floor. */
export interface Join {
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
  /** How far above the ground lines of sight run. */
  readonly eyeHeight: number
  readonly edgesBlockSight?: boolean
}

/** Plain JSON. Without `bounds` the plane is endless. */
export interface Level {
  /** Default: the newest. */
  readonly version?: 1 | 2
  readonly bounds?: Bounds
  readonly obstacles?: readonly Obstacle[]
  readonly rooms?: readonly Area[]
  readonly doors?: readonly Door[]
  readonly triggers?: readonly Area[]
  readonly markers?: readonly Marker[]
  readonly zones?: readonly Zone[]
  readonly links?: readonly Link[]
  readonly grounds?: readonly Ground[]
  readonly joins?: readonly Join[]
  readonly surface?: Surface
  readonly properties?: Properties
}

/** A level that has been checked, with every list present. */
export type CheckedLevel = Level & Required<Omit<Level, 'bounds' | 'surface' | 'grounds' | 'joins' | 'properties'>>

/** One change to a running level. A `'door'` has opened or closed, and a `'doorway'` is a door that has come or gone. `before` is missing for an addition, and `after` for a removal. */
export type LevelEdit =
  | { readonly type: 'obstacle'; readonly before?: Obstacle; readonly after?: Obstacle }
  | { readonly type: 'zone'; readonly before?: Zone; readonly after?: Zone }
  | { readonly type: 'link'; readonly before?: Link; readonly after?: Link }
  | { readonly type: 'doorway'; readonly before?: Door; readonly after?: Door }
  | { readonly type: 'door'; readonly door: Door; readonly open: boolean }

export const LEVEL_VERSION = 2

/** An agent's `moves` unless it is given others, and the mask that has every bit. */
export const DEFAULT_MOVES = 1
export const ALL_BITS = -1
