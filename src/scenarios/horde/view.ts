import { entityOf } from '../../index.js'
import type { Creature, Frame, View } from '../../workbench/index.js'
import { boundsOf, clockText, hasJustEnded } from '../support.js'
import { LAIR_RADIUS, lairsOf } from './places.js'
import { BREAKER, FLYING, game, PLAYER, Refusal, Tower } from './rules.js'
import { TOWER_SIZE, towerAt, towersOf } from './towers.js'
import { tallyOfWave, waveEndsAt } from './waves.js'

const SHOT_SECONDS = 0.2
const REFUSAL_SECONDS = 1.5
const REFUSALS: Record<Refusal, string> = {
  [Refusal.SealsWay]: 'That would seal the way',
  [Refusal.NoRoom]: 'There is no room there',
  [Refusal.OffMap]: 'That is off the map',
}

const beetle: Creature = (pen, swing) => {
  for (const [leg, x] of [-0.5, 0, 0.5].entries()) {
    const stride = 0.3 * swing * (leg === 1 ? -1 : 1)
    pen.line('#2a1420', 0.18, `M${1.5 * x + stride} -1.2 L${x} 0 L${1.5 * x - stride} 1.2`)
  }
  pen.oval('#7a2338', 0.75, 0, 0.42)
  pen.oval('#e2574c', -0.15, 0, 0.95, 0.75)
  pen.line('#7a2338', 0.1, 'M-1.05 0 L0.7 0')
}

const wasp: Creature = (pen, swing) => {
  for (const side of [-1, 1]) pen.oval('#dff3ff', -0.1, side * (0.9 + 0.25 * swing), 0.45, 0.85)
  pen.oval('#f2c230', -0.2, 0, 1.1, 0.5)
  for (const x of [-0.7, -0.2]) pen.line('#2a1420', 0.2, `M${x} -0.42 L${x} 0.42`)
  pen.oval('#2a1420', 0.85, 0, 0.38)
}

const rammer: Creature = (pen, swing) => {
  beetle(pen, swing)
  pen.oval('#6b4fc9', -0.15, 0, 1.1, 0.95)
  pen.line('#efe6ff', 0.35, 'M0.7 0 L1.7 0')
}

const knight: Creature = (pen, swing) => {
  for (const side of [-1, 1]) pen.oval('#1c3550', 0.5 * swing * side, 0.45 * side, 0.45, 0.3)
  pen.oval('#56b4e9', 0, 0, 0.7, 1.1)
  pen.oval('#f4f7fb', 0.1, 0, 0.6)
  pen.line('#1c3550', 0.16, 'M0.45 -0.3 L0.45 0.3')
}

function isRefusalShown(ai: Frame['ai']): boolean {
  const { refusals, refusedAt } = game.world(ai)
  return refusals > 0 && ai.tick - refusedAt < REFUSAL_SECONDS * ai.tickRate
}

function drawTowers({ ai, above }: Frame): void {
  const towers = towersOf(ai)
  for (let at = 0; at < towers.length; at += Tower.Size) {
    const [, x, y, firedAt, aimX, aimY] = towers.slice(at, at + Tower.Size)
    const freshness = 1 - (ai.tick - firedAt) / (SHOT_SECONDS * ai.tickRate)
    const angle = Math.atan2(aimY - y, aimX - x)
    above
      .roundRect(x - TOWER_SIZE / 2, y - TOWER_SIZE / 2, TOWER_SIZE, TOWER_SIZE, 3)
      .fill('#c9a45c')
      .stroke({ color: '#6b5224', width: 2 })
    if (freshness > 0)
      above
        .moveTo(x, y)
        .lineTo(aimX, aimY)
        .circle(aimX, aimY, 12 - 6 * freshness)
        .stroke({ color: '#ffe58a', alpha: freshness, width: 2 })
    above.circle(x, y, 8).fill('#4a3a1c')
    above
      .moveTo(x, y)
      .lineTo(x + 15 * Math.cos(angle), y + 15 * Math.sin(angle))
      .stroke({ color: '#2b210e', width: 5 })
  }
}

export const view: View = {
  overlays: [],
  tools: { build: 'Build or sell', spawn: 'Spawn' },
  tool: 'build',
  creatures: [beetle, knight, wasp, rammer],
  paint(particle, agent, pose) {
    if (agent.moves === FLYING) particle.texture = pose(2, 9)
    else particle.texture = pose(agent.kind & BREAKER ? 3 : Number(agent.kind === PLAYER), agent.speed < 4 ? 0 : 3)
  },
  scenery({ ai, pen, trace }) {
    const { x, y, width, height } = boundsOf(ai)
    const towerIds = towersOf(ai).filter((_, at) => at % Tower.Size === Tower.Id)
    pen.rect(x, y, width, height).fill('#3d5443')
    for (const { points } of ai.level.zones)
      pen.poly(points.flat()).fill('#5a4630').stroke({ color: '#5a4630', width: 4, join: 'round' })
    for (const lair of lairsOf(ai))
      pen.circle(lair.x, lair.y, LAIR_RADIUS).fill('#1d2420').stroke({ color: '#7a2338', width: 4 })
    for (const obstacle of ai.level.obstacles.filter(({ id }) => !towerIds.includes(id as number))) {
      trace(obstacle)
      if (obstacle.shape === 'wall') pen.stroke({ color: '#8d97a3', width: 3 })
      else pen.fill(obstacle.breakCost === undefined ? '#8d97a3' : '#9c6b3f')
    }
  },
  animate(frame) {
    const { ai, below, above } = frame
    const { Position } = ai.components
    const { player, refusedX, refusedY } = game.world(ai)
    const entity = entityOf(ai, player)
    if (entity)
      below.circle(Position.x[entity], Position.y[entity], 20).stroke({ color: '#bfe6ff', alpha: 0.7, width: 3 })
    drawTowers(frame)
    if (!isRefusalShown(ai)) return
    const half = TOWER_SIZE / 2
    for (const side of [-1, 1])
      above.moveTo(refusedX - half, refusedY - side * half).lineTo(refusedX + half, refusedY + side * half)
    above.stroke({ color: '#ff5a4d', width: 6, cap: 'round' })
  },
  readouts({ ai }) {
    const { wavesWon, wavesLost, refusedFor } = game.world(ai)
    const { shot, arrived } = tallyOfWave(ai)
    return [
      { label: 'Wave ends in', text: clockText(ai, waveEndsAt(ai)) },
      { label: 'Reached you', text: String(arrived) },
      { label: 'Shot', text: String(shot) },
      { label: 'Towers', text: String(towersOf(ai).length / Tower.Size) },
      { label: 'Won : lost', text: `${wavesWon} : ${wavesLost}` },
      ...(isRefusalShown(ai) ? [{ label: 'Refused', text: REFUSALS[refusedFor as Refusal], urgent: true }] : []),
    ]
  },
  caption: () => ({
    text: 'You are the blue knight. You lose a wave if more walkers reach you than your towers shoot.',
  }),
  result({ ai }) {
    const { waveEndedAt, wonLastWave } = game.world(ai)
    if (!hasJustEnded(ai, waveEndedAt)) return undefined
    return wonLastWave ? 'Your towers held the wave. You win!' : 'More reached you than were shot. You lose.'
  },
  /** A fingertip that touches a tower means that tower, wherever its middle is. */
  snap({ ai }, input, slack) {
    const at = input.action === 'build' ? towerAt(ai, input, slack / 2) : -1
    return at < 0 ? input : { ...input, x: towersOf(ai)[at + Tower.X], y: towersOf(ai)[at + Tower.Y] }
  },
}
