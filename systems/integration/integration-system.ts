import { Flag, LARGEST_COORDINATE } from '../../components/body.js'
import type { Bounds } from '../../components/level.js'
import { length } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'
import { Contacts } from './contacts.js'
import { rescue, slide, wasDisplaced } from './slide.js'

/** A velocity this small beside the change that made it is the rounding left by an exact stop. */
const STOPPED = 1e-5

function isOutside(runtime: Runtime, entity: number, bounds: Bounds): boolean {
  const x = runtime.Position.x[entity] - bounds.x
  const y = runtime.Position.y[entity] - bounds.y
  return x < 0 || y < 0 || x > bounds.width || y > bounds.height
}

/** Semi-implicit Euler. With `free` it moves the agents too. Returns all their flags combined. */
function accelerate(runtime: Runtime, free: boolean): number {
  const { entities, length: count } = runtime.roster
  const { forceX, forceY, mass, maxSpeed } = runtime.Steering
  const { x: velocityX, y: velocityY } = runtime.Velocity
  const { x, y } = runtime.Position
  const { flags } = runtime.Body
  const seconds = 1 / runtime.tickRate
  let allFlags = 0
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    allFlags |= flags[entity]
    if ((flags[entity] & (Flag.Steers | Flag.Carried)) !== Flag.Steers) continue
    const step = seconds / mass[entity]
    const changeX = forceX[entity] * step
    const changeY = forceY[entity] * step
    const nextX = velocityX[entity] + changeX
    const nextY = velocityY[entity] + changeY
    const speed = length(nextX, nextY)
    if (!(speed < LARGEST_COORDINATE)) continue
    const limit = maxSpeed[entity]
    const scale = speed <= STOPPED * (Math.abs(changeX) + Math.abs(changeY)) ? 0 : speed > limit ? limit / speed : 1
    // Adding 0 turns -0 into 0.
    velocityX[entity] = nextX * scale + 0
    velocityY[entity] = nextY * scale + 0
    if (!free) continue
    x[entity] += velocityX[entity] * seconds
    y[entity] += velocityY[entity] * seconds
  }
  return allFlags
}

function isMovable(runtime: Runtime, entity: number): boolean {
  const { Position, Velocity } = runtime
  const size = Math.abs(Position.x[entity]) + Math.abs(Position.y[entity]) + Math.abs(Velocity.x[entity]) + Math.abs(Velocity.y[entity])
  return (runtime.Body.flags[entity] & (Flag.Steers | Flag.Carried)) === Flag.Steers && size < LARGEST_COORDINATE
}

function moveAmongObstacles(runtime: Runtime): void {
  const { roster, terrain, Velocity } = runtime
  const { probe, geometry } = terrain
  const walls = terrain.level.bounds?.edge === 'solid' ? terrain.level.bounds : undefined
  const hasPolygons = geometry.polygons.length > 0
  const seconds = 1 / runtime.tickRate
  for (let index = 0; index < roster.length; index++) {
    const entity = roster.entities[index]
    if (!isMovable(runtime, entity)) continue
    if ((walls && isOutside(runtime, entity, walls)) || (hasPolygons && wasDisplaced(runtime, entity))) rescue(runtime, entity)
    probe.toX = Velocity.x[entity] * seconds
    probe.toY = Velocity.y[entity] * seconds
    slide(runtime, entity, probe)
  }
}

function wrap(runtime: Runtime, bounds: Bounds): void {
  const { entities, length: count } = runtime.roster
  const { x, y } = runtime.Position
  const { x: left, y: top, width, height } = bounds
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    const across = x[entity] - left
    const down = y[entity] - top
    if ((across >= 0 && down >= 0 && across <= width && down <= height) || !isMovable(runtime, entity)) continue
    x[entity] -= width * Math.floor(across / width)
    y[entity] -= height * Math.floor(down / height)
    if (runtime.terrain.geometry.hasObstacles) rescue(runtime, entity)
  }
}

/** Returns the integration system of one world, with its scratch space. */
export function createIntegration(): (runtime: Runtime) => void {
  const contacts = new Contacts()
  return (runtime) => {
    const { bounds } = runtime.terrain.level
    const free = runtime.terrain.geometry.pieces.count === 0
    const allFlags = accelerate(runtime, free)
    if (!free) moveAmongObstacles(runtime)
    if (allFlags & Flag.Solid) contacts.run(runtime)
    if (bounds?.edge === 'wrap') wrap(runtime, bounds)
  }
}
