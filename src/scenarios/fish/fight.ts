import { NONE } from '../../index.js'
import { type Fish, fishOf, MEDIUM, PLAYER, rules, tank } from './rules.js'

/** Nine hundred sixtieths do not add up exactly. */
const ROUNDING = 1e-6

export function meetsPlayer(a: Fish): boolean {
  const player = a.kind === MEDIUM ? fishOf(a.ai, a.nearestSeen(PLAYER)) : undefined
  return (
    player?.state === 'Play' && !fishOf(a.ai, player.data.opponent) && a.distanceTo(player) <= rules(a.ai).meetRange
  )
}

export function challenge(a: Fish): void {
  const player = fishOf(a.ai, a.nearestSeen(PLAYER))
  if (!player) return
  a.data.opponent = player.self
  player.data.opponent = a.self
  tank.world(a.ai).fights++
}

export function endFight(a: Fish): void {
  const opponent = fishOf(a.ai, a.data.opponent)
  if (opponent) opponent.data.opponent = NONE
  a.data.opponent = NONE
  a.data.strikeUntil = 0
}

/** Seconds until the next opening for a strike; zero or less while one lasts. */
export function secondsToOpening(a: Fish): number {
  const { beat, opening } = rules(a.ai)
  return beat - opening - (a.timeInState % beat)
}

export function strike(player: Fish): void {
  if (player.state !== 'Fight') return
  player.data.strikeLanded = secondsToOpening(player) <= 0
  player.data.strikeUntil = player.ai.tick + Math.round(rules(player.ai).strikeTime * player.ai.tickRate)
}

/** The challenger keeps the score for both, so that neither gains from thinking first. */
function drainBoth(challenger: Fish, player: Fish): void {
  const loss = rules(player.ai).drain / player.ai.tickRate
  const striking = player.ai.tick < player.data.strikeUntil
  const landed = striking && player.data.strikeLanded
  challenger.data.energy -= landed ? 2 * loss : loss
  player.data.energy -= landed ? 0 : striking ? 2 * loss : loss
}

/** They square up, and close in for each opening. */
export function spar(a: Fish): void {
  const opponent = fishOf(a.ai, a.data.opponent)
  if (opponent?.state !== 'Fight') return
  if (a.kind === MEDIUM) drainBoth(a, opponent)
  const gap = (a.radius + opponent.radius) * (secondsToOpening(a) <= 0 ? 1.25 : 2.3)
  const distance = a.distanceTo(opponent)
  const away =
    distance > 0
      ? { x: (a.x - opponent.x) / distance, y: (a.y - opponent.y) / distance }
      : { x: a.kind === MEDIUM ? 1 : -1, y: 0 }
  a.steer.arrive({ x: (a.x + opponent.x + away.x * gap) / 2, y: (a.y + opponent.y + away.y * gap) / 2 })
  a.steer.face(opponent.self)
}

function isDrained(a: Fish): boolean {
  return a.data.energy <= rules(a.ai).spentEnergy + ROUNDING
}

/** A tie goes to the challenger. */
export function isSpent(a: Fish): boolean {
  const opponent = fishOf(a.ai, a.data.opponent)
  return isDrained(a) && !(a.kind === MEDIUM && opponent && isDrained(opponent))
}

/** Runs before the loser's exit has ended the pairing. */
export function rewardWinner(loser: Fish): void {
  const winner = fishOf(loser.ai, loser.data.opponent)
  if (!winner || !isSpent(loser)) return
  const { prize, fullEnergy } = rules(loser.ai)
  winner.data.energy = Math.min(fullEnergy, winner.data.energy + prize)
  if (winner.kind === PLAYER) tank.world(loser.ai).playerWins++
}
