import { checks, routesOf } from '../extend/index.js'
import {
  agent,
  claimsOn,
  hasLineOfSight,
  isAlive,
  NONE,
  raycast,
  type Agent,
  type RayOptions,
  type Ref,
  type Schema,
} from '../index.js'
import { goTo, nearestByPath, searchFor, type NearestOptions, type SearchOptions } from '../navigation/index.js'
import {
  action,
  condition,
  during,
  FAILURE,
  RUNNING,
  selector,
  sequence,
  subtree,
  SUCCESS,
  type Status,
  type TreeNode,
} from '../trees/index.js'
import { findSpot, type SpotOptions } from './find-spot.js'

type NoData = Record<never, never>
/** A value, or a function that gives one for the agent. */
type Given<Data extends Schema, Value> = Value | ((agent: Agent<Data>) => Value)

function valueOf<Data extends Schema, Value>(given: Given<Data, Value>, a: Agent<Data>): Value {
  return typeof given === 'function' ? (given as (agent: Agent<Data>) => Value)(a) : given
}

function awaitArrival(a: Agent): Status {
  const routes = routesOf(a.ai)
  if (a.arrived) return SUCCESS
  return a.stuck || !routes.isOn(a.entity) || routes.columns.failed[a.entity] ? FAILURE : RUNNING
}

/** It asks before it starts, so that in a reactive node it interrupts nothing when there is nowhere to go. */
function errand<Data extends Schema>(
  name: string,
  canStart: (a: Agent<Data>) => boolean,
  start: (a: Agent<Data>) => void,
  then: TreeNode<Data> | undefined,
): TreeNode<Data> {
  const walk = action<Data>(`${name}: walk`, { update: awaitArrival })
  return sequence(
    condition(`${name}: found`, canStart),
    during(name, { enter: start }, then ? sequence(walk, then) : walk),
  )
}

/** Walks to a spot that `findSpot` gives, and then runs a child there. With `apart`, the spot is held until that ends. */
export function walkToSpot<Data extends Schema = NoData>(
  name: string,
  options: Given<Data, SpotOptions>,
  then?: TreeNode<Data>,
): TreeNode<Data> {
  if (typeof options !== 'function') checks.checkObject(`"${name}": its options`, options)
  const start = (a: Agent<Data>): void => {
    const own = valueOf(options, a)
    goTo(a, findSpot(a, own) ?? NONE, { openDoors: own.openDoors })
  }
  return errand(name, (a) => findSpot(a, { ...valueOf(options, a), apart: undefined }) !== undefined, start, then)
}

/** Claims the nearest free agent of some kinds on foot, makes it `a.target`, walks up to it, and then runs a child there. */
export function walkToNearest<Data extends Schema = NoData>(
  name: string,
  kinds: number,
  options: NearestOptions & { slots?: number } = {},
  then?: TreeNode<Data>,
): TreeNode<Data> {
  checks.checkKinds(`"${name}": its kinds`, kinds)
  checks.checkKeys(`"${name}": its options`, options, ['within', 'limit', 'filter', 'openDoors', 'breaks', 'slots'])
  const { slots = 1, filter, ...rest } = options
  const find = (a: Agent<Data>, except = NONE): Ref =>
    nearestByPath(a, kinds, {
      ...rest,
      filter: (other) =>
        other !== except &&
        claimsOn(a.ai, other).filter((holder) => holder !== a.self).length < slots &&
        (filter ? filter(other) : true),
    })
  const reachOf = (a: Agent<Data>, other: Ref): number =>
    rest.within ?? (other === NONE ? 0 : 1.1 * (a.radius + agent(a.ai, other).radius))
  const setOff = (a: Agent<Data>, other: Ref): void => {
    a.target = other
    a.claim(other, { slots })
    goTo(a, other, { openDoors: rest.openDoors, breaks: rest.breaks, within: reachOf(a, other) })
  }
  const hasStoppedShort = (a: Agent<Data>): boolean =>
    a.target !== NONE && a.distanceTo(a.target) > reachOf(a, a.target) + 2 * a.radius
  // One whose way is plugged would be the nearest again, so a second try leaves it out.
  return selector(
    errand(
      name,
      (a) => find(a) !== NONE,
      (a) => setOff(a, find(a)),
      then,
    ),
    subtree(
      `${name}: instead`,
      errand(
        name,
        (a) => hasStoppedShort(a) && find(a, a.target) !== NONE,
        (a) => setOff(a, find(a, a.target)),
        then,
      ),
    ),
  )
}

/** Runs a `searchFor`. It succeeds once the target is in view, and fails once no place is left. */
export function lookFor<Data extends Schema = NoData>(
  name: string,
  target: (agent: Agent<Data>) => Ref,
  options: SearchOptions = {},
): TreeNode<Data> {
  checks.checkType(`"${name}": its target`, target, 'function')
  return sequence(
    condition(`${name}: has a target`, (a) => isAlive(a.ai, target(a))),
    action(name, {
      enter: (a) => searchFor(a, target(a), options),
      update: (_, signal) => (signal === 'ARRIVED' ? SUCCESS : signal === 'UNREACHABLE' ? FAILURE : RUNNING),
    }),
  )
}

/** Holds if a ray from the agent would get to its target. With `kinds`, agents of those can be in the way too. */
export function hasClearShot<Data extends Schema = NoData>(
  name: string,
  target: (agent: Agent<Data>) => Ref,
  options: Omit<RayOptions, 'ignore'> = {},
): TreeNode<Data> {
  checks.checkType(`"${name}": its target`, target, 'function')
  return condition(name, (a) => {
    const other = isAlive(a.ai, target(a)) && agent(a.ai, target(a))
    const hit = other && raycast(a.ai, a, other, { ...options, ignore: a.self })
    if (!other || (other.floor !== a.floor && !hasLineOfSight(a.ai, a, other))) return false
    return (
      !hit ||
      hit.ref === other.self ||
      (hit.ref === NONE && hit.distance >= a.distanceTo(other) - other.radius - (options.radius ?? 0))
    )
  })
}

/** Holds if the agent suspects anybody at least so far. `a.mostSuspected()` says whom. */
export function suspects<Data extends Schema = NoData>(name: string, level: number): TreeNode<Data> {
  checks.checkNumber(`"${name}": its level`, level, 0, 1)
  return condition(name, (a) => a.mostSuspected() !== NONE && a.suspicionOf(a.mostSuspected()) >= level)
}
