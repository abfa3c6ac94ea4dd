import { addDoor, addObstacle, isDoorOpen, removeObstacle, restore, snapshot, stateHash } from 'prowl-ecs'
import { startAudit } from 'prowl-ecs/debug'
import { cellAt, centreOf, gridOf, stepping, stepTo } from 'prowl-ecs/grid'
import { levelFromGrid } from 'prowl-ecs/levels'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { expect, test } from 'vitest'
import { box, makeAi, range, record, remove, run, runUntil, seeded, spawn } from '../../support/world'

function start(rows, { directions = 4, tickRate = 60, cellSize = 32 } = {}) {
  const ai = makeAi({
    tickRate,
    level: levelFromGrid(rows, { cellSize }),
    extensions: [stepping({ cellSize, directions }), navigation()],
  })
  const events = record(ai, 'signal')
  const put = (x, y, options) =>
    spawn(ai, {
      ...centreOf(gridOf(ai), { x, y }),
      radius: 0.4 * cellSize,
      steering: { maxSpeed: 4 * cellSize },
      ...options,
    })
  return { ai, put, signals: (a) => events.filter(({ agent }) => agent === a.self).map(({ signal }) => signal) }
}

const cellOf = (a) => cellAt(gridOf(a.ai), a)
const keepApart = (all) => () => expect(new Set(all.map((a) => Object.values(cellOf(a)).join())).size).toBe(all.length)

test.each([10, 60, 240])('an agent steps at its speed, and arrives on the very centre, at %i Hz', (tickRate) => {
  const { ai, put, signals } = start(['.....', '####.', '.....'], { tickRate })
  const a = put(0, 0)
  const seconds = runUntil(
    ai,
    () => a.arrived,
    4,
    () => stepTo(a, { x: 0, y: 2 }),
  )
  run(ai, tickRate)
  expect(Math.abs(seconds - 2.5)).toBeLessThan(0.05 + 3 / tickRate)
  expect([a.x, a.y, signals(a)]).toEqual([16, 80, ['ARRIVED']])
})

test('two files pass each other in a corridor, and one who idles there gives way', () => {
  const { ai, put } = start(['...........'])
  const all = [0, 1, 2, 8, 9, 10].map((x) => put(x, 0, { solid: true }))
  const idler = put(5, 0)
  for (const a of all) stepTo(a, { x: 10 - cellOf(a).x, y: 0 })
  runUntil(ai, () => all.every((a) => a.arrived), 15, keepApart([...all, idler]))
})

test('it is told when there is no way or it is held up, and follows edits and doors', () => {
  const { ai, put, signals } = start(['......'])
  const a = put(0, 0, { keys: 2 })
  const rock = addObstacle(ai, box(64, 0, 32, 32))
  stepTo(a, { x: 5, y: 0 }, { openDoors: true })
  run(ai, 30)
  const statue = put(3, 0, { steering: undefined })
  addDoor(ai, {
    id: 'gate',
    points: [
      [128, 0],
      [128, 32],
    ],
    key: 2,
  })
  removeObstacle(ai, rock)
  run(ai, 180)
  remove(ai, statue.self)
  run(ai, 120)
  expect([signals(a), isDoorOpen(ai, 'gate')]).toEqual([['UNREACHABLE', 'STUCK', 'ARRIVED'], true])
})

test('it keeps beside an agent, and can be given a `goTo` in between', () => {
  const { ai, put, signals } = start(['........', '........'])
  const [a, target] = [put(0, 0), put(6, 1, { steering: undefined })]
  stepTo(a, target.self)
  runUntil(ai, () => a.arrived, 3)
  expect(a.distanceTo(target.self)).toBe(32)
  goTo(a, { x: 40, y: 20 })
  runUntil(ai, () => a.arrived, 3)
  stepTo(a, { x: 3, y: 1 })
  runUntil(ai, () => a.arrived, 3)
  expect([a.x, a.y, signals(a)]).toEqual([112, 48, ['ARRIVED', 'ARRIVED', 'ARRIVED']])
})

test.each(range(16))(
  'a crowd in a warren all arrives, never two in a cell, and is exact after a restore (seed %i)',
  (seed) => {
    const draw = seeded(seed)
    const rows = range(13, (y) =>
      range(17, (x) =>
        (x % 2 && y % 2) || ((x + y) % 2 && y % 4 && x % 8 && x % 2 === 0 && draw() < 0.4) ? '#' : '.',
      ).join(''),
    )
    const settings = { directions: seed % 2 ? 4 : 8, tickRate: seed % 3 ? 60 : 10, cellSize: seed % 4 ? 32 : 1 }
    const { ai, put } = start(seed < 10 ? rows : rows.map((row) => row.replaceAll('#', '.')), settings)
    const shuffled = () =>
      range(4 * 17, (cell) => ({ x: cell % 17, y: 4 * Math.floor(cell / 17), key: draw() })).sort(
        (one, other) => one.key - other.key,
      )
    const all = shuffled()
      .slice(0, 30)
      .map(({ x, y }) => put(x, y, { solid: seed > 5, steering: { maxSpeed: draw(2, 6) * settings.cellSize } }))
    const goals = shuffled().map(({ x, y }) => ({ x, y }))
    all.forEach((a, index) => stepTo(a, goals[index]))
    const audit = startAudit(ai)
    run(ai, 25, keepApart(all))
    const { ai: copy } = start(['.'], settings)
    restore(copy, snapshot(ai))
    const isHome = (a, index) => a.arrived && a.distanceTo(centreOf(gridOf(ai), goals[index])) < 1e-3
    const seconds = runUntil(ai, () => all.every(isHome), 45, keepApart(all))
    run(copy, Math.round(seconds * ai.tickRate))
    expect([stateHash(copy), audit.findings()]).toEqual([stateHash(ai), []])
  },
)
