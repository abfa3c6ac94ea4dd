// Reads the Moving AI benchmark maps (N. Sturtevant, 2012), which are not part of this repository.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export const CELL = 16
export const RADIUS = 6

function linesOf(name) {
  const folder = process.env.PROWL_TEST_DATA ?? '../shared/data'
  const path = join(folder, 'movingai', name)
  if (!existsSync(path))
    throw new Error(`There is no ${path}. Set PROWL_TEST_DATA to a folder that has movingai/${name}.`)
  return readFileSync(path, 'utf8').trim().split(/\r?\n/)
}

/** The cells for which `wanted` is true, as rectangles [left, top, right, bottom] that are merged along and down. */
export function rectanglesOf(rows, wanted) {
  const rectangles = []
  let above = new Map()
  rows.forEach((row, y) => {
    const here = new Map()
    for (const { index, 0: run } of [...row]
      .map((cell) => +wanted(cell))
      .join('')
      .matchAll(/1+/g)) {
      const key = `${index} ${run.length}`
      if (!above.has(key)) rectangles.push([index, y, index + run.length, y])
      here.set(key, above.get(key) ?? rectangles.at(-1))
      here.get(key)[3]++
    }
    above = here
  })
  return rectangles
}

export function readMap(name) {
  const rows = linesOf(`${name}.map`).slice(4)
  const obstacles = rectanglesOf(rows, (cell) => cell !== '.').map((cells) => {
    const [left, top, right, bottom] = cells.map((cell) => cell * CELL)
    return {
      shape: 'polygon',
      points: [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ],
    }
  })
  const routes = linesOf(`${name}.map.scen`)
    .slice(1)
    .map((line) => {
      const [fromX, fromY, toX, toY, published] = line.split('\t').slice(4).map(Number)
      const middleOf = (x, y) => ({ x: (x + 0.5) * CELL, y: (y + 0.5) * CELL })
      return { from: middleOf(fromX, fromY), to: middleOf(toX, toY), published: published * CELL }
    })
  const bounds = { x: 0, y: 0, width: rows[0].length * CELL, height: rows.length * CELL }
  return { rows, level: { bounds, obstacles }, routes: routes.filter(({ published }) => published > 0) }
}

/** So many routes, evenly spread from the shortest to the longest. Another offset, below 1, gives other routes. */
export const spread = (routes, count, offset) =>
  Array.from({ length: count }, (_, index) => routes[Math.floor(((index + offset) * routes.length) / count)])

/** Whether a disc that follows a path would touch a blocked cell, judged at every unit of the way. */
export function touchesWall(rows, points, radius) {
  const isNear = (x, y, column, row) =>
    rows[row]?.[column] !== '.' &&
    Math.hypot(
      Math.max(column * CELL - x, 0, x - (column + 1) * CELL),
      Math.max(row * CELL - y, 0, y - (row + 1) * CELL),
    ) < radius
  return points.slice(1).some((to, index) => {
    const from = points[index]
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y))
    for (let step = 0; step <= steps; step++) {
      const [x, y] = [from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps]
      for (let column = Math.floor((x - radius) / CELL); column * CELL < x + radius; column++)
        for (let row = Math.floor((y - radius) / CELL); row * CELL < y + radius; row++)
          if (isNear(x, y, column, row)) return true
    }
    return false
  })
}
