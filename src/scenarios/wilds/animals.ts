import { addEntity } from 'bitecs'
import { type Ai, attach, defineMachine, directionOf, type Point, random, seeing } from '../../index.js'
import { goTo } from '../../navigation/index.js'
import { FOX, game, RADIUS, RAMBLER } from './rules.js'

export const hare = defineMachine({
  name: 'hare',
  initial: 'Graze',
  guards: { seesDanger: seeing(RAMBLER | FOX) },
  states: {
    Graze: { maxSpeed: 30, enter: (a) => a.steer.wander(), transitions: [{ when: 'seesDanger', to: 'Bolt' }] },
    Bolt: { enter: (a) => a.steer.evade(a.nearestSeen()), transitions: [{ after: [1, 2], to: 'Graze' }] },
  },
})

export const fox = defineMachine({
  name: 'fox',
  initial: 'Prowl',
  guards: { seesRambler: seeing(RAMBLER) },
  states: {
    Prowl: { maxSpeed: 60, enter: (a) => a.steer.wander(), transitions: [{ when: 'seesRambler', to: 'Trail' }] },
    Trail: {
      enter: (a) => goTo(a, game.world(a.ai).rambler, { within: 90, orNearest: true }),
      transitions: [{ after: [4, 8], to: 'Bored' }],
    },
    Bored: { maxSpeed: 60, enter: (a) => a.steer.wander(), transitions: [{ after: 6, to: 'Prowl' }] },
  },
})

export function spawnAnimal(ai: Ai, { x, y }: Point, kind: number): void {
  attach(ai, addEntity(ai.world), {
    x,
    y,
    kind,
    radius: RADIUS,
    heading: directionOf(random(ai) * 2 * Math.PI),
    machine: kind === FOX ? fox : hare,
    steering: { maxSpeed: 160, always: { separate: true, avoidObstacles: true } },
    perception: kind === FOX ? { range: 400, watches: RAMBLER } : { range: 110, watches: RAMBLER | FOX, notices: 1 },
  })
}
