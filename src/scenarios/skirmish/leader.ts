import { agent, type Agent, defineMachine, isAlive, NONE } from '../../index.js'
import { startTree } from '../../trees/index.js'
import { battle, foeOf, FULL_HEALTH, healthOf, pickVictim, strike } from './rules.js'
import { roam } from './soldier.js'

export const SLAM_RADIUS = 75
export const RALLY_RADIUS = 170

function slam(a: Agent): void {
  for (const foe of a.near(SLAM_RADIUS, foeOf(a))) strike(a, foe, 20, 330)
}

function rally(a: Agent): void {
  const { health } = battle.agents(a.ai)
  for (const { entity } of a.near(RALLY_RADIUS, a.kind).map((ref) => agent(a.ai, ref)))
    health[entity] = Math.max(health[entity], Math.min(FULL_HEALTH, health[entity] + 25))
}

/** It leads the red squad. A machine holds its moods, a choice picks its attack, and a tree finds the enemy. */
export const leader = defineMachine({
  name: 'leader',
  initial: 'March',
  guards: {
    seesEnemy: (a) => a.nearestSeen() !== NONE,
    reachesTarget: (a) => a.touches(a.target, 8),
    lostTarget: (a) => !isAlive(a.ai, a.target),
  },
  scores: {
    surrounded: (a) => 0.45 * a.near(SLAM_RADIUS, foeOf(a)).length,
    squadHurt: (a) => 0.4 * a.near(RALLY_RADIUS, a.kind).filter((friend) => healthOf(a.ai, friend) < 0.6).length,
    enemyInView: (a) => (a.nearestSeen() === NONE ? 0 : 0.5),
  },
  states: {
    March: { enter: (a) => startTree(a, roam), transitions: [{ when: 'seesEnemy', to: 'Think' }] },
    Think: {
      transitions: [
        {
          after: 0.6,
          choose: [
            { to: 'Slam', score: 'surrounded', cooldown: 5 },
            { to: 'Rally', score: 'squadHurt', cooldown: 15 },
            { to: 'Charge', score: 'enemyInView' },
          ],
        },
        { after: 1, to: 'March' },
      ],
    },
    Slam: { transitions: [{ after: 0.7, to: 'Think', run: slam }] },
    Rally: { transitions: [{ after: 1, to: 'Think', run: rally }] },
    Charge: {
      maxSpeed: 130,
      enter: (a) => a.steer.pursue(pickVictim(a) || a.nearestSeen() || a.self),
      transitions: [
        { when: 'reachesTarget', to: 'Think', run: (a) => strike(a, a.target, 18, 160) },
        { when: 'lostTarget', to: 'Think' },
        { after: 2, to: 'Think' },
      ],
    },
  },
})
