import type { Place, Ref } from '../../index.js'
import { Discs, distanceBetween, SPACING } from './discs.js'
import type { Walker } from './places.js'
import { Places, type Work } from './places.js'

/** Agents whose radii are within this factor of each other share one lattice of places. */
const SIZE_CLASS = 1.25

/** In steps of the budget. Sorting takes about two for each point. */
const STEPS_PER_CHOICE = 16

export interface Member extends Readonly<Place>, Walker {
  readonly ref: Ref
}

function middleOf(points: readonly Place[]): Place {
  const mean = (axis: 'x' | 'y'): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length
  return { x: mean('x'), y: mean('y'), floor: points[0].floor }
}

function roomFor(members: readonly Member[]): number {
  return members.reduce((sum, { radius }) => sum + radius * radius, 0)
}

/** Halves both the members and the places across the places' longer side, again and again, so that who was left stays left. */
function* shareOut(members: Member[], places: Place[], shares = new Map<Member, Place>()): Work<Map<Member, Place>> {
  if (places.length === 0) return shares
  if (members.length === 1 || places.length === 1) {
    for (const member of members) shares.set(member, middleOf(places))
    return shares
  }
  const spanOf = (axis: 'x' | 'y'): number => {
    return (
      places.reduce((most, place) => Math.max(most, place[axis]), -Infinity) -
      places.reduce((least, place) => Math.min(least, place[axis]), Infinity)
    )
  }
  const [axis, other] = spanOf('x') > spanOf('y') ? (['x', 'y'] as const) : (['y', 'x'] as const)
  for (const list of [members, places]) {
    list.sort((first, second) => first[axis] - second[axis] || first[other] - second[other])
    yield 2 * list.length
  }
  const half = members.length >> 1
  const byRoom = Math.round((places.length * roomFor(members.slice(0, half))) / roomFor(members))
  const cut = places.length === members.length ? half : Math.min(Math.max(byRoom, 1), places.length - 1)
  yield* shareOut(members.slice(0, half), places.slice(0, cut), shares)
  return yield* shareOut(members.slice(half), places.slice(cut), shares)
}

/** The same for those whom no level can tell apart, but by their size. */
function accessOf({ moves, keys }: Walker): string {
  return `${moves} ${keys}`
}

/** Largest first. Those of a class also have the same access. */
function bySize(members: readonly Member[]): Member[][] {
  const classes: Member[][] = []
  for (const member of [...members].sort((first, second) => second.radius - first.radius)) {
    let place = classes.length - 1
    while (place >= 0 && (classes[place][0].moves !== member.moves || classes[place][0].keys !== member.keys)) place--
    const last = place < 0 ? undefined : classes[place]
    if (last && member.radius * SIZE_CLASS >= last[0].radius) last.push(member)
    else classes.push([member])
  }
  return classes
}

/** Each larger agent takes the place nearest to where it belongs in the whole group, and the smallest fill in round them. */
export function* choosePlaces(members: readonly Member[], point: Place): Work<Map<Member, Place>> {
  const classes = bySize(members)
  const chosen = new Map<Member, Place>()
  const taken = new Discs(SPACING * classes[0][0].radius)
  const middle = middleOf(members)
  const centres = new Map<string, Place>()
  function* placesFor(group: readonly Member[]): Work<Places> {
    const scout = group.reduce((best, member) =>
      distanceBetween(member, middle) < distanceBetween(best, middle) ? member : best,
    )
    // If the point is in an obstacle, all sizes have to gather on the same side of it. Those who cannot get there hold no others back.
    const walker = { ...scout, radius: group[0].radius }
    const centre = (yield { walker, from: scout, to: centres.get(accessOf(scout)) ?? point, endOnly: true }) ?? scout
    centres.set(accessOf(scout), centre)
    return new Places(walker, centre)
  }
  const wholeGroup = ([{ radius }]: readonly Member[]): number => Math.ceil(roomFor(members) / (radius * radius))
  yield 2 * members.length

  const smallest = classes.pop() as Member[]
  const smallPlaces = yield* placesFor(smallest)
  const ideals =
    classes.length > 0
      ? yield* shareOut([...members], yield* smallPlaces.nearest(wholeGroup(smallest), taken))
      : undefined
  for (const group of classes) {
    const free = new Discs(SPACING * group[0].radius)
    for (const place of yield* (yield* placesFor(group)).nearest(wholeGroup(group), taken)) free.add(place, 0)
    for (const member of group.slice(0, free.count)) {
      const { x, y, floor } = free.takeNearest(ideals?.get(member) ?? point)
      chosen.set(member, { x, y, floor })
      taken.add({ x, y }, member.radius)
      yield STEPS_PER_CHOICE
    }
  }
  const rest = yield* smallPlaces.nearest(smallest.length, taken)
  return yield* shareOut(smallest.slice(0, rest.length), rest, chosen)
}
