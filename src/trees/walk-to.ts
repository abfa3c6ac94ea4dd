import { checks, extensionColumns } from '../extend/index.js'
import { agent, type Agent, isAlive, type Point, type Ref, type Schema } from '../index.js'
import { goTo, type GoToOptions } from '../navigation/index.js'
import { FAILURE, makeNode, RUNNING, SUCCESS, type TreeNode } from './nodes.js'

const TOUCHING = 1.1

function setOff(a: Agent, goal: Point | Ref | undefined, options: GoToOptions): boolean {
  if (goal === undefined || (typeof goal === 'number' && !isAlive(a.ai, goal))) return false
  // Two bodies cannot share a centre.
  const { within = typeof goal === 'number' ? TOUCHING * (a.radius + agent(a.ai, goal).radius) : 0 } = options
  if (extensionColumns(a.ai, 'navigation', {}, {})) goTo(a, goal, { ...options, within })
  else if (typeof goal === 'number') a.steer.pursue(goal, { within })
  else a.steer.arrive(goal, { within })
  return true
}

/**
 * An action that walks to a point or an agent: by `goTo` in a world with navigation, and otherwise straight. It succeeds on
 * ARRIVED, and fails on STUCK, on UNREACHABLE, or with no goal.
 */
export function walkTo<Data extends Schema = Record<never, never>>(
  name: string,
  goal: Point | ((agent: Agent<Data>) => Point | Ref | undefined),
  options: GoToOptions = {},
): TreeNode<Data> {
  if (typeof goal !== 'function') checks.checkPoint(`"${name}": its goal`, goal)
  checks.checkKeys(`"${name}": its options`, options, ['openDoors', 'fewestDoors', 'orNearest', 'within'])
  return makeNode<Data>({
    kind: 'action',
    name,
    children: [],
    begin: (a) => setOff(a, typeof goal === 'function' ? goal(a) : goal, options),
    update({ steer, target }, signal) {
      if (signal !== undefined) return signal === 'ARRIVED' ? SUCCESS : FAILURE
      return steer.isOn('followPath') || steer.isOn('arrive') || (steer.isOn('pursue') && target) ? RUNNING : FAILURE
    },
  })
}
