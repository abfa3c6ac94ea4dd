// Guards who patrol, chase and search, and a thief who strolls until the player takes over.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, defineMachine, NONE, type Agent, type Ai, type Level, type Place } from 'prowl-ecs'
import { toGround, toSpace } from 'prowl-ecs/3d'
import { goTo, navigation, navigatorOf, randomReachable } from 'prowl-ecs/navigation'
import { Ray, Vector3 } from 'three'
import { BLOCKS } from './castle.js'

export const SIGHT = { range: 10, fov: 1.7 }
export const EYE_HEIGHT = 1.5
const [GUARD, THIEF] = [1, 2]
const RADIUS = 0.4
const POSTS = [
  [-16, 3.6, -10],
  [17, 3.6, -4],
  [-6, 0, 12],
  [0, 0, -12],
  [16, 0, 12],
  [13, 0, -7],
].map((post) => new Vector3(...post))
const HIDEOUTS = [
  [4, 0, 9],
  [-18, 0, -13],
  [16, 3.6, -10],
  [18, 0, 2],
].map((place) => new Vector3(...place))

function stroll(
  a: Pick<Agent, 'ai' | 'entity' | 'self' | 'alive' | 'x' | 'y' | 'floor' | 'radius' | 'random'>,
  near: Place,
  within: number,
): void {
  goTo(a, randomReachable(navigatorOf(a.ai, a.radius), a, near, { within, random: () => a.random() }))
}

const guard = defineMachine({
  name: 'guard',
  initial: 'Patrol',
  data: { post: 'i32' },
  guards: { seesThief: (a) => a.nearestSeen(THIEF) !== NONE, lostThief: (a) => !a.sees(a.target) },
  states: {
    Patrol: {
      maxSpeed: 2,
      enter: (a) => goTo(a, toGround(a.ai.level, POSTS[a.data.post % POSTS.length]), { within: 1 }),
      on: { ARRIVED: { to: 'Patrol', run: (a) => a.data.post++ } },
      transitions: [{ when: 'seesThief', to: 'Chase' }],
    },
    Chase: {
      enter(a) {
        a.target = a.nearestSeen(THIEF)
        goTo(a, a.target, { within: 1 })
      },
      on: { ARRIVED: { to: 'Patrol', run: (a) => sendHome(agent(a.ai, a.target)) } },
      transitions: [{ when: 'lostThief', to: 'Search' }],
    },
    Search: {
      maxSpeed: 3,
      enter: (a) => goTo(a, a.lastKnown(a.target) ?? a, { orNearest: true }),
      on: { ARRIVED: { run: (a) => stroll(a, a, 5) } },
      transitions: [
        { when: 'seesThief', to: 'Chase' },
        { after: 7, to: 'Patrol' },
      ],
    },
  },
})

const stroller = defineMachine({
  name: 'thief',
  initial: 'Wait',
  states: {
    Wait: { transitions: [{ after: [1, 3], to: 'Stroll' }] },
    Stroll: { enter: (a) => stroll(a, a, 16), on: { ARRIVED: { to: 'Wait' }, UNREACHABLE: { to: 'Wait' } } },
  },
})

function sendHome(thief: Agent): void {
  thief.teleport(toGround(thief.ai.level, HIDEOUTS[Math.floor(thief.random() * HIDEOUTS.length)]))
}

export function startGame(level: Level): { ai: Ai; guards: Agent[]; thief: Agent } {
  // #region sight
  const [ray, end, hit] = [new Ray(), new Vector3(), new Vector3()]
  function blocksSight(from: Place, to: Place): boolean {
    toSpace(level, from, ray.origin).y += EYE_HEIGHT
    toSpace(level, to, end).y += EYE_HEIGHT
    const distance = end.distanceTo(ray.origin)
    ray.lookAt(end)
    return BLOCKS.some(({ cover }) => cover && ray.intersectBox(cover, hit) && hit.distanceTo(ray.origin) < distance)
  }
  const ai = createAi(createWorld(), { level, blocksSight, machines: [guard, stroller], extensions: [navigation()] })
  // #endregion

  const spawn = (at: Vector3, maxSpeed: number, options: object): Agent =>
    agent(
      ai,
      attach(ai, addEntity(ai.world), {
        ...toGround(level, at),
        radius: RADIUS,
        solid: true,
        steering: { maxSpeed, always: { avoidAgents: true } },
        ...options,
      }),
    )
  const guards = [0, 1, 2, 4].map((post) =>
    spawn(POSTS[post], 3.8, {
      kind: GUARD,
      machine: guard,
      data: { post: post + 1 },
      perception: { ...SIGHT, watches: THIEF },
    }),
  )
  return { ai, guards, thief: spawn(HIDEOUTS[0], 4.4, { kind: THIEF, machine: stroller }) }
}
