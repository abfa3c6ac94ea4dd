import { describeAgent } from '../../systems/fsm/index.js'
import { describeScore, describeValue } from '../debug/data.js'
import type { Force, Inspection } from '../debug/index.js'
import { type Agent, NONE, type Ref } from '../index.js'
import { simulationOf } from '../simulation/face.js'
import { type Chronicle } from './chronicle.js'

export type Rows = readonly (readonly [string, string])[]
export type Sections = Record<string, Rows | undefined>

const SHOWN_MESSAGES = 12
const SHOWN_WAYPOINTS = 4
const SHOWN_VALUES = 12
/** Clockwise from the right, since y points down. */
const ARROWS = '→↘↓↙←↖↑↗'

const seconds = (value: number): string => `${value.toFixed(2)} s`
const who = (ref: Ref): string => (ref === NONE ? 'the host' : `#${ref}`)
const place = (x: number, y: number): string => `${x.toFixed(1)}, ${y.toFixed(1)}`

export function transitionRows(
  { transitions, unknownBefore }: ReturnType<Chronicle['recent']>,
  tickRate: number,
): Rows {
  return [
    ...transitions.flatMap(({ from, to, reason, tick, scores = [] }): Rows => [
      [
        to === '' || reason === 'entered' ? `${from || to}: ${reason}` : `${from || 'start'} → ${to}: ${reason}`,
        seconds(tick / tickRate),
      ],
      ...scores.map((option) => [`    ${option.to || 'pop'} by ${option.score}`, describeScore(option)] as const),
    ]),
    ...(unknownBefore === undefined ? [] : [[`Not known before tick ${unknownBefore}`, ''] as const]),
  ]
}

function describeForces(forces: readonly Force[]): string {
  const [x, y] = (['x', 'y'] as const).map((axis) => forces.reduce((sum, force) => sum + force[axis], 0))
  const size = Math.hypot(x, y).toFixed(1)
  return size === '0.0' ? size : `${size} ${ARROWS.at(Math.round((4 * Math.atan2(y, x)) / Math.PI))}`
}

/** `forces` is undefined until a tick has been watched. */
function forceRows({ behaviors }: Inspection, forces: readonly Force[] | undefined): Rows {
  const names = [...new Set([...behaviors, ...(forces ?? []).map(({ behavior }) => behavior)])]
  if (!forces) return names.map((name) => [name, 'after the next tick'])
  const rows = names.map((name) => [name, describeForces(forces.filter(({ behavior }) => behavior === name))] as const)
  return rows.length > 0 ? [...rows, ['total', describeForces(forces)]] : []
}

function pathRows(a: Agent, { behaviorData }: Inspection): Rows | undefined {
  const {
    points = [],
    passed = 0,
    mode,
  } = (behaviorData.followPath ?? {}) as { points?: number[]; passed?: number; mode?: number }
  if (points.length === 0) return undefined
  const isOneWay = mode === 0
  const ahead = isOneWay ? points.slice(Math.min(2 * passed, points.length - 2)) : points
  const waypoints = Array.from({ length: ahead.length / 2 }, (_, index) => ({
    x: ahead[2 * index],
    y: ahead[2 * index + 1],
  }))
  const legs = waypoints.map(({ x, y }, index) =>
    Math.hypot(x - (waypoints[index - 1] ?? a).x, y - (waypoints[index - 1] ?? a).y),
  )
  const last = waypoints.length - 1
  return [
    isOneWay
      ? ['distance left', legs.reduce((sum, leg) => sum + leg).toFixed(1)]
      : ['repeats', `${waypoints.length} waypoints`],
    ...waypoints.flatMap(({ x, y }, index) =>
      index < SHOWN_WAYPOINTS || index === last
        ? [[isOneWay && index === last ? 'goal' : `waypoint ${index + 1}`, place(x, y)] as const]
        : [],
    ),
  ]
}

/** A tree's diagram says all but its data. */
const isOfTree = (shown: object): boolean => 'outline' in shown && 'running' in shown

