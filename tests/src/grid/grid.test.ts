import {
  cellAt,
  cellCost,
  cellsWithin,
  centreOf,
  createGrid,
  gridFromLevel,
  gridPath,
  setCellCost,
} from 'prowl-ecs/grid'
import { levelFromGrid } from 'prowl-ecs/levels'
import { expect, test } from 'vitest'
import { range, seeded, wall } from '../../support/world'

/** The least cost to every cell, by relaxing each step until nothing changes. */
function plainCosts(costs, from, directions) {
  const best = costs.map((row) => row.map(() => Infinity))
  const steps = range(9, (way) => [(way % 3) - 1, Math.floor(way / 3) - 1]).filter(
    ([x, y]) => directions === 8 || !x || !y,
  )
  best[from.y][from.x] = 0
  for (const waiting = [[from.x, from.y]]; waiting.length > 0;) {
    const [x, y] = waiting.shift()
    for (const [across, down] of steps) {
      const cost = best[y][x] + (costs[y + down]?.[x + across] ?? Infinity) * Math.hypot(across, down)
      if (
        !(cost < best[y + down]?.[x + across] - 1e-9) ||
        (across && down && costs[y][x + across] + costs[y + down][x] === Infinity)
      )
        continue
      best[y + down][x + across] = cost
      waiting.push([x + across, y + down])
    }
  }
  return best
}

test.each(range(60))('paths and ranges equal a plain search’s, while cells change (seed %i)', (seed) => {
  const draw = seeded(seed)
  const [directions, walls, odd] = [seed % 5 ? 8 : 4, draw(0, 0.35), [0, 0.01, 0.05, 0.5][seed % 4]]
  const anyCost = () => (draw() < walls ? Infinity : draw() < odd ? [0.5, 2, 7][Math.floor(draw(0, 3))] : 1)
  const anyCell = () => ({ x: Math.floor(draw(0, 30)), y: Math.floor(draw(0, 24)) })
  const costs = range(24, () => range(30, anyCost))
  const grid = createGrid(costs, { cost: (cost) => cost, directions })
  for (let round = 0; round < 6; round++) {
    for (const cell of range(8, anyCell)) setCellCost(grid, cell, (costs[cell.y][cell.x] = anyCost()))
    const from = anyCell()
    const best = plainCosts(costs, from, directions)
    for (const to of range(25, anyCell)) {
      const { cells, cost, reached } = gridPath(grid, from, to)
      const end = cells.at(-1)
      const walked = cells
        .slice(1)
        .reduce((sum, { x, y }, step) => sum + costs[y][x] * Math.hypot(x - cells[step].x, y - cells[step].y), 0)
      expect([reached, cells[0], reached ? end : to]).toEqual([best[to.y][to.x] < Infinity, from, to])
      expect(Math.abs(cost - best[end.y][end.x]) + Math.abs(cost - walked)).toBeLessThan(1e-6)
    }
    expect(cellsWithin(grid, from, 6).length).toBe(best.flat().filter((cost) => cost <= 6 + 1e-9).length)
  }
})

test('a path that cannot reach its goal ends as near as it can', () => {
  expect(gridPath(createGrid(['..#.']), { x: 0, y: 0 }, { x: 3, y: 0 })).toEqual({
    cells: [
      { x: 0, y: 0 },
      { x: 1, y: 0 },
    ],
    cost: 1,
    reached: false,
  })
})

test('a level gives walls, costs and thin fences', () => {
  const tiles = levelFromGrid(['..~.', '.#..', '....'], {
    cellSize: 32,
    zone: (cell) => cell === '~' && { speed: 0.25 },
  })
  const level = { ...tiles, obstacles: [...tiles.obstacles, { ...wall([32, 64], [32, 96]), blocks: 1 }] }
  const [walking, flying] = [1, 2].map((moves) => gridFromLevel(level, { cellSize: 32, directions: 4, moves }))
  expect(
    [
      { x: 1, y: 1 },
      { x: 2, y: 0 },
    ].map((cell) => cellCost(walking, cell)),
  ).toEqual([Infinity, 4])
  expect([walking, flying].map((grid) => gridPath(grid, { x: 0, y: 2 }, { x: 1, y: 2 }).cost)).toEqual([10, 1])
  expect([cellAt(walking, { x: 70, y: 5 }), centreOf(walking, { x: 2, y: 0 })]).toEqual([
    { x: 2, y: 0 },
    { x: 80, y: 16 },
  ])
})

test.each([
  [() => createGrid(['..', '.']), /rows\[1\] has 1 cells/],
  [() => createGrid(['.'], { cost: () => 0 }), /column 0, row 0 must be a number above 0/],
  [() => createGrid(['.'], { directions: 6 }), /directions must be one of 4, 8/],
  [() => gridPath(createGrid(['..']), { x: 0.5, y: 0 }, { x: 1, y: 0 }), /from.x must be a whole number from 0 to 1/],
  [() => gridFromLevel({}, { cellSize: 1 }), /needs a level with bounds/],
  [() => gridFromLevel({ bounds: { x: 0, y: 0, width: 1e6, height: 1e6 } }, { cellSize: 1 }), /the limit/],
])('bad input is refused: %#', (call, message) => expect(call).toThrow(message))
