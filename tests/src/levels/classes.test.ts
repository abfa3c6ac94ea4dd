/* What Tiled's classes, properties and collision shapes say. */
import { expect, test } from 'vitest'
import { boxOf, objectLayer, open, openText, propertiesOf, tiledMap, tileLayer } from '../../support/maps'

const classOf = (name, members) => ({ type: 'class', name, members })
const withProject = (map, propertyTypes) =>
  open('map', { project: 'p' }, { map: JSON.stringify(map), p: JSON.stringify({ propertyTypes }) })

test('an object has its own class’s defaults and its tile’s own properties, but not the defaults of the tile’s class', () => {
  const map = tiledMap(
    [
      objectLayer([
        { id: 1, gid: 1, type: 'Boss', y: 16 },
        { id: 2, gid: 1, x: 16, y: 16 },
      ]),
    ],
    [{ id: 0, type: 'Goblin', properties: propertiesOf({ skin: 'green' }) }],
  )
  const { markers, obstacles } = withProject(map, [
    classOf('Goblin', propertiesOf({ health: 5, solid: true })),
    classOf('Boss', propertiesOf({ health: 500 })),
  ])
  expect(markers.map(({ properties }) => properties)).toEqual([
    { health: 500, skin: 'green' },
    { health: 5, solid: true, skin: 'green' },
  ])
  expect(obstacles.map(boxOf)).toEqual([[16, 0, 32, 16]])
})

test.each([
  { properties: propertiesOf({ solid: false }) },
  { properties: propertiesOf({ collides: 'false' }) },
  { type: 'Trigger' },
  { class: 'zone' },
])('a collision shape with %j is no wall', (mark) => {
  const [open, wall] = [
    { x: 8, width: 8, height: 16, ...mark },
    { width: 4, height: 16 },
  ]
  for (const name of ['art', 'walls'])
    for (const layer of [tileLayer(name), objectLayer([{ id: 1, gid: 1, x: 16, y: 16 }], { name })]) {
      const boxesOf = (objects) =>
        openText(tiledMap([layer], [{ id: 0, objectgroup: { objects } }])).obstacles.map(boxOf)
      expect([boxesOf([open]), boxesOf([open, wall])]).toEqual([[], [[16, 0, 20, 16]]])
    }
})

test('a collision shape keeps its own blocks', () => {
  const objects = [{ width: 4, height: 16, properties: propertiesOf({ blocks: 2 }) }]
  expect(openText(tiledMap([tileLayer('art')], [{ id: 0, objectgroup: { objects } }])).obstacles[0].blocks).toBe(2)
})

test('a wall that a class member refers to is a marker, in XML and in JSON', () => {
  const fromXml =
    openText(`<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16"><objectgroup>
    <object id="1" type="wall" width="8" height="8"/><object id="2" type="wall" x="16" width="8" height="8"/>
    <object id="3" type="lever"><properties><property name="wire" type="class" propertytype="Wire"><properties>
    <property name="end" type="class" propertytype="End"><properties><property name="to" type="object" value="1"/></properties></property>
    </properties></property></properties></object></objectgroup></map>`)
  const mapOf = (value) =>
    tiledMap([
      objectLayer([
        { id: 1, type: 'wall', width: 8, height: 8 },
        { id: 2, type: 'wall', x: 16, width: 8, height: 8 },
        { id: 3, type: 'lever', properties: [{ name: 'wire', type: 'class', propertytype: 'Wire', value }] },
      ]),
    ])
  const types = [
    classOf('Wire', [{ name: 'end', type: 'class', propertyType: 'End', value: {} }]),
    classOf('End', [{ name: 'to', type: 'object', value: 0 }]),
  ]
  expect(fromXml.markers.map(({ id }) => id)).toEqual(['1', '3'])
  expect(openText(mapOf({ end: { to: 1 } }))).toEqual(fromXml)
  expect(withProject(mapOf({ end: { to: 1 } }), types)).toEqual(fromXml)
  const counted = withProject(mapOf({ volts: 2 }), [classOf('Wire', [{ name: 'volts', type: 'int', value: 0 }])])
  expect(counted.markers.map(({ id }) => id)).toEqual(['3'])
})

test('a string becomes a number only if no text is lost, and Prowl reads its own either way', () => {
  const kept = { a: '1.10', b: '1.0', c: '+44', d: '.5', e: ' 7', f: '-0', g: '0.12345678901234567891', speed: '0.50' }
  const zone = { id: 1, type: 'zone', width: 8, height: 8, properties: propertiesOf({ ...kept, h: '1.5', i: '-3' }) }
  const [{ speed, properties }] = openText(tiledMap([objectLayer([zone])])).zones
  expect([speed, properties]).toEqual([0.5, { ...kept, h: 1.5, i: -3 }])
})
