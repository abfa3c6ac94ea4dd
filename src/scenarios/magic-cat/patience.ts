import { agent, type Agent, isAlive } from '../../index.js'
import type { Keeper } from './keeper-data.js'
import { game, rules } from './rules.js'

/* A keeper stops heeding meows from a place that have kept it searching in vain. Otherwise a cat could win from under a table. */

/** Meows within this many of the cat's radii come from the same place. It is more than a table is long. */
const SAME_PLACE = 24

function isAtDen(cat: Agent): boolean {
  const { hasDen, denX, denY } = game.agents(cat.ai)
  const den = { x: denX[cat.entity], y: denY[cat.entity] }
  return hasDen[cat.entity] === 1 && cat.distanceTo(den) <= SAME_PLACE * cat.radius
}

export function isHeeded(cat: Agent): boolean {
  return !isAtDen(cat) || game.agents(cat.ai).searchedTicks[cat.entity] < rules(cat.ai).patience * cat.ai.tickRate
}

export function noteMeow(cat: Agent): void {
  if (!isAtDen(cat)) game.set(cat, { hasDen: true, denX: cat.x, denY: cat.y, searchedTicks: 0 })
}

/** Only time spent searching counts, so meows that nobody heard cost the cat nothing. */
export function losePatience(a: Keeper, ticks: number): void {
  if (a.isIn('Search') && isAlive(a.ai, a.data.cat))
    game.agents(a.ai).searchedTicks[agent(a.ai, a.data.cat).entity] += ticks
}

export function forgetDen(cat: Agent): void {
  game.set(cat, { hasDen: false })
}
