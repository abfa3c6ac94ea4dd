import { NONE, type Ref } from '../../index.js'
import { boundsOf, inset, randomSpot } from '../support.js'
import { type Fish, fishOf, MEDIUM, PLAYER, PREDATOR, rules, SMALL, tank } from './rules.js'

const BIGGER = PREDATOR | MEDIUM | PLAYER

/** How near a bigger fish may come before this one avoids it; negative if it has no fear of it. */
function fearDistance(a: Fish, otherKind: number): number {
  const { smallFearsPredator, smallFearsMedium, mediumFearsPredator } = rules(a.ai)
  if (a.kind === SMALL && otherKind & BIGGER) return otherKind === PREDATOR ? smallFearsPredator : smallFearsMedium
  return a.kind === MEDIUM && otherKind === PREDATOR ? mediumFearsPredator : -1
}

/** The nearest bigger fish that is too near, or `NONE`. */
export function findSpook(a: Fish): Ref {
  const predator = a.nearestSeen(PREDATOR)
  const medium = a.nearestSeen(MEDIUM | PLAYER)
  const fearsPredator = predator !== NONE && a.distanceTo(predator) <= fearDistance(a, PREDATOR)
  const fearsMedium = medium !== NONE && a.distanceTo(medium) <= fearDistance(a, MEDIUM)
  if (fearsPredator && fearsMedium) return a.distanceTo(predator) <= a.distanceTo(medium) ? predator : medium
  return fearsPredator ? predator : fearsMedium ? medium : NONE
}

export function isClearOfSpook(a: Fish): boolean {
  const spook = fishOf(a.ai, a.data.spook)
  return !spook || a.distanceTo(spook) > fearDistance(a, spook.kind) * rules(a.ai).clearance
}

/** The nearest fish that it eats and that nobody else is chasing. Fighters thrash, so they come last. */
export function findPrey(a: Fish): Ref {
  const eats = a.kind === PREDATOR ? SMALL | MEDIUM | PLAYER : SMALL
  const range = rules(a.ai).huntRange
  if (a.distanceTo(a.nearestSeen(eats)) > range) return NONE
  for (const { who, inView } of a.memories()) {
    const prey = inView ? fishOf(a.ai, who) : undefined
    if (!prey || !(prey.kind & eats) || fishOf(a.ai, prey.data.hunter)) continue
    if (a.distanceTo(who) <= (prey.state === 'Fight' ? range / 3 : range)) return who
  }
  return NONE
}

export function startChase(a: Fish): void {
  const prey = fishOf(a.ai, findPrey(a))
  if (!prey) return
  a.data.prey = prey.self
  prey.data.hunter = a.self
  a.steer.pursue(prey.self)
}

export function endChase(hunter: Fish | undefined): void {
  if (!hunter) return
  const prey = fishOf(hunter.ai, hunter.data.prey)
  if (prey) prey.data.hunter = NONE
  hunter.data.prey = NONE
}

/** Who is eating this fish right now, or `NONE`. The player needs no chase: a touch is enough. */
export function findEater(a: Fish): Ref {
  if (a.kind === 0) return NONE
  if (a.data.hunter !== NONE && a.touches(a.data.hunter)) return a.data.hunter
  const player = a.kind === SMALL ? a.nearestSeen(PLAYER) : NONE
  return player !== NONE && a.touches(player) ? player : NONE
}

export function feedEater(a: Fish): void {
  const eater = fishOf(a.ai, findEater(a))
  tank.world(a.ai).eaten++
  if (eater?.kind === PLAYER) tank.world(a.ai).playerMeals++
  else if (eater) eater.data.justAte = true
}

export function leaveTheLiving(a: Fish): void {
  endChase(fishOf(a.ai, a.data.hunter))
  a.data.hunter = NONE
  a.kind = 0
  a.stop()
  a.steer.clear()
}

/** Tries random places, accepting a nearer threat with each try, so that even a packed tank gives one. */
export function respawn(a: Fish): void {
  const area = inset(boundsOf(a.ai), 3 * a.radius)
  const threats = a.data.species === SMALL ? BIGGER : PREDATOR
  for (let safety = 80; ; safety -= 1) {
    const spot = randomSpot(a.ai, area, a.radius, () => a.random())
    if (safety > 0 && a.near(safety, threats, spot).length > 0) continue
    a.teleport(spot)
    break
  }
  a.forget()
  a.kind = a.data.species
  a.data.energy = rules(a.ai).fullEnergy
  a.data.justAte = false
}
