import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { loadLevel } from 'prowl-ecs/levels'
import { expect, onTestFinished, test } from 'vitest'
import { boxOf, objectLayer, open, propertiesOf, tiledMap, tileLayer } from '../../support/maps'

const guarded = tiledMap([
  tileLayer('walls'),
  objectLayer([
    {
      id: 1,
      type: 'guard',
      x: 4,
      y: 4,
      properties: [
        { name: 'post', type: 'object', value: 2 },
        { name: 'talk', type: 'file', value: 'hello.txt' },
      ],
    },
    { id: 2, type: 'post', x: 40, y: 4 },
  ]),
])
const filesOf = (files) => Object.fromEntries(Object.entries(files).map(([name, file]) => [name, JSON.stringify(file)]))
const worldOf = (...places) => ({ type: 'world', maps: places.map(([fileName, x, y]) => ({ fileName, x, y })) })
const openWorld = (world, files, options = {}) => open('w.world', options, filesOf({ 'w.world': world, ...files }))

test('maps lie in their places, and references keep to their own map', async () => {
  const files = filesOf({ 'w.world': worldOf(['maps/a.tmj', -48, 32], ['maps/a.tmj', 0, 32]), 'maps/a.tmj': guarded })
  const { warnings, ...level } = open('w.world', {}, files)
  expect(warnings).toEqual([])
  expect(level.bounds).toMatchObject({ x: -48, y: 32, width: 96, height: 16 })
  expect(level.obstacles.map(boxOf).sort()).toEqual([
    [-32, 32, -16, 48],
    [16, 32, 32, 48],
  ])
  expect(level.markers.map(({ id, x, y, properties }) => [id, x, y, properties?.post, properties?.talk])).toEqual([
    ['1', -44, 36, 2, 'maps/hello.txt'],
    ['2', -8, 36, undefined, undefined],
    ['3', 4, 36, 4, 'maps/hello.txt'],
    ['4', 40, 36, undefined, undefined],
  ])
  expect(await loadLevel('w.world', { read: async (path) => files[path] })).toEqual(level)
})

test('walls merge and doors join rooms across an edge, and solid needs only one map to match', () => {
  const room = (name) => ({ id: 1, type: 'room', name, x: 0, y: 0, width: 48, height: 16 })
  const door = { id: 2, type: 'door', x: 46, y: 0, width: 4, height: 16 }
  const { obstacles, doors } = openWorld(
    worldOf(['a', 0, 0], ['b', 48, 0]),
    {
      a: tiledMap([tileLayer('rock', { data: [0, 0, 1] }), objectLayer([room('west'), door])]),
      b: tiledMap([tileLayer('walls', { data: [1, 0, 0] }), objectLayer([room('east')])]),
    },
    { solid: ['rock'] },
  )
  expect(obstacles.map(boxOf)).toEqual([[32, 0, 64, 16]])
  expect(doors[0].rooms.toSorted()).toEqual(['east', 'west'])
})

test('ground between maps and properties that disagree are warned of', () => {
  const playing = (music) => ({ ...guarded, properties: propertiesOf({ music }) })
  const level = openWorld(worldOf(['a', 0, 0], ['b', 48, 16]), { a: playing('calm'), b: playing('loud') })
  expect(level.properties).toEqual({ music: 'calm' })
  expect(level.warnings).toEqual([expect.stringMatching(/map "b".*"music"/), expect.stringMatching(/do not fill/)])
})

test.each([
  [worldOf(), {}, /without maps/],
  [worldOf(['a', 0, 0]), {}, /map "a": it cannot be read/],
  [worldOf(['a', null, 0]), {}, /x must be a finite number/],
  [worldOf(['w.world', 0, 0]), {}, /not a Tiled map/],
  [
    worldOf(['a', 0, 0]),
    { a: tiledMap([tileLayer('art', { data: [1] })]) },
    /^w.world: map "a", layer "art": .* line 1 of a\.$/,
  ],
  [{ patterns: [{ regexp: '(\\d)_(\\d)' }] }, {}, /Give the option list/],
])('a broken world is refused with the cause (%#)', (world, files, message) => {
  expect(() => openWorld(world, files)).toThrow(message)
})

test('the command finds maps by a pattern', () => {
  const folder = mkdtempSync(join(tmpdir(), 'prowl-world-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const patterns = [{ regexp: 'm(-?\\d+)_(\\d+)\\.tmj', multiplierX: 48, multiplierY: 16, offsetY: 5 }]
  for (const [name, text] of Object.entries(
    filesOf({ 'w.world': { patterns }, 'm-1_2.tmj': guarded, 'm0_2.tmj': guarded }),
  ))
    writeFileSync(join(folder, name), text)
  const printed = execFileSync(process.execPath, ['dist/src/cli/main.js', 'level', join(folder, 'w.world'), '--json'])
  expect(JSON.parse(String(printed)).bounds).toMatchObject({ x: -48, y: 37, width: 96, height: 16 })
})
