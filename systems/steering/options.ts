import { Flag } from '../../components/flags.js'
import { BEHAVIOR_NAMES, type BehaviorName } from '../../components/steering.js'
import {
  checkGroup,
  checkKeys,
  checkKinds,
  checkNotNegative,
  checkNumber,
  checkObject,
  checkOneOf,
  checkPositive,
  type Checks,
  NO_OPTIONS,
  refuse,
} from '../checks.js'
import { assignColumns, setFlag, setIfGiven, useStore } from '../core/index.js'
import type { AvoidOptions, BoundsOptions, Strength, WanderOptions } from './behaviors/shared/options.js'
import { refreshLimits } from './blending/limits.js'
import type { SteeringSystem } from './steering.js'
import { checkSwitch, findBehavior, switchOff, switchOn } from './switches/switches.js'

/** `true`, a weight, or options. `false` switches it off. */
export type Switch<Options> = boolean | number | Options

interface BuiltInSwitches {
  wander?: Switch<WanderOptions>
  separate?: Switch<Strength>
  align?: Switch<Strength>
  cohere?: Switch<Strength>
  avoidObstacles?: Switch<AvoidOptions>
  avoidWalls?: Switch<AvoidOptions>
  avoidAgents?: Switch<AvoidOptions>
  keepInBounds?: Switch<BoundsOptions>
}

/** The built-in behaviours that take no argument, and your own by name. */
export type AlwaysOn<Custom extends string = string> = (string extends Custom
  ? BuiltInSwitches
  : Omit<BuiltInSwitches, Custom>) & { [Name in Custom]?: Switch<object> }

/** How fast and how nimbly an agent moves, and which behaviours are always on. With these, Prowl moves it. */
export interface SteeringOptions<Custom extends string = string> {
  /** Its top speed, in world units a second. Default: 17.5 radii a second. */
  maxSpeed?: number
  /**
   * The most force that steering may use, in mass times world units a second squared. Default: enough to reach
   * `maxSpeed` in 0.35 s, and more while a state or `speedScale` makes it faster.
   */
  maxForce?: number
  /** What a force is divided by to give its acceleration. Default 1. */
  mass?: number
  /** How fast it can turn, in radians a second. With a limit it moves only along its heading. Default: no limit. */
  maxTurnRate?: number
  /** How near another has to be to count for `separate`, `align` and `cohere`, in world units. Default: 6 radii. */
  neighborRadius?: number
  /** The kinds that count as neighbours, as bits, for `separate`, `align`, `cohere` and `avoidAgents`. Default: all. */
  neighborKinds?: number
  /** `'priority'`, the default, spends `maxForce` in order. `'sum'` adds everything up and then cuts it. */
  blend?: 'priority' | 'sum'
  /** Multiplies the top speed, a state's too: for slows and hastes. Default 1. */
  speedScale?: number
  /** What it does while nothing asks it to go anywhere. Default `'stop'`. */
  idle?: 'coast' | 'stop'
  /** Where two agents are in each other's way, the one with less gives way, and of equals the lighter. Default 0. */
  rightOfWay?: number
  /** Behaviours that stay on in every state. */
  always?: AlwaysOn<Custom>
}

const SPEED_IN_RADII = 17.5
const SECONDS_TO_FULL_SPEED = 0.35
const NEIGHBORHOOD_IN_RADII = 6

export const checkSteering = checkGroup({
  maxSpeed: checkNotNegative,
  maxForce: checkNotNegative,
  mass: checkPositive,
  maxTurnRate: (name, value) => value === Infinity || checkPositive(name, value),
  neighborRadius: checkNotNegative,
  neighborKinds: checkKinds,
  blend: (name, value) => checkOneOf(name, value, ['priority', 'sum']),
  speedScale: checkNotNegative,
  idle: (name, value) => checkOneOf(name, value, ['coast', 'stop']),
  rightOfWay: checkNumber,
  // Its names depend on the world, so `checkAlways` sees to it.
  always: () => {},
} satisfies Checks<SteeringOptions>)

function optionsOfSwitch(value: Switch<object>): Strength {
  return typeof value === 'object' ? value : typeof value === 'number' ? { weight: value } : NO_OPTIONS
}

