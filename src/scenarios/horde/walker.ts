import { addEntity } from 'bitecs'
import { type Agent, type Ai, attach, defineMachine, type Point } from '../../index.js'
import { goTo } from '../../navigation/index.js'
import { randomSpot } from '../support.js'
import { LAIR_RADIUS, lairsOf } from './map.js'
import { game, rules, WALKER, WALKER_RADIUS } from './rules.js'

/** A walker that cannot get to the player waits this long, and then goes back to a lair. */
const GIVE_UP_SECONDS = 2

function chasePlayer(a: Agent): void {
  const { player } = game.world(a.ai)
  if (rules(a.ai).baseline) a.steer.pursue(player)
  else goTo(a, player)
}

function moveToLair(a: Agent): void {
  const lairs = lairsOf(a.ai)
  const { x, y } = lairs[Math.floor(a.random() * lairs.length)]
  const lair = { x: x - LAIR_RADIUS, y: y - LAIR_RADIUS, width: 2 * LAIR_RADIUS, height: 2 * LAIR_RADIUS }
  a.teleport(randomSpot(a.ai, lair, WALKER_RADIUS))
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
  global: { on: { START_OVER: { to: 'Chase' } } },
  states: {
    Chase: { enter: chasePlayer, on: { UNREACHABLE: { to: 'CutOff' } } },
    CutOff: { enter: (a) => a.stop(), transitions: [{ after: GIVE_UP_SECONDS, to: 'Chase', run: moveToLair }] },
  },
})

export function spawnWalker(ai: Ai, { x, y }: Point): void {
  const steering = { maxSpeed: rules(ai).walkerSpeed, maxForce: 400, neighborRadius: 16, always: { separate: true } }
  attach(ai, addEntity(ai.world), { x, y, kind: WALKER, radius: WALKER_RADIUS, machine: walker, steering })
}
