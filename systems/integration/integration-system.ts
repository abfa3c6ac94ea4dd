import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import type { Bounds } from '../../components/level.js'
import { Lane, STOPPED } from '../kernels/layout.js'
import { roundedLength } from '../math/geometry.js'
import { type Runtime, useStore } from '../runtime.js'
import { Contacts } from './contacts.js'
import { noteSettled, rescue, slide, wasDisplaced } from './slide.js'

const { fround } = Math
const EVERYWHERE: Bounds = { x: -1e18, y: -1e18, width: 2e18, height: 2e18, edge: 'solid' }

function isOutside(runtime: Runtime, entity: number, bounds: Bounds): boolean {
  const x = runtime.Position.x[entity] - bounds.x
  const y = runtime.Position.y[entity] - bounds.y
  return x < 0 || y < 0 || x > bounds.width || y > bounds.height
}

/** Semi-implicit Euler, in float32 as the kernel is. With `free` it moves the agents too. Returns all their flags combined. */
function accelerate(runtime: Runtime, free: boolean): number {
  const { lanes } = runtime
  const simd = lanes.begin(runtime)
  if (simd) {
    const flags = simd.accelerate(lanes.extent, 1 / runtime.tickRate, +free)
    for (let lane = free ? Lane.X : Lane.VelocityX; lane <= Lane.VelocityY; lane++) lanes.take(lane)
    return flags
  }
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

/** Returns how many agents it left in the `Sorted` lane, or -1 if it could not run. */
function moveInTheOpen(runtime: Runtime, { x, y, width, height }: Bounds): number {
  const { lanes } = runtime
  const simd = lanes.begin(runtime)
  if (!simd || !lanes.putLevel(runtime, simd)) return -1
  const polygons = runtime.terrain.geometry.polygons.length
  if (polygons > 0) useStore(runtime, runtime.settled)
  const left = simd.moveInTheOpen(runtime.roster.length, 1 / runtime.tickRate, polygons, x, y, width, height)
  lanes.take(Lane.X)
  lanes.take(Lane.Y)
  return left
}

function moveAmongObstacles(runtime: Runtime): void {
  const { roster, terrain, workspace } = runtime
  const { probe, geometry } = terrain
  const { x, y } = runtime.Position
  const { x: velocityX, y: velocityY } = runtime.Velocity
  const { flags, radius } = runtime.Body
  const { entities } = roster
  const walls = terrain.level.bounds?.edge === 'solid' ? terrain.level.bounds : undefined
  const hasPolygons = geometry.polygons.length > 0
  const seconds = 1 / runtime.tickRate
  const left = moveInTheOpen(runtime, walls ?? EVERYWHERE)
  const sorted = workspace.starts[Lane.Sorted]
  for (let index = 0, count = left < 0 ? roster.length : left; index < count; index++) {
    const entity = left < 0 ? entities[index] : workspace.integers[sorted + index]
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
  const simd = lanes.begin(runtime)
  if (!simd) {
    for (let index = 0; index < roster.length; index++) wrapOne(runtime, roster.entities[index], bounds)
    return
  }
  const count = simd.listOutside(lanes.extent, bounds.x, bounds.y, bounds.x + bounds.width, bounds.y + bounds.height)
  const { floats, integers, starts } = runtime.workspace
  for (let index = 0; index < count; index++) {
    const entity = integers[starts[Lane.Sorted] + index]
    if (entity >= lanes.extent) continue
    wrapOne(runtime, entity, bounds)
    floats[starts[Lane.X] + entity] = runtime.Position.x[entity]
    floats[starts[Lane.Y] + entity] = runtime.Position.y[entity]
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
    if (!free || allFlags & Flag.Solid) runtime.lanes.current = false
    if (bounds?.edge === 'wrap') wrap(runtime, bounds)
  }
}
