import type { Point } from '../../components/body.js'
import type { Schema, Values } from '../../components/columns.js'
import type { Strength } from '../../systems/agent/behavior.js'
import type { Machine } from '../../systems/agent/machine.js'
import type { AvoidOptions, BoundsOptions, WanderOptions } from '../../systems/agent/steer-options.js'
import { checkSwitch, findBehavior } from '../../systems/agent/switches.js'
import {
  checkInteger,
  checkKeys,
  checkKinds,
  checkNumber,
  checkOneOf,
  checkOptional,
  checkPoint,
  checkPositive,
  fail,
  refuse,
} from '../../systems/checks.js'
import { BUILT_IN_BEHAVIORS } from '../../systems/steering/built-in.js'
import type { Runtime } from '../../systems/runtime.js'

/** `true`, a weight, or options. `false` switches it off. */
type Switch<Options> = boolean | number | Options

export interface AlwaysOn {
  wander?: Switch<WanderOptions>
  separate?: Switch<Strength>
  align?: Switch<Strength>
  cohere?: Switch<Strength>
  avoidObstacles?: Switch<AvoidOptions>
  avoidWalls?: Switch<AvoidOptions>
  avoidAgents?: Switch<AvoidOptions>
  keepInBounds?: Switch<BoundsOptions>
  /** A behaviour of your own, by name. */
  [custom: string]: Switch<object> | undefined
}

export interface SteeringOptions {
  /** World units a second. Default: 17.5 radii. */
  maxSpeed?: number
  /** Default: enough to reach `maxSpeed` in 0.35 s. */
  maxForce?: number
  /** Default 1. */
  mass?: number
  /** Radians a second. Default: no limit. */
  maxTurnRate?: number
  /** For separate, align and cohere. Default: 6 radii. */
  neighborRadius?: number
  /** The kinds that count as neighbours, for those three and `avoidAgents`. Default: all. */
  neighborKinds?: number
  /** `'priority'`, the default, spends `maxForce` in order. `'sum'` adds everything up and then cuts it. */
  blend?: 'priority' | 'sum'
  /** Behaviours that stay on in every state. */
  always?: AlwaysOn
}

/** The meter runs from 0 to 1. */
export interface AttentionOptions {
  /** Rise a second while anybody that it watches is in view. Default 1. */
  sightRate?: number
  /** Rise for a sound heard at strength 1. Default 1. */
  soundGain?: number
  /** Fall a second otherwise. Default 0.1. */
  decayRate?: number
  /** Defaults 0.5 and 0.2. */
  alertAbove?: number
  calmBelow?: number
  /** From this level it does not fall until `angrySeconds` after the last annoyance. Defaults 0.95 and 5. */
  angryAbove?: number
  angrySeconds?: number
}

export interface PerceptionOptions {
  /** Of sight, between centres. Default: 25 radii. */
  range?: number
  /** The whole cone, in radians. Default: all round. */
  fov?: number
  /** The kinds that it looks for. Default: all. */
  watches?: number
  /** How many of each kind one look records, nearest first. Default 4. */
  notices?: number
  /** Default 3. */
  memorySeconds?: number
  /** Multiplies the range of every sound; 0 is deaf. Default 1. */
  hearing?: number
  /** Look on every Nth tick only. Default 1. */
  senseEvery?: number
  attention?: AttentionOptions
}

/** What can be set in `attach` and changed by `configure`. */
export interface AgentSettings {
  /** Omit these to keep what the host wrote. */
  x?: number
  y?: number
  vx?: number
  vy?: number
  /** Default: along the velocity. */
  heading?: Point
  /** One or more bits. Default 1. */
  kind?: number
  /** Default 8. */
  radius?: number
  /** Solid agents do not overlap each other. Default false. */
  solid?: boolean
  /** Run its machine's updates and rows on every Nth tick only. Messages still arrive on time. Default 1. */
  decideEvery?: number
  /** Without this, Prowl never moves it. */
  steering?: SteeringOptions
  perception?: PerceptionOptions
}

