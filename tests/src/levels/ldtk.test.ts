import { readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { describeWith } from '../../support/environment'
import { boxOf, ldtkProject, open, openText } from '../../support/maps'
import { isInside } from '../../support/plain-geometry'

const [FIRST, SECOND, BOTH] = [
  [16, 0, 32, 16],
  [32, 0, 48, 16],
  [16, 0, 48, 16],
]

test.each([
  ['Collisions', ['dirt', 'stone'], undefined, [BOTH]],
  ['Collisions', [null, 'Ladders'], undefined, [FIRST]],
  ['Collisions', ['deep_water', 'ice_wall'], undefined, [SECOND]],
  ['Collisions', ['dirt', 'water'], ['water'], [BOTH]],
  ['Collisions', ['walls', 'sky'], undefined, [FIRST]],
  ['Collisions', ['ground', 'walls'], undefined, [SECOND]],
  ['Collisions', ['walls', 'ground'], ['ground'], [BOTH]],
  ['Collisions', ['dirt', 'stone'], ['stone'], [SECOND]],
  ['Walls', [null, null], ['Walls=1'], [FIRST]],
  ['Walls', [null, null], ['Walls'], [BOTH]],
  ['Terrain', ['grass', 'walls'], undefined, [SECOND]],
  ['Terrain', [null, null], ['Terrain=1'], [FIRST]],
])('in a layer %s, of the values %j with solid %j, the right ones are walls', (layer, names, solid, boxes) => {
  expect(openText(ldtkProject(layer, names), { solid }).obstacles.map(boxOf)).toEqual(boxes)
})

test('a plain wall beside open ground needs no warning', () => {
  for (const other of ['sky', 'ground'])
    expect(openText(ldtkProject('Collisions', ['walls', other])).warnings).toEqual([])
})

test.each([
  [0, 0, [32, 32, 64, 64]],
  [0.5, 1, [24, 16, 56, 48]],
])('a wall tile has its tileset’s size, and is placed by a pivot of %d, %d', (tilePivotX, tilePivotY, box) => {
  const defs = {
    layers: [{ uid: 1, identifier: 'Walls', tilePivotX, tilePivotY }],
    tilesets: [{ uid: 2, tileGridSize: 32 }],
  }
  const layer = {
    __identifier: 'Walls',
    __type: 'Tiles',
    __gridSize: 16,
    __tilesetDefUid: 2,
    layerDefUid: 1,
    gridTiles: [{ px: [32, 32], t: 0 }],
  }
  const levels = [{ identifier: 'First', pxWid: 64, pxHei: 64, layerInstances: [layer] }]
  expect(openText({ defs, levels }).obstacles.map(boxOf)).toEqual([box])
})

test('other values are zones, which the option zone gives a speed', () => {
  const { zones } = openText(ldtkProject('Collisions', ['walls', 'water']), {
    zone: (name) => name === 'water' && { speed: 0.5 },
  })
  expect(zones.map((zone) => [zone.id, zone.speed, boxOf(zone)])).toEqual([['water', 0.5, SECOND]])
})

test('an entity is a marker at its centre, with points in pixels and references as ids', () => {
  const fieldInstances = [
    { __identifier: 'route', __type: 'Array<Point>', __value: [{ cx: 3, cy: 0 }] },
    { __identifier: 'boss', __type: 'EntityRef', __value: { entityIid: 'b' } },
    { __identifier: 'key', __type: 'EntityRef', __value: null },
  ]
  const guard = {
    __identifier: 'Guard',
    iid: 'a',
    px: [10, 16],
    __pivot: [0.5, 1],
    width: 8,
    height: 12,
    fieldInstances,
  }
  expect(openText(ldtkProject('Walls', [], [guard])).markers).toEqual([
    {
      type: 'guard',
      name: 'Guard',
      id: 'a',
      x: 12,
      y: 10,
      width: 8,
      height: 12,
      properties: { route: [{ x: 58, y: 8 }], boss: 'b', key: null },
    },
  ])
})

const DATA = `${process.env.PROWL_TEST_DATA}/ldtk`

describeWith('PROWL_TEST_DATA', process.env.PROWL_TEST_DATA, 'LDtk’s own samples', () => {
  const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

  test.each([
    ['Typical_TopDown_example', 'Collisions'],
    ['Test_file_for_API_showing_all_features', 'IntGrid_with_rules'],
    ['SeparateLevelFiles', 'IntGrid'],
    ['0.9.3/Entities', 'Collisions'],
    ['multiWorldsTest', 'IntGrid', ['IntGrid']],
  ])('every level of %s has the cells of %s as walls, and all its entities', (name, layerName, solid) => {
    const path = `${DATA}/${name}.ldtk`
    const project = readJson(path)
    for (const listed of [project, ...(project.worlds ?? [])].flatMap(({ levels }) => levels)) {
      const { layerInstances, pxWid, pxHei } = listed.externalRelPath
        ? readJson(`${dirname(path)}/${listed.externalRelPath}`)
        : listed
      const { intGridCsv, __cWid: columns } = layerInstances.find((layer) => layer.__identifier === layerName)
      const { obstacles, markers, bounds } = open(path, { level: listed.identifier, solid })
      const middleOf = (cell) => [(cell % columns) * 16 + 7.9, Math.floor(cell / columns) * 16 + 7.9]
      expect(intGridCsv.map((_, cell) => +obstacles.some((obstacle) => isInside(obstacle, middleOf(cell))))).toEqual(
        intGridCsv,
      )
      expect(markers.map(({ name: own }) => own)).toEqual(
        layerInstances.flatMap((layer) => layer.entityInstances.map((entity) => entity.__identifier)),
      )
      expect(bounds).toMatchObject({ x: 0, y: 0, width: pxWid, height: pxHei })
    }
  })

  test('with no name the first level is read, with a warning that lists them all', () => {
    const path = `${DATA}/Typical_TopDown_example.ldtk`
    const { warnings, ...first } = open(path)
    expect({ ...first, warnings: [] }).toEqual(open(path, { level: 'world_level_0' }))
    expect(warnings).toEqual([expect.stringMatching(/3 levels.*World_Level_1, World_Level_2/)])
    expect(() => open(path, { level: 'Cellar' })).toThrow(/no level "Cellar".*World_Level_0/)
  })
})

test('a uid in quotes is refused by name', () => {
  const text = JSON.stringify(ldtkProject('Walls', ['wall'])).replace('"uid":1', '"uid":"1"')
  expect(() => openText(text)).toThrow(/a uid in defs.layers must be a finite number, but is "1"/)
})