function refuseNames({ switches: { behaviorByKey } }: SteeringSystem, always: AlwaysOn): void {
  const names = [...behaviorByKey].flatMap(([name, { definition }]) =>
    typeof name === 'string' && !definition.takesArgument ? name : [],
  )
  checkKeys('steering.always', always, names)
}

export function checkAlways(steering: SteeringSystem, always: AlwaysOn | undefined): void {
  if (always === undefined) return
  checkObject('steering.always', always)
  for (const name in always) {
    const value = always[name] === undefined ? false : always[name]
    const isKnown = steering.switches.behaviorByKey.has(name) || BEHAVIOR_NAMES.includes(name as BehaviorName)
    if (!isKnown || findBehavior(steering.switches, name).definition.takesArgument) refuseNames(steering, always)
    if (typeof value === 'number') checkNotNegative(`steering.always.${name}`, value)
    else if (typeof value !== 'boolean' && typeof value !== 'object')
      refuse(`steering.always.${name}`, 'true, false, a weight or options', value)
    if (value !== false)
      checkSwitch(steering.switches, findBehavior(steering.switches, name), undefined, optionsOfSwitch(value))
  }
}

function startSteering(
  { Steering, Body, measured }: SteeringSystem,
  entity: number,
  { mass = 1, maxSpeed }: SteeringOptions,
): void {
  measured.forget(entity)
  const usualSpeed = SPEED_IN_RADII * Body.radius[entity]
  Steering.ownMaxSpeed[entity] = usualSpeed
  Steering.ratedSpeed[entity] = maxSpeed || usualSpeed
  Steering.ownMaxForce[entity] = (mass * (maxSpeed || usualSpeed)) / SECONDS_TO_FULL_SPEED
  Steering.mass[entity] = 1
  Steering.neighborRadius[entity] = NEIGHBORHOOD_IN_RADII * Body.radius[entity]
  Steering.neighborKinds[entity] = -1
  Body.flags[entity] |= Flag.Steers | Flag.StopsWhenIdle | Flag.Placed
}

/** An agent that did not steer before starts from the defaults. */
export function applySteering(steering: SteeringSystem, entity: number, options: SteeringOptions): void {
  const { Steering, Body } = steering
  const {
    maxSpeed,
    maxForce,
    mass,
    maxTurnRate,
    neighborRadius,
    neighborKinds,
    blend,
    speedScale,
    idle,
    rightOfWay,
    always = {},
  } = options
  if (!(Body.flags[entity] & Flag.Steers)) startSteering(steering, entity, options)
  setIfGiven(Steering.ownMaxSpeed, entity, maxSpeed)
  setIfGiven(Steering.ownMaxForce, entity, maxForce)
  if (maxForce !== undefined) Steering.ratedSpeed[entity] = 0
  setIfGiven(Steering.mass, entity, mass)
  setIfGiven(Steering.maxTurnRate, entity, maxTurnRate === Infinity ? 0 : maxTurnRate)
  setIfGiven(Steering.neighborRadius, entity, neighborRadius)
  setIfGiven(Steering.neighborKinds, entity, neighborKinds)

  setFlag(steering, entity, Flag.TurnLimited, Steering.maxTurnRate[entity] > 0)
  setFlag(steering, entity, Flag.BlendsBySum, blend && blend === 'sum')
  setFlag(steering, entity, Flag.StopsWhenIdle, idle && idle === 'stop')
  setFlag(steering, entity, Flag.SpeedScaled, speedScale === undefined ? undefined : speedScale !== 1)
  if (speedScale !== undefined || rightOfWay !== undefined)
    assignColumns(useStore(steering.modifiers), entity, { speedScale: speedScale === 1 ? 0 : speedScale, rightOfWay })
  refreshLimits(steering, entity)
  steering.switches.scopes.outside(() => {
    for (const name in always) {
      const value = always[name]
      const behavior = findBehavior(steering.switches, name)
      if (value === false) switchOff(steering.switches, entity, behavior)
      else if (value !== undefined) switchOn(steering.switches, entity, behavior, undefined, optionsOfSwitch(value))
    }
  })
}
