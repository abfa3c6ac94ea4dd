import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import type { Bounds } from '../../components/level.js'
import { Lane, MoveLane, STOPPED } from '../kernels/layout.js'
import type { SimdExports } from '../kernels/workspace.js'
import { roundedLength } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'
import { Contacts } from './contacts.js'
import { noteSettled, rescue, slide, wasDisplaced } from './slide.js'

const { fround } = Math

function isOutside(runtime: Runtime, entity: number, bounds: Bounds): boolean {
  const x = runtime.Position.x[entity] - bounds.x
  const y = runtime.Position.y[entity] - bounds.y
  return x < 0 || y < 0 || x > bounds.width || y > bounds.height
}

function accelerateInLanes(runtime: Runtime, simd: SimdExports, free: boolean): number {
  const { lanes, Steering, Position, Velocity } = runtime
  lanes.put(Lane.Flags, runtime.Body.flags)
  lanes.put(Lane.VelocityX, Velocity.x)
  lanes.put(Lane.VelocityY, Velocity.y)
  lanes.put(Lane.MaxSpeed, Steering.maxSpeed)
  lanes.put(Lane.ForceX, Steering.forceX)
  lanes.put(Lane.ForceY, Steering.forceY)
  lanes.put(MoveLane.Mass, Steering.mass)
  lanes.put(MoveLane.X, Position.x)
  lanes.put(MoveLane.Y, Position.y)
  const allFlags = simd.accelerate(lanes.extent, 1 / runtime.tickRate, +free)
  lanes.take(Lane.VelocityX, Velocity.x)
  lanes.take(Lane.VelocityY, Velocity.y)
  lanes.take(MoveLane.X, Position.x)
  lanes.take(MoveLane.Y, Position.y)
  return allFlags
}

/** Semi-implicit Euler, in float32 as the kernel is. With `free` it moves the agents too. Returns all their flags combined. */
function accelerate(runtime: Runtime, free: boolean): number {
  const simd = runtime.lanes.begin(runtime, MoveLane.Count)
  if (simd) return accelerateInLanes(runtime, simd, free)
  const { entities, length: count } = runtime.roster
  const { forceX, forceY, mass, maxSpeed } = runtime.Steering
  const { x: velocityX, y: velocityY } = runtime.Velocity
  const { x, y } = runtime.Position
  const { flags } = runtime.Body
  const seconds = fround(1 / runtime.tickRate)
  let allFlags = 0
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    allFlags |= flags[entity]
    if ((flags[entity] & (Flag.Steers | Flag.Carried)) !== Flag.Steers) continue
    const step = fround(seconds / mass[entity])
    const changeX = fround(forceX[entity] * step)
    const changeY = fround(forceY[entity] * step)
    const nextX = fround(velocityX[entity] + changeX)
    const nextY = fround(velocityY[entity] + changeY)
    const speed = roundedLength(nextX, nextY)
    if (!(speed < Infinity)) continue
    const limit = maxSpeed[entity]
    const scale =
      speed <= fround(STOPPED * fround(Math.abs(changeX) + Math.abs(changeY)))
        ? 0
        : speed > limit
          ? fround(limit / speed)
          : 1
    // Adding 0 turns -0 into 0.
    velocityX[entity] = fround(nextX * scale) + 0
    velocityY[entity] = fround(nextY * scale) + 0
    if (!free) continue
    x[entity] += fround(velocityX[entity] * seconds)
    y[entity] += fround(velocityY[entity] * seconds)
  }
  return allFlags
}

function isMovable(runtime: Runtime, entity: number): boolean {
  const { Position, Velocity } = runtime
  const size =
    Math.abs(Position.x[entity]) +
    Math.abs(Position.y[entity]) +
    Math.abs(Velocity.x[entity]) +
    Math.abs(Velocity.y[entity])
  return (runtime.Body.flags[entity] & (Flag.Steers | Flag.Carried)) === Flag.Steers && size < LARGEST_COORDINATE
}

function moveAmongObstacles(runtime: Runtime): void {
  const { roster, terrain } = runtime
  const { probe, geometry } = terrain
  const { x, y } = runtime.Position
  const { x: velocityX, y: velocityY } = runtime.Velocity
  const { flags, radius } = runtime.Body
  const { entities } = roster
  const walls = terrain.level.bounds?.edge === 'solid' ? terrain.level.bounds : undefined
  const hasPolygons = geometry.polygons.length > 0
  const seconds = 1 / runtime.tickRate
  for (let index = 0; index < roster.length; index++) {
    const entity = entities[index]
    const moveX = velocityX[entity] * seconds
    const moveY = velocityY[entity] * seconds
    const stride = Math.abs(moveX) + Math.abs(moveY)
    if (
      (flags[entity] & (Flag.Steers | Flag.Carried)) !== Flag.Steers ||
      !(stride + Math.abs(x[entity]) + Math.abs(y[entity]) < LARGEST_COORDINATE)
    )
      continue
    if ((walls && isOutside(runtime, entity, walls)) || (hasPolygons && wasDisplaced(runtime, entity)))
      rescue(runtime, entity)
    probe.x = x[entity]
    probe.y = y[entity]
    geometry.elbowRoom.measure(probe)
    if (probe.gap > 1.01 * radius[entity] + stride) {
      x[entity] += moveX
      y[entity] += moveY
      if (hasPolygons) noteSettled(runtime, entity)
      continue
    }
    probe.toX = moveX
    probe.toY = moveY
    slide(runtime, entity, probe)
  }
}

function wrapOne(runtime: Runtime, entity: number, bounds: Bounds): void {
  if (!isOutside(runtime, entity, bounds) || !isMovable(runtime, entity)) return
  const { x, y } = runtime.Position
  x[entity] -= bounds.width * Math.floor((x[entity] - bounds.x) / bounds.width)
  y[entity] -= bounds.height * Math.floor((y[entity] - bounds.y) / bounds.height)
  if (runtime.terrain.geometry.hasObstacles) rescue(runtime, entity)
}

function wrap(runtime: Runtime, bounds: Bounds): void {
  const { lanes, roster } = runtime
  const simd = lanes.begin(runtime, MoveLane.Count, 1)
  if (!simd) {
    for (let index = 0; index < roster.length; index++) wrapOne(runtime, roster.entities[index], bounds)
    return
  }
  lanes.put(MoveLane.X, runtime.Position.x)
  lanes.put(MoveLane.Y, runtime.Position.y)
  const count = simd.listOutside(
    lanes.end * 4,
    lanes.extent,
    bounds.x,
    bounds.y,
    bounds.x + bounds.width,
    bounds.y + bounds.height,
  )
  for (let index = 0; index < count; index++) {
    const entity = runtime.workspace.integers[lanes.end + index]
    if (entity < lanes.extent) wrapOne(runtime, entity, bounds)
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
