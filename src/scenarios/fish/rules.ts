import {
  agent,
  type Agent,
  type Ai,
  defineExtension,
  isAlive,
  parametersOf,
  type ParameterValues,
  type Ref,
} from '../../index.js'
import { amount, count } from '../support.js'

/** A living fish's kind is its species. One that is eaten or dead has none, so that nobody sees it. */
export const SMALL = 1
export const MEDIUM = 2
export const PLAYER = 4
export const PREDATOR = 8
export const SPECIES_NAMES = { small: SMALL, medium: MEDIUM, player: PLAYER, predator: PREDATOR }

export const parameters = {
  predators: count(1, 'Number of predators', 20_000),
  medium: count(2, 'Number of medium fish', 40_000),
  small: count(8, 'Number of small fish'),
  smallSpeed: amount(20, 1, 200, "A small fish's top speed when roaming"),
  mediumSpeed: amount(19, 1, 200, "A medium fish's top speed when roaming"),
  predatorSpeed: amount(18, 1, 200, "A predator's top speed when roaming"),
  playerSpeed: amount(44, 1, 200, "The player's top speed"),
  slowest: amount(0.45, 0, 1, "A roaming fish's lowest speed, as a share of its top speed"),
  hurry: amount(1.45, 1, 5, 'Speed when avoiding or hunting, as a multiple of the roaming speed'),
  dash: amount(2, 1, 5, "A small fish's speed when evading, as a multiple of the roaming speed"),
  mediumDash: amount(2.11, 1, 5, 'The same for a medium fish'),
  lunge: amount(2.35, 1, 5, 'Speed when chasing, as a multiple of the roaming speed'),
  smallFearsPredator: amount(27, 0, 100, 'A small fish avoids a predator within this distance'),
  smallFearsMedium: amount(26, 0, 100, 'A small fish avoids a medium fish or the player within this distance'),
  mediumFearsPredator: amount(35, 0, 100, 'A medium fish avoids a predator within this distance'),
  clearance: amount(1.4, 1, 3, 'A fish is clear of its spook at this multiple of that distance'),
  nerves: amount(1.1, 0, 10, 'Least seconds that a fish avoids or evades'),
  huntRange: amount(36, 0, 100, 'How near prey must be for a hunter to find it'),
  meetRange: amount(24, 0, 100, 'How near the player must be for a medium fish to challenge it'),
  stamina: amount(3.5, 0, 60, 'Seconds after which a chase is lost'),
  digestion: amount(3, 0, 60, 'Seconds that a meal adds before the next hunger'),
  pause: amount(2.5, 0, 60, 'Seconds until an eaten or dead fish respawns'),
  fullEnergy: amount(750, 1, 10_000, 'Energy when full'),
  intimidation: amount(75, 0, 10_000, 'Energy that entering a fight costs'),
  drain: amount(25, 0.1, 1000, 'Energy that each fighter loses a second'),
  spentEnergy: amount(300, 0, 10_000, 'Energy at which a fighter is spent'),
  prize: amount(200, 0, 10_000, 'Energy that the winner regains'),
  beat: amount(1.5, 0.2, 10, 'Seconds from one opening for a strike to the next'),
  opening: amount(0.5, 0.05, 10, 'Seconds that an opening lasts'),
  strikeTime: amount(0.75, 0, 10, 'Seconds for which a strike has effect'),
  takeover: amount(15, 0, 3600, 'Seconds without input after which the scripted player takes over'),
  scriptStrikes: { default: true, description: 'Whether the scripted player strikes' },
} as const

export function rules(ai: Ai): ParameterValues<typeof parameters> {
  return parametersOf(ai, parameters)
}

export const data = {
  species: 'u8',
  energy: 'f64',
  justAte: 'bool',
  spook: 'ref',
  hunter: 'ref',
  prey: 'ref',
  opponent: 'ref',
  /** The player's latest strike: the tick at which it wears off, and whether it was well timed. */
  strikeUntil: 'i32',
  strikeLanded: 'bool',
} as const

export type Fish = Agent<typeof data>

export const tank = defineExtension({
  name: 'tank',
  worldData: {
    eaten: 'i32',
    fights: 'i32',
    playerMeals: 'i32',
    playerWins: 'i32',
    /** Those two as the player took over from the script. */
    mealsBefore: 'i32',
    winsBefore: 'i32',
    player: 'ref',
    playedUntil: 'i32',
    byPointer: 'bool',
    wishX: 'f32',
    wishY: 'f32',
  },
})

/** Another fish, unless it is gone. */
export function fishOf(ai: Ai, ref: Ref): Fish | undefined {
  return isAlive(ai, ref) ? (agent(ai, ref) as Fish) : undefined
}

export function roamingSpeed(a: Fish): number {
  const { smallSpeed, mediumSpeed, predatorSpeed, playerSpeed } = rules(a.ai)
  const { species } = a.data
  return species === SMALL
    ? smallSpeed
    : species === MEDIUM
      ? mediumSpeed
      : species === PREDATOR
        ? predatorSpeed
        : playerSpeed
}
