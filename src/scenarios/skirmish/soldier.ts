import { agent, type Agent, isAlive, NONE, type Point, type Ref } from '../../index.js'
import { goTo } from '../../navigation/index.js'
import { findSpot } from '../../tactics/index.js'
import {
  action,
  condition,
  cooldown,
  defineTree,
  during,
  parallel,
  reactiveSelector,
  reactiveSequence,
  repeat,
  RUNNING,
  selector,
  sequence,
  subtree,
  SUCCESS,
  timeout,
  wait,
  walkTo,
} from '../../trees/index.js'
import { boundsOf, inset, randomSpot } from '../support.js'
import { isOrderInForce, postOf, takePost } from './orders.js'
import { battle, BLUE, healthOf, pickVictim, shareSighting, SIGHT, strike } from './rules.js'

/** `cover` is whom it hides from, if it knows. */
const data = { cover: 'ref', coverX: 'f32', coverY: 'f32', victim: 'ref' } as const
type Data = typeof data
type Soldier = Agent<Data>

const BOW = { min: 110, max: 190 }
const BOW_REACH = BOW.max + 20
const SWORD_REACH = 8
const BLOW_SECONDS = 0.9
/** A swordsman that holds a post fights those who come this near to it. */
const LEASH = 70
/** So many swords fit round one victim. */
const SWORDS_EACH = { slots: 3 }

const isArcher = (a: Agent): boolean => battle.agents(a.ai).isArcher[a.entity] === 1

/** Holds a place that the enemy cannot see, near to it and far from the enemy. With none, it bandages itself where it is. */
function claimCover(a: Soldier): void {
  const threat = a.memories()[0]
  const score = (spot: Point, walk: number): number =>
    Math.sqrt((spot.x - threat.x) * (spot.x - threat.x) + (spot.y - threat.y) * (spot.y - threat.y)) - 2 * walk
  const { x, y } = (threat && findSpot(a, { hiddenFrom: threat, max: 1.5 * SIGHT, apart: 3 * a.radius, score })) ?? a
  Object.assign(a.data, { cover: threat?.who ?? NONE, coverX: x, coverY: y })
}

const recover = subtree<Data>(
  'recover',
  sequence(
    condition('hurt', (a) => healthOf(a.ai, a.self) < 0.5),
    during(
      'in cover',
      { enter: claimCover },
      sequence(
        timeout(
          8,
          walkTo('take cover', (a) => ({ x: a.data.coverX, y: a.data.coverY })),
        ),
        action('bandage', {
          update: (a) => ((battle.agents(a.ai).health[a.entity] += 12 / a.ai.tickRate) > 70 ? SUCCESS : RUNNING),
        }),
      ),
    ),
  ),
)

/** The order itself is a `goToTogether` of the player's, which this only waits for. */
const obey = sequence<Data>(
  condition('has orders', (a) => battle.agents(a.ai).hasOrders[a.entity] === 1),
  action('follow orders', {
    update(a) {
      if (!a.arrived && !a.stuck) return RUNNING
      takePost(a)
      return SUCCESS
    },
    exit: (a) => void (battle.agents(a.ai).hasOrders[a.entity] = 0),
  }),
)

/** A swordsman that finds no room at its victim stands off, as an archer does. */
const closeIn = action<Data>('close in', {
  update(a) {
    const isInMelee = !isArcher(a) && a.claim(a.data.victim, SWORDS_EACH) >= 0
    a.steer.off(isInMelee ? 'keepDistance' : 'pursue')
    if (isInMelee) a.steer.pursue(a.data.victim, { within: 2 * a.radius + SWORD_REACH / 2 })
    else a.steer.keepDistance(a.data.victim, isArcher(a) ? BOW : { min: 45, max: 70 })
    a.steer.face(a.data.victim)
    return RUNNING
  },
})

function strikeVictim(a: Soldier): typeof RUNNING | typeof SUCCESS {
  const { victim } = a.data
  if (isArcher(a) ? a.distanceTo(victim) > BOW_REACH : !a.touches(victim, SWORD_REACH)) return RUNNING
  strike(a, victim, isArcher(a) ? 9 : 14, isArcher(a) ? 0 : 70)
  return SUCCESS
}

const attack = action<Data>('attack', { update: strikeVictim })

/** The nearest enemy in view, if it can be fought from the post. */
function intruderOf(a: Soldier): Ref {
  const enemy = a.nearestSeen()
  if (!isAlive(a.ai, enemy)) return NONE
  return agent(a.ai, enemy).distanceTo(postOf(a)) <= (isArcher(a) ? BOW_REACH : LEASH) ? enemy : NONE
}

/** An archer shoots from its post. A swordsman steps out to meet an intruder, and then goes back. */
const keepPost = action<Data>('keep the post', {
  update(a) {
    const victim = (a.data.victim = intruderOf(a))
    const stepsOut = victim !== NONE && !isArcher(a)
    a.steer.off(stepsOut ? 'followPath' : 'pursue')
    if (stepsOut) a.steer.pursue(victim, { within: 2 * a.radius + SWORD_REACH / 2 })
    else goTo(a, postOf(a), { orNearest: true, within: 2 * a.radius })
    if (victim === NONE) a.steer.off('face')
    else a.steer.face(victim)
    return RUNNING
  },
})

const defend = action<Data>('defend', {
  update(a) {
    const isReady = a.ai.tick >= battle.agents(a.ai).struckAt[a.entity] + BLOW_SECONDS * a.ai.tickRate
    if (isReady && isAlive(a.ai, a.data.victim)) strikeVictim(a)
    return RUNNING
  },
})

const hold = reactiveSequence<Data>(
  condition('is to hold', (a) => a.kind === BLUE && isOrderInForce(a.ai)),
  parallel({ needs: 1 }, keepPost, defend),
)

const fight = sequence<Data>(
  condition('sees an enemy', (a) => a.nearestSeen() !== NONE),
  action('pick a victim', { enter: (a) => void (a.data.victim = pickVictim(a)) }),
  reactiveSequence(
    condition('victim in view', (a) => isAlive(a.ai, a.data.victim) && a.sees(a.data.victim)),
    parallel(
      { needs: 1 },
      closeIn,
      repeat(3, sequence(attack, action('call out', { enter: shareSighting }), wait(BLOW_SECONDS))),
    ),
  ),
)

const search = selector(
  sequence(
    condition('remembers an enemy', (a) => a.memories().length > 0),
    timeout(
      4,
      walkTo('investigate', (a) => a.memories()[0], { orNearest: true, within: 40 }),
    ),
    action('give up', { enter: (a) => a.forget() }),
  ),
  timeout(
    5,
    walkTo('advance', (a) => randomSpot(a.ai, inset(boundsOf(a.ai), 200), a.radius, () => a.random()), {
      orNearest: true,
      within: 60,
    }),
  ),
)

export const soldier = defineTree({
  name: 'soldier',
  data,
  root: reactiveSelector(obey, hold, cooldown(12, recover), fight, search),
})

export const roam = defineTree({ name: 'roam', root: search })
