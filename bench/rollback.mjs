// Going back eight ticks in every frame, against a plain tick of the same world. See docs/performance.md.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { attach, compileLevel, createAi, defineMachine, entityOf, random, snapshot, stateHash, step } from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'
import { createHistory } from 'prowl-ecs/rollback'
import { median, timed } from './timing.mjs'

const SIDE = 2050
const BACK = 8

const blocks = Array.from({ length: 14 * 14 }, (_, index) => {
  const [column, row] = [index % 14, Math.floor(index / 14)]
  const [x, y] = [60 + column * 140 + (row % 3) * 11, 60 + row * 140 + (column % 4) * 9]
  return {
    shape: 'polygon',
    points: [
      [x, y],
      [x + 50, y],
      [x + 50, y + 60],
      [x, y + 60],
    ],
  }
})
const level = compileLevel({ bounds: { x: 0, y: 0, width: SIDE, height: SIDE }, obstacles: blocks })
const anywhere = (draw) => ({ x: 20 + draw() * (SIDE - 40), y: 20 + draw() * (SIDE - 40) })
const again = { to: 'Walk', reenter: true }
const rover = defineMachine({
  name: 'rover',
  initial: 'Walk',
  states: {
    Walk: {
      enter: (a) =>
        goTo(
          a,
          anywhere(() => a.random()),
          { orNearest: true },
        ),
      on: { ARRIVED: again, STUCK: again },
    },
  },
})

function spawn(ai) {
  attach(ai, addEntity(ai.world), { ...anywhere(() => random(ai)), solid: true, machine: rover, steering: {} })
}

function start(agents, seed = 1) {
  const ai = createAi(createWorld(), { seed, level, machines: [rover], extensions: [navigation()] })
  for (let count = 0; count < agents; count++) spawn(ai)
  return ai
}

/** The oldest agent is replaced. */
function play(ai) {
  removeEntity(ai.world, entityOf(ai, ai.tick + 1))
  spawn(ai)
  step(ai)
}

export function raceRollback(agents) {
  const [plain, rolled] = [start(agents), start(agents)]
  const past = createHistory(rolled, { ticks: BACK })
  const advance = () => {
    play(rolled)
    past.keep()
  }
  const [ticks, frames] = [[], []]
  past.keep()
  for (let tick = 0; tick < 1200; tick++) {
    // The plain world runs many ticks in a row, or its memory would be out of the processor's caches for each.
    for (let count = 0; tick % 100 === 0 && count < 100; count++) ticks.push(timed(() => play(plain)))
    advance()
    if (tick < BACK) continue
    frames.push(
      timed(() => {
        past.rewind(rolled.tick - BACK)
        for (let count = 0; count < BACK; count++) advance()
      }),
    )
  }
  return {
    ticks: '600 to 1199',
    ms: median(frames.slice(600)),
    worstMs: Math.max(...frames.slice(600)),
    peer: 'a plain tick',
    peerMs: median(ticks.slice(600)),
    work: { sameHash: +(stateHash(rolled) === stateHash(plain)) },
    peerWork: {},
  }
}

/** A snapshot and a hash, with entity ids in no order and with ids in the order of the Refs. */
export function raceRecycled(agents) {
  const [fresh, recycled] = [start(agents), start(0)]
  const ids = Array.from({ length: agents }, () => addEntity(recycled.world))
  ids.forEach((_, index) =>
    attach(recycled, ids[(index * 7919) % agents], {
      ...anywhere(() => random(recycled)),
      solid: true,
      machine: rover,
      steering: {},
    }),
  )
  const times = [[], []]
  for (let tick = 0; tick < 400; tick++)
    [recycled, fresh].forEach((ai, side) => {
      step(ai)
      times[side].push(timed(() => [snapshot(ai), stateHash(ai)]))
    })
  const [ms, peerMs] = times.map((each) => median(each.slice(100)))
  return {
    ticks: '100 to 399',
    ms,
    peer: 'ids in order',
    peerMs,
    work: { sameHash: +(stateHash(recycled) === stateHash(fresh)) },
    peerWork: {},
  }
}

/** The bytes that each of many rooms holds after ten seconds. It needs --expose-gc. */
export function measureRooms(count) {
  const held = () => {
    globalThis.gc()
    globalThis.gc()
    return process.memoryUsage().heapUsed + process.memoryUsage().external
  }
  const before = held()
  const rooms = Array.from({ length: count }, (_, seed) => start(24, seed))
  for (let tick = 0; tick < 600; tick++) rooms.forEach((ai) => step(ai))
  return (held() - before) / rooms.length
}
