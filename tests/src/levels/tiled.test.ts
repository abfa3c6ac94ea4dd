import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { deflateSync, gzipSync } from 'node:zlib'
import { loadLevel, readLevel } from 'prowl-ecs/levels'
import { expect, test } from 'vitest'
import { describeWith } from '../../support/environment'
import { areaOf, isInside } from '../../support/plain-geometry'
import { range } from '../../support/world'

const tmx = (body, attributes = 'orientation="orthogonal"') =>
  `<?xml version="1.0"?>\n<map ${attributes} width="3" height="3" tilewidth="32" tileheight="32">\n<tileset firstgid="1" source="sets/t.tsx"/>\n${body}</map>`
const objects = (body, attributes = '') => tmx(`<objectgroup name="things" ${attributes}>${body}</objectgroup>`)
const tiles = (data, attributes = 'encoding="csv"', name = 'walls') =>
  tmx(`<layer name="${name}" width="3" height="3"><data ${attributes}>${data}</data></layer>`)
const tileset = (attributes = '') =>
  `<tileset name="t" tilewidth="32" tileheight="32" ${attributes}><tile id="1"><objectgroup><object x="0" y="0" width="16" height="8"/></objectgroup></tile></tileset>`
const load = (map, files = {}, solid = undefined) =>
  readLevel('maps/m.tmx', {
    solid,
    onWarning: () => {},
    read: (path) => ({ 'maps/m.tmx': map, 'maps/sets/t.tsx': tileset(), ...files })[path],
  })
const boxOf = ({ points }) =>
  [0, 1].flatMap((axis) => [Math.min, Math.max].map((pick) => pick(...points.map((point) => point[axis]))))

test('a tile object and a rectangle at (64, 96) have centres (80, 80) and (80, 112)', () => {
  const body = '<object gid="1" x="64" y="96" width="32" height="32"/><object x="64" y="96" width="32" height="32"/>'
  expect(load(objects(body)).markers).toMatchObject([
    { x: 80, y: 80 },
    { x: 80, y: 112 },
  ])
  expect(load(objects(body), { 'maps/sets/t.tsx': tileset('objectalignment="center"') }).markers[0]).toMatchObject({
    x: 64,
    y: 96,
  })
})

test('every shape becomes an obstacle, rotated about its origin and shifted by its groups', () => {
  const body = [
    'width="20" height="10" rotation="90">',
    'width="10" height="10"><ellipse/>',
    'width="20" height="10"><ellipse/>',
    'width="10" height="30"><capsule/>',
    '><polygon points="0,0 9,0 0,9"/>',
    '><polyline points="0,0 9,0"/>',
  ]
  const layer = `<objectgroup offsety="5">${body.map((rest) => `<object class="Obstacle" x="10" y="10" ${rest}</object>`).join('')}</objectgroup>`
  const [turned, round, ...others] = load(tmx(`<group offsetx="100">${layer}</group>`)).obstacles
  expect(boxOf(turned)).toEqual([100, 110, 15, 35])
  expect(round).toEqual({ shape: 'circle', x: 115, y: 20, radius: 5 })
  expect(others.map((obstacle) => [obstacle.shape, ...boxOf(obstacle)])).toEqual([
    ['polygon', 110, 130, 15, 25],
    ['polygon', 110, 120, 15, 45],
    ['polygon', 110, 119, 15, 24],
    ['wall', 110, 119, 15, 15],
  ])
})

test.each([
  [0, [0, 16, 0, 8]],
  [8, [16, 32, 0, 8]],
  [4, [0, 16, 24, 32]],
  [2, [0, 8, 0, 16]],
  [10, [24, 32, 0, 16]],
])('a tile’s collision shape follows flips %i', (flips, expected) => {
  expect(load(tiles(`${flips * 2 ** 28 + 2},0,0,0,0,0,0,0,0`, undefined, 'floor')).obstacles.map(boxOf)).toEqual([
    expected,
  ])
})

const RING = [1, 1, 1, 1, 0, 1, 1, 1, 1]
const PACKED = Buffer.from(Uint32Array.from(RING).buffer)

