import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { ProwlError } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { COMMAND, prowl, prowlJson, scratchFolder } from '../../support/environment'
import { ldtkProject, objectLayer, open, openText, propertiesOf, tiledMap, tileLayer } from '../../support/maps'
import { range, seeded } from '../../support/world'

const scratch = scratchFolder()
const FIXTURES = 'tests/fixtures/levels'
const pretty = (value) => JSON.stringify(value, null, 1)
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length

test.each([
  ['trailing-comma.json', /trailing-comma.json: it is not valid JSON: line 3 has a trailing comma/],
  ['comment.json', /comment.json: it is not valid JSON: on line 1, JSON allows no comments/],
  ['version-text.json', /version-text.json: level.version must be .*number.*without quotes.*line 1/],
])('%s is refused with its true cause and line', (name, message) => {
  expect(() => open(`${FIXTURES}/${name}`)).toThrow(message)
})

test.each([
  [pretty({ obstacles: [{ shape: 'circle', x: 0, y: 0, radius: -1 }] }), '"radius"', 0],
  [pretty(tiledMap([objectLayer([{ id: 1 }, { x: 'left' }])])), '"left"', -1],
  [pretty(ldtkProject('Walls', [], [{ __identifier: 'Guard' }])), '"Guard"', -1],
  [readFileSync(`${FIXTURES}/collides.tmx`, 'utf8').replace('0,1,0', '0,x,0'), '0,x,0', 0],
  [`\n\n${readFileSync(`${FIXTURES}/collides.tmx`, 'utf8').replace('</data>', '</date>')}`, '</date>', 0],
])('a broken file is named with its line: %#', (text, part, shift) => {
  expect(() => openText(text)).toThrow(new RegExp(`^map: .*line ${lineOf(text, part) + shift}\\b`))
})

const rich = tiledMap(
  [
    tileLayer('walls'),
    {
      type: 'group',
      layers: [
        objectLayer([
          { id: 1, type: 'zone', width: 4, height: 4, properties: propertiesOf({ speed: 2 }) },
          { gid: 1, x: 3 },
          {
            polyline: [
              { x: 0, y: 0 },
              { x: 1, y: 1 },
            ],
          },
        ]),
      ],
    },
  ],
  [{ id: 0, properties: propertiesOf({ cost: 2 }), objectgroup: objectLayer([{ width: 4, height: 4 }]) }],
  { orientation: 'hexagonal', hexsidelength: 8, staggeraxis: 'x' },
)
const entity = {
  __identifier: 'Door',
  px: [1, 2],
  width: 3,
  height: 3,
  fieldInstances: [{ __identifier: 'to', __type: 'Array<Point>', __value: [{ cx: 1, cy: 1 }] }],
}
const ODD_VALUES = [undefined, null, -1, 0, 0.5, 1e30, '', 'x', true, [], {}, [null], [[]]]

/** Replaces one value, anywhere in a document, by an odd one. */
function mutate(document, draw) {
  const copy = structuredClone(document)
  const placesIn = (parent) =>
    Object.keys(parent).flatMap((key) => [
      [parent, key],
      ...(typeof parent[key] === 'object' && parent[key] ? placesIn(parent[key]) : []),
    ])
  const pick = (list) => list[Math.floor(draw(0, list.length))]
  const [parent, key] = pick(placesIn(copy))
  parent[key] = pick(ODD_VALUES)
  return JSON.stringify(copy)
}

function garble(text, draw) {
  const at = Math.floor(draw(0, text.length))
  return (
    text.slice(0, at) +
    ['', '<', '"', '-', '9e99', '&'][Math.floor(draw(0, 6))] +
    text.slice(at + Math.floor(draw(0, 4)))
  )
}

test.each([
  ['Tiled JSON', (draw) => mutate(rich, draw)],
  ['LDtk', (draw) => mutate(ldtkProject('Collisions', ['walls', 'water'], [entity]), draw)],
  ['Tiled XML', (draw) => garble(readFileSync(`${FIXTURES}/patrol.tmx`, 'utf8'), draw)],
])('a mutated %s file loads, or is refused in Prowl’s own words', (_, make) => {
  const draw = seeded(1)
  const outcomes = range(1500, () => {
    try {
      return openText(make(draw)) && 'loaded'
    } catch (error) {
      const isOwn = error instanceof ProwlError && !/Cannot |is not (a function|iterable)|Invalid /.test(error.message)
      return isOwn ? 'refused' : error.message
    }
  })
  expect([...new Set(outcomes)].sort()).toEqual(['loaded', 'refused'])
})

test('the command finds the project, warns on standard error, and keeps names as text in its picture', () => {
  expect(prowlJson('level', `${FIXTURES}/class-defaults.tmx`).doors).toMatchObject([{ open: false }])
  const name = '</text><script>alert(1)</script>\u0000'
  writeFileSync(
    scratch('map.tmj'),
    JSON.stringify(tiledMap([tileLayer('World'), objectLayer([{ name, type: 'trigger', width: 9, height: 9 }])])),
  )
  const { status, stderr } = prowl('level', scratch('map.tmj'), '--svg', scratch('map.svg'))
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(/^prowl: warning: .*no walls/) })
  const picture = readFileSync(scratch('map.svg'), 'utf8')
  expect(picture).toContain('&#60;script&#62;')
  expect(picture).not.toMatch(/<script|\0/)
})

test('a map with 900,000 shapes loads in a heap of 512 MB', () => {
  const size = { width: 1000, height: 900 }
  const tiles = [{ id: 0, objectgroup: objectLayer([{ x: 4, y: 4, width: 8, height: 8 }]) }]
  writeFileSync(
    scratch('large.tmj'),
    JSON.stringify(tiledMap([tileLayer('ground', { ...size, data: range(900_000, () => 1) })], tiles, size)),
  )
  const { stdout } = spawnSync(process.execPath, ['--max-old-space-size=512', COMMAND, 'level', scratch('large.tmj')], {
    encoding: 'utf8',
  })
  expect(stdout).toMatch(/obstacles +900000/)
})
