import { defineMachine, isAlive, NONE } from '../../index.js'
import { challenge, endFight, isSpent, meetsPlayer, rewardWinner, spar } from './fight.js'
import {
  endChase,
  feedEater,
  findEater,
  findPrey,
  findSpook,
  isClearOfSpook,
  leaveTheLiving,
  respawn,
  startChase,
} from './food-chain.js'
import { playerSpeed, strikeByScript, swim } from './player.js'
import {
  data,
  type Fish,
  fishOf,
  MEDIUM,
  PLAYER,
  PREDATOR,
  roamingSpeed,
  rules,
  SMALL,
  SPECIES_NAMES,
} from './rules.js'

/** Prey this many hunting ranges away is lost. */
const LOST_AT = 1.5

function secondsToHunger(a: Fish): number {
  return 1 + Math.floor(a.random() * 3) + (a.data.justAte ? rules(a.ai).digestion : 0)
}

function avoidSpook(a: Fish): void {
  a.data.spook = findSpook(a) || a.data.spook
  const spook = fishOf(a.ai, a.data.spook)
  if (spook) a.steer.flee(spook)
}

/** The loser is the first to leave a fight, and its pairing still holds as it does. */
function describeFight(a: Fish): { winner?: string } {
  const winner = a.state === 'Fight' && isSpent(a) ? fishOf(a.ai, a.data.opponent) : undefined
  return winner ? { winner: `${winner.data.species === PLAYER ? 'player' : 'medium'}#${winner.self}` } : {}
}

const nerves = (a: Fish): number => rules(a.ai).nerves
const pause = (a: Fish): number => rules(a.ai).pause
const evadeIfChased = { when: 'chased', to: 'Evade' } as const
const respawnRows = [
  { after: pause, when: 'isPlayer', to: 'Play', run: respawn },
  { after: pause, to: 'Roam', run: respawn },
] as const

export const fish = defineMachine({
  name: 'fish',
  initial: 'Roam',
  data,
  valueNames: { species: SPECIES_NAMES },
  namedBy: 'species',
  describe: (a) => ({
    hunger: a.isIn('Hunt') || (a.isIn('Chase') && !a.data.justAte) ? 'hungry' : 'fed',
    threat: a.isIn('Avoid') || isAlive(a.ai, a.data.hunter) ? 'threatened' : 'safe',
    ...describeFight(a),
  }),
  guards: {
    caught: (a) => findEater(a) !== NONE,
    chased: (a) => isAlive(a.ai, a.data.hunter),
    biggerFishNear: (a) => findSpook(a) !== NONE,
    hungry: (a) => (a.kind & (MEDIUM | PREDATOR)) !== 0,
    clearOfSpook: isClearOfSpook,
    findsPrey: (a) => findPrey(a) !== NONE,
    meetsPlayer,
    caughtPrey: (a) => a.data.justAte,
    lostPrey: (a) => a.distanceTo(a.data.prey) > LOST_AT * rules(a.ai).huntRange,
    safe: (a) => !isAlive(a.ai, a.data.hunter),
    challenged: (a) => isAlive(a.ai, a.data.opponent),
    spent: isSpent,
    playerUnopposed: (a) => a.kind === PLAYER && !isAlive(a.ai, a.data.opponent),
    unopposed: (a) => !isAlive(a.ai, a.data.opponent),
    isPlayer: (a) => a.data.species === PLAYER,
  },
  global: { transitions: [{ when: 'caught', to: 'Eaten', run: feedEater }] },
  states: {
    Roam: {
      maxSpeed: roamingSpeed,
      enter(a) {
        a.steer.wander({ turnRate: 0.6 })
        if (a.kind !== SMALL) return
        a.steer.align()
        a.steer.cohere({ weight: 1.6 })
      },
      exit: (a) => void (a.data.justAte = false),
      transitions: [
        { when: 'isPlayer', to: 'Play' },
        evadeIfChased,
        { when: 'biggerFishNear', to: 'Avoid' },
        { after: secondsToHunger, when: 'hungry', to: 'Hunt' },
      ],
    },
    Avoid: {
      maxSpeed: (a) => roamingSpeed(a) * rules(a.ai).hurry,
      enter: avoidSpook,
      update: avoidSpook,
      exit: (a) => void (a.data.spook = NONE),
      transitions: [evadeIfChased, { after: nerves, when: 'clearOfSpook', to: 'Roam' }],
    },
    Hunt: {
      maxSpeed: (a) => roamingSpeed(a) * rules(a.ai).hurry,
      enter: (a) => a.steer.wander(),
      transitions: [
        { when: 'chased', to: 'Evade' },
        { when: 'findsPrey', to: 'Chase' },
        { when: 'meetsPlayer', to: 'Fight', run: challenge },
      ],
    },
    Chase: {
      maxSpeed: (a) => roamingSpeed(a) * rules(a.ai).lunge,
      enter: startChase,
      exit: endChase,
      transitions: [
        evadeIfChased,
        { when: 'caughtPrey', to: 'Roam' },
        { when: 'lostPrey', to: 'Roam' },
        { after: (a) => rules(a.ai).stamina, to: 'Roam' },
      ],
    },
    Evade: {
      maxSpeed: (a) => roamingSpeed(a) * (a.data.species === SMALL ? rules(a.ai).dash : rules(a.ai).mediumDash),
      enter: (a) => a.steer.evade(a.data.hunter),
      update(a) {
        if (a.data.hunter !== NONE && a.data.hunter !== a.target) a.steer.evade(a.data.hunter)
      },
      transitions: [{ after: nerves, when: 'safe', to: 'Roam' }],
    },
    Play: {
      maxSpeed: playerSpeed,
      update: swim,
      // A challenge that it did not live to answer ends too.
      exit: (a) => void (findEater(a) !== NONE && endFight(a)),
      transitions: [{ when: 'challenged', to: 'Fight' }],
    },
    Fight: {
      maxSpeed: (a) => rules(a.ai).mediumSpeed,
      enter: (a) => void (a.data.energy -= rules(a.ai).intimidation),
      update(a) {
        if (a.kind === PLAYER) strikeByScript(a)
        spar(a)
      },
      exit(a) {
        rewardWinner(a)
        endFight(a)
      },
      transitions: [
        { when: 'spent', to: 'Dead' },
        { when: 'playerUnopposed', to: 'Play' },
        { when: 'unopposed', to: 'Roam' },
      ],
    },
    Eaten: { enter: leaveTheLiving, transitions: respawnRows },
    Dead: { enter: leaveTheLiving, transitions: respawnRows },
  },
})
