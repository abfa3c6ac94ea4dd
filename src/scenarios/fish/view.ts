import { agent, listAgents } from '../../index.js'
import { secondsToOpening } from './fight.js'
import { isScripted } from './player.js'
import { type Fish, fishOf as findFish, MEDIUM, PLAYER, PREDATOR, rules, tank as score } from './rules.js'
import { boundsOf } from '../support.js'
import { fishOf } from '../art/animals.js'
import type { Frame, Readout, View } from '../../workbench/index.js'
import { fade, isInView, noise } from '../art/drawing.js'

const WATER_BANDS = 48
/** Decoration is drawn for at most this width of tank at a time. */
const DECORATED_WIDTH = 1500
const MAX_BARS = 80
const ENDINGS: Record<string, string | undefined> = { Eaten: 'You were eaten.', Dead: 'You lost the fight.' }

function drawWeedsAndBubbles({ ai, below, view, seconds }: Frame): void {
  if (view.width > DECORATED_WIDTH) return
  const tank = boundsOf(ai)
  const floor = tank.y + tank.height
  for (
    let spot = Math.floor(Math.max(view.x, tank.x) / 14);
    spot * 14 < Math.min(view.x + view.width, tank.x + tank.width - 18);
    spot++
  ) {
    const x = spot * 14 + 4 + noise(spot) * 10
    const tall = 14 + noise(spot + 0.3) ** 2 * 48
    const sway = Math.sin(seconds * 0.9 + spot) * tall * 0.1
    below
      .moveTo(x, floor - 3)
      .bezierCurveTo(x + 4 - sway, floor - tall * 0.4, x - 4 + sway, floor - tall * 0.7, x + sway * 1.5, floor - tall)
    below.stroke({ color: spot % 3 ? '#2f9c74' : '#5fb869', alpha: 0.75, width: 1.7, cap: 'round' })
    for (let bubble = 0; bubble < 2; bubble++) {
      const risen =
        (seconds * (7 + 8 * noise(spot + bubble / 7)) + noise(spot * 3 + bubble) * tank.height) % (tank.height - 6)
      below
        .circle(x + Math.sin(risen / 7) * 1.5, floor - 3 - risen, 0.5 + noise(spot + bubble / 3))
        .stroke({ color: '#d8f3ff', alpha: 0.4, width: 0.3 })
    }
  }
}

/** The notch is where a fighter is spent. */
function drawEnergyBars({ ai, above, view, fraction }: Frame): void {
  if (view.width > DECORATED_WIDTH) return
  const { fullEnergy, spentEnergy } = rules(ai)
  const back = (1 - fraction) / ai.tickRate
  const fighters = listAgents(ai, MEDIUM | PLAYER)
    .map((ref) => agent(ai, ref) as Fish)
    .filter(({ x, y }) => isInView(view, x, y))
  for (const fish of fighters.slice(0, MAX_BARS)) {
    const [x, y] = [fish.x - fish.vx * back, fish.y - fish.vy * back]
    above.roundRect(x - 6, y + 6.5, 12, 1.6, 0.8).fill({ color: '#06121c', alpha: 0.7 })
    above
      .roundRect(x - 6, y + 6.5, Math.max(0, (12 * fish.data.energy) / fullEnergy), 1.6, 0.8)
      .fill(fish.state === 'Fight' ? '#ffc857' : '#7fe0a8')
    above.rect(x - 6 + (12 * spentEnergy) / fullEnergy, y + 6.2, 0.35, 2.2).fill('#fff')
    if (fish.kind !== PLAYER || fish.state !== 'Fight') continue
    const wait = secondsToOpening(fish)
    above
      .circle(x, y, 8 + 12 * Math.max(0, wait))
      .stroke({ color: wait <= 0 ? '#7fe0a8' : '#fff', alpha: wait <= 0 ? 1 : 0.4, width: wait <= 0 ? 1.2 : 0.4 })
  }
}

