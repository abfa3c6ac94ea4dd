import { agent, isAlive } from '../../index.js'
import type { View } from '../../workbench/index.js'
import { catOf, mouseOf, wizard } from '../art/animals.js'
import { FOX, game, RAMBLER } from './rules.js'

const [WIDTH, HEIGHT] = [1400, 900]

export const view: View = {
  overlays: [],
  tools: { spawn: 'Add a fox' },
  creatures: [mouseOf('#c9b28a', true), catOf('#d9772e', '#8a4214', '#f4e07a'), wizard],
  paint(particle, a, pose) {
    particle.texture = pose(a.kind === RAMBLER ? 2 : Number(a.kind === FOX), a.asleep ? 0 : 3)
    particle.alpha = a.asleep ? 0.35 : 1
  },
  camera(ai) {
    const { rambler } = game.world(ai)
    const { x, y } = isAlive(ai, rambler) ? agent(ai, rambler) : { x: 0, y: 0 }
    return { x: x - WIDTH / 2, y: y - HEIGHT / 2, width: WIDTH, height: HEIGHT }
  },
  animate: ({ ai, below, view: { x, y, width, height } }) => {
    below.rect(x, y, width, height).fill('#3d5443')
    for (const rock of ai.level.obstacles)
      if (rock.shape === 'circle') below.circle(rock.x, rock.y, rock.radius).fill('#8d97a3')
  },
}
