import type { Point } from '../../../components/body.js'
import type { Columns, Schema, Values } from '../../../components/columns.js'
import { checkKeys, checkNumber, checkOptional, checkSchema, checkType, fail } from '../../../systems/checks.js'
import { checkValues, type Store, viewValues, writeValues } from '../../../systems/core/index.js'
import { A_FRACTION, ScratchPoint } from '../../../systems/math/index.js'
import {
  aimAt,
  arriveAndSignal,
  avoidancePass,
  type Behavior,
  type Correction,
  type CustomBehavior,
  type Desire,
  headAtFullSpeed,
  leewayOf,
  setGoal,
  Stage,
  Want,
} from '../../../systems/steering/index.js'
import type { Simulation } from '../../simulation/simulation.js'
import { Agent, createHandle } from '../agent.js'

/** Where a behaviour wants its agent to be. */
export interface Goal extends Point {
  /** Stop this far short. It starts at 0. */
  within: number
  /** It starts true. Set it false to pass through at full speed, as `seek` does, and never signal ARRIVED. */
  stop: boolean
}

/** A behaviour has exactly one of `steer`, `velocity`, `goal` and `avoid`. */
export interface BehaviorDefinition<Data extends Schema, Name extends string = string> {
  /** What `always`, saves and the inspector know the behaviour by. */
  name: Name
  /** Higher is served first: flee, evade and hide are at 800, flocking at 600, goals at 400, wander at 200. */
  priority: number
  /** Per agent, set by `steer.use`, and saved. It is how a behaviour takes a point, a target or any other argument. */
  data?: Data
  /** Throws if what `steer.use` was given will not do. It runs before anything is changed. */
  check?: (options: Partial<Values<Data>>) => void
  /** Writes a force into `force`, which starts at zero. The weight then multiplies it. */
  steer?: (agent: Agent, force: Point, data: Values<Data>) => void
  /** Writes the velocity that it wants, or returns false to want nothing for now. The agent can signal STUCK. */
  velocity?: (agent: Agent, velocity: Point, data: Values<Data>) => boolean | void
  /** Writes where to go, or returns false to want nothing for now. The agent can signal ARRIVED and STUCK. */
  goal?: (agent: Agent, goal: Goal, data: Values<Data>) => boolean | void
  /** Gets the velocity that the other behaviours intend, and changes it if it leads into trouble. */
  avoid?: (agent: Agent, velocity: Point, data: Values<Data>) => void
}

const HOOKS = ['steer', 'velocity', 'goal', 'avoid'] as const
const RESERVED_FIELDS = ['weight', 'gain', 'strength']

/** What a `goal` behaviour remembers. The dots keep these names apart from those of its own data. */
const goalSchema = {
  'goal.x': 'f32',
  'goal.y': 'f32',
  'goal.within': 'f32',
  'goal.arrived': 'bool',
  'goal.resting': 'bool',
} as const
type GoalColumns = Columns<typeof goalSchema>

/** A steering behaviour of your own. Switch it on with `steer.use`, or by name under `always`. */
export function defineBehavior<const Data extends Schema = Record<never, never>, const Name extends string = string>(
  definition: BehaviorDefinition<Data, Name>,
): CustomBehavior<Data, Name> {
  checkKeys('The behaviour', definition, ['name', 'priority', 'data', 'check', ...HOOKS])
  const { name, priority, data = {} } = definition
  checkType("The behaviour's name", name, 'string')
  const label = `Behaviour "${name}"`
  checkNumber(`${label}: priority`, priority)
  checkSchema(`${label}: data`, data)
  for (const hook of ['check', ...HOOKS] as const) checkOptional(`${label}: ${hook}`, definition[hook], 'function')
  if (HOOKS.filter((hook) => definition[hook]).length !== 1)
    fail(`${label} needs exactly one function of steer, velocity, goal and avoid.`)
  for (const field of [...RESERVED_FIELDS, ...(definition.goal ? Object.keys(goalSchema) : [])])
    if (field in data) fail(`${label}: data cannot have a field called ${field}. Rename it.`)
  const behavior = { ...definition, type: 'behavior', data: data as Data } as const
  return Object.assign(behavior, { adapt: (simulation: Simulation) => adaptBehavior(behavior, simulation) })
}

/** Calls a user's hook with a handle and a view of the behaviour's data. False if it wants nothing, or removed the agent. */
type Ask = <Answer>(
  hook: (agent: Agent, answer: Answer, data: Values<Schema>) => boolean | void,
  entity: number,
  columns: Columns<Schema>,
  answer: Answer,
) => boolean

function createAsker(simulation: Simulation): Ask {
  const handle = createHandle(simulation)
  let values: object | undefined
  return (hook, entity, columns, answer) => {
    values ??= viewValues(simulation.stores.all.find((store) => store.columns === columns) as Store, handle)
    handle.pointAt(entity)
    return hook(handle, answer, values as Values<Schema>) !== false && handle.entity !== 0
  }
}

function readAnswer(name: string, answer: Point, desire: Desire): void {
  // Numbers are checked in place first, because passing a fraction to a call would make garbage.
  if (!(typeof answer.x === 'number' && typeof answer.y === 'number' && Math.abs(answer.x + answer.y) < Infinity)) {
    checkNumber(`${name}.x`, answer.x)
    checkNumber(`${name}.y`, answer.y)
  }
  desire.x = answer.x
  desire.y = answer.y
}

type Hooks = Required<BehaviorDefinition<Schema>>

