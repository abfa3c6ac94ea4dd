// One game: wolves prowl a walled field, and chase the players whom they see. It knows nothing of the network.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  type Agent,
  agent,
  type Ai,
  attach,
  compileLevel,
  createAi,
  defineMachine,
  NONE,
  type Point,
  type Ref,
} from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { FIELD, PLAYER, WALLS, WOLF } from './field.js'

const WOLVES = 20

const roam = { to: 'Roam', reenter: true } as const
const wolf = defineMachine({
  name: 'wolf',
  initial: 'Roam',
  guards: { seesPlayer: (a) => a.nearestSeen(PLAYER) !== NONE, lostPlayer: (a) => !a.sees(a.target) },
  states: {
    Roam: {
      maxSpeed: 50,
      enter: (a) => goTo(a, { x: a.random() * FIELD.width, y: a.random() * FIELD.height }, { orNearest: true }),
      on: { ARRIVED: roam, STUCK: roam },
      transitions: [{ when: 'seesPlayer', to: 'Chase', run: (a) => void (a.target = a.nearestSeen(PLAYER)) }],
    },
    Chase: { enter: (a) => goTo(a, a.target), transitions: [{ when: 'lostPlayer', to: 'Roam' }] },
  },
})

// #region level
const level = compileLevel({ bounds: FIELD, obstacles: WALLS.map((points) => ({ shape: 'polygon', points })) })

function createRoom(seed: number): Ai {
  return createAi(createWorld(), { seed, level, tickRate: 30, machines: [wolf], extensions: [navigation()] })
}
// #endregion

export function startGame(seed: number): Ai {
  const ai = createRoom(seed)
  const options = {
    kind: WOLF,
    solid: true,
    machine: wolf,
    steering: { maxSpeed: 95 },
    perception: { range: 130, watches: PLAYER },
  }
  for (let index = 0; index < WOLVES; index++)
    attach(ai, addEntity(ai.world), { ...options, x: 740, y: 30 + 24 * index })
  return ai
}

export function addPlayer(ai: Ai): Agent {
  return agent(
    ai,
    attach(ai, addEntity(ai.world), { x: 40, y: 260, kind: PLAYER, solid: true, steering: { maxSpeed: 140 } }),
  )
}

export function removePlayer(ai: Ai, player: Ref): void {
  removeEntity(ai.world, agent(ai, player).entity)
}

/** Anything may come over a socket. */
export function isOnField(message: unknown): message is Point {
  const { x, y } = (message ?? {}) as Record<string, unknown>
  return typeof x === 'number' && typeof y === 'number' && x >= 0 && x <= FIELD.width && y >= 0 && y <= FIELD.height
}
