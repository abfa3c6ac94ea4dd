import { type Ai, defineExtension, parametersOf, type ParameterValues } from '../../index.js'
import { amount, count } from '../support.js'

/** A cat that is carried or caged has no kind, so that it is not seen. */
export const KEEPER = 1
export const CAT = 2

export const parameters = {
  keepers: count(1, 'Number of keepers, each with a house and a cat of its own', 5000, 1),
  helpers: count(0, 'More keepers in each house, who share its rounds and search with the first', 8),
  gameTime: amount(180, 5, 3600, 'Seconds on the clock'),
  patrolSpeed: amount(80, 1, 500, "The keeper's speed on patrol"),
  searchSpeed: amount(125, 1, 500, "The keeper's speed when searching"),
  carrySpeed: amount(85, 1, 500, "The keeper's speed with the cat in its hands"),
  catSpeed: amount(150, 1, 500, "The cat's speed"),
  sight: amount(240, 0, 2000, 'How far the keeper sees'),
  fov: amount(2.1, 0, 6.3, "The keeper's field of view, in radians"),
  memory: amount(12, 0, 120, 'Seconds for which a stimulus is remembered'),
  meowRange: amount(700, 1, 2000, 'How far a meow carries'),
  crashRange: amount(900, 1, 2000, 'How far the noise of something breaking carries'),
  searchAbove: amount(0.45, 0.01, 0.99, 'Attention above which the keeper searches'),
  patrolBelow: amount(0.2, 0, 0.99, 'Attention below which it patrols again'),
  calming: amount(0.07, 0.001, 10, 'Attention lost each second while nothing happens'),
  anger: amount(5, 0, 120, 'Seconds for which a very angry keeper does not calm down'),
  patience: amount(30, 0.1, 3600, 'Seconds of searching after which the keeper ignores meows from the same place'),
  searchRadius: amount(110, 0, 1000, 'How far round a stimulus the keeper searches'),
  ignoreTime: amount(4, 0, 60, 'Seconds for which the keeper ignores a cat that it has lost hold of'),
  wriggles: count(8, 'Quick struggles that it takes to break free on the way', 100, 1),
  rattles: count(14, 'Quick struggles that it takes to break out of a cage', 100, 1),
  takeover: amount(20, 0, 3600, 'Seconds without input after which the scripted cat takes over'),
} as const

export function rules(ai: Ai): ParameterValues<typeof parameters> {
  return parametersOf(ai, parameters)
}

export const game = defineExtension({
  name: 'game',
  agentData: {
    /** For a keeper: when its last game ended, and whether it won that. */
    lastGameAt: 'i32',
    wonLastGame: 'bool',
    /** For a cat: the place that it meows from, and for how long its keeper has searched since it began to. */
    hasDen: 'bool',
    denX: 'f32',
    denY: 'f32',
    searchedTicks: 'i32',
  },
  worldData: {
    books: 'i32',
    caged: 'i32',
    escapes: 'i32',
    catWins: 'i32',
    keeperWins: 'i32',
    /** The score as the player took over from the script. */
    catWinsBefore: 'i32',
    keeperWinsBefore: 'i32',
    /** Sets, as bits: the level's markers that are collected or broken, and the rooms of a house that a keeper has been in. */
    used: 'list',
    visited: 'list',
    player: 'ref',
    playedUntil: 'i32',
    wishX: 'f32',
    wishY: 'f32',
  },
})

/** A list is replaced whole, so with thousands of houses it pays to keep it short. */
const BITS = 30

export function isMarked(ai: Ai, list: 'used' | 'visited', place: number): boolean {
  return ((game.world(ai)[list][Math.floor(place / BITS)] >> (place % BITS)) & 1) === 1
}

/** Adds places to one of the game's sets, or takes them out. */
export function mark(ai: Ai, list: 'used' | 'visited', places: readonly number[], marked: boolean): void {
  const changing = places.filter((place) => isMarked(ai, list, place) !== marked)
  if (changing.length === 0) return
  const words = [...game.world(ai)[list]]
  for (const place of changing) {
    while (words.length * BITS <= place) words.push(0)
    words[Math.floor(place / BITS)] ^= 1 << (place % BITS)
  }
  game.world(ai)[list] = words
}
