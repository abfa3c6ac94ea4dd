import { Flag } from '../../../components/flags.js'
import { wake } from '../../../systems/core/index.js'
import { AgentBody } from '../../handle/agent-body.js'

/** What a handle has in a world with `sleep`. */
export class SleepMembers extends AgentBody {
  /** Its machine, trees, timers, senses and steering stand still, and cost nothing. It is still seen, found and in the way. */
  sleep(): void {
    const { activity, sleep } = this.simulation
    const { fault } = activity
    sleep.sleepByHand(this.entity)
    activity.throwFault(fault)
  }

  /** A message, an impulse, an order, `teleport` and `configure` do this too. It goes on from where it stopped. */
  wake(): void {
    const { fault } = this.simulation.activity
    wake(this.agents.roster, this.entity)
    this.simulation.activity.throwFault(fault)
  }

  /** Whether it is asleep, so that its machine, trees, senses and steering stand still. */
  get asleep(): boolean {
    return this.has(Flag.Asleep)
  }
}
