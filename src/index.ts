/**
 * The core: make a simulation, attach agents with steering, senses and state machines, step it, query it and save it.
 *
 * @module
 */

export type { Ai, Components, SystemName } from '../components/ai.js'
export type { HostColumn, Point, VectorColumns } from '../components/body.js'
export { NONE, type Columns, type FieldType, type Ref, type Schema, type Values } from '../components/columns.js'
export type {
  AiEvent,
  MessageEvent,
  OptionScore,
  RemovedEvent,
  SignalEvent,
  TransitionEvent,
} from '../components/events.js'
export type {
  Area,
  Bounds,
  CheckedLevel,
  Door,
  Ground,
  Join,
  Level,
  LevelEdit,
  Link,
  Marker,
  Obstacle,
  ObstacleId,
  Properties,
  Rectangle,
  Shape,
  Surface,
  Vertex,
  Zone,
} from '../components/level.js'
export type { Message, OrderSignal, Signal } from '../components/messages.js'
export type { BehaviorName } from '../components/steering.js'
export { ProwlError } from '../systems/checks.js'
export type { Machine } from '../systems/fsm/index.js'
export { directionOf } from '../systems/math/index.js'
export type { BroadcastOptions, SendOptions } from '../systems/messaging/index.js'
export type {
  AttentionOptions,
  Hearsay,
  Memory,
  PerceptionOptions,
  Sound,
  SoundOptions,
} from '../systems/perception/index.js'
export type {
  AlwaysOn,
  ArriveOptions,
  AvoidOptions,
  BoundsOptions,
  CorridorOptions,
  CustomBehavior,
  DistanceOptions,
  EscapeOptions,
  FaceOptions,
  FlowField,
  FollowPathOptions,
  FormationOptions,
  HideOptions,
  SteeringOptions,
  Strength,
  WanderOptions,
  Waypoints,
} from '../systems/steering/index.js'
export { agent, attach, configure, detach, entityOf, isAlive, listAgents, pauseMachines, refOf } from './api/agents.js'
export { broadcast, cancel, makeSound, onEvent, send } from './api/communication.js'
export { createAi, destroyAi } from './api/create-ai.js'
export {
  addDoor,
  addLink,
  addObstacle,
  addZone,
  canStand,
  compileLevel,
  hasLineOfSight,
  isDoorOpen,
  moveObstacle,
  random,
  removeDoor,
  removeLink,
  removeObstacle,
  removeZone,
  setDoorOpen,
  setZone,
} from './api/level.js'
export { redefine, type RedefineOptions } from './api/redefine.js'
export { restore, type RestoreOptions } from './api/restore.js'
export {
  defineScenario,
  parametersOf,
  type Input,
  type Parameter,
  type ParameterSpecs,
  type ParameterValues,
  type Scenario,
} from './api/scenario.js'
export { snapshot, stateHash } from './api/snapshot.js'
export {
  advance,
  endTick,
  fsmSystem,
  integrationSystem,
  messagingSystem,
  perceptionSystem,
  steeringSystem,
  step,
  type AdvanceOptions,
  type Advanced,
} from './api/tick.js'
export { defineMachine } from './machine/define-machine.js'
export type { MachineDefinition, MessageRow, PolledRow, StateDefinition } from './machine/definition.js'
export { toMermaid } from './machine/mermaid.js'
export { notSeeing, seeing } from './machine/sight-guards.js'
export type { AgentOptions, AgentSettings } from './parts/agent-options.js'
export type { Agent } from './parts/agent.js'
export type { ClaimOptions } from './parts/claims/members.js'
export type { AiOptions } from './parts/compose-ai.js'
export {
  defineExtension,
  defineFlowField,
  type Extension,
  type ExtensionDefinition,
  type FlowFieldDefinition,
} from './parts/extension.js'
export { defineBehavior, type BehaviorDefinition, type Goal } from './parts/steering/custom-behavior.js'
export type { Steer } from './parts/steering/steer.js'
export type { Changes } from './snapshots/changes/renames.js'

export { sleepWhenFar, type SleepWhenFarOptions } from './api/sleep-when-far.js'

export type { Ride } from './parts/obstacles/members.js'

export type { Place } from '../components/body.js'
export type { BlocksSight } from '../systems/obstacles/index.js'

export type { SuspicionOptions } from '../systems/perception/index.js'
export { agentsIn, type Region } from './api/queries/agents-in.js'
export { claimsOn } from './api/queries/claims-on.js'
export { Hit, raycast, type RayOptions } from './api/queries/raycast.js'
