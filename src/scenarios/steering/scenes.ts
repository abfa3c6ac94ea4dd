import {
  agent,
  type Agent,
  type Ai,
  defineBehavior,
  defineFlowField,
  directionOf,
  listAgents,
  type Obstacle,
} from '../../index.js'
import { bodyScenes } from './body-scenes.js'
import { CENTRE, EXTRA, extra, isTime, type Scene, somewhere, star, stars } from './cast.js'

const ROCKS: readonly Obstacle[] = [
  { shape: 'circle', x: 230, y: 190, radius: 55 },
  { shape: 'circle', x: 660, y: 420, radius: 65 },
  { shape: 'circle', x: 690, y: 150, radius: 35 },
  {
    shape: 'polygon',
    points: [
      [180, 380],
      [330, 380],
      [330, 425],
      [235, 425],
      [235, 490],
      [180, 490],
    ],
  },
  {
    shape: 'wall',
    points: [
      [430, 220],
      [480, 340],
    ],
  },
]
const WALLS: readonly Obstacle[] = [
  {
    shape: 'wall',
    points: [
      [200, 130],
      [200, 400],
      [380, 470],
    ],
  },
  {
    shape: 'wall',
    points: [
      [450, 120],
      [720, 160],
    ],
  },
  {
    shape: 'wall',
    points: [
      [520, 320],
      [720, 470],
    ],
  },
]
const TRACK = [
  [120, 130],
  [430, 90],
  [780, 150],
  [760, 480],
  [470, 350],
  [160, 490],
].map(([x, y]) => ({ x, y }))

export const whirlpool = defineFlowField({
  name: 'whirlpool',
  sample(x, y, flow) {
    const across = (x - CENTRE.x) / 300
    const down = (y - CENTRE.y) / 200
    const outwards = 0.3 * (0.8 - Math.sqrt(across * across + down * down))
    flow.x = -down * 1.5 + across * outwards
    flow.y = across + down * outwards
  },
})

export const spring = defineBehavior({
  name: 'spring',
  priority: 500,
  data: { stiffness: 'f32' },
  steer(a, force, { stiffness }) {
    force.x = (CENTRE.x - a.x) * stiffness
    force.y = (CENTRE.y - a.y) * stiffness
  },
})

function wanderers(ai: Ai, number: number, always: Record<string, boolean | number> = {}, maxSpeed = 110): Agent[] {
  return stars(ai, number, { steering: { maxSpeed, always: { wander: true, ...always } } })
}

function formation(shape: 'line' | 'wedge' | 'circle'): Scene {
  return {
    setup(ai) {
      const leader = extra(ai, 55)
      leader.steer.keepInBounds({ area: { x: 150, y: 130, width: 600, height: 340 }, weight: 2.5 })
      for (const a of stars(ai, 6, { steering: { maxSpeed: 190, maxForce: 600, always: { avoidAgents: 0.6 } } }))
        a.steer.joinFormation(leader.self, { shape })
    },
  }
}

/** A scene in which some stars each do something about one extra. */
function about(number: number, act: (a: Agent, other: Agent) => void, obstacles?: readonly Obstacle[]): Scene {
  return {
    obstacles,
    setup(ai) {
      const other = extra(ai)
      for (const a of stars(ai, number)) act(a, other)
    },
  }
}

