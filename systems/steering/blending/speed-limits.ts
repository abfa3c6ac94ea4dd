import { Flag } from '../../../components/flags.js'
import { modifiersSchema } from '../../../components/steering.js'
import { Activity, type Agents, entityAt, type Store } from '../../core/index.js'
import { Block, Kernels } from '../../kernels/index.js'
import { Probe } from '../../math/index.js'
import type { Space } from '../../obstacles/index.js'

const NEVER = -1

/** Works out `speedLimit` from `maxSpeed`, the agents' own `speedScale`, and the zones that they are in. */
export class SpeedLimits {
  private writtenIn = NEVER
  private readonly place = new Probe()

  constructor(
    private readonly agents: Agents,
    private readonly activity: Activity,
    private readonly space: Space | undefined,
    private readonly limits: { speedLimit: Float32Array },
    private readonly kernels: Kernels,
    private readonly own: Store<typeof modifiersSchema>,
  ) {}

  /** For after a user's code, which may have moved or configured anybody. */
  forget(): void {
    this.writtenIn = NEVER
  }

  /** Steering and integration both call it, since a host may run either without the other. */
  write(): void {
    if (this.writtenIn === this.activity.epoch) return
    this.writtenIn = this.activity.epoch
    const { space } = this
    const { roster, Position, Body } = this.agents
    const { speedLimit } = this.limits
    const { place } = this
    this.kernels.copyBlock(Block.MaxSpeed, Block.SpeedLimit)
    const hasZones = space !== undefined && (space.floors.is3d || space.terrain.speedZones.areas.length > 0)
    if (!hasZones && this.own.rows === 0) return
    for (let index = 0; index < roster.active.length; index++) {
      const entity = entityAt(roster.active, index)
      place.x = Position.x[entity]
      place.y = Position.y[entity]
      place.gap = 1
      if (hasZones && Body.flags[entity] & Flag.Steers) space.readSpeed(place, entity)
      let factor = place.gap
      if (Body.flags[entity] & Flag.SpeedScaled) factor *= this.own.columns.speedScale[entity]
      speedLimit[entity] *= factor
    }
  }
}
