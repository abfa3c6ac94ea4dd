import { type Ai, defineExtension, parametersOf, type ParameterValues } from '../../index.js'
import { amount, count } from '../support.js'

export const WALKER = 1
export const PLAYER = 2
/** A kind that some walkers have too. */
export const BREAKER = 4
/** The ways of moving. */
export const ON_FOOT = 1
export const FLYING = 2
export const WALKER_RADIUS = 6
export const PLAYER_RADIUS = 9

export const parameters = {
  agents: count(400, 'Number of walkers'),
  baseline: { default: false, description: 'Chase by plain pursue, without paths, to see what navigation costs' },
  flyers: amount(0.08, 0, 1, 'The share of the walkers that fly over walls and mud'),
  breakers: amount(0.08, 0, 1, 'The share of the others that break palisades and towers'),
  walkerSpeed: amount(80, 1, 400, 'Top speed of a walker'),
  playerSpeed: amount(70, 1, 400, 'Top speed of the player'),
  mudSpeed: amount(0.4, 0.05, 1, 'What mud multiplies a speed by'),
  buildEvery: amount(2, 0, 60, 'Seconds between the towers that the scripted player builds; 0 for none'),
  towerRange: amount(110, 0, 1000, 'How far a tower shoots'),
  reload: amount(0.5, 0.05, 10, 'Seconds between a tower’s shots'),
  waveTime: amount(60, 5, 3600, 'Seconds that a wave lasts'),
  takeover: amount(15, 0, 600, 'Seconds without input before the scripted player takes over'),
}

export function rules(ai: Ai): ParameterValues<typeof parameters> {
  return parametersOf(ai, parameters)
}

/** Where a tower's values are in `towers`. */
export const enum Tower {
  Id,
  X,
  Y,
  /** When it last fired, and at what place. */
  FiredAt,
  AimX,
  AimY,
  Size,
}

/** Why a tower cannot be built. */
export const enum Refusal {
  SealsWay,
  NoRoom,
  OffMap,
}

export const game = defineExtension({
  name: 'horde',
  worldData: {
    player: 'ref',
    arrivals: 'i32',
    kills: 'i32',
    towers: 'list',
    /** The ids of the towers that a person has built, which the script leaves alone. */
    ownTowers: 'list',
    /** The x and y of each lair. */
    lairs: 'list',
    /** For each palisade that is down: when it is to be mended, and its left, top, width and height. */
    breaches: 'list',
    broken: 'i32',
    /** How many of a person's towers were refused, and the latest of them. */
    refusals: 'i32',
    refusedFor: 'i32',
    refusedAt: 'i32',
    refusedX: 'f32',
    refusedY: 'f32',
    /** The ticks until which a person, and not the script, is walking and building. */
    walksUntil: 'i32',
    buildsUntil: 'i32',
    wavesWon: 'i32',
    wavesLost: 'i32',
    /** When the last wave ended, whether the player won it, and the totals as they stood then. */
    waveEndedAt: 'i32',
    wonLastWave: 'bool',
    killsBefore: 'i32',
    arrivalsBefore: 'i32',
  },
})
