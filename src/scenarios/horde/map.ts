import type { Level, Obstacle, Vertex, Zone } from '../../index.js'
import { ON_FOOT } from './rules.js'

const YARD = 320
const WALL = 16
const GATEWAY = 96
const WALKERS_PER_YARD = 60
const WALL_CHANCE = 0.8
const MUD_CHANCE = 0.45

export function rectangle(x: number, y: number, width: number, height: number): Vertex[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]
}

/** A palisade is as much trouble to break as this much walking. */
export const BREAK_COST = 120

/** One side of a yard, with a gateway somewhere along it. On every other side, the first stretch is a palisade. */
function wallWithGateway(x: number, y: number, upright: boolean, random: () => number): Obstacle[] {
  const gateway = WALL * (2 + Math.floor((random() * (YARD - GATEWAY - 3 * WALL)) / WALL))
  return [
    [-WALL / 2, gateway],
    [gateway + GATEWAY, YARD + WALL / 2],
  ].map(([from, to], stretch) => ({
    shape: 'polygon',
    blocks: ON_FOOT,
    breakCost: stretch === 0 && (x + y) % (2 * YARD) === 0 ? BREAK_COST : undefined,
    points: upright
      ? rectangle(x - WALL / 2, y + from, WALL, to - from)
      : rectangle(x + from, y - WALL / 2, to - from, WALL),
  }))
}

function mudPatch(id: string, x: number, y: number, speed: number, random: () => number): Zone {
  const ring = [
    [1, 0],
    [0.5, 0.85],
    [-0.5, 0.85],
    [-1, 0],
    [-0.5, -0.85],
    [0.5, -0.85],
  ]
  const points = ring.map(([across, down]): Vertex => {
    const reach = 60 + 35 * random()
    return [Math.round(x + across * reach), Math.round(y + down * reach)]
  })
  return { id, points, speed, affects: ON_FOOT }
}

/** Walled yards in a grid, of which there are more for more walkers. */
export function yards(walkers: number, mudSpeed: number, random: () => number): Level {
  const rows = Math.max(3, Math.round(Math.sqrt(walkers / WALKERS_PER_YARD / 1.5)))
  const columns = Math.ceil(1.5 * rows)
  const obstacles: Obstacle[] = []
  const zones: Zone[] = []
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [x, y] = [column * YARD, row * YARD]
      if (column > 0 && random() < WALL_CHANCE) obstacles.push(...wallWithGateway(x, y, true, random))
      if (row > 0 && random() < WALL_CHANCE) obstacles.push(...wallWithGateway(x, y, false, random))
      if (random() < MUD_CHANCE)
        zones.push(mudPatch(`mud ${zones.length + 1}`, x + YARD / 2, y + YARD / 2, mudSpeed, random))
    }
  }
  return { bounds: { x: 0, y: 0, width: columns * YARD, height: rows * YARD }, obstacles, zones }
}
