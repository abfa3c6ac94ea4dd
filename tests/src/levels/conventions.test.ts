/* The ways in which people mark walls, routes and ground in Tiled. */
import { describe, expect, test } from 'vitest'
import { boxOf, objectLayer, open, openText, propertiesOf, tiledMap, tileLayer } from '../../support/maps'
import { makeAi, runUntil, walker } from '../../support/world'

const sample = (name, options) => open(`tests/fixtures/levels/${name}`, options)
const MIDDLE = [16, 0, 32, 16]
const crate = (rest = {}) => ({ id: 1, x: 16, y: 0, width: 16, height: 16, ...rest })

describe('walls', () => {
  test.each(['collides', 'collisions-layer', 'solid-layer-property', 'tile-class-wall'])(
    '%s.tmx has its one',
    (name) => {
      const { obstacles, warnings } = sample(`${name}.tmx`)
      expect({ boxes: obstacles.map(boxOf), warnings }).toEqual({ boxes: [MIDDLE], warnings: [] })
    },
  )

  const placesFor = (mark, className) => ({
    tile: tiledMap([tileLayer('ground')], [{ id: 0, type: className, ...mark }]),
    object: tiledMap([objectLayer([crate({ type: className, ...mark })])]),
    'tile object': tiledMap([objectLayer([crate({ gid: 1, y: 16 })])], [{ id: 0, type: className, ...mark }]),
    layer: tiledMap([tileLayer('ground', { class: className, ...mark })]),
    group: tiledMap([{ type: 'group', name: 'all', class: className, ...mark, layers: [objectLayer([crate()])] }]),
  })

  test.each([
    [{ properties: propertiesOf({ collides: true }) }],
    [{ properties: propertiesOf({ Collision: 'TRUE' }) }],
    [{ properties: propertiesOf({ solid: 1 }) }],
    [{}, 'Wall'],
    [{ properties: propertiesOf({ hard: true }) }, undefined, ['hard']],
    [{ properties: propertiesOf({ walkable: false }) }, undefined, ['walkable=false']],
    [{}, 'Rock', ['rock']],
  ])('can be marked on anything: %j %s %j', (mark, className, solid) => {
    for (const [place, map] of Object.entries(placesFor(mark, className)))
      expect(openText(map, { solid }).obstacles.map(boxOf), place).toEqual([MIDDLE])
  })

  test('a mark that is false makes none, even in a solid layer', () => {
    const mark = { properties: propertiesOf({ collides: false }) }
    for (const map of [...Object.values(placesFor(mark)), tiledMap([objectLayer([crate(mark)], { name: 'Walls' })])])
      expect(openText(map).obstacles).toEqual([])
  })

  test.each(['wall', 'Obstacles', 'collider', 'Collision Layer', 'walls_2', 'SOLID'])(
    'a layer named %s is solid',
    (name) => {
      expect(openText(tiledMap([tileLayer(name)])).obstacles.map(boxOf)).toEqual([MIDDLE])
    },
  )

  test('an object with a class of the game’s own stays a marker', () => {
    const { obstacles, markers } = openText(tiledMap([objectLayer([crate({ type: 'Chest' })], { name: 'Collisions' })]))
    expect({ obstacles: obstacles.length, markers: markers.map(({ type }) => type) }).toEqual({
      obstacles: 1,
      markers: ['chest'],
    })
  })

  test.each(['layer-blockssight.tmx', 'old-tileproperties.json'])('the one of %s does not block sight', (name) => {
    expect(sample(name).obstacles).toMatchObject([{ blocksSight: false }])
  })

  test('a text is none', () => expect(sample('text-in-walls.tmx').obstacles).toEqual([]))

  test('a tile that is stretched to the grid is flipped after that', () => {
    expect(sample('diag-grid.tmx').obstacles.map(boxOf)).toEqual([[0, -16, 4, 0]])
  })

  test('an id comes from the property id, with a suffix if it is taken', () => {
    expect(sample('obstacle-id.tmx').obstacles).toMatchObject([{ id: 'gate' }])
    const gates = [1, 2].map((id) => crate({ id, type: 'wall', properties: propertiesOf({ id: 'gate' }) }))
    const { obstacles, warnings } = openText(tiledMap([objectLayer(gates)]))
    expect(obstacles.map(({ id }) => id)).toEqual(['gate', 'gate 2'])
    expect(warnings).toEqual([expect.stringMatching(/object 2: another obstacle has the id "gate"/)])
  })
})

