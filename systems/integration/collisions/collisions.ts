import { LARGEST_COORDINATE, vectorSchema } from '../../../components/body.js'
import { Flag } from '../../../components/flags.js'
import type { Bounds } from '../../../components/level.js'
import { Stores, useStore } from '../../core/index.js'
import { Block, Hindrance, Pass } from '../../kernels/index.js'
import { type Box, Probe, ScratchPoint } from '../../math/index.js'
import type { Space } from '../../obstacles/index.js'
import type { Mover } from '../mover.js'
import { keepOffDearGround, leadsIntoDearGround } from './dear-ground.js'
import { freeWedged, type LevelMover, noteClear, rescue, slide, wasDisplaced } from './slide.js'

/** An agent this many radii clear of everything, beyond its move, needs no sweep. */
const CLEAR_RADII = 1.01

const EVERYWHERE: Bounds = { x: -1e18, y: -1e18, width: 2e18, height: 2e18, edge: 'solid' }

function isOutside(mover: LevelMover, entity: number, bounds: Bounds): boolean {
  const x = mover.Position.x[entity] - bounds.x
  const y = mover.Position.y[entity] - bounds.y
  return x < 0 || y < 0 || x > bounds.width || y > bounds.height
}

function isMovable(mover: LevelMover, entity: number): boolean {
  const { Position, Velocity } = mover
  const size =
    Math.abs(Position.x[entity]) +
    Math.abs(Position.y[entity]) +
    Math.abs(Velocity.x[entity]) +
    Math.abs(Velocity.y[entity])
  return (mover.Body.flags[entity] & (Flag.Steers | Flag.Held)) === Flag.Steers && size < LARGEST_COORDINATE
}

/** Returns how many agents it left in the `Left` block, or -1 if it could not run. */
function moveInTheOpen(mover: LevelMover, { x, y, width, height }: Bounds): number {
  const { kernels } = mover
  const simd = kernels.begin()
  if (!simd || kernels.isWide || !mover.space.levelCopy.write(mover.space.terrain.geometry)) {
    kernels.note(
      Pass.Obstacles,
      undefined,
      mover.roster.active.living,
      0,
      kernels.isWide ? Hindrance.WideColumns : Hindrance.LargeLevel,
    )
    return -1
  }
  const polygons = +mover.space.terrain.geometry.hasInsides
  if (polygons > 0) useStore(mover.lastClear)
  const left = simd.moveInTheOpen(mover.roster.active.length, 1 / mover.clock.tickRate, polygons, x, y, width, height)
  kernels.copyOut(Block.X)
  kernels.note(Pass.Obstacles, simd, mover.roster.active.living, left, Hindrance.NearObstacle)
  return left
}

function moveAmongObstacles(mover: LevelMover): void {
  const { roster } = mover
  const { terrain } = mover.space
  const { workspace } = mover.kernels
  const { probe } = mover
  const { geometry } = terrain
  const { x, y } = mover.Position
  const { x: velocityX, y: velocityY } = mover.Velocity
  const { flags, radius } = mover.Body
  const { entities } = roster.active
  const walls = terrain.bounds?.edge === 'solid' ? terrain.bounds : undefined
  const hasPolygons = geometry.hasInsides
  const seconds = 1 / mover.clock.tickRate
  const left = moveInTheOpen(mover, walls ?? EVERYWHERE)
  const firstLeft = workspace.starts[Block.Left]
  for (let index = 0, count = left < 0 ? roster.active.length : left; index < count; index++) {
    const entity = left < 0 ? entities[index] : workspace.integers[firstLeft + index]
    const moveX = velocityX[entity] * seconds
    const moveY = velocityY[entity] * seconds
    const stride = Math.abs(moveX) + Math.abs(moveY)
    if (
      (flags[entity] & (Flag.Steers | Flag.Held | Flag.Wedged)) !== Flag.Steers ||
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

function wrapOne(mover: LevelMover, entity: number, bounds: Bounds): void {
  if (!isOutside(mover, entity, bounds) || !isMovable(mover, entity)) return
  const { x, y } = mover.Position
  x[entity] -= bounds.width * Math.floor((x[entity] - bounds.x) / bounds.width)
  y[entity] -= bounds.height * Math.floor((y[entity] - bounds.y) / bounds.height)
  if (!mover.space.terrain.geometry.hasObstacles) return
  mover.Body.flags[entity] |= Flag.Placed
  rescue(mover, entity)
  mover.Body.flags[entity] &= ~Flag.Placed
}

function wrap(mover: LevelMover, bounds: Bounds): void {
  const { kernels, roster } = mover
  const simd = kernels.begin()
  if (!simd) {
    for (let index = 0; index < roster.active.length; index++) wrapOne(mover, roster.active.entities[index], bounds)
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

/** Anybody in a box may now be inside a polygon. */
function doubtWithin(
  {
    lastClear: {
      columns: { x, y },
    },
  }: LevelMover,
  { left, top, right, bottom }: Box,
): void {
  for (let entity = 0; entity < x.length; entity++)
    if (x[entity] >= left && x[entity] <= right && y[entity] >= top && y[entity] <= bottom) x[entity] = 0
}

/** Makes the level solid for a world's integration. */
export function addCollisions(stores: Stores, plain: Mover, space: Space): void {
  const blocks = { x: Block.ClearX, y: Block.ClearY }
  const lastClear = stores.add('lastClear', vectorSchema, { lazy: true, unsaved: true, blocks })
  const mover: LevelMover = { ...plain, space, lastClear, searchStart: new Probe(), velocity: new ScratchPoint() }
  let clearIn: object | undefined
  plain.collisions = {
    begin() {
      const { geometry } = space.terrain
      if (clearIn !== geometry) lastClear.columns.x.fill(0)
      else if (geometry.newPolygons) doubtWithin(mover, geometry.newPolygons)
      geometry.newPolygons = undefined
      clearIn = geometry
      return geometry.segments.count > 0
    },
    move(allFlags, hasSolids) {
      if (allFlags & Flag.Wedged) freeWedged(mover)
      if (hasSolids) moveAmongObstacles(mover)
    },
    push: (entity, probe) => leadsIntoDearGround(mover, entity, probe) || slide(mover, entity, probe),
    keepOffDearGround: (aims) => keepOffDearGround(mover, aims),
    wrap() {
      const { bounds } = space.terrain
      if (bounds?.edge === 'wrap') wrap(mover, bounds)
    },
    resized(entity) {
      // With a new radius or way of moving, it may be stopped by the polygon that it stands in.
      if (lastClear.rows > 0) lastClear.columns.x[entity] = 0
    },
  }
}
