import type { Point } from '../../../components/body.js'
import { Flag } from '../../../components/flags.js'
import { checkPoint } from '../../../systems/checks.js'
import { scaledMaxSpeed } from '../../../systems/steering/index.js'
import { AgentBody } from '../../handle/agent-body.js'
import { Steer } from './steer.js'

/** What a handle has in a world with `steering`. */
export class SteeringMembers extends AgentBody {
  /** Switches its steering behaviours on and off, as in `a.steer.seek(point)`. */
  get steer(): Steer {
    return (this.switches ??= new Steer(this.simulation.steering, this)) as Steer
  }

  /** The speed limit in force, in world units a second, with its `speedScale`. A zone may lower it further. */
  get maxSpeed(): number {
    return scaledMaxSpeed(this.simulation.steering, this.entity)
  }

  /** True once `arrive`, `followPath` or a behaviour with a `goal` has reached its end. */
  get arrived(): boolean {
    return this.has(Flag.Arrived)
  }

  /** True from a STUCK signal until it makes progress again. */
  get stuck(): boolean {
    return this.has(Flag.Stuck)
  }

  /** Adds a velocity that is free of `maxSpeed`, and fades at `maxForce / mass`. It works whatever the agent is doing. */
  impulse(velocity: Point): void {
    const { x, y } = checkPoint('The impulse', velocity)
    if (this.entity !== 0) this.simulation.steering.knockBack.add(this.entity, x, y)
  }
}
