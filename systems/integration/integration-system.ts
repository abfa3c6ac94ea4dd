import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import type { Bounds } from '../../components/level.js'
import { type BodySettings, type Feature, useStore } from '../core/index.js'
import { Block, Hindrance, Pass } from '../kernels/index.js'
import { roundedLength } from '../math/index.js'
import { KNOCK_ROUNDING } from '../steering/index.js'
import { freeWedged, noteClear, rescue, slide, wasDisplaced } from './collisions/slide.js'
import { Contacts } from './contacts/contacts.js'
import { STOPPED } from './kernel-constants.js'
import type { Mover } from './mover.js'

const { fround } = Math
/** An agent this many radii clear of everything, beyond its move, needs no sweep. */
const CLEAR_RADII = 1.01
/** Of these flags, an agent that is accelerated in the plain way has only the first. */
const PLAIN_MOVER = Flag.Steers | Flag.Carried | Flag.Knocked
const EVERYWHERE: Bounds = { x: -1e18, y: -1e18, width: 2e18, height: 2e18, edge: 'solid' }

function isOutside(mover: Mover, entity: number, bounds: Bounds): boolean {
  const x = mover.Position.x[entity] - bounds.x
  const y = mover.Position.y[entity] - bounds.y
  return x < 0 || y < 0 || x > bounds.width || y > bounds.height
}

/** Gives the host the kernel's velocities. With `free` it moves the agents too, at the full precision of the host's columns. */
function writeWideColumns(mover: Mover, free: boolean): void {
  const { floats, starts } = mover.kernels.workspace
  const { entities, length: count } = mover.roster
  const { x: velocityX, y: velocityY } = mover.Velocity
  const { x, y } = mover.Position
  const { forceX, forceY } = mover.Steering
  const { flags } = mover.Body
  const seconds = fround(1 / mover.clock.tickRate)
  const copiedX = starts[Block.X]
  const copiedY = starts[Block.Y]
  const newX = starts[Block.VelocityX]
  const newY = starts[Block.VelocityY]
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    const size =
      Math.abs(floats[newX + entity]) + Math.abs(floats[newY + entity]) + Math.abs(forceX[entity] + forceY[entity])
    if ((flags[entity] & PLAIN_MOVER) !== Flag.Steers || !(size < LARGEST_COORDINATE)) continue
    velocityX[entity] = floats[newX + entity]
    velocityY[entity] = floats[newY + entity]
    if (!free) continue
    floats[copiedX + entity] = x[entity] += fround(floats[newX + entity] * seconds)
    floats[copiedY + entity] = y[entity] += fround(floats[newY + entity] * seconds)
  }
}