function steerByForce(hook: Hooks['steer'], ask: Ask): Behavior['steer'] {
  const force = new ScratchPoint()
  // What this hook returns has no meaning, and an arrow function may well return false.
  const call: Hooks['steer'] = (agent, answer, data) => void hook(agent, answer, data)
  return (_steering, entity, columns, desire) => {
    force.x = force.y = 0
    if (!ask(call, entity, columns, force)) return Want.Nothing
    readAnswer('force', force, desire)
    desire.gain = 1
    return Want.Force
  }
}

function steerByVelocity(hook: Hooks['velocity'], ask: Ask): Behavior['steer'] {
  const velocity = new ScratchPoint()
  return (_steering, entity, columns, desire) => {
    velocity.x = velocity.y = 0
    if (!ask(hook, entity, columns, velocity)) return Want.Nothing
    readAnswer('velocity', velocity, desire)
    return Want.Velocity
  }
}

/** In place of `within`, for a goal that is passed through. */
const PASSING = -1

/** The hook decides where to go, so a call repeats the order if it changes no fraction by much, and nothing else at all. */
function orderOfGoal(data: Schema): Behavior<Schema, unknown, object>['order'] {
  return {
    repeats: (steering, entity, columns, _argument, options) =>
      Object.entries(options).every(([field, value]) => {
        const old = columns[field]?.[entity]
        if (!(field in data) || data[field] === 'list') return !(field in data) || String(old ?? []) === String(value)
        return Math.abs(Number(value) - Number(old)) <= (data[field].startsWith('f') ? leewayOf(steering, entity) : 0)
      }),
    hasEnded: (columns, entity) => columns['goal.arrived'][entity] === 1,
    isResting: (_steering, entity, columns) => columns['goal.resting'][entity] === 1,
    locate(out, _steering, entity, columns) {
      const saved = columns as unknown as GoalColumns
      out.x = saved['goal.x'][entity]
      out.y = saved['goal.y'][entity]
      out.within = saved['goal.within'][entity]
      out.target = 0
      return out.within !== PASSING && saved['goal.resting'][entity] === 0
    },
  }
}

function steerToGoal(hook: Hooks['goal'], ask: Ask): Behavior['steer'] {
  const goal = { x: A_FRACTION, y: A_FRACTION, within: A_FRACTION, stop: true }
  // The goal's columns under the names that the shared code knows. They are replaced when they grow.
  const state = {} as Columns<{ x: 'f32'; y: 'f32'; within: 'f32'; arrived: 'bool' }>
  return (steering, entity, columns, desire) => {
    goal.x = steering.Position.x[entity]
    goal.y = steering.Position.y[entity]
    goal.within = 0
    goal.stop = true
    const ref = steering.Body.ref[entity]
    const isWanted = ask(hook, entity, columns, goal)
    const saved = columns as unknown as GoalColumns
    if (steering.Body.ref[entity] === ref) saved['goal.resting'][entity] = +!isWanted
    if (!isWanted) return Want.Nothing
    readAnswer('goal', goal, desire)
    if (!(goal.within >= 0)) checkNumber('goal.within', goal.within, 0)

    state.x = saved['goal.x']
    state.y = saved['goal.y']
    state.within = saved['goal.within']
    state.arrived = saved['goal.arrived']
    if (setGoal(steering, entity, state, goal, false)) state.arrived[entity] = 0
    state.within[entity] = goal.stop ? goal.within : PASSING
    aimAt(steering, entity, state, desire)
    if (goal.stop) {
      arriveAndSignal(steering, entity, state, desire)
      return Want.ExactVelocity
    }
    headAtFullSpeed(steering, entity, desire)
    desire.remaining = desire.distance
    return Want.Velocity
  }
}

function correctBy(hook: Hooks['avoid'], ask: Ask): Correction<Schema, undefined>['correct'] {
  const velocity = new ScratchPoint()
  const call: Hooks['avoid'] = (agent, answer, data) => void hook(agent, answer, data)
  return (_steering, entity, columns, wish) => {
    velocity.x = wish.x
    velocity.y = wish.y
    if (!ask(call, entity, columns, velocity) || (velocity.x === wish.x && velocity.y === wish.y)) return false
    readAnswer('velocity', velocity, wish)
    return true
  }
}

/** Describes a user's behaviour as the built-in ones describe themselves, for one world. */
function adaptBehavior(custom: CustomBehavior, simulation: Simulation): Behavior {
  const { name, priority, data, check, steer, velocity, goal, avoid } = custom as CustomBehavior &
    BehaviorDefinition<Schema>
  const ask = createAsker(simulation)
  const behavior: Behavior<Schema, unknown, object> = {
    name,
    priority,
    schema: goal ? { ...data, ...goalSchema } : data,
    options: Object.keys(data),
    hasGoal: (goal ?? velocity) !== undefined,
    order: goal && orderOfGoal(data),
    roams: steer !== undefined,

    callsUser: true,
    check(_steering, _argument, options) {
      checkValues(name, data, options, ['weight', 'gain'])
      check?.(options)
    },
    set(_steering, entity, columns, _argument, options, fresh) {
      writeValues({ schema: data, columns, single: false }, entity, options)
      if (fresh && goal) (columns as unknown as GoalColumns)['goal.arrived'][entity] = 0
    },
    steer:
      (steer && steerByForce(steer, ask)) ??
      (velocity && steerByVelocity(velocity, ask)) ??
      (goal && steerToGoal(goal, ask)),
    correction: avoid && { stage: Stage.Custom, pass: avoidancePass, correct: correctBy(avoid, ask) },
  }
  return behavior
}
