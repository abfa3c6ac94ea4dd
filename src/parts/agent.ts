import type { Schema } from '../../components/columns.js'
import type { BehaviorName } from '../../components/steering.js'
import { AgentBody } from '../handle/agent-body.js'
import type { Simulation } from '../simulation/simulation.js'
import { ClaimMembers } from './claims/members.js'
import { MachineMembers } from './fsm/members.js'
import { LevelMembers } from './obstacles/members.js'
import { PerceptionMembers } from './perception/members.js'
import { SleepMembers } from './sleep/members.js'
import { SteeringMembers } from './steering/members.js'
import { Steer } from './steering/steer.js'

/** A handle on one agent. The one that a hook gets is reused, and valid during that call only. */
export interface Agent<
  Data extends Schema = Record<never, never>,
  MessageType extends string = string,
  StateName extends string = string,
  KnownState extends string = StateName,
>
  extends
    MembersOf<SteeringMembers>,
    MembersOf<PerceptionMembers>,
    MembersOf<ClaimMembers>,
    MembersOf<SleepMembers>,
    MembersOf<LevelMembers>,
    MachineMembers<Data, MessageType, StateName, KnownState> {}

type MembersOf<Members> = Omit<Members, keyof AgentBody>

type If<Needed, Chosen, Members> = [Needed] extends [Chosen] ? Members : unknown

type MissingSwitches<Chosen> =
  | Exclude<BehaviorName, Chosen>
  | ('pursue' | 'perception' extends Chosen ? never : 'pursueNearest')
  | ('evade' | 'perception' extends Chosen ? never : 'evadeNearest')

/** The handle of a world that has some parts and behaviours. With all of them, or if they are not known, it is `Agent`. */
export type AgentWith<
  Chosen extends string,
  Data extends Schema = Record<never, never>,
  MessageType extends string = string,
  StateName extends string = string,
> = [BehaviorName | 'steering' | 'perception' | 'fsm' | 'claims' | 'sleep'] extends [Chosen]
  ? Agent<Data, MessageType, StateName>
  : AgentBody &
      If<
        'steering',
        Chosen,
        Omit<MembersOf<SteeringMembers>, 'steer'> & {
          /** Switches the steering behaviours that this world has. */
          readonly steer: Omit<Steer, MissingSwitches<Chosen>>
        }
      > &
      If<'perception', Chosen, PerceptionMembers> &
      If<'fsm', Chosen, MachineMembers<Data, MessageType, StateName>> &
      If<'claims', Chosen, ClaimMembers> &
      If<'sleep', Chosen, SleepMembers> &
      If<'obstacles', Chosen, LevelMembers>

/** @internal Without an entity, it is a handle to be pointed at one agent after another. */
export function createHandle<Data extends Schema = Record<never, never>>(
  simulation: Simulation,
  entity?: number,
): Agent<Data> {
  return new simulation.Handle(simulation, entity) as Agent<Data>
}
