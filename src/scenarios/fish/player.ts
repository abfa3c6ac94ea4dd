import { type Ai, type Input, NONE } from '../../index.js'
import { secondsToOpening, strike } from './fight.js'
import { type Fish, fishOf, MEDIUM, PREDATOR, rules, SMALL, tank } from './rules.js'

/** The scripted player swims more gently than a person can. */
const SCRIPT_EFFORT = 0.68
const SCRIPT_CAUTION = 45
/** It spends this share of each period looking for a fight, and the rest feeding. */
const SCRIPT_PERIOD_SECONDS = 30
const SCRIPT_BRAWLING = 0.6

export function isScripted(ai: Ai): boolean {
  const { playedUntil, byPointer, wishX, wishY } = tank.world(ai)
  return ai.tick >= playedUntil && (byPointer || (wishX === 0 && wishY === 0))
}

export function playerSpeed(a: Fish): number {
  return rules(a.ai).playerSpeed * (isScripted(a.ai) ? SCRIPT_EFFORT : 1)
}

function swimByScript(a: Fish): void {
  const predator = a.nearestSeen(PREDATOR)
  const brawling = (a.ai.tick / a.ai.tickRate) % SCRIPT_PERIOD_SECONDS > SCRIPT_PERIOD_SECONDS * (1 - SCRIPT_BRAWLING)
  const rival = brawling ? fishOf(a.ai, a.nearestSeen(MEDIUM)) : undefined
  const meal = a.nearestSeen(SMALL)
  if (a.distanceTo(predator) < SCRIPT_CAUTION) a.steer.evade(predator)
  else if (rival) a.steer.arrive(rival, { within: 3 * a.radius })
  else if (meal !== NONE && !brawling) a.steer.pursue(meal)
  else return a.steer.wander()
  a.steer.off('wander')
}

export function swim(a: Fish): void {
  const { byPointer, wishX, wishY } = tank.world(a.ai)
  for (const behavior of ['evade', 'pursue', 'matchVelocity'] as const) a.steer.off(behavior)
  // Switching it off and on again would make a new order in every tick, and none would last long enough to get stuck.
  if (!byPointer || isScripted(a.ai)) a.steer.off('arrive')
  if (isScripted(a.ai)) return swimByScript(a)
  a.steer.off('wander')
  if (byPointer) a.steer.arrive({ x: wishX, y: wishY })
  else a.steer.matchVelocity({ x: wishX * a.maxSpeed, y: wishY * a.maxSpeed })
}

/** It strikes about once a beat, and not always at the right time. */
export function strikeByScript(a: Fish): void {
  if (!isScripted(a.ai) || !rules(a.ai).scriptStrikes || a.ai.tick < a.data.strikeUntil) return
  if (a.random() * a.ai.tickRate < (secondsToOpening(a) <= 0 ? 0.7 : 0.4)) strike(a)
}

function notePlay(ai: Ai): void {
  const state = tank.world(ai)
  if (isScripted(ai)) Object.assign(state, { mealsBefore: state.playerMeals, winsBefore: state.playerWins })
  state.playedUntil = ai.tick + rules(ai).takeover * ai.tickRate
}

function setWish(ai: Ai, byPointer: boolean, wishX: number, wishY: number): void {
  notePlay(ai)
  Object.assign(tank.world(ai), { byPointer, wishX, wishY })
}

export const playerInputs: Record<string, (ai: Ai, input: Required<Input>) => void> = {
  /** A direction, held until the next input. */
  move(ai, { x, y }) {
    const size = Math.max(1, Math.sqrt(x * x + y * y))
    setWish(ai, false, x / size, y / size)
  },
  moveTo: (ai, { x, y }) => setWish(ai, true, x, y),
  strike(ai) {
    notePlay(ai)
    const player = fishOf(ai, tank.world(ai).player)
    if (player) strike(player)
  },
}
