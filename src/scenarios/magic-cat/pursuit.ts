import { agent, configure, hasLineOfSight, isAlive, NONE, type Memory, type Point } from '../../index.js'
import { findPath, goTo, randomReachable } from '../../navigation/index.js'
import { searchFor } from '../../tactics/index.js'
import { keeperNavigator } from './house.js'
import { houseOf, type Keeper } from './keeper-data.js'
import { REACH } from './patrol.js'
import { CAT, game, rules } from './rules.js'

/* Searching for the cat, and carrying it off. */

const ANY_WAY = { openDoors: true, orNearest: true }
/** A stimulus within this many radii of the last one is the same lead. */
const SAME_LEAD = 1.5
/** A team searches so many times as far round a stimulus. */
const TEAM_REACH = 4

function focusOf(a: Keeper): Point {
  return { x: a.data.focusX, y: a.data.focusY }
}

function isIgnoringCat(a: Keeper): boolean {
  return a.data.ignoreUntil > 0
}

function bestLead(a: Keeper): Memory | undefined {
  return a.memories().find((memory) => !(isIgnoringCat(a) && memory.who === a.data.cat))
}

export function hasBetterLead(a: Keeper): boolean {
  const lead = bestLead(a)
  if (!lead || lead.tick === a.data.focusTick) return false
  const moved = Math.abs(lead.x - a.data.focusX) + Math.abs(lead.y - a.data.focusY) > SAME_LEAD * a.radius
  return moved || (lead.tick === a.ai.tick && a.state !== 'Search.Approach')
}

export function takeBestLead(a: Keeper): void {
  const { x, y, tick } = bestLead(a) ?? { x: a.x, y: a.y, tick: a.ai.tick }
  Object.assign(a.data, { focusX: x, focusY: y, focusTick: tick })
}

export function approachLead(a: Keeper): void {
  goTo(a, focusOf(a), ANY_WAY)
}

/** Keepers who have company share the ground out. One who is alone goes here and there. */
export function combArea(a: Keeper): void {
  if (rules(a.ai).helpers > 0)
    return searchFor(a, a.data.cat, {
      from: focusOf(a),
      within: TEAM_REACH * rules(a.ai).searchRadius,
      openDoors: true,
    })
  strayRound(a)
}

export function strayRound(a: Keeper): void {
  const options = { within: rules(a.ai).searchRadius, random: () => a.random(), openDoors: true }
  goTo(a, randomReachable(keeperNavigator(a.ai), a, focusOf(a), options), ANY_WAY)
}

/** Neither through a wall, nor from under a table. */
export function reachesCat(a: Keeper): boolean {
  if (isIgnoringCat(a) || !a.touches(a.data.cat, a.radius / 3)) return false
  const cat = agent(a.ai, a.data.cat)
  return cat.kind === CAT && cat.carriedBy === NONE && hasLineOfSight(a.ai, a, cat)
}

export function pickUpCat(a: Keeper): void {
  a.carry(a.data.cat)
  a.send(a.data.cat, 'GRABBED')
}

export function holdsCat(a: Keeper): boolean {
  return isAlive(a.ai, a.data.cat) && agent(a.ai, a.data.cat).carriedBy === a.self
}

/** By walking distance, through open doors only. */
function chooseCage(a: Keeper): void {
  let shortest = Infinity
  a.data.cage = -1
  houseOf(a).cages.forEach((cage, index) => {
    const { points, length } = findPath(keeperNavigator(a.ai), a, cage)
    const { x, y } = points[points.length - 1]
    if (length >= shortest || Math.sqrt((x - cage.x) * (x - cage.x) + (y - cage.y) * (y - cage.y)) > REACH * a.radius)
      return
    shortest = length
    a.data.cage = index
  })
}

export function walkToCage(a: Keeper): void {
  chooseCage(a)
  if (a.data.cage >= 0) goTo(a, houseOf(a).cages[a.data.cage], { orNearest: true, within: 1.5 * a.radius })
}

export function isAtCage(a: Keeper): boolean {
  return a.data.cage >= 0 && a.distanceTo(houseOf(a).cages[a.data.cage]) <= (REACH + 1.6) * a.radius
}

function calmDown(a: Keeper): void {
  a.forget()
  a.annoy(-1)
}

export function lockUp(a: Keeper): void {
  a.drop(a.data.cat)
  const cat = agent(a.ai, a.data.cat)
  cat.teleport(houseOf(a).cages[a.data.cage])
  a.send(cat.self, 'CAGED')
  game.world(a.ai).caged++
  calmDown(a)
}

function ignoreCat(a: Keeper): void {
  a.data.ignoreUntil = a.ai.tick + 1 + rules(a.ai).ignoreTime * a.ai.tickRate
  configure(a.ai, a.self, { perception: { watches: 0 } })
}

export function stopIgnoringInTime(a: Keeper): void {
  if (!isIgnoringCat(a) || a.ai.tick < a.data.ignoreUntil) return
  a.data.ignoreUntil = 0
  configure(a.ai, a.self, { perception: { watches: CAT } })
}

export function giveUpCat(a: Keeper): void {
  a.drop(a.data.cat)
  a.send(a.data.cat, 'DROPPED')
  ignoreCat(a)
  calmDown(a)
}

/** With nothing else in mind, its search starts from where it stands. */
export function loseCat(a: Keeper): void {
  ignoreCat(a)
  a.forget()
  a.annoy(1)
}
