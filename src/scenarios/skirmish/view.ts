import { agent, type Ai, isAlive, listAgents, type Ref } from '../../index.js'
import type { Creature, Frame, View } from '../../workbench/index.js'
import { isInView } from '../art/drawing.js'
import { boundsOf, clockText } from '../support.js'
import { RALLY_RADIUS, SLAM_RADIUS } from './leader.js'
import { isOrderInForce, squadRadius } from './orders.js'
import { battle, BLUE, healthOf, RED } from './rules.js'

const BLOW_SECONDS = 0.2
const RIPPLE_SECONDS = 0.4
const MOST_DETAILED = 200
const SWORD = 'M0.3 0.8 L1.9 0.5'
const BOW = 'M0.7 -1 Q1.9 0 0.7 1 Z'

function unit(color: string, helmet: string, weapon: string): Creature {
  return (pen, swing) => {
    for (const side of [-1, 1]) pen.oval('#22262c', 0.5 * swing * side, 0.45 * side, 0.45, 0.3)
    pen.line('#e8e2d0', 0.2, weapon)
    pen.oval(color, 0, 0, 0.68, 1.05)
    pen.oval(helmet, 0.1, 0, 0.55)
  }
}

function drawUnit({ ai, below, above }: Frame, ref: Ref): void {
  const { x, y, radius, entity, state, timeInState } = agent(ai, ref)
  const { struck, struckAt } = battle.agents(ai)
  const freshness = 1 - (ai.tick - struckAt[entity]) / (BLOW_SECONDS * ai.tickRate)
  above.rect(x - radius, y - radius - 7, 2 * radius, 2.5).fill('#10151d')
  above.rect(x - radius, y - radius - 7, 2 * radius * Math.max(0, healthOf(ai, ref)), 2.5).fill('#7fe0a8')
  if (state === 'Slam')
    below.circle(x, y, SLAM_RADIUS * Math.min(1, 0.3 + timeInState)).fill({ color: '#ff8a65', alpha: 0.3 })
  if (state === 'Rally')
    below.circle(x, y, RALLY_RADIUS * timeInState).stroke({ color: '#7fe0a8', alpha: 0.6, width: 3 })
  if (freshness <= 0 || !isAlive(ai, struck[entity] as Ref)) return
  const victim = agent(ai, struck[entity] as Ref)
  above.moveTo(x, y).lineTo(victim.x, victim.y).stroke({ color: '#ffe58a', alpha: freshness, width: 2 })
}

/** The ring spreads from the click, so that an order is seen to be taken. */
function drawFlag({ ai, below, above }: Frame): void {
  const { orderX: x, orderY: y, orderedAt } = battle.world(ai)
  const spread = Math.min(1, 0.3 + (ai.tick - orderedAt) / (RIPPLE_SECONDS * ai.tickRate))
  below
    .circle(x, y, spread * squadRadius(ai))
    .fill({ color: '#56b4e9', alpha: 0.15 })
    .stroke({ color: '#bfe6ff', alpha: 0.7, width: 2 })
  above.rect(x - 1, y - 34, 2, 34).fill('#f4f7fb')
  above.poly([x + 1, y - 34, x + 22, y - 27, x + 1, y - 20]).fill('#ffe58a')
}

function describeOrders(ai: Ai): string {
  if (!isOrderInForce(ai)) return 'Fighting freely'
  const isMarching = listAgents(ai, BLUE).some((ref) => battle.agents(ai).hasOrders[agent(ai, ref).entity] === 1)
  return isMarching ? 'Marching to the flag' : `Holding for ${clockText(ai, battle.world(ai).holdsUntil)}`
}

export const view: View = {
  overlays: ['queries'],
  creatures: [
    unit('#f0603c', '#ffc857', SWORD),
    ...['#56b4e9', '#f0603c'].flatMap((color) => [SWORD, BOW].map((weapon) => unit(color, '#dfe5ec', weapon))),
  ],
  paint(particle, a, pose) {
    const troop = (a.kind === BLUE ? 1 : 3) + battle.agents(a.ai).isArcher[a.entity]
    particle.texture = pose(a.state ? 0 : troop, a.speed < 4 ? 0 : 2.5)
  },
  scenery({ ai, pen, trace }) {
    const { x, y, width, height } = boundsOf(ai)
    pen.rect(x, y, width, height).fill('#4a5540')
    for (const { points } of ai.level.zones)
      pen.poly(points.flat()).fill('#2f6a38').stroke({ color: '#2f6a38', width: 10, join: 'round' })
    for (const obstacle of ai.level.obstacles) trace(obstacle)[obstacle.shape === 'wall' ? 'stroke' : 'fill']('#a39a88')
  },
  animate(frame) {
    const { ai, view: shown } = frame
    const units = listAgents(ai, BLUE | RED).filter((ref) => isInView(shown, agent(ai, ref).x, agent(ai, ref).y))
    if (isOrderInForce(ai)) drawFlag(frame)
    for (const ref of units.slice(0, MOST_DETAILED)) drawUnit(frame, ref)
  },
  readouts({ ai }) {
    const { blueWins, redWins } = battle.world(ai)
    return [
      { label: 'your squad', text: `${listAgents(ai, BLUE).length} standing` },
      { label: 'red squad', text: `${listAgents(ai, RED).length} standing` },
      { label: 'orders', text: describeOrders(ai) },
      { label: 'won : lost', text: `${blueWins} : ${redWins}` },
    ]
  },
  caption: () => ({
    text:
      'Click to plant a flag: your squad marches there and holds it. Without one it hunts by itself, and the wounded ' +
      'hide to heal. Walls stop arrows, and tall grass hides you. The big red leader slams a crowd and heals its own.',
  }),
  result({ ai }) {
    const { overAt, blueWonLast } = battle.world(ai)
    if (overAt === 0) return undefined
    return blueWonLast ? 'Your squad has won.' : 'Your squad has fallen.'
  },
  keys: { f: { action: 'release', label: 'fight freely' } },
  tools: { order: 'Send your squad' },
  tool: 'order',
}
