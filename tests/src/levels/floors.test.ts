import { readLevel } from 'prowl-ecs/levels'
import { createNavigator, findPath } from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'

const int = (name, value) => ({ name, type: 'int', value })

function read(name, file) {
  const warnings = []
  return {
    ...readLevel(name, { read: () => JSON.stringify(file), onWarning: (text) => warnings.push(text) }),
    warnings,
  }
}

function expectBridge({ warnings, ...level }) {
  const path = findPath(createNavigator(level, { radius: 8 }), { x: 80, y: 48 }, { x: 80, y: 48, floor: 1 })
  expect([path.reached, path.length > 100, warnings]).toEqual([true, true, []])
  expect(level.obstacles.map(({ floor }) => floor)).toEqual([1])
}

const DECK = [0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0]
const CRATE = DECK.map((_, cell) => +(cell === 8))
const tiled = (...layers) => ({
  type: 'map',
  orientation: 'orthogonal',
  width: 5,
  height: 3,
  tilewidth: 32,
  tileheight: 32,
  tilesets: [{ firstgid: 1, name: 't', tilewidth: 32, tileheight: 32, tilecount: 1 }],
  layers,
})
const things = (...objects) => ({ type: 'objectgroup', name: 'things', objects })

test('Tiled marks ground, joins and what is on each floor', () => {
  const tiles = (name, data, rest) => ({ type: 'tilelayer', name, width: 5, height: 3, data, ...rest })
  const upstairs = {
    type: 'group',
    name: 'upstairs',
    properties: [int('floor', 1)],
    layers: [tiles('deck', DECK, { class: 'ground' }), tiles('walls', CRATE)],
  }
  const join = {
    id: 1,
    class: 'join',
    x: 32,
    y: 32,
    polyline: [
      { x: 0, y: 0 },
      { x: 0, y: 32 },
    ],
    properties: [int('toFloor', 1)],
  }
  expectBridge(read('map.tmj', tiled(upstairs, things(join))))
})

test('a text called floor is left to the game, and a link takes the floor of its far end', () => {
  const room = {
    id: 1,
    class: 'room',
    name: 'hall',
    x: 0,
    y: 0,
    width: 64,
    height: 64,
    properties: [{ name: 'floor', type: 'string', value: 'carpet' }],
  }
  const ladder = {
    id: 2,
    class: 'link',
    point: true,
    x: 10,
    y: 10,
    properties: [{ name: 'to', type: 'object', value: 3 }],
  }
  const top = { id: 3, point: true, x: 10, y: 10, properties: [int('floor', 2)] }
  const digits = { id: 4, point: true, x: 10, y: 10, properties: [{ name: 'floor', type: 'string', value: '2' }] }
  const level = read('map.tmj', tiled(things(room, ladder, top, digits)))
  expect(level.rooms).toEqual([{ id: 'hall', points: expect.anything(), properties: { floor: 'carpet' } }])
  expect(level.links).toMatchObject([{ from: { x: 10, y: 10 }, to: { x: 10, y: 10, floor: 2 } }])
  expect(level.markers.find(({ id }) => id === '4')).toMatchObject({ floor: 2 })
})

test('LDtk marks them by the names of layers', () => {
  const grid = (name, uid, intGridCsv) => ({
    __identifier: name,
    __type: 'IntGrid',
    __cWid: 5,
    __cHei: 3,
    __gridSize: 32,
    layerDefUid: uid,
    intGridCsv,
  })
  const join = {
    __identifier: 'Join',
    px: [31, 32],
    width: 2,
    height: 32,
    fieldInstances: [{ __identifier: 'toFloor', __type: 'Int', __value: 1 }],
  }
  const layerInstances = [
    grid('Deck_floor1', 1, DECK),
    grid('Walls_floor1', 2, CRATE),
    { __identifier: 'Things', __type: 'Entities', __gridSize: 32, entityInstances: [join] },
  ]
  const layers = [
    { uid: 1, intGridValues: [{ value: 1, identifier: 'ground' }] },
    { uid: 2, intGridValues: [{ value: 1 }] },
  ]
  expectBridge(
    read('map.ldtk', {
      jsonVersion: '1.5.3',
      defs: { layers },
      levels: [{ identifier: 'Level', pxWid: 160, pxHei: 96, layerInstances }],
    }),
  )
})
