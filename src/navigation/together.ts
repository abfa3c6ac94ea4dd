import { checks } from '../extend/index.js'
import type { Point } from '../index.js'
import { goTo, type GoToOptions, type Traveller } from './go-to.js'
import { navigatorOf, nearestReachable } from './navigator.js'
import { Discs, distanceBetween, Places, SPACING } from './places.js'
import { Asked } from './travel/data.js'
import { trafficOf } from './travel/traffic.js'

export type TogetherOptions = Pick<GoToOptions, 'openDoors' | 'fewestDoors'>

/** Agents whose radii are within this factor of each other share one lattice of places. */
const SIZE_CLASS = 1.25

interface Member extends Readonly<Point> {
  readonly handle: Traveller
  readonly radius: number
}

function middleOf(points: readonly Point[]): Point {
  const mean = (axis: 'x' | 'y'): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length
  return { x: mean('x'), y: mean('y') }
}

function roomFor(members: readonly Member[]): number {
  return members.reduce((sum, { radius }) => sum + radius * radius, 0)
}

/** Halves both the members and the places across the places' longer side, again and again, so that who was left stays left. */
function shareOut(members: Member[], places: Point[], shares = new Map<Member, Point>()): Map<Member, Point> {
  if (members.length === 1 || places.length === 1) {
    for (const member of members) shares.set(member, middleOf(places))
    return shares
  }
  const spanOf = (axis: 'x' | 'y'): number => {
    places.sort((first, second) => first[axis] - second[axis])
    return places[places.length - 1][axis] - places[0][axis]
  }
  const [axis, other] = spanOf('x') > spanOf('y') ? (['x', 'y'] as const) : (['y', 'x'] as const)
  for (const list of [members, places])
    list.sort((first, second) => first[axis] - second[axis] || first[other] - second[other])
  const half = members.length >> 1
  const byRoom = Math.round((places.length * roomFor(members.slice(0, half))) / roomFor(members))
  const cut = places.length === members.length ? half : Math.min(Math.max(byRoom, 1), places.length - 1)
  shareOut(members.slice(0, half), places.slice(0, cut), shares)
  return shareOut(members.slice(half), places.slice(cut), shares)
}

/** Largest first. */
function bySize(members: readonly Member[]): Member[][] {
  const classes: Member[][] = []
  for (const member of [...members].sort((first, second) => second.radius - first.radius)) {
    const last = classes.at(-1)
    if (last && member.radius * SIZE_CLASS >= last[0].radius) last.push(member)
    else classes.push([member])
  }
  return classes
}

/** Each larger agent takes the place nearest to where it belongs in the whole group, and the smallest fill in round them. */
function choosePlaces(members: Member[], point: Point, options: TogetherOptions): Map<Member, Point> {
  const { ai } = members[0].handle
  const classes = bySize(members)
  const chosen = new Map<Member, Point>()
  const taken = new Discs(SPACING * classes[0][0].radius)
  const middle = middleOf(members)
  let centre = point
  const placesFor = (group: readonly Member[]): Places => {
    const navigator = navigatorOf(ai, group[0].radius)
    const scout = group.reduce((best, member) =>
      distanceBetween(member, middle) < distanceBetween(best, middle) ? member : best,
    )
    const doors = { openDoors: options.openDoors }
    // If the point is in an obstacle, all sizes have to gather on the same side of it.
    centre = nearestReachable(navigator, scout, centre, doors)
    return new Places(navigator, centre, doors)
  }
  const wholeGroup = ([{ radius }]: readonly Member[]): number => Math.ceil(roomFor(members) / (radius * radius))
  const smallest = classes.pop() as Member[]
  const smallPlaces = placesFor(smallest)
  const ideals =
    classes.length > 0 ? shareOut([...members], smallPlaces.nearest(wholeGroup(smallest), taken)) : undefined
  for (const group of classes) {
    const free = placesFor(group).nearest(wholeGroup(group), taken)
    for (const member of group.slice(0, free.length)) {
      const ideal = ideals?.get(member) ?? point
      const best = free.reduce(
        (found, place, index) => (distanceBetween(place, ideal) < distanceBetween(free[found], ideal) ? index : found),
        0,
      )
      chosen.set(member, free[best])
      taken.add(free.splice(best, 1)[0], member.radius)
    }
  }
  const rest = smallPlaces.nearest(smallest.length, taken)
  return rest.length === 0 ? chosen : shareOut(smallest.slice(0, rest.length), rest, chosen)
}

/**
 * Sends agents to places of their own round a point, in about the arrangement that they have. Each is then on a `goTo`,
 * and signals ARRIVED. Those for whom there is no room go as near as they can.
 */
export function goToTogether(agents: readonly Traveller[], point: Point, options: TogetherOptions = {}): void {
  checks.checkPoint('The point', point)
  checks.checkKeys('The options of goToTogether', options, ['openDoors', 'fewestDoors'])
  const members = new Map<number, Member>()
  checks.checkList('The agents', agents).forEach((handle, index) => {
    if (handle?.ai === undefined || handle.ai !== agents[0].ai)
      checks.refuse(`agents[${index}]`, 'a handle from agent(ai, ref), of the same world as the others', handle)
    if (!handle.alive) return
    if (trafficOf(handle.ai).components.Steering.mass[handle.entity] === 0)
      checks.fail(`Agent ${handle.self} cannot go anywhere: attach it with steering, such as steering: {}.`)
    members.set(handle.self, { handle, x: handle.x, y: handle.y, radius: handle.radius })
  })
  if (members.size === 0) return
  // In Ref order, so that the order of the list changes no result.
  const all = [...members.values()].sort((first, second) => first.handle.self - second.handle.self)
  const places = choosePlaces([...all], point, options)
  const { routes, board } = trafficOf(all[0].handle.ai)
  const group = ++board.lastTicket[0]
  for (const member of all) {
    const place = places.get(member) ?? point
    goTo(member.handle, place, { ...options, orNearest: true })
    const asked = routes.columns.request[member.handle.entity] as number[] | undefined
    // An order that is only repeated may still be covered, and then the request in force is another's.
    if (asked?.[Asked.X] === place.x && asked[Asked.Y] === place.y) asked[Asked.Group] = group
  }
}