describe('warnings', () => {
  const tiles = [{ id: 0, type: 'Rock', properties: propertiesOf({ ge_collide: true }) }]

  test('a map with tiles and no walls lists what it has, and the option that would use it', () => {
    expect(openText(tiledMap([tileLayer('World')], tiles)).warnings).toEqual([
      expect.stringMatching(
        /no walls.*layers are "World".*properties are "ge_collide".*"rock".*solid: \["ge_collide"\]/,
      ),
    ])
  })

  test('so does one that has walls, and likely others', () => {
    const map = tiledMap([tileLayer('World'), objectLayer([crate({ type: 'wall' })])], tiles)
    expect(openText(map).warnings).toEqual([
      expect.stringMatching(/property "ge_collide" was ignored.*--solid "ge_collide"/),
    ])
    expect(openText(map, { solid: ['ge_collide'] }).warnings).toEqual([])
  })

  test('the option may name what only an unused tile has, but not what nothing has', () => {
    const map = tiledMap([tileLayer('World', { data: [0, 0, 0] })], tiles)
    expect(openText(map, { solid: ['rock'] }).obstacles).toEqual([])
    expect(() => openText(map, { solid: ['rocks'] })).toThrow(/no layer "rocks".*layers are: world/)
  })
})

describe('markers', () => {
  test('keep their id, points, rotation, size and references, and a guard follows its route', () => {
    const { warnings, ...level } = sample('patrol.tmx')
    const [, guard, zone] = level.markers
    const route = level.markers.find(({ id }) => id === String(guard.properties.route))
    expect(warnings).toEqual([])
    expect(route.points.join(' ')).toBe('0,0 40,0 40,10')
    expect(guard).toMatchObject({ id: '2', rotation: Math.PI / 2, properties: { route: 1 } })
    expect(zone).toMatchObject({ x: 16, y: 8, width: 32, height: 16 })
    const a = walker(makeAi(), guard.x, guard.y)
    a.steer.followPath(route.points)
    runUntil(a.ai, () => a.arrived, 5)
    expect(a.distanceTo({ x: 40, y: 10 })).toBeLessThan(1)
  })

  test('a wall that is referred to is one too', () => {
    const button = { id: 2, properties: [{ name: 'opens', type: 'object', value: 1 }] }
    expect(openText(tiledMap([objectLayer([crate({ type: 'wall' }), button])])).markers.map(({ id }) => id)).toEqual([
      '1',
      '2',
    ])
  })

  test('a door to another map is one', () => {
    expect(sample('door-to-other-map.tmx')).toMatchObject({ doors: [], markers: [{ type: 'door', name: 'exit' }] })
    const { markers, warnings } = openText(
      tiledMap([objectLayer([crate({ type: 'room' }), crate({ id: 2, type: 'door', x: 32 })])]),
    )
    expect({ markers, warnings }).toMatchObject({
      markers: [{ type: 'door' }],
      warnings: [expect.stringContaining('two rooms')],
    })
  })

  test('a solid tile object keeps its name', () => {
    expect(sample('named-tile-object.tmx')).toMatchObject({
      markers: [{ name: 'coin' }],
      obstacles: [{ shape: 'polygon' }],
    })
  })

  test('a template’s paths are given from the map', () => {
    expect(sample('template-file.tmx').markers[0].properties.script).toBe('sub/talk.json')
  })

  test('areas with one name all load', () => {
    expect(sample('trigger-same-name.tmx').triggers.map(({ id }) => id)).toEqual(['spikes', 'spikes 2'])
  })

  test('classes have their defaults from the project', () => {
    const level = sample('class-defaults.tmx', { project: 'tests/fixtures/levels/class-defaults.tiled-project' })
    expect(level).toMatchObject({ doors: [{ open: false }], obstacles: [{ clearance: 8 }] })
  })
})

describe('zones', () => {
  test('an object of class zone is one, and a marker', () => {
    const mud = crate({ type: 'Zone', name: 'mud', properties: propertiesOf({ speed: '0.5', visibility: 0 }) })
    const { zones, markers, obstacles } = openText(tiledMap([objectLayer([mud], { name: 'walls' })]))
    expect({ zones, markers, obstacles }).toMatchObject({
      zones: [{ id: 'mud', speed: 0.5, visibility: 0 }],
      markers: [{ type: 'zone' }],
      obstacles: [],
    })
  })

  test('tiles with equal values merge into one, and a value that does not fit is warned of', () => {
    const tiles = [{ cost: 3 }, { cost: 3 }, { speed: 'fast' }].map((values, id) => ({
      id,
      properties: propertiesOf(values),
    }))
    const { zones, warnings } = openText(tiledMap([tileLayer('ground', { data: [1, 2, 3] })], tiles))
    expect(zones.map((zone) => [zone.id, zone.cost, boxOf(zone)])).toEqual([['ground', 3, [0, 0, 32, 16]]])
    expect(warnings[0]).toMatch(/tile 2: its speed of "fast" was ignored/)
  })
})