test.each([
  [RING.join(',\n'), 'encoding="csv"'],
  [RING.map((gid) => (gid ? '<tile gid="1"/>' : '<tile/>')).join(''), ''],
  [PACKED.toString('base64'), 'encoding="base64"'],
  [gzipSync(PACKED).toString('base64'), 'encoding="base64" compression="gzip"'],
  [deflateSync(PACKED).toString('base64'), 'encoding="base64" compression="zlib"'],
])('solid tiles merge, and a ring keeps its hole: %#', (data, attributes) => {
  const { obstacles } = load(tiles(data, attributes))
  expect(obstacles.length).toBe(2)
  expect(areaOf(obstacles[0]) + areaOf(obstacles[1])).toEqual(8 * 32 * 32)
  expect(obstacles.some((obstacle) => isInside(obstacle, [47, 48]))).toBe(false)
})

const room = (name, x) => `<object id="${x + 1}" type="room" name="${name}" x="${x}" y="0" width="44" height="96"/>`
const door = (x) =>
  `<object id="7" type="door" name="front" x="${x}" y="30" width="8" height="40"><properties><property name="open" type="bool" value="false"/><property name="toll" type="int" value="3"/></properties></object>`
const HOUSE = objects(room('a', 0) + room('b', 52) + door(44))

test('a door finds its rooms, however the file was saved', async () => {
  const level = load(HOUSE)
  expect(level.doors).toMatchObject([
    {
      id: 'front',
      rooms: ['b', 'a'],
      open: false,
      points: [
        [48, 30],
        [48, 70],
      ],
    },
  ])
  const typed = `\uFEFF${HOUSE.replaceAll('\n', '\r\n').replaceAll('type="room"', 'class="ROOM"').replace('sets/', 'sets\\').replace('type="int" ', '')}`
  expect(load(Buffer.from(typed))).toEqual(level)
  expect(await loadLevel('m.tmx', { read: async (path) => (path === 'm.tmx' ? HOUSE : tileset()) })).toEqual(level)
  expect(load(JSON.stringify(level))).toEqual(level)
})

test.each([
  [objects(room('a', 0) + door(44)), /m.tmx: .*object 7 "front": a door must join two rooms.*only "a"/],
  [
    objects(
      `${room('a', 0)}<object type="wall" x="50" y="0" width="4" height="96"/><object type="cage" name="far" x="90" y="9"/>`,
    ),
    /m.tmx: cage "far".*unreachable/,
  ],
  [HOUSE.replace('t.tsx', 'gone.tsx'), /m.tmx: tileset "sets\/gone.tsx": it cannot be read/],
  [tmx('', 'orientation="round"'), /m.tmx: its orientation must be one of orthogonal.*line 2/],
  [HOUSE.slice(0, -9), /m.tmx: it is not valid XML/],
  [tiles('1,1'), /layer "walls": it has 2 tiles.*9/],
  [
    tiles(gzipSync(Buffer.alloc(2 ** 26)).toString('base64'), 'encoding="base64" compression="gzip"'),
    /unpacks to more than/,
  ],
  [tmx('<layer width="99999" height="99999"><data encoding="csv">1</data></layer>'), /more than \d+ tiles/],
  [tmx('<group>'.repeat(99_999) + '</group>'.repeat(99_999)), /nested more than 64/],
  ['{"version":3}', /newer prowl-ecs/],
  ['{"obstacles":[{"shape":"circle","x":0,"y":0,"radius":-1}]}', /obstacles\[0\].radius must be/],
])('a bad file is refused with the place and the cause: %#', (map, message) => {
  expect(() => load(map)).toThrow(message)
})

const fromDisk = (path, solid = undefined) =>
  readLevel(path, { solid, onWarning: () => {}, read: (file) => readFileSync(file) })

