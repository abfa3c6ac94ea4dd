import { domainOf, rules } from './rules.js'
import { boundsOf } from '../support.js'
import { catOf, mouseOf } from '../art/animals.js'
import type { View } from '../../workbench/index.js'
import { fade, noise } from '../art/drawing.js'

/** Places in `creatures`. */
const [CAT, MOUSE, DEAD_MOUSE] = [0, 1, 2]
const MAX_TUFTS = 1500
const DETAILED_OBSTACLES = 1500

export const view: View = {
  overlays: ['states', 'hiding'],
  creatures: [catOf('#eb9a3c', '#b9631c', '#b6e36b'), mouseOf('#d3cfca', true), mouseOf('#8d8985', false)],
  paint(particle, agent, pose) {
    const { state, speed } = agent
    const isCat = state !== 'MouseWander' && state !== 'EvadeCat' && state !== 'Dead'
    particle.texture = pose(isCat ? CAT : state === 'Dead' ? DEAD_MOUSE : MOUSE, speed < 2 ? 0 : speed > 110 ? 4 : 2.5)
    fade(particle, state === 'Dead' ? Math.max(0.2, 1 - agent.timeInState / (rules(agent.ai).removalDelay || 1)) : 1)
  },
  scenery({ ai, pen, trace }) {
    const arena = boundsOf(ai)
    const domain = domainOf(ai)
    pen.roundRect(arena.x, arena.y, arena.width, arena.height, 10).fill('#274a33')
    pen
      .roundRect(domain.x, domain.y, domain.width, domain.height, 16)
      .fill('#36603f')
      .stroke({ color: '#8fbf7f', alpha: 0.35, width: 2 })
    for (let tuft = 0; tuft < Math.min(MAX_TUFTS, (arena.width * arena.height) / 3500); tuft++) {
      const x = arena.x + 8 + noise(tuft) * (arena.width - 16)
      const y = arena.y + 10 + noise(tuft + 0.5) * (arena.height - 16)
      if (tuft % 9 === 0) pen.circle(x, y, 2).fill(tuft % 2 ? '#f2e9b0' : '#e9b7d0')
      else
        pen
          .moveTo(x - 3, y - 5)
          .lineTo(x, y)
          .lineTo(x, y - 7)
          .moveTo(x, y)
          .lineTo(x + 4, y - 5)
          .stroke({ color: '#5d8f55', alpha: 0.6, width: 1.2 })
    }
    const detailed = ai.level.obstacles.length <= DETAILED_OBSTACLES
    for (const obstacle of ai.level.obstacles) {
      const round = obstacle.shape === 'circle'
      trace(obstacle)
      if (obstacle.shape !== 'wall') pen.fill(round ? '#7c8590' : '#a87b4a')
      if (detailed || obstacle.shape === 'wall')
        pen.stroke({ color: round ? '#4d555f' : '#6b4a28', width: 3, join: 'round' })
      if (!detailed) continue
      if (round)
        pen
          .ellipse(
            obstacle.x - obstacle.radius * 0.18,
            obstacle.y - obstacle.radius * 0.22,
            obstacle.radius * 0.62,
            obstacle.radius * 0.52,
          )
          .fill('#939ca6')
      else if (obstacle.points.length === 4)
        pen
          .poly(
            [0, 2, 1, 3].flatMap((corner) => obstacle.points[corner]),
            false,
          )
          .stroke({ color: '#7f5a32', width: 3, join: 'round' })
    }
  },
  tools: { spawn: 'Spawn', spawnCat: 'Spawn a cat' },
}
