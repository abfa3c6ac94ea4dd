import { Flag } from '../../components/flags.js'
import { turnHeading } from '../../systems/agent/heading.js'
import { hasAttention } from '../../systems/agent/stimuli.js'
import { findBehavior, switchOff, switchOn } from '../../systems/agent/switches.js'
import { cosine } from '../../systems/math/trigonometry.js'
import { type Runtime, toTicks, useStore } from '../../systems/runtime.js'
import { noteDisplaced } from '../../systems/spatial/nearby.js'
import {
  type AgentSettings,
  type AttentionOptions,
  optionsOfSwitch,
  type PerceptionOptions,
  type SteeringOptions,
} from './agent-options.js'

/* Settings have been checked by now. A part that an agent did not have starts from its defaults. */

const SPEED_IN_RADII = 17.5
const SECONDS_TO_FULL_SPEED = 0.35

function setFlag(runtime: Runtime, entity: number, flag: Flag, on: boolean | undefined): void {
  if (on !== undefined)
    runtime.Body.flags[entity] = on ? runtime.Body.flags[entity] | flag : runtime.Body.flags[entity] & ~flag
}

/** Writes each value that is given into the column of the same name. */
function assign<Name extends string>(
  columns: Record<NoInfer<Name>, Record<number, number>>,
  entity: number,
  values: Partial<Record<Name, number>>,
): void {
  for (const name in values) {
    const value = values[name]
    if (value !== undefined) columns[name][entity] = value
  }
}

function applySteering(runtime: Runtime, entity: number, options: SteeringOptions): void {
  const { Steering, Body } = runtime
  const { maxSpeed, maxForce, mass, neighborRadius, neighborKinds, maxTurnRate, blend, always = {} } = options
  if (!(Body.flags[entity] & Flag.Steers)) {
    const usualSpeed = SPEED_IN_RADII * Body.radius[entity]
    const usualForce = ((mass ?? 1) * (maxSpeed || usualSpeed)) / SECONDS_TO_FULL_SPEED
    assign(Steering, entity, {
      ownMaxSpeed: usualSpeed,
      maxForce: usualForce,
      mass: 1,
      neighborRadius: 6 * Body.radius[entity],
      neighborKinds: -1,
    })
    Body.flags[entity] |= Flag.Steers
  }
  assign(Steering, entity, {
    ownMaxSpeed: maxSpeed,
    maxForce,
    mass,
    neighborRadius,
    neighborKinds,
    maxTurnRate: maxTurnRate === Infinity ? 0 : maxTurnRate,
  })
  const stateSetsSpeed =
    Body.flags[entity] & Flag.Started && runtime.states[runtime.FSMState.state[entity]].state.maxSpeed !== undefined
  if (!stateSetsSpeed) Steering.maxSpeed[entity] = Steering.ownMaxSpeed[entity]
  setFlag(runtime, entity, Flag.TurnLimited, Steering.maxTurnRate[entity] > 0)
  setFlag(runtime, entity, Flag.BlendsBySum, blend && blend === 'sum')

  // These belong to no state, even if one of the agent's own hooks is what sets them.
  const { actorDepth } = runtime
  runtime.actorDepth = -1
  for (const [name, value] of Object.entries(always)) {
    if (value === false) switchOff(runtime, entity, findBehavior(runtime, name))
    else if (value !== undefined)
      switchOn(runtime, entity, findBehavior(runtime, name), undefined, optionsOfSwitch(value))
  }
  runtime.actorDepth = actorDepth
}

function applyAttention(runtime: Runtime, entity: number, { angrySeconds, ...levels }: AttentionOptions): void {
  const meter = useStore(runtime, runtime.attention)
  if (!hasAttention(runtime, entity)) {
    const calmBelow = 0.4 * (levels.alertAbove ?? 0.5)
    assign(meter, entity, {
      sightRate: 1,
      soundGain: 1,
      decayRate: 0.1,
      alertAbove: 0.5,
      calmBelow,
      angryAbove: 0.95,
      angryTicks: toTicks(runtime, 5),
    })
  }
  assign(meter, entity, { ...levels, angryTicks: angrySeconds && toTicks(runtime, angrySeconds) })
}

function applyPerception(
  runtime: Runtime,
  entity: number,
  { fov, memorySeconds, attention, ...plain }: PerceptionOptions,
): void {
  const { Perception, Body } = runtime
  useStore(runtime, runtime.memory)
  // A cosine below -1 lets everything through, whatever the rounding.
  const allRound = -2
  if (!(Body.flags[entity] & Flag.Senses)) {
    assign(Perception, entity, {
      range: 25 * Body.radius[entity],
      coneCosine: allRound,
      watches: -1,
      notices: 4,
      memoryTicks: toTicks(runtime, 3),
      hearing: 1,
      senseEvery: 1,
    })
    Body.flags[entity] |= Flag.Senses
  }
  const coneCosine = fov === undefined ? undefined : fov > 6.28 ? allRound : cosine(fov / 2)
  assign(Perception, entity, { ...plain, coneCosine, memoryTicks: memorySeconds && toTicks(runtime, memorySeconds) })
  if (attention) applyAttention(runtime, entity, attention)
}

export function applySettings(runtime: Runtime, entity: number, settings: AgentSettings): void {
  const { x, y, vx, vy, heading, kind, radius, solid, decideEvery, steering, perception } = settings
  assign(runtime.Position, entity, { x, y })
  assign(runtime.Velocity, entity, { x: vx, y: vy })
  assign(runtime.Body, entity, { kind, radius })
  assign(runtime.FSMState, entity, { decideEvery })
  setFlag(runtime, entity, Flag.Solid, solid)
  if (heading) turnHeading(runtime, entity, heading.x, heading.y, Infinity)
  if (steering) applySteering(runtime, entity, steering)
  if (perception) applyPerception(runtime, entity, perception)
  // A new radius may no longer pass under the polygon that it stands in.
  if (radius !== undefined && runtime.settled.rows > 0) runtime.settled.columns.x[entity] = 0
  if (x !== undefined || y !== undefined) noteDisplaced(runtime, entity)
}
