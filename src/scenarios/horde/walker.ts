import { addEntity } from 'bitecs'
import type { ObstacleId } from '../../index.js'
import { type Agent, type Ai, attach, defineMachine, type Point } from '../../index.js'
import { blockedBy, goTo } from '../../navigation/index.js'
import { breakDown } from './breaches.js'
import { lairsOf, spotInLair } from './places.js'
import { BREAKER, FLYING, game, ON_FOOT, rules, WALKER, WALKER_RADIUS } from './rules.js'

/** A walker that cannot get to the player waits this long, and then goes back to a lair. */
const GIVE_UP_SECONDS = 2
const SMASH_SECONDS = 1.5

/** It keeps the breakers out of step with the flyers. */
const BREAKER_OFFSET = 5

function chasePlayer(a: Agent): void {
  const { player } = game.world(a.ai)
  if (rules(a.ai).baseline) a.steer.pursue(player)
  else goTo(a, player, { breaks: (a.kind & BREAKER) !== 0 })
}

function moveToLair(a: Agent): void {
  const lairs = lairsOf(a.ai)
  a.teleport(spotInLair(a.ai, lairs[Math.floor(a.random() * lairs.length)], () => a.random()))
  a.stop()
}

/** Starts a walker afresh from a lair, so that the horde keeps its size. */
export function sendBack(a: Agent): void {
  moveToLair(a)
  a.send(a.self, 'START_OVER')
}

export const walker = defineMachine({
  name: 'walker',
  initial: 'Chase',
  messages: ['START_OVER'],
  guards: { isDown: (a) => blockedBy(a) === undefined },
  global: { on: { START_OVER: { to: 'Chase' } } },
  states: {
    Chase: { enter: chasePlayer, on: { UNREACHABLE: { to: 'CutOff' }, BLOCKED: { to: 'Smash' } } },
    Smash: {
      transitions: [
        { when: 'isDown', to: 'Chase' },
        { after: SMASH_SECONDS, to: 'Chase', run: (a) => breakDown(a.ai, blockedBy(a) as ObstacleId) },
      ],
    },
    CutOff: { enter: (a) => a.stop(), transitions: [{ after: GIVE_UP_SECONDS, to: 'Chase', run: moveToLair }] },
  },
})

export function spawnWalker(ai: Ai, { x, y }: Point): void {
  const steering = { maxSpeed: rules(ai).walkerSpeed, maxForce: 400, neighborRadius: 16, always: { separate: true } }
  // Every so many are of a sort, which draws nothing from the random stream.
  const isDue = (share: number, offset: number): boolean =>
    Math.floor((ai.agentCount + offset) * share) > Math.floor((ai.agentCount + offset - 1) * share)
  const moves = isDue(rules(ai).flyers, 0) ? FLYING : ON_FOOT
  const kind = moves === ON_FOOT && isDue(rules(ai).breakers, BREAKER_OFFSET) ? WALKER | BREAKER : WALKER
  attach(ai, addEntity(ai.world), { x, y, kind, moves, radius: WALKER_RADIUS, machine: walker, steering })
}
