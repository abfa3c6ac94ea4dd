import type { Agents } from '../core/index.js'
import type { Space } from '../obstacles/index.js'

/** What the render system reads. `Handle` is what it passes to the host's callbacks for an agent. */
export interface Scene<Handle> {
  readonly agents: Agents
  /** Undefined unless the level is to be drawn. */
  readonly space: Space | undefined
  /** A handle that the host may keep. */
  ownHandle(entity: number): Handle
  /** A handle that is good until the next is borrowed. */
  borrowHandle(entity: number): Handle
}