/** Semi-implicit Euler, in float32 as the kernel is. With `free` it moves the agents too. Returns all their flags combined. */
function accelerate(mover: Mover, free: boolean): number {
  const { kernels } = mover
  const simd = kernels.begin()
  kernels.note(Pass.Acceleration, simd, mover.roster.living)
  if (simd) {
    const flags = simd.accelerate(kernels.groups, 1 / mover.clock.tickRate, +(free && !kernels.isWide))
    if (kernels.isWide) writeWideColumns(mover, free)
    else kernels.copyOut(Block.VelocityX)
    if (free && !kernels.isWide) kernels.copyOut(Block.X)
    return flags
  }
  const { entities, length: count } = mover.roster
  const { forceX, forceY, mass, speedLimit } = mover.Steering
  const { x: velocityX, y: velocityY } = mover.Velocity
  const { x, y } = mover.Position
  const { flags } = mover.Body
  const seconds = fround(1 / mover.clock.tickRate)
  let allFlags = 0
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    allFlags |= flags[entity]
    if ((flags[entity] & PLAIN_MOVER) !== Flag.Steers) continue
    const step = fround(seconds / mass[entity])
    const changeX = fround(forceX[entity] * step)
    const changeY = fround(forceY[entity] * step)
    const nextX = fround(fround(velocityX[entity]) + changeX)
    const nextY = fround(fround(velocityY[entity]) + changeY)
    const speed = roundedLength(nextX, nextY)
    if (!(speed < Infinity)) continue
    const limit = speedLimit[entity]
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

/** The speed limit holds for an agent's own velocity alone, and what is left of its impulse comes on top. */
function accelerateKnocked(mover: Mover, free: boolean): void {
  const { Position, Velocity, Steering, knockBack, clock } = mover
  const knock = knockBack.store.columns
  for (let index = 0; index < knockBack.count; index++) {
    const entity = knockBack.entities[index]
    const changeX = Steering.forceX[entity] / (Steering.mass[entity] * clock.tickRate)
    const changeY = Steering.forceY[entity] / (Steering.mass[entity] * clock.tickRate)
    const ownX = Velocity.x[entity] - knock.x[entity] + changeX
    const ownY = Velocity.y[entity] - knock.y[entity] + changeY
    const speed = Math.sqrt(ownX * ownX + ownY * ownY)
    if (!(speed < Infinity)) continue
    const rounding =
      KNOCK_ROUNDING *
      (Math.abs(Velocity.x[entity]) + Math.abs(Velocity.y[entity]) + Math.abs(changeX) + Math.abs(changeY))
    const scale = speed <= rounding ? 0 : Math.min(1, Steering.speedLimit[entity] / speed)
    knock.expectedX[entity] = Velocity.x[entity] = fround(ownX * scale + knock.x[entity]) + 0
    knock.expectedY[entity] = Velocity.y[entity] = fround(ownY * scale + knock.y[entity]) + 0
    if (!free) continue
    Position.x[entity] += Velocity.x[entity] / clock.tickRate
    Position.y[entity] += Velocity.y[entity] / clock.tickRate
  }
  mover.kernels.forgetCopies()
}

function isMovable(mover: Mover, entity: number): boolean {
  const { Position, Velocity } = mover
  const size =
    Math.abs(Position.x[entity]) +
    Math.abs(Position.y[entity]) +
    Math.abs(Velocity.x[entity]) +
    Math.abs(Velocity.y[entity])
  return (mover.Body.flags[entity] & (Flag.Steers | Flag.Carried)) === Flag.Steers && size < LARGEST_COORDINATE
}

/** Returns how many agents it left in the `Left` block, or -1 if it could not run. */
function moveInTheOpen(mover: Mover, { x, y, width, height }: Bounds): number {
  const { kernels } = mover
  const simd = kernels.begin()
  if (!simd || kernels.isWide || !mover.space.levelCopy.write(mover.space.terrain.geometry)) {
    kernels.note(
      Pass.Obstacles,
      undefined,
      mover.roster.living,
      0,
      kernels.isWide ? Hindrance.WideColumns : Hindrance.LargeLevel,
    )
    return -1
  }
  const polygons = mover.space.terrain.geometry.polygons.length
  if (polygons > 0) useStore(mover.lastClear)
  const left = simd.moveInTheOpen(mover.roster.length, 1 / mover.clock.tickRate, polygons, x, y, width, height)
  kernels.copyOut(Block.X)
  kernels.note(Pass.Obstacles, simd, mover.roster.living, left, Hindrance.NearObstacle)
  return left
}

function moveAmongObstacles(mover: Mover): void {
  const { roster } = mover
  const { terrain } = mover.space
  const { workspace } = mover.kernels
  const { probe } = mover
  const { geometry } = terrain
  const { x, y } = mover.Position
  const { x: velocityX, y: velocityY } = mover.Velocity
  const { flags, radius } = mover.Body
  const { entities } = roster
  const walls = terrain.bounds?.edge === 'solid' ? terrain.bounds : undefined
  const hasPolygons = geometry.polygons.length > 0
  const seconds = 1 / mover.clock.tickRate
  const left = moveInTheOpen(mover, walls ?? EVERYWHERE)
  const firstLeft = workspace.starts[Block.Left]
  for (let index = 0, count = left < 0 ? roster.length : left; index < count; index++) {
    const entity = left < 0 ? entities[index] : workspace.integers[firstLeft + index]
    const moveX = velocityX[entity] * seconds
    const moveY = velocityY[entity] * seconds
    const stride = Math.abs(moveX) + Math.abs(moveY)
    if (
      (flags[entity] & (Flag.Steers | Flag.Carried | Flag.Wedged)) !== Flag.Steers ||
      !(stride + Math.abs(x[entity]) + Math.abs(y[entity]) < LARGEST_COORDINATE)
    )
      continue
    if ((walls && isOutside(mover, entity, walls)) || (hasPolygons && wasDisplaced(mover, entity)))
      rescue(mover, entity)
    if (flags[entity] & Flag.Wedged) continue
    probe.x = x[entity]
    probe.y = y[entity]
    geometry.openSpace.measure(probe)
    if (probe.gap > CLEAR_RADII * radius[entity] + stride) {
      x[entity] += moveX
      y[entity] += moveY
      if (hasPolygons) noteClear(mover, entity)
      continue
    }
    probe.toX = moveX
    probe.toY = moveY
    slide(mover, entity, probe)
  }
}

function wrapOne(mover: Mover, entity: number, bounds: Bounds): void {
  if (!isOutside(mover, entity, bounds) || !isMovable(mover, entity)) return
  const { x, y } = mover.Position
  x[entity] -= bounds.width * Math.floor((x[entity] - bounds.x) / bounds.width)
  y[entity] -= bounds.height * Math.floor((y[entity] - bounds.y) / bounds.height)
  if (!mover.space.terrain.geometry.hasObstacles) return
  mover.Body.flags[entity] |= Flag.Placed
  rescue(mover, entity)
  mover.Body.flags[entity] &= ~Flag.Placed
}

function forgetPlacements({ roster, Body }: Mover): void {
  const { entities, length: count } = roster
  for (let index = 0; index < count; index++) Body.flags[entities[index]] &= ~Flag.Placed
}

function wrap(mover: Mover, bounds: Bounds): void {
  const { kernels, roster } = mover
  const simd = kernels.begin()
  if (!simd) {
    for (let index = 0; index < roster.length; index++) wrapOne(mover, roster.entities[index], bounds)
    return
  }
  const count = simd.listOutside(kernels.groups, bounds.x, bounds.y, bounds.x + bounds.width, bounds.y + bounds.height)
  const { floats, integers, starts } = mover.kernels.workspace
  for (let index = 0; index < count; index++) {
    const entity = integers[starts[Block.Left] + index]
    wrapOne(mover, entity, bounds)
    floats[starts[Block.X] + entity] = mover.Position.x[entity]
    floats[starts[Block.Y] + entity] = mover.Position.y[entity]
    // Coming in among obstacles may have stopped it.
    floats[starts[Block.VelocityX] + entity] = mover.Velocity.x[entity]
    floats[starts[Block.VelocityY] + entity] = mover.Velocity.y[entity]
  }
}

export function integrationFeature(mover: Mover): Feature<BodySettings> {
  const { space, lastClear } = mover
  const contacts = new Contacts()
  let clearIn: object | undefined
  return {
    name: 'integration',
    keepsKernelCopies: true,
    run() {
      const { terrain } = space
      // After an edit, anybody may be inside a polygon.
      if (clearIn !== terrain.geometry) lastClear.columns.x.fill(0)
      clearIn = terrain.geometry
      const { bounds } = terrain
      const free = terrain.geometry.segments.count === 0
      mover.speedLimits.write()
      mover.knockBack.list()
      const allFlags = accelerate(mover, free)
      if (mover.knockBack.count > 0) accelerateKnocked(mover, free)
      if (allFlags & Flag.Wedged) freeWedged(mover)
      if (!free) moveAmongObstacles(mover)
      if (allFlags & Flag.Placed) forgetPlacements(mover)
      if (allFlags & Flag.Solid) contacts.run(mover)

      if (!free || allFlags & Flag.Solid) mover.kernels.forgetCopies()
      if (bounds?.edge === 'wrap') wrap(mover, bounds)
    },
    configure(entity, { radius }) {
      // With a new radius it may no longer pass under the polygon that it stands in.
      if (radius !== undefined && lastClear.rows > 0) lastClear.columns.x[entity] = 0
    },
  }
}
