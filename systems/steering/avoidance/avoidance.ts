import { BehaviorBit, Flag } from '../../../components/flags.js'
import { length } from '../../math/index.js'
import { overrideForce } from '../blending/blend.js'
import { Desire } from '../blending/desire.js'
import { isIdle } from '../blending/idling.js'
import { forgetMembers, listMembers } from '../members.js'
import { type InstalledBehavior, Stage, type SteeringSystem } from '../steering.js'
import { hasAvoidance, hasDrive } from '../switches/bits.js'
import { listAvoiders } from './shortlist.js'

/*
 * Avoidance runs after all other behaviours. It takes the velocity that they intend, and if that leads into something,
 * replaces their force with one towards the nearest velocity that does not. Adding a force instead would leave the two
 * pulling against each other, which is where jitter comes from. Each behaviour that avoids brings its own correction.
 */

function isInUse({ bank, bit }: InstalledBehavior): boolean {
  return (bank.inUse & bit) !== 0
}

function isAvoiding(steering: SteeringSystem, entity: number): boolean {
  return hasAvoidance(steering.switches, entity) && !(steering.Body.flags[entity] & (Flag.Yielding | Flag.CrowdedOut))
}

/** One that only makes way for others stands its ground, or every nudge would send it drifting. */
function onlyMakesWay({ Steering, switches }: SteeringSystem, entity: number): boolean {
  return (
    (Steering.active[entity] & switches.banks[0].inUse & BehaviorBit.AvoidAgents) !== 0 && !hasDrive(switches, entity)
  )
}

function readWish(steering: SteeringSystem, entity: number, wish: Desire): void {
  const intent = steering.intent.columns
  const led = steering.leading.led[entity] !== 0
  const stands =
    steering.Body.flags[entity] & Flag.StopsWhenIdle ? isIdle(steering, entity) : onlyMakesWay(steering, entity)
  const coasts = !led && !stands
  wish.x = intent.x[entity] + (coasts ? steering.Motion.x[entity] : 0)
  wish.y = intent.y[entity] + (coasts ? steering.Motion.y[entity] : 0)
  wish.distance = led ? intent.distance[entity] : Number.POSITIVE_INFINITY
  wish.effort = 1
  const excess = length(wish.x, wish.y) / steering.Steering.speedLimit[entity]
  if (excess > 1) {
    wish.x /= excess
    wish.y /= excess
  }
}

/** Has some of the correctors work on an agent's wish. Returns the name of the last that changed it. */
function correctWish(
  steering: SteeringSystem,
  entity: number,
  first: number,
  end: number,
  wish: Desire,
): string | undefined {
  const { correctors } = steering.switches
  let reason: string | undefined
  readWish(steering, entity, wish)
  for (let index = first; index < end; index++) {
    const { definition, store, scratch, bank, bit } = correctors[index]
    // What a custom behaviour has only just switched on starts in the next tick.
    if (!(bank.columns.active[entity] & bank.inUse & bit)) continue
    try {
      if (definition.correction?.correct(steering, entity, store.columns, wish, scratch)) reason = definition.name
    } catch (cause) {
      steering.activity.keepFault(`Behaviour "${definition.name}", agent ${steering.Body.ref[entity]}`, cause)
    }
  }
  return reason
}

/** Users' corrections may move or remove anybody, so they have a pass to themselves. What they make of a wish becomes the intent. */
function runCustomCorrectors(steering: SteeringSystem, count: number): void {
  const { members, memberCount, desire } = listMembers(steering)
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    const reason = isAvoiding(steering, entity) && correctWish(steering, entity, 0, count, desire)
    if (!reason || !hasAvoidance(steering.switches, entity)) continue
    steering.Body.flags[entity] |= Flag.Hindered
    overrideForce(steering, entity, desire, reason)
    const intent = steering.intent.columns
    intent.x[entity] = desire.x
    intent.y[entity] = desire.y
    intent.distance[entity] = desire.distance
    steering.leading.led[entity] = 1
  }
  forgetMembers(steering)
}

function tellCorrectors(steering: SteeringSystem, moment: 'begin' | 'end'): void {
  const { correctors } = steering.switches
  for (let index = 0; index < correctors.length; index++)
    if (isInUse(correctors[index]))
      correctors[index].definition.correction?.[moment]?.(steering, correctors[index].scratch)
}

export function avoid(steering: SteeringSystem): void {
  const { pass } = steering
  const { correctors } = steering.switches
  if (!pass.anyAvoids) return
  let customs = 0
  while (customs < correctors.length && correctors[customs].definition.correction?.stage === Stage.Custom) customs++
  if (customs > 0) runCustomCorrectors(steering, customs)
  tellCorrectors(steering, 'begin')
  const count = listAvoiders(steering)
  const { users, desire } = pass
  for (let index = 0; index < count; index++) {
    const entity = users[index]
    if (!isAvoiding(steering, entity)) continue
    const reason = correctWish(steering, entity, customs, correctors.length, desire)
    if (reason || onlyMakesWay(steering, entity)) overrideForce(steering, entity, desire, reason ?? 'avoidAgents')
  }
  tellCorrectors(steering, 'end')
}
