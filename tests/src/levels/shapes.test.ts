/* Maps that are not square, and grids. */
import { levelFromGrid } from 'prowl-ecs/levels'
import { expect, test } from 'vitest'
import { boxOf, objectLayer, openText, tiledMap, tileLayer } from '../../support/maps'
import { areaOf, isInside } from '../../support/plain-geometry'
import { range, seeded } from '../../support/world'

const SIDE = 6
const isSolidAt = ({ obstacles }, point) => obstacles.some((obstacle) => isInside(obstacle, point))
const odd = (index) => index % 2

/** Cells of 32 × 16. Each row has the middle of a cell, the area of one, and the size of the map. */
test.each([
  [{ orientation: 'isometric' }, (x, y) => [96 + 16 * (x - y), 8 * (x + y + 1)], 256, [192, 96]],
  [
    { orientation: 'staggered', staggeraxis: 'y', staggerindex: 'odd' },
    (x, y) => [32 * x + 16 + 16 * odd(y), 8 * y + 8],
    256,
    [208, 56],
  ],
  [
    { orientation: 'staggered', staggeraxis: 'x', staggerindex: 'even' },
    (x, y) => [16 * x + 16, 16 * y + 16 - 8 * odd(x)],
    256,
    [112, 104],
  ],
  [
    { orientation: 'hexagonal', staggeraxis: 'y', staggerindex: 'even', hexsidelength: 8 },
    (x, y) => [32 * x + 32 - 16 * odd(y), 12 * y + 8],
    384,
    [208, 76],
  ],
  [
    { orientation: 'hexagonal', staggeraxis: 'x', staggerindex: 'odd', hexsidelength: 16 },
    (x, y) => [24 * x + 16, 16 * y + 8 + 8 * odd(x)],
    384,
    [152, 104],
  ],
])('each solid cell has its true place and shape: %j', (kind, middleOf, area, [width, height]) => {
  const draw = seeded(1)
  const data = range(SIDE * SIDE, () => +(draw() < 0.45))
  const size = { width: SIDE, height: SIDE }
  const level = openText(tiledMap([tileLayer('walls', { ...size, data })], [], { ...kind, ...size, tilewidth: 32 }))
  const isSolid = (_, cell) =>
    +isSolidAt(
      level,
      middleOf(cell % SIDE, Math.floor(cell / SIDE)).map((value) => value + 0.01),
    )
  expect(data.map(isSolid)).toEqual(data)
  expect(level.obstacles.reduce((sum, obstacle) => sum + areaOf(obstacle), 0)).toBeCloseTo(
    area * data.filter(Boolean).length,
  )
  expect(level.bounds).toMatchObject({ x: 0, y: 0, width, height })
})

test('on an isometric map a rectangle is a diamond, and a tile object stands on its point', () => {
  const objects = [
    { type: 'wall', x: 0, y: 0, width: 16, height: 16 },
    { gid: 1, x: 16, y: 16, width: 16, height: 16 },
  ]
  const { obstacles, markers } = openText(
    tiledMap([objectLayer(objects)], [], { orientation: 'isometric', tilewidth: 32 }),
  )
  expect(obstacles[0].points.join(' ')).toBe('16,0 32,8 16,16 0,8')
  expect(markers).toMatchObject([{ x: 16, y: 8 }])
})

test('a grid’s walls and zones are where its cells say', () => {
  const draw = seeded(2)
  const rows = range(20, () => range(30, () => '#~..'[Math.floor(draw(0, 4))]).join(''))
  const level = levelFromGrid(rows, { cellSize: 1 / 3, zone: (cell) => cell === '~' && { speed: 0.5 } })
  const zones = { obstacles: level.zones.map(({ points }) => ({ shape: 'polygon', points })) }
  const cellAt = (point) => (isSolidAt(level, point) ? '#' : isSolidAt(zones, point) ? '~' : '.')
  expect(range(20, (y) => range(30, (x) => cellAt([(x + 0.4) / 3, (y + 0.4) / 3])).join(''))).toEqual(rows)
  expect(new Set(level.zones.map(({ speed }) => speed))).toEqual(new Set([0.5]))
})

test('a grid may hold anything, and a ragged one is refused', () => {
  expect(levelFromGrid([[0, 7, 2]], { cellSize: 8, solid: (cell) => cell > 5 }).obstacles.map(boxOf)).toEqual([
    [8, 0, 16, 8],
  ])
  expect(() => levelFromGrid(['##', '#'])).toThrow(/rows\[1\] has 1 cells, but rows\[0\] has 2/)
  expect(() => levelFromGrid(['.'], { zone: () => ({ speed: 0 }) })).toThrow(/column 0, row 0.speed must be/)
})
