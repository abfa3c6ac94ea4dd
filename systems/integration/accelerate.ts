import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { Block, Pass } from '../kernels/index.js'
import { roundedLength } from '../math/index.js'
import { KNOCK_ROUNDING } from '../steering/index.js'
import { STOPPED } from './kernel-constants.js'
import type { Mover } from './mover.js'

const { fround } = Math

/** Of these flags, an agent that is accelerated in the plain way has only the first. */
const PLAIN_MOVER = Flag.Steers | Flag.Held | Flag.Knocked

/** Gives the host the kernel's velocities. With `free` it moves the agents too, at the full precision of the host's columns. */
function writeWideColumns(mover: Mover, free: boolean): void {
  const { floats, starts } = mover.kernels.workspace
  const { entities, length: count } = mover.roster.active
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
export function accelerate(mover: Mover, free: boolean): number {
  const { kernels } = mover
  const simd = kernels.begin()
  kernels.note(Pass.Acceleration, simd, mover.roster.active.living)
  if (simd) {
    const flags = simd.accelerate(kernels.groups, 1 / mover.clock.tickRate, +(free && !kernels.isWide))
    if (kernels.isWide) writeWideColumns(mover, free)
    else kernels.copyOut(Block.VelocityX)
    if (free && !kernels.isWide) kernels.copyOut(Block.X)
    return flags
  }
  const { entities, length: count } = mover.roster.active
  const { forceX, forceY, mass, speedLimit } = mover.Steering
  const { x: velocityX, y: velocityY } = mover.Velocity
  const { x, y } = mover.Position
  const { flags } = mover.Body
  const seconds = fround(1 / mover.clock.tickRate)
  let allFlags = 0
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    if (!(flags[entity] & Flag.Asleep)) allFlags |= flags[entity]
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
export function accelerateKnocked(mover: Mover, free: boolean): void {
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
