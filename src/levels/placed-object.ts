import type { Marker, Obstacle, Properties, Shape } from '../index.js'
import type { Traits } from './draft.js'
import { Solidity } from './wall-rules.js'

/** A Tiled object or an LDtk entity, where it lies in the level. */
export interface PlacedObject {
  /** For messages: what to call it, and the part of the file that it came from. */
  readonly label: string
  readonly node: object
  /** What it becomes if it is a marker. Its `type` is its class, in lower case. */
  readonly marker: Marker & { readonly type: string; readonly properties: Properties }
  /** A point and a text have none. */
  readonly shape: Shape | undefined
  /** Its tile's collision shapes. */
  readonly collision: readonly Obstacle[]
  readonly solidity: Solidity
  /** Its own, or else its layer's. */
  readonly floor: number | undefined
  /** What its layer says. */
  readonly inSolidLayer: boolean
  readonly traits: () => Traits
  /** The game is sure to want it as a marker, whatever else it is. */
  readonly isWanted: boolean
}