export interface AgentOptions<Data extends Schema = Schema> extends AgentSettings {
  machine?: Machine<Data>
  /** Starting values for the machine's data. */
  data?: NoInfer<Partial<Values<Data>>>
}

type Check = (name: string, value: unknown) => unknown
type Checks<Options> = Readonly<Record<keyof Options, Check>>

const atLeastZero: Check = (name, value) => checkNumber(name, value, 0)
const fraction: Check = (name, value) => checkNumber(name, value, 0, 1)
const interval: Check = (name, value) => checkInteger(name, value, 1, 0xffff)

function group(checks: Readonly<Record<string, Check>>): Check {
  const keys = Object.keys(checks)
  return (name, options) => {
    checkKeys(name || 'The options of an agent', options, keys)
    for (const [key, value] of Object.entries(options as object))
      if (value !== undefined) checks[key](name ? `${name}.${key}` : key, value)
  }
}

const checkShape = group({
  x: checkNumber,
  y: checkNumber,
  vx: checkNumber,
  vy: checkNumber,
  heading(name, value) {
    const { x, y } = checkPoint(name, value)
    if (x * x + y * y === 0) fail('heading must be a direction, not { x: 0, y: 0 }.')
  },
  kind: checkKinds,
  radius: checkPositive,
  solid: (name, value) => checkOptional(name, value, 'boolean'),
  decideEvery: interval,
  steering: group({
    maxSpeed: atLeastZero,
    maxForce: atLeastZero,
    mass: checkPositive,
    maxTurnRate: (name, value) => value === Infinity || checkPositive(name, value),
    neighborRadius: atLeastZero,
    neighborKinds: checkKinds,
    blend: (name, value) => checkOneOf(name, value, ['priority', 'sum']),
    always: () => {},
  } satisfies Checks<SteeringOptions>),
  perception: group({
    range: (name, value) => value === Infinity || atLeastZero(name, value),
    fov: (name, value) => checkNumber(`${name} (in radians)`, value, 0, 6.3),
    watches: checkKinds,
    notices: (name, value) => checkInteger(name, value, 1, 64),
    memorySeconds: atLeastZero,
    hearing: atLeastZero,
    senseEvery: interval,
    attention: group({
      sightRate: atLeastZero,
      soundGain: atLeastZero,
      decayRate: atLeastZero,
      alertAbove: (name, value) => checkNumber(name, value, 0.001, 0.999),
      calmBelow: fraction,
      angryAbove: atLeastZero,
      angrySeconds: atLeastZero,
    } satisfies Checks<AttentionOptions>),
  } satisfies Checks<PerceptionOptions>),
  machine: () => {},
  data: () => {},
} satisfies Checks<AgentOptions>)

const NEED_NO_ARGUMENT = [
  'wander',
  'separate',
  'align',
  'cohere',
  'avoidObstacles',
  'avoidWalls',
  'avoidAgents',
  'keepInBounds',
]

export function optionsOfSwitch(value: Switch<object>): Strength {
  return typeof value === 'object' ? value : typeof value === 'number' ? { weight: value } : {}
}

export function checkSettings(runtime: Runtime, settings: AgentSettings): void {
  checkShape('', settings)
  const { calmBelow, alertAbove } = settings.perception?.attention ?? {}
  if (calmBelow !== undefined && calmBelow > (alertAbove ?? 0.5))
    refuse('perception.attention.calmBelow', 'no higher than alertAbove', calmBelow)
  const always = settings.steering?.always
  if (always === undefined) return
  const customs = runtime.behaviors
    .map(({ definition }) => definition.name)
    .filter((name) => !(name in BUILT_IN_BEHAVIORS))
  checkKeys('steering.always', always, [...NEED_NO_ARGUMENT, ...customs])
  for (const [name, value = false] of Object.entries(always)) {
    if (typeof value === 'number') atLeastZero(`steering.always.${name}`, value)
    else if (typeof value !== 'boolean' && typeof value !== 'object')
      refuse(`steering.always.${name}`, 'true, false, a weight or options', value)
    checkSwitch(runtime, findBehavior(runtime, name), undefined, optionsOfSwitch(value))
  }
}
