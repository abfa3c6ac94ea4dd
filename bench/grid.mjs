import EasyStar from 'easystarjs'
import { createGrid, gridPath } from 'prowl-ecs/grid'
import { CELL, readMap, spread } from './moving-ai.mjs'
import { timed } from './timing.mjs'

const ROUTES = 200

const cellOf = ({ x, y }) => ({ x: Math.floor(x / CELL), y: Math.floor(y / CELL) })
const costOf = (cells) =>
  cells.slice(1).reduce((sum, { x, y }, step) => sum + Math.hypot(x - cells[step].x, y - cells[step].y), 0)

function easystar(rows) {
  const peer = new EasyStar.js()
  peer.setGrid(rows.map((row) => [...row].map((cell) => +(cell !== '.'))))
  peer.setAcceptableTiles([0])
  peer.enableDiagonals()
  peer.disableCornerCutting()
  peer.enableSync()
  return (from, to) => {
    let found
    peer.findPath(from.x, from.y, to.x, to.y, (path) => (found = path))
    peer.calculate()
    return found
  }
}

/** The mean time of a path in cells on one Moving AI map. */
export function raceGrid(map) {
  const { rows, routes } = readMap(map)
  const grid = createGrid(rows, { cost: (cell) => (cell === '.' ? 1 : Infinity), directions: 8 })
  const sides = [(from, to) => gridPath(grid, from, to).cells, easystar(rows)].map((find) => ({
    find,
    ms: 0,
    asPublished: 0,
  }))
  for (const { from, to } of spread(routes, ROUTES, 0)) for (const { find } of sides) find(cellOf(from), cellOf(to))
  for (const { from, to, published } of spread(routes, ROUTES, 0.5)) {
    for (const side of sides) {
      let cells
      side.ms += timed(() => (cells = side.find(cellOf(from), cellOf(to)))) / ROUTES
      // The published costs have five or six digits.
      side.asPublished += +(Math.abs(costOf(cells) / (published / CELL) - 1) < 1e-5)
    }
  }
  const [ours, theirs] = sides
  return {
    ms: ours.ms,
    peer: 'easystarjs',
    peerMs: theirs.ms,
    work: { asPublished: ours.asPublished },
    peerWork: { asPublished: theirs.asPublished },
  }
}