function inWords(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (Array.isArray(value))
    return (
      value.slice(0, SHOWN_VALUES).map(inWords).join(', ') +
        (value.length > SHOWN_VALUES ? ` and ${value.length - SHOWN_VALUES} more` : '') || 'none'
    )
  if (typeof value === 'object' && value)
    return Object.entries(value)
      .map(([name, part]) => `${name} ${inWords(part)}`)
      .join(' ')
  return typeof value === 'number' ? describeValue(value) : String((value as string | undefined) ?? 'none')
}

/** An object has a row for each of its values. */
function rowsOf(name: string, value: unknown): Rows {
  const isNested = typeof value === 'object' && value && !Array.isArray(value)
  return isNested
    ? Object.entries(value).flatMap(([key, part]) => rowsOf(`${name} ${key}`, part))
    : [[name, inWords(value)]]
}

/** All that the panel says of a living agent, by heading. */
export function sectionsOf(
  a: Agent,
  inspection: Inspection,
  transitions: Rows,
  forces: readonly Force[] | undefined,
): Sections {
  const { machine, state, stack, messages, memories, claims, extensions } = inspection
  const running = Object.values(extensions).flatMap((shown) => (isOfTree(shown) ? (shown.running as string[]) : []))
  return {
    Now: [
      ...(machine ? [[state + (a.paused ? ' (paused)' : ''), seconds(a.timeInState)] as const] : []),
      ...stack.map((name) => [name, 'suspended'] as const).reverse(),
      ...(inspection.secondsAsleep === undefined ? [] : [['asleep', seconds(inspection.secondsAsleep)] as const]),
      ...running.map((name) => [name, 'running'] as const),
      ['position', place(a.x, a.y)],
      ...(['floor', 'moves', 'keys'] as const).flatMap((name) =>
        inspection[name] === undefined ? [] : [[name, String(inspection[name])] as const],
      ),
      ...(inspection.link
        ? [[`on ${inspection.link.id}`, `${Math.round(100 * inspection.link.progress)}%`] as const]
        : []),
      ['speed', `${a.speed.toFixed(1)}${simulationOf(a.ai).present.steering && a.stuck ? ' (stuck)' : ''}`],
    ],
    'Recent transitions': machine || transitions[0]?.[1] ? transitions : undefined,

    'Pending messages':
      machine &&
      messages
        .slice(0, SHOWN_MESSAGES)
        .map(({ type, from, to, secondsLeft, frozen }) => [
          `${type} ${to === a.self ? `from ${who(from)}` : `to ${who(to)}`}`,
          seconds(secondsLeft) + (frozen ? ', frozen' : ''),
        ]),
    Forces: forceRows(inspection, forces),
    Path: pathRows(a, inspection),
    Claims:
      claims.length > 0
        ? claims.map(({ target, place: at, slot }) => [at ? place(at.x, at.y) : who(target), `slot ${slot}`])
        : undefined,
    Suspects: inspection.suspects?.map(({ ref, level }) => [who(ref), level.toFixed(2)]),
    'Sees and remembers': memories.map((memory) => [
      `${memory.inView ? 'sees' : memory.sense === 'sight' ? 'saw' : 'heard'} ${memory.who === NONE ? 'a noise' : who(memory.who)} at ${memory.x.toFixed(0)}, ${memory.y.toFixed(0)}`,
      memory.inView ? 'now' : `${seconds(memory.age)} ago`,
    ]),
    Data:
      machine &&
      Object.entries(describeAgent(simulationOf(a.ai).fsm, a.entity, a)).flatMap(([field, value]) =>
        machine.data[field] === 'ref'
          ? [[field, value === NONE ? 'nobody' : `#${String(value)}`]]
          : rowsOf(field, value),
      ),
    ...Object.fromEntries(
      Object.entries(extensions).map(([name, shown]) => [
        isOfTree(shown) ? `Data of ${name}` : name,
        Object.entries(isOfTree(shown) ? (shown.data as object) : shown).flatMap(([field, value]) =>
          rowsOf(field, value),
        ),
      ]),
    ),
  }
}
