import Ajv from 'ajv'
import { readFileSync } from 'node:fs'
import { levelFromGrid, readLevel } from 'prowl-ecs/levels'
import { expect, test } from 'vitest'

function read(name, document, options) {
  const warnings = []
  const level = readLevel(name, {
    read: () => JSON.stringify(document),
    onWarning: (text) => warnings.push(text),
    ...options,
  })
  return { ...level, warnings }
}

const propertiesOf = (values) =>
  Object.entries(values).map(([name, value]) => ({ name, value, ...(name === 'to' && { type: 'object' }) }))
const object = (id, type, x, y, rest, values = {}) => ({ id, type, x, y, ...rest, properties: propertiesOf(values) })
const tiled = (objects, layers = []) => ({
  type: 'map',
  orientation: 'orthogonal',
  width: 4,
  height: 2,
  tilewidth: 100,
  tileheight: 100,
  tilesets: [
    {
      firstgid: 1,
      name: 't',
      tilewidth: 100,
      tileheight: 100,
      tilecount: 3,
      tiles: [{ blocks: 1 }, { breakCost: 50 }, { speed: 0.5, affects: 1, priority: 2 }].map((values, id) => ({
        id,
        properties: propertiesOf(values),
      })),
    },
  ],
  layers: [{ type: 'objectgroup', name: 'things', objects }, ...layers],
})

test('the sample of version 2 opens whole, and fits the schema', () => {
  const sample = JSON.parse(readFileSync('tests/fixtures/v2.level.json', 'utf8'))
  expect(read('level.json', sample)).toMatchObject(sample)
  expect(
    new Ajv({ strict: false }).validate(JSON.parse(readFileSync('schema/level.schema.json', 'utf8')), sample),
  ).toBe(true)
})

test('Tiled’s tiles can stop some, be broken one by one, and lie over other ground', () => {
  const level = read(
    'map.tmj',
    tiled([], [{ type: 'tilelayer', name: 'ground', width: 4, height: 2, data: [1, 1, 2, 2, 3, 3, 0, 0] }]),
  )
  expect(level.obstacles.map(({ blocks, breakCost, id }) => [blocks, breakCost, id])).toEqual([
    [1, undefined, undefined],
    [undefined, 50, 1],
    [undefined, 50, 2],
  ])
  expect([level.zones, level.warnings]).toMatchObject([[{ speed: 0.5, affects: 1, priority: 2 }], []])
})

test('Tiled’s objects make links, and doors that need no rooms if the map says so', () => {
  const size = { width: 10, height: 40 }
  const level = read(
    'map.tmj',
    tiled([
      object(
        1,
        'link',
        10,
        10,
        {
          name: 'rope',
          polyline: [
            { x: 0, y: 0 },
            { x: 90, y: 5 },
          ],
        },
        { seconds: 2, allows: 1 },
      ),
      object(2, 'Link', 20, 150, { point: true }, { to: 3, oneWay: true, seconds: 0 }),
      object(3, '', 300, 150, { point: true }),
      object(4, 'door', 200, 0, size, { key: 2, closeAfter: 1 }),
      object(5, 'door', 250, 0, size, { passage: true, key: 'brass' }),
      object(6, 'door', 300, 0, size, { key: 'brass', open: false }),
      object(7, 'link', 5, 5, { point: true }),
    ]),
  )
  expect(level.links).toMatchObject([
    { id: 'rope', from: { x: 10, y: 10 }, to: { x: 100, y: 15 }, seconds: 2, allows: 1 },
    { id: '2', from: { x: 20, y: 150 }, to: { x: 300, y: 150 }, seconds: 0, oneWay: true },
  ])
  expect(level.doors).toMatchObject([
    {
      id: '4',
      points: [
        [205, 0],
        [205, 40],
      ],
      key: 2,
      closeAfter: 1,
      open: false,
    },
    { id: '5', open: true },
  ])
  expect(level.markers.filter(({ type }) => type === 'door').length).toBe(3)
  expect(level.warnings).toEqual([
    expect.stringMatching(/object 7.*needs two ends/),
    expect.stringMatching(/object 5.*key of "brass"/),
    expect.stringMatching(/object 6.*key of "brass"/),
  ])
})

test('LDtk’s values and entities do the same', () => {
  const field = (__identifier, __type, __value) => ({ __identifier, __type, __value })
  const entity = (__identifier, px, fieldInstances) => ({
    __identifier,
    iid: __identifier,
    px,
    width: 16,
    height: 16,
    fieldInstances,
  })
  const layer = { __gridSize: 16, __cWid: 4, __cHei: 2, layerDefUid: 1 }
  const layerInstances = [
    { ...layer, __identifier: 'Ground', __type: 'IntGrid', intGridCsv: [0, 1, 1, 0, 0, 0, 0, 0] },
    {
      ...layer,
      __identifier: 'Things',
      __type: 'Entities',
      entityInstances: [
        entity('Link', [0, 0], [field('to', 'Point', { cx: 3, cy: 0 }), field('seconds', 'Float', 1)]),
        entity('Door', [16, 16], [field('key', 'Int', 4)]),
      ],
    },
  ]
  const project = {
    jsonVersion: '1.5.3',
    defs: { layers: [{ uid: 1, identifier: 'Ground', intGridValues: [{ value: 1, identifier: 'water' }] }] },
    levels: [{ identifier: 'One', pxWid: 64, pxHei: 32, layerInstances }],
  }
  expect(
    read('world.ldtk', project, { obstacle: (name) => name === 'water' && { blocks: 1, blocksSight: false } }),
  ).toMatchObject({
    obstacles: [{ blocks: 1, blocksSight: false }],
    links: [{ from: { x: 8, y: 8 }, to: { x: 56, y: 8 }, seconds: 1 }],
    doors: [
      {
        key: 4,
        open: false,
        points: [
          [16, 16],
          [32, 32],
        ],
      },
    ],
  })
})

test('so does a grid', () => {
  const { obstacles } = levelFromGrid(['%%.'], { cellSize: 10, obstacle: (cell) => cell === '%' && { breakCost: 5 } })
  expect(obstacles.map(({ points }) => points[2])).toEqual([
    [10, 10],
    [20, 10],
  ])
  expect(() => levelFromGrid(['%'], { obstacle: () => ({ blocks: 'all' }) })).toThrow(
    /column 0, row 0.blocks must be a mask/,
  )
})
