import type { Level, Marker } from '../../index.js'
import { goTo, roomAt } from '../../navigation/index.js'
import { keeperNavigator, propertyOf, type Stop } from './house.js'
import { houseOf, type Keeper } from './keeper-data.js'
import { game, isMarked, mark } from './rules.js'

const BY_FEWEST_DOORS = { openDoors: true, fewestDoors: true, orNearest: true }
/** A keeper can use what is within this many of its radii. */
export const REACH = 2.5

function stopOf(a: Keeper): Stop {
  return houseOf(a).patrol[a.data.stop]
}

function pointOf(a: Keeper): Marker {
  return stopOf(a).points[a.data.point]
}

/** A time between an item's two properties, or between the defaults if the designer gave none. */
function drawTime(
  a: Keeper,
  item: Pick<Level, 'properties'>,
  name: string,
  usualLeast: number,
  usualMost: number,
): number {
  const [least, most] = [propertyOf(item, `min${name}`), propertyOf(item, `max${name}`)].map(Number)
  const from = least >= 0 ? least : Math.min(usualLeast, most >= 0 ? most : Infinity)
  const to = most >= 0 ? most : Math.max(usualMost, from)
  return from + (to - from) * a.random()
}

export const roomTime = (a: Keeper): number => drawTime(a, stopOf(a).room, 'Time', 8, 12)
export const waitTime = (a: Keeper): number => drawTime(a, pointOf(a), 'Wait', 1.5, 3)

/** A spellbook that is still there is this many times as likely to be picked as any other point. */
const BOOK_ODDS = 8

function pickPointBut(a: Keeper, except: number): void {
  const { points } = stopOf(a)
  const isWanted = (point: Marker): boolean =>
    houseOf(a).books.some((book) => book === point && !isMarked(a.ai, 'used', book.index))
  const lots = points.flatMap((point, index) =>
    new Array<number>(index === except ? 0 : isWanted(point) ? BOOK_ODDS : 1).fill(index),
  )
  a.data.point = lots[Math.floor(a.random() * lots.length)] ?? 0
}

/** Any of the room's points but the one it is at. */
export function pickPoint(a: Keeper): void {
  pickPointBut(a, a.data.point)
}

export function pickFirstPoint(a: Keeper): void {
  pickPointBut(a, -1)
}

export function nextRoom(a: Keeper): void {
  a.data.stop = (a.data.stop + 1) % houseOf(a).patrol.length
  pickFirstPoint(a)
}

export function walkToPoint(a: Keeper): void {
  goTo(a, pointOf(a), BY_FEWEST_DOORS)
}

export function isInRoom(a: Keeper): boolean {
  return roomAt(keeperNavigator(a.ai), a) === stopOf(a).room.id
}

export function collectBooks(a: Keeper): void {
  const state = game.world(a.ai)
  const found = houseOf(a).books.filter(
    (book) => !isMarked(a.ai, 'used', book.index) && a.distanceTo(book) <= REACH * a.radius,
  )
  state.books += found.length
  mark(
    a.ai,
    'used',
    found.map((book) => book.index),
    true,
  )
}

export function notePlace(a: Keeper): void {
  if (!a.data.away) Object.assign(a.data, { leftX: a.x, leftY: a.y })
}

/** The message arrives in this same tick, so the room's clocks lose nothing before they are frozen again. */
export function goBackIfAway(a: Keeper): void {
  a.data.away = a.distanceTo({ x: a.data.leftX, y: a.data.leftY }) > a.radius
  if (a.data.away) a.send(a.self, 'GO_BACK', { scope: 'state' })
}

export function walkBack(a: Keeper): void {
  goTo(a, { x: a.data.leftX, y: a.data.leftY }, BY_FEWEST_DOORS)
}

export function settleHere(a: Keeper): void {
  a.data.away = false
  notePlace(a)
}
