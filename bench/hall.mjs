// Test 9 of the RiMEA guideline for evacuation models: a hall of 30 by 20 m empties through doors of 1 m.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, detach, random, step } from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { timed } from './timing.mjs'

const [WIDTH, HEIGHT, WALL, TICK_RATE] = [30, 20, 0.3, 20]
const DOORS_AT = [8, 22]
const DEADLINE_SECONDS = 600

const box = (left, top, right, bottom) => ({
  shape: 'polygon',
  points: [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ],
})

function longWall(top, hasDoors) {
  const ends = [0, ...(hasDoors ? DOORS_AT.flatMap((x) => [x - 0.5, x + 0.5]) : []), WIDTH]
  return ends.flatMap((left, index) => (index % 2 ? [] : box(left, top, ends[index + 1], top + WALL)))
}

/** Everybody makes for the nearest door. With two, those of one wall are shut. Returns the simulated seconds, and the mean tick. */
export function emptyHall(people, doors) {
  const sides = [-WALL, WIDTH].map((left) => box(left, -WALL, left + WALL, HEIGHT + WALL))
  const level = { obstacles: [...sides, ...longWall(-WALL, true), ...longWall(HEIGHT, doors === 4)] }
  const ai = createAi(createWorld(), { tickRate: TICK_RATE, level, extensions: [navigation()] })
  const columns = Math.ceil(Math.sqrt((people * WIDTH) / HEIGHT))
  const spacing = (WIDTH - 3) / columns
  let inside = Array.from({ length: people }, (_, index) => {
    const [x, y] = [index % columns, Math.floor(index / columns)].map(
      (place) => 1.5 + (place + 0.3 * random(ai)) * spacing,
    )
    const steering = { maxSpeed: 1.1 + 0.5 * random(ai), always: { avoidAgents: true } }
    const a = agent(ai, attach(ai, addEntity(ai.world), { x, y, radius: 0.2, solid: true, steering }))
    goTo(a, { x: DOORS_AT[+(x > WIDTH / 2)], y: doors === 4 && y > HEIGHT / 2 ? HEIGHT + 5 : -5 })
    return a
  })
  let total = 0
  while (inside.length > 0 && ai.tick < DEADLINE_SECONDS * TICK_RATE) {
    total += timed(() => step(ai))
    for (const a of inside) if (a.y < -1.5 || a.y > HEIGHT + 1.5) detach(ai, a.self)
    inside = inside.filter((a) => a.alive)
  }
  return { seconds: inside.length > 0 ? Infinity : ai.tick / TICK_RATE, ms: total / ai.tick }
}

export function raceHall(people) {
  const [two, four] = [2, 4].map((doors) => emptyHall(people, doors))
  const work = { seconds: two.seconds, timesAsLong: two.seconds / four.seconds }
  return { kernels: 'simd', ms: two.ms, peer: 'four doors', peerMs: four.ms, work, peerWork: { seconds: four.seconds } }
}
