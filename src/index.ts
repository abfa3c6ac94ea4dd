export type { Point, VectorColumns } from '../components/body.js'
export { type Columns, NONE, type Ref, type Schema, type Values } from '../components/columns.js'
export type { AiEvent } from '../components/events.js'
export type { Area, Bounds, CheckedLevel, Door, Level, Marker, Obstacle, Rectangle } from '../components/level.js'
export type { Message, Signal } from '../components/mailbox.js'
export type { Agent } from '../systems/agent/agent.js'
export type { Machine } from '../systems/agent/machine.js'
export type { Memory } from '../systems/agent/memory.js'
export type { CustomBehavior, FlowField } from '../systems/agent/steer-options.js'
export { ProwlError } from '../systems/checks.js'
export { directionOf } from '../systems/math/trigonometry.js'
export type { Ai } from '../systems/runtime.js'
export type { AgentOptions, AgentSettings } from './core/agent-options.js'
export { agent, attach, configure, detach, entityOf, isAlive, listAgents, pauseMachines, refOf } from './core/agents.js'
export { broadcast, cancel, makeSound, onEvent, send } from './core/communication.js'
export { type AiOptions, createAi } from './core/create-ai.js'
export { defineBehavior, defineExtension, defineFlowField, type Extension } from './core/extension.js'
export {
  addObstacle,
  canStand,
  hasLineOfSight,
  isDoorOpen,
  moveObstacle,
  random,
  removeObstacle,
  setDoorOpen,
} from './core/level.js'
export {
  defineScenario,
  type Input,
  type Parameter,
  parametersOf,
  type ParameterValues,
  type Scenario,
} from './core/scenario.js'
export {
  advance,
  endTick,
  fsmSystem,
  integrationSystem,
  messagingSystem,
  perceptionSystem,
  steeringSystem,
  step,
} from './core/tick.js'
export { defineMachine } from './machine/define-machine.js'
export { toMermaid } from './machine/mermaid.js'
export { restore } from './snapshots/restore.js'
export { snapshot, stateHash } from './snapshots/snapshot.js'