test('the version 1 sample opens, and the JSON Schema accepts it and the house', async () => {
  const { default: Ajv } = await import('ajv')
  const accepts = new Ajv({ strict: false }).compile(JSON.parse(readFileSync('schema/level.schema.json', 'utf8')))
  const level = fromDisk('tests/fixtures/v1.level.json')
  expect(level).toEqual({
    ...JSON.parse(readFileSync('tests/fixtures/v1.level.json', 'utf8')),
    version: 2,
    zones: [],
    links: [],
  })
  expect(
    [level, fromDisk('src/scenarios/magic-cat/house.tmj'), { obstacles: [{ shape: 'circle' }] }].map((each) =>
      accepts(each),
    ),
  ).toEqual([true, true, false])
})

const DATA = `${process.env.PROWL_TEST_DATA}/tiled`

describeWith('PROWL_TEST_DATA', process.env.PROWL_TEST_DATA, 'other people’s maps', () => {
  const maps = () =>
    readdirSync(DATA, { recursive: true })
      .filter((name) => name.endsWith('.tmx'))
      .map((name) => `${DATA}/${name}`)
  const numbersOf = ({ bounds, obstacles, markers }) =>
    JSON.stringify([bounds, obstacles, markers.map(({ x, y }) => [x, y])])
      .match(/-?[\d.]+/g)
      ?.map(Number) ?? []

  test('every map loads, and a .tmx gives the same geometry as its .tmj', () => {
    let pairs = 0
    for (const path of maps()) {
      const text = readFileSync(path, 'utf8')
      if (text.includes('orientation="oblique"')) expect(() => fromDisk(path)).toThrow(/orientation must be/)
      else {
        const solid = [...text.matchAll(/<layer [^>]*name="([^"]*)"/g)].map((match) => match[1])
        const level = fromDisk(path, solid)
        if (existsSync(path.replace(/x$/, 'j')) && ++pairs)
          expect(numbersOf(fromDisk(path.replace(/x$/, 'j'), solid)), path).toEqual(
            numbersOf(level).map((value) => expect.closeTo(value, 2.5)),
          )
      }
    }
    expect(pairs).toBe(21)
  })

  test('zstd gives the same tiles as the other encodings', () => {
    const [zstd, csv] = ['base64_zstandard', 'csv'].map(
      (name) => fromDisk(`${DATA}/rs-tiled/tiled_${name}.tmx`, ['Tile Layer 1']).obstacles,
    )
    expect(zstd).toEqual(csv)
    expect(zstd.length > 0).toBe(true)
  })

  test('vinhui-firstgid-problem-map has its crates as obstacles, and its trees as markers', () => {
    const { obstacles, markers } = fromDisk(
      `${DATA}/DotTiled/vinhui-firstgid-problem-map/vinhui-firstgid-problem-map.tmx`,
    )
    expect(obstacles.length).toBe(10)
    expect(markers.length).toBe(55)
    expect(markers[0].x).toBe(841.333)
    expect(markers[0].y).toBe(169.333)
    expect(obstacles.map(areaOf)).toEqual(range(10, () => expect.closeTo(28 * 28)))
  })

  test('the templates example has its four figures, and its walls from templates in tiles', () => {
    const { obstacles, markers } = fromDisk(`${DATA}/rs-tiled/templates/example.tmx`)
    expect(markers.map(({ type, x, y, properties }) => [type, x, y, properties.playable])).toEqual([
      ['simple_figure', 1528.24, 2087.88, true],
      ['simple_figure', 1400, 2190, false],
      ['simple_figure', 1679.28, 2195.94, false],
      ['simple_figure', 1540.78, 1951.16, false],
    ])
    expect(obstacles.length).toBe(15)
    expect(obstacles.reduce((sum, obstacle) => sum + areaOf(obstacle), 0)).toBe(6_857_984)
  })
})

test('a solid tile object with a class is a marker too, and a trigger is never solid', () => {
  const level = load(
    tmx(
      '<objectgroup><object class="chest" gid="2" x="0" y="32"/></objectgroup><objectgroup name="walls"><object class="trigger" name="mat" width="9" height="9"/></objectgroup>',
    ),
  )
  expect(level.obstacles.length).toBe(1)
  expect(level.markers[0].type).toBe('chest')
  expect(level.triggers[0].id).toBe('mat')
})
