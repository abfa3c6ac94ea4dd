// Paths on a grid, first with no world, and then for an agent that steps from cell to cell.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, step } from 'prowl-ecs'
import { levelFromGrid } from 'prowl-ecs/levels'
// #region paths
import { cellsWithin, createGrid, gridPath, setCellCost } from 'prowl-ecs/grid'

const rows = ['..#..', '.~#..', '.....']
const grid = createGrid(rows, { cost: (cell) => (cell === '#' ? Infinity : cell === '~' ? 3 : 1), directions: 4 })
const { cells, cost, reached } = gridPath(grid, { x: 0, y: 0 }, { x: 4, y: 0 })
const moves = cellsWithin(grid, { x: 0, y: 0 }, 3) // Where a unit can get to in one turn.
setCellCost(grid, { x: 2, y: 2 }, Infinity) // A tower is built.
// #endregion
console.log(`Reached: ${reached}, by ${cells.length} cells for ${cost}. ${moves.length} cells are in range.`)

// #region stepping
import { centreOf, gridOf, stepping, stepTo } from 'prowl-ecs/grid'

const ai = createAi(createWorld(), {
  level: levelFromGrid(rows, { cellSize: 32 }),
  extensions: [stepping({ cellSize: 32, directions: 4 })],
})
const start = centreOf(gridOf(ai), { x: 0, y: 0 })
const knight = agent(ai, attach(ai, addEntity(ai.world), { ...start, radius: 14, steering: { maxSpeed: 96 } }))
stepTo(knight, { x: 4, y: 0 })
while (!knight.arrived) step(ai)
// #endregion
console.log(`The knight is at ${knight.x}, ${knight.y}.`)
