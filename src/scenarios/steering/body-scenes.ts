import { type Agent, type Ai, configure, type Obstacle, type Point } from '../../index.js'
import { goTo, goToTogether } from '../../navigation/index.js'
import { CENTRE, everyStar, isTime, type Scene, somewhere, STAGE, star, stars } from './cast.js'

const CROWD = { avoidAgents: true, avoidObstacles: true }
const BLAST_RADIUS = 220

/** A wall down the middle of the stage, with a way through it. */
function passage(width: number, depth: number): Obstacle[] {
  const [left, right] = [CENTRE.x - depth / 2, CENTRE.x + depth / 2]
  return [
    [0, CENTRE.y - width / 2],
    [CENTRE.y + width / 2, STAGE.height],
  ].map(([top, bottom]) => ({
    shape: 'polygon',
    points: [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ],
  }))
}

function mirrored({ x, y }: Point): Point {
  return { x: STAGE.width - x, y }
}

/** Two groups that change sides again and again. */
function crossing(each: number, obstacles: readonly Obstacle[]): Scene {
  return {
    obstacles,
    setup(ai: Ai) {
      for (let index = 0; index < 2 * each; index++) {
        const west = { x: 90 + 45 * (index >> 3), y: 215 + 50 * ((index >> 1) % 4) }
        star(ai, { ...(index % 2 ? mirrored(west) : west), solid: true, steering: { always: CROWD } })
      }
    },
    direct(a) {
      if (a.ai.tick === 0 || (a.arrived && isTime(a, 4))) goTo(a, mirrored(a))
    },
  }
}

function blast(a: Agent): void {
  const distance = a.distanceTo(CENTRE)
  const scale = (2.5 * Math.max(0, BLAST_RADIUS - distance)) / (distance + 1)
  a.impulse({ x: (a.x - CENTRE.x) * scale, y: (a.y - CENTRE.y) * scale })
}

/** The scenes about crowds and bodies. */
export const bodyScenes = {
  doorway: crossing(12, passage(50, 24)),
  singleFile: crossing(3, passage(28, 260)),
  goToTogether: {
    obstacles: passage(220, 24),
    setup(ai) {
      for (let index = 0; index < 36; index++)
        star(ai, { radius: [7, 7, 10, 15][index % 4], solid: true, steering: { always: CROWD } })
    },
    direct(a) {
      const all = isTime(a, 10) ? everyStar(a.ai) : []
      if (all[0]?.self === a.self) goToTogether(all, somewhere(a.ai))
    },
  },
  bridge: {
    floors: {
      grounds: [
        {
          floor: 1,
          points: [
            [250, 250],
            [650, 250],
            [650, 350],
            [250, 350],
          ],
        },
      ],
      joins: [250, 650].map((x) => ({
        points: [
          [x, 250],
          [x, 350],
        ],
        floors: [0, 1],
      })),
    },
    setup(ai) {
      for (let index = 0; index < 16; index++) {
        const [along, aside] = [60 + 30 * (index >> 3), 30 * ((index >> 1) % 4) - 45]
        const start = index % 2 ? { x: CENTRE.x + aside, y: along } : { x: along, y: CENTRE.y + aside / 2 }
        star(ai, { ...start, solid: true, steering: { always: CROWD } })
      }
    },
    direct(a) {
      if (a.ai.tick === 0 || (a.arrived && isTime(a, 2)))
        goTo(a, a.self % 2 ? mirrored(a) : { x: a.x, y: STAGE.height - a.y })
    },
  },
  impulse: {
    obstacles: [
      {
        shape: 'wall',
        points: [
          [600, 230],
          [600, 370],
        ],
      },
    ],
    setup: (ai) =>
      stars(ai, 16, { solid: true, steering: { always: { avoidObstacles: true } } }).forEach((a) =>
        a.steer.arrive(CENTRE, { within: 70 }),
      ),
    direct: (a) => isTime(a, 4) && blast(a),
  },
  speedScale: {
    line: [
      { x: CENTRE.x, y: 0 },
      { x: CENTRE.x, y: STAGE.height },
    ],
    setup: (ai) => void stars(ai, 14, { steering: { always: { wander: true } } }),
    direct: (a) => configure(a.ai, a.self, { steering: { speedScale: a.x < CENTRE.x ? 0.35 : 1.4 } }),
  },
  idleStop: {
    setup: (ai) => void stars(ai, 8, { steering: { idle: 'stop' } }),
    direct(a) {
      if (isTime(a, 3)) a.steer.wander()
      else if (isTime(a, 1.5)) a.steer.off('wander')
    },
  },
} satisfies Record<string, Scene>
