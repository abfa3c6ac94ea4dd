import { addEntity, createWorld, removeEntity } from 'bitecs'
import { agent, attach, createAi, entityOf, onEvent, step } from 'prowl-ecs'

export const makeAi = (options = {}) => createAi(createWorld(), options)

export const spawn = (ai, options = {}) => agent(ai, attach(ai, addEntity(ai.world), options))

/** An agent with a radius of 8, a top speed of 140 and a force of 400. */
export const walker = (ai, x, y, steering = {}, rest = {}) =>
  spawn(ai, { x, y, steering: { maxSpeed: 140, maxForce: 400, ...steering }, ...rest })

export const remove = (ai, ref) => removeEntity(ai.world, entityOf(ai, ref))

export function run(ai, ticks, each = () => {}) {
  for (let tick = 0; tick < ticks; tick++) {
    step(ai)
    each()
  }
}

/** Steps until something is true and returns the seconds that took, or throws. */
export function runUntil(ai, isDone, seconds, each = () => {}) {
  for (let tick = 0; tick <= seconds * ai.tickRate; tick++) {
    if (isDone()) return tick / ai.tickRate
    step(ai)
    each()
  }
  throw new Error(`Not within ${seconds} s: ${isDone}`)
}

export function record(ai, type) {
  const events = []
  onEvent(ai, (event) => event.type === type && events.push(event))
  return events
}

export const forceOf = (a) => ({
  x: a.ai.components.Steering.forceX[a.entity],
  y: a.ai.components.Steering.forceY[a.entity],
})

export function seeded(seed) {
  let state = Math.imul(seed + 1, 2654435761) >>> 0
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32
  return (low = 0, high = 1) => low + (high - low) * next()
}

export const range = (length, make = (index) => index) => Array.from({ length }, (_, index) => make(index))

export const corners = (x, y, width, height) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
]
export const box = (x, y, width, height, rest = {}) => ({
  shape: 'polygon',
  points: corners(x, y, width, height),
  ...rest,
})
export const wall = (...points) => ({ shape: 'wall', points })
export const circle = (x, y, radius, rest = {}) => ({ shape: 'circle', x, y, radius, ...rest })
