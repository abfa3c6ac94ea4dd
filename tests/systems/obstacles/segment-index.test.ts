import {
  addObstacle,
  addZone,
  canStand,
  hasLineOfSight,
  moveObstacle,
  removeObstacle,
  removeZone,
  restore,
  setZone,
  snapshot,
  stateHash,
} from 'prowl-ecs'
import { expect, test } from 'vitest'
import { box, circle, corners, makeAi, range, run, seeded, walker, wall } from '../../support/world'

function distanceToLine([x, y], [fromX, fromY], [toX, toY]) {
  const [runX, runY] = [toX - fromX, toY - fromY]
  const along = Math.min(Math.max(((x - fromX) * runX + (y - fromY) * runY) / (runX * runX + runY * runY), 0), 1) || 0
  return Math.hypot(fromX + runX * along - x, fromY + runY * along - y)
}

const side = (a, b, c) => Math.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))
const edgesOf = ({ shape, points }) =>
  points.map((point, index) => [points.at(index - 1), point]).slice(shape === 'wall' ? 1 : 0)

function blocks(obstacle, from, to) {
  if (obstacle.shape === 'circle') return distanceToLine([obstacle.x, obstacle.y], from, to) < obstacle.radius
  return edgesOf(obstacle).some(
    ([a, b]) => side(a, b, from) !== side(a, b, to) && side(from, to, a) !== side(from, to, b),
  )
}

function covers(obstacle, [x, y], radius) {
  if (obstacle.shape === 'circle') return Math.hypot(obstacle.x - x, obstacle.y - y) < obstacle.radius + radius
  const edges = edgesOf(obstacle)
  const isInside = obstacle.shape === 'polygon' && edges.every(([a, b]) => side(a, b, [x, y]) > 0)
  return isInside || edges.some(([a, b]) => distanceToLine([x, y], a, b) < radius)
}

/** Its obstacles come and go round a place that drifts, and a few of them are huge or far off. */
function editor(ai, seed) {
  const draw = seeded(seed)
  let drift = 0
  const place = () => [drift + draw(0, 900), draw(0, 900)]
  const shapes = [
    () => circle(...place(), draw(2, 30)),
    () => box(...place(), draw(5, 60), draw(5, 60)),
    () => wall(place(), place()),
    () => (draw() < 0.2 ? wall(place(), [draw(-1e6, 1e6), draw(-1e6, 1e6)]) : circle(draw(-1e7, 1e7), 0, 5)),
  ]
  const pick = (list) => list[Math.floor(draw(0, list.length))]
  const edit = (growth) => {
    const { obstacles, zones } = ai.level
    drift += 20 * (seed % 2)
    if (obstacles.length === 0 || draw() < growth) addObstacle(ai, shapes[Math.floor(draw(0, 1) ** 3 * 4)]())
    else if (draw() < 0.3) moveObstacle(ai, pick(obstacles).id, { dx: draw(-90, 90), dy: draw(-90, 90) })
    else removeObstacle(ai, pick(obstacles).id)
    if (zones.length < 6) addZone(ai, { id: `${draw()}`, points: corners(...place(), 200, 200), speed: 0.5 })
    else if (draw() < 0.5) setZone(ai, pick(zones).id, { points: corners(...place(), 150, 250), speed: draw(0.2, 1) })
    else removeZone(ai, pick(zones).id)
  }
  return { edit, place }
}

test.each(range(6))(
  'sight and standing room agree with a test of every obstacle, under any edits (seed %i)',
  (seed) => {
    const ai = makeAi({ level: seed > 3 ? { bounds: { x: -1e8, y: -1e8, width: 2e8, height: 2e8 } } : {} })
    const { edit, place } = editor(ai, seed)
    for (let round = 0; round < 500; round++) {
      edit(round < 250 ? 0.9 : 0.15)
      const from = place()
      const to = round % 2 ? place() : [from[0] + 30, from[1] - 20]
      const [start, end] = [from, to].map(([x, y]) => ({ x, y }))
      expect(hasLineOfSight(ai, start, end)).toBe(!ai.level.obstacles.some((each) => blocks(each, from, to)))
      expect(canStand(ai, start, 3)).toBe(!ai.level.obstacles.some((each) => covers(each, from, 3)))
    }
  },
)

test.each(range(6))(
  'agents do the same in a level that was edited as in one that was loaded as it is (seed %i)',
  (seed) => {
    const ai = makeAi()
    const { edit, place } = editor(ai, 2 * seed)
    const steering = { always: { wander: true, avoidObstacles: true } }
    const all = range(40, () => walker(ai, ...place(), steering, { radius: 4, perception: { range: 200 } }))
    for (const a of all.slice(1, 6)) a.steer.hide(all[0].self)
    run(ai, 150, () => edit(0.6))
    const copy = makeAi({ kernels: seed % 2 ? 'js' : 'auto' })
    restore(copy, snapshot(ai))
    for (const each of [ai, copy]) run(each, 120)
    expect(stateHash(copy)).toBe(stateHash(ai))
  },
)