function strikeReadout(player: Fish): Readout {
  const open = secondsToOpening(player) <= 0
  const result = player.data.strikeLanded ? 'A hit!' : 'Missed'
  return {
    label: 'strike',
    text: player.ai.tick < player.data.strikeUntil ? result : open ? 'Now!' : 'Wait',
    urgent: open,
  }
}

export const view: View = {
  overlays: ['states'],
  creatures: [
    fishOf('#ffe066', '#f2a93b'),
    fishOf('#b48cf2', '#7d55c7', { stripes: '#6a46b0' }),
    fishOf('#ff7f36', '#d9531c', { stripes: '#fff' }),
    fishOf('#8a9bad', '#5f7184', { teeth: true }),
  ],
  paint(particle, handle, pose) {
    const fish = handle as Fish
    const { species } = fish.data
    const { state } = fish
    particle.texture = pose(
      Math.log2(species),
      fish.kind === 0 ? 0 : (fish.speed > 26 ? 4 : 2) / (species === PREDATOR ? 2 : 1),
    )
    // A fish keeps its back up whichever way it swims, until it dies.
    if (Math.abs(particle.rotation) > Math.PI / 2 !== (state === 'Dead')) particle.scaleY *= -1
    fade(particle, state === 'Eaten' ? Math.max(0, 1 - 4 * fish.timeInState) : state === 'Dead' ? 0.55 : 1)
  },
  scenery({ ai, pen, trace }) {
    const { x, y, width, height } = boundsOf(ai)
    for (let band = 0; band < WATER_BANDS; band++) {
      const depth = band / WATER_BANDS
      pen
        .rect(x, y + depth * height, width, height * (1 - depth))
        .fill({ r: 30 - 21 * depth, g: 122 - 76 * depth, b: 166 - 82 * depth })
    }
    for (let ray = 0; ray < 5; ray++) {
      const left = x + width * (0.04 + 0.16 * ray + 0.04 * noise(ray))
      pen
        .poly([left, y, left + width * 0.04, y, left + width * 0.24, y + height, left + width * 0.12, y + height])
        .fill({ color: '#fff', alpha: 0.03 })
    }
    const dunes = Array.from({ length: 61 }, (_, step) => [
      x + (width * step) / 60,
      y + height - 5 - 2 * Math.sin(step * 0.5) - noise(step),
    ]).flat()
    pen.poly([x, y + height, ...dunes, x + width, y + height]).fill('#b59f6e')
    for (const obstacle of ai.level.obstacles) trace(obstacle)[obstacle.shape === 'wall' ? 'stroke' : 'fill']('#4a5866')
    pen.rect(x, y, width, height).stroke({ color: '#9fd8f0', alpha: 0.5, width: 1 })
  },
  animate(frame) {
    drawWeedsAndBubbles(frame)
    drawEnergyBars(frame)
  },
  readouts({ ai }) {
    const { player: ref, playerMeals, playerWins, mealsBefore, winsBefore } = score.world(ai)
    const player = findFish(ai, ref)
    if (!player) return []
    return [
      { label: 'orange fish', text: isScripted(ai) ? 'Scripted' : 'You' },
      {
        label: 'energy',
        text: player.data.energy.toFixed(0),
        meter: Number((player.data.energy / rules(ai).fullEnergy).toFixed(2)),
      },
      { label: 'fish eaten', text: String(playerMeals - (isScripted(ai) ? 0 : mealsBefore)) },
      { label: 'fights won', text: String(playerWins - (isScripted(ai) ? 0 : winsBefore)) },
      ...(player.state === 'Fight' ? [strikeReadout(player)] : []),
    ]
  },
  result({ ai }) {
    const { player, playerMeals, playerWins, mealsBefore, winsBefore } = score.world(ai)
    const ending = isScripted(ai) ? undefined : ENDINGS[findFish(ai, player)?.state ?? '']
    return ending && `${ending} Fish eaten: ${playerMeals - mealsBefore}. Fights won: ${playerWins - winsBefore}.`
  },
  tools: { moveTo: 'Swim there', spawn: 'Spawn' },
  tool: 'moveTo',
  keys: { ' ': { action: 'strike', label: 'strike when the ring closes' } },
}
