import type { Ai } from '../../index.js'
import { game, rules } from './rules.js'

export function waveEndsAt(ai: Ai): number {
  return game.world(ai).waveEndedAt + Math.round(rules(ai).waveTime * ai.tickRate)
}

export function tallyOfWave(ai: Ai): { shot: number; arrived: number } {
  const { kills, killsBefore, arrivals, arrivalsBefore } = game.world(ai)
  return { shot: kills - killsBefore, arrived: arrivals - arrivalsBefore }
}

/** A wave is won unless more walkers reach the player than are shot. The next one starts at once, with the same towers. */
export function judgeWave(ai: Ai): void {
  if (ai.tick < waveEndsAt(ai)) return
  const state = game.world(ai)
  const { shot, arrived } = tallyOfWave(ai)
  const wonLastWave = shot >= arrived
  state[wonLastWave ? 'wavesWon' : 'wavesLost']++
  Object.assign(state, { wonLastWave, waveEndedAt: ai.tick, killsBefore: state.kills, arrivalsBefore: state.arrivals })
}