export const scenes = {
  seek: { setup: (ai) => void stars(ai, 3), direct: (a) => isTime(a, 3) && a.steer.seek(somewhere(a.ai)) },
  flee: {
    setup(ai) {
      extra(ai, 100)
      wanderers(ai, 14)
    },
    direct(a) {
      for (const threat of listAgents(a.ai, EXTRA)) a.steer.flee(agent(a.ai, threat), { range: 140 })
    },
  },
  arrive: {
    setup: (ai) => void stars(ai, 4),
    direct: (a) => (a.ai.tick === 0 || (a.arrived && isTime(a, 1))) && a.steer.arrive(somewhere(a.ai)),
  },
  pursue: {
    ...about(2, (a, other) => a.steer.pursue(other.self)),
    direct: (a) => a.touches(a.target) && agent(a.ai, a.target).teleport(somewhere(a.ai)),
  },
  evade: about(10, (a, other) => {
    a.steer.wander()
    a.steer.evade(other.self, { range: 160 })
  }),
  wander: { setup: (ai) => void wanderers(ai, 10) },
  hide: about(
    5,
    (a, other) => {
      a.steer.hide(other.self)
      a.steer.avoidAgents()
    },
    ROCKS,
  ),
  separate: { setup: (ai) => wanderers(ai, 60, { separate: true }, 70).forEach((a) => a.teleport(CENTRE)) },
  align: { setup: (ai) => void wanderers(ai, 50, { align: true }) },
  cohere: { setup: (ai) => void wanderers(ai, 50, { separate: true, align: true, cohere: true }) },
  followPath: {
    line: TRACK,
    setup: (ai) =>
      stars(ai, 3).forEach((a, index) => a.steer.followPath(TRACK, { mode: index === 0 ? 'backAndForth' : 'loop' })),
  },
  stayOnPath: {
    line: TRACK,
    setup: (ai) => wanderers(ai, 10).forEach((a) => a.steer.stayOnPath(TRACK, { width: 70, closed: true })),
  },
  interpose: about(1, (a, other) => a.steer.interpose(other.self, extra(a.ai).self)),
  offsetPursuit: about(1, (a, other) => a.steer.offsetPursuit(other.self, { x: -40, y: 35 })),
  line: formation('line'),
  wedge: formation('wedge'),
  circle: formation('circle'),
  followFlow: { setup: (ai) => stars(ai, 50, { radius: 7 }).forEach((a) => a.steer.followFlow(whirlpool)) },
  face: about(12, (a, other) => a.steer.face(other.self)),
  matchVelocity: about(6, (a, other) => a.steer.matchVelocity(other.self)),
  avoidObstacles: { obstacles: ROCKS, setup: (ai) => void wanderers(ai, 10, { avoidObstacles: true }) },
  avoidWalls: { obstacles: WALLS, setup: (ai) => void wanderers(ai, 10, { avoidWalls: true }) },
  avoidAgents: {
    setup(ai) {
      for (let index = 0; index < 24; index++) {
        const out = directionOf((index * Math.PI) / 12)
        const from = { x: CENTRE.x + out.x * 250, y: CENTRE.y + out.y * 250 }
        const a = star(ai, { ...from, solid: true, steering: { always: { avoidAgents: true } } })
        a.steer.followPath([{ x: 2 * CENTRE.x - from.x, y: 2 * CENTRE.y - from.y }, from], { mode: 'loop' })
      }
    },
  },
  keepInBounds: {
    line: [
      [250, 150],
      [650, 150],
      [650, 450],
      [250, 450],
    ].map(([x, y]) => ({ x, y })),
    setup: (ai) =>
      wanderers(ai, 10).forEach((a) => a.steer.keepInBounds({ area: { x: 250, y: 150, width: 400, height: 300 } })),
  },
  maxTurnRate: {
    setup: (ai) => void stars(ai, 4, { steering: { maxTurnRate: 1.8 } }),
    direct: (a) => (a.ai.tick === 0 || a.arrived) && a.steer.arrive(somewhere(a.ai)),
  },
  keepDistance: about(6, (a, other) => {
    a.steer.keepDistance(other.self, { min: 110, max: 170 })
    a.steer.face(other.self)
    a.steer.avoidAgents()
  }),
  pursueWithin: about(4, (a, other) => {
    a.steer.pursue(other.self, { within: 70 })
    a.steer.avoidAgents()
  }),
  ...bodyScenes,
  custom: { setup: (ai) => wanderers(ai, 10).forEach((a) => a.steer.use(spring, { stiffness: 0.3 + a.random() })) },
} satisfies Record<string, Scene>
