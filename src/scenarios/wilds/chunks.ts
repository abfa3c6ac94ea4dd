import { addObstacle, type Ai, type Obstacle, type Point, removeObstacle } from '../../index.js'
import { AWAKE_WITHIN, game } from './rules.js'

const CHUNK = 500
const ROCKS_PER_CHUNK = 3
/** Chunks are loaded this many away from the rambler's, which is beyond all who are awake. They go one farther off. */
const LOADED_WITHIN = AWAKE_WITHIN / CHUNK + 1

/** A number in [0, 1) that follows from some whole numbers, so that a chunk is the same whenever it comes back. */
function noise(...values: number[]): number {
  const mix = (bits: number, value: number): number => {
    const mixed = Math.imul(bits ^ value, 0x2c1b3c6d)
    return Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39) ^ (mixed >>> 13)
  }
  return (values.reduce(mix, 0x51ed270b) >>> 8) / 2 ** 24
}

/** Each rock has a strip of the chunk to itself, so that none closes a way. */
function rocksOf(seed: number, column: number, row: number): Obstacle[] {
  const strip = CHUNK / ROCKS_PER_CHUNK
  return Array.from({ length: ROCKS_PER_CHUNK }, (_, rock) => {
    const draw = (what: number): number => noise(seed, column, row, rock, what)
    const radius = 20 + 40 * draw(0)
    const x = column * CHUNK + (rock + 0.5) * strip
    const y = row * CHUNK + strip / 2 + draw(1) * (CHUNK - strip)
    return { id: `rock ${column} ${row} ${rock}`, shape: 'circle', x, y, radius }
  })
}

/** Unloads one chunk that is far from a point, and loads one that is near. Returns false if there was none to load. */
export function streamChunks(ai: Ai, { x, y }: Point): boolean {
  const state = game.world(ai)
  const [ownColumn, ownRow] = [Math.floor(x / CHUNK), Math.floor(y / CHUNK)]
  const side = 2 * LOADED_WITHIN + 1
  const isLoaded = new Array<boolean>(side * side).fill(false)
  let far = -1
  for (let at = 0, { chunks } = state; at < chunks.length; at += 2) {
    const [across, down] = [chunks[at] - ownColumn, chunks[at + 1] - ownRow]
    const away = Math.max(Math.abs(across), Math.abs(down))
    if (away > LOADED_WITHIN + 1) far = at
    else if (away <= LOADED_WITHIN) isLoaded[(down + LOADED_WITHIN) * side + across + LOADED_WITHIN] = true
  }
  if (far >= 0) {
    for (const { id } of rocksOf(ai.seed, state.chunks[far], state.chunks[far + 1])) removeObstacle(ai, id as string)
    state.chunks = state.chunks.filter((_, at) => at !== far && at !== far + 1)
  }
  const missing = isLoaded.indexOf(false)
  if (missing < 0) return false
  const [column, row] = [
    ownColumn + (missing % side) - LOADED_WITHIN,
    ownRow + Math.floor(missing / side) - LOADED_WITHIN,
  ]
  for (const rock of rocksOf(ai.seed, column, row)) addObstacle(ai, rock)
  state.chunks = [...state.chunks, column, row]
  state.chunksLoaded++
  return true
}
