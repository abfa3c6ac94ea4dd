// What both peers run. Each player leads a pack, can call up more of it, and can put down a crate.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addObstacle,
  agent,
  type Ai,
  attach,
  compileLevel,
  createAi,
  listAgents,
  type Point,
  type Ref,
  removeObstacle,
  step,
} from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { action, defineTree, RUNNING, sequence, startTree, SUCCESS, wait } from 'prowl-ecs/trees'

export interface Command extends Point {
  readonly action: 'go' | 'call' | 'build'
}

export const FIELD = { x: 0, y: 0, width: 480, height: 400 }
const LARGEST_PACK = 40

const crateAt = ({ x, y }: Point, half = 18): [number, number][] => [
  [x - half, y - half],
  [x + half, y - half],
  [x + half, y + half],
  [x - half, y + half],
]
const level = compileLevel({
  bounds: FIELD,
  obstacles: [
    { x: 240, y: 110 },
    { x: 240, y: 290 },
  ].map((middle) => ({ shape: 'polygon', points: crateAt(middle, 40) })),
})

/** A player's number is 0 or 1. Its leader has the next Ref up, and it and its pack have this kind. */
export const kindOf = (player: number): number => 1 << player

const hound = defineTree({
  name: 'hound',
  root: sequence(
    action('follow', {
      enter: (a) => goTo(a, a.kind as Ref, { within: 20 + 40 * a.random(), orNearest: true }),
      update: (_, signal) => (signal ? SUCCESS : RUNNING),
    }),
    wait(0.4),
  ),
})

function addHound(ai: Ai, player: number, { x, y }: Point): void {
  const pack = listAgents(ai).filter((ref) => ref > 2 && agent(ai, ref).kind === kindOf(player))
  if (pack.length >= LARGEST_PACK) removeEntity(ai.world, agent(ai, pack[0]).entity)
  const ref = attach(ai, addEntity(ai.world), {
    x,
    y,
    kind: kindOf(player),
    radius: 5,
    solid: true,
    steering: { maxSpeed: 90 },
  })
  startTree(agent(ai, ref), hound)
}

export function startGame(): Ai {
  const ai = createAi(createWorld(), { level, extensions: [navigation(), hound] })
  for (const player of [0, 1])
    attach(ai, addEntity(ai.world), {
      x: 60 + 360 * player,
      y: 200,
      kind: kindOf(player),
      radius: 9,
      solid: true,
      steering: { maxSpeed: 110 },
    })
  for (let index = 0; index < 2 * (LARGEST_PACK - 2); index++)
    addHound(ai, index % 2, { x: 30 + 420 * (index % 2), y: 10 + 5 * index })
  return ai
}

function obey(ai: Ai, player: number, { action, x, y }: Command): void {
  const id = `crate ${player}`
  if (action === 'go') goTo(agent(ai, (player + 1) as Ref), { x, y }, { orNearest: true })
  if (action === 'call') addHound(ai, player, { x, y })
  if (action !== 'build') return
  if (ai.level.obstacles.some((obstacle) => obstacle.id === id)) removeObstacle(ai, id)
  addObstacle(ai, { id, shape: 'polygon', points: crateAt({ x, y }) })
}

/** One tick. The commands go by player, so that every peer applies them in the same order. */
export function play(ai: Ai, commands: readonly (Command | null | undefined)[]): void {
  commands.forEach((command, player) => command && obey(ai, player, command))
  step(ai)
}
