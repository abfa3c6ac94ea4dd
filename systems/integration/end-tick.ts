import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { turnHeading } from '../agent/heading.js'
import { findEntity } from '../agent/roster.js'
import { ProwlError } from '../checks.js'
import { CREEP } from '../kernels/layout.js'
import { length, roundedLength } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'

const { fround } = Math

function reportInvalid(runtime: Runtime, entity: number): void {
  const { Body, Position, Velocity } = runtime
  if (Body.flags[entity] & Flag.Invalid || runtime.failure) return
  Body.flags[entity] |= Flag.Invalid
  runtime.failure = new ProwlError(
    `Agent ${Body.ref[entity]} (entity ${entity}) has position (${Position.x[entity]}, ${Position.y[entity]}) and velocity (${Velocity.x[entity]}, ${Velocity.y[entity]}). It is left out until all four are finite.`,
  )
}

function followCarrier(runtime: Runtime, entity: number): void {
  const { Position, Velocity, Body } = runtime
  const carrier = findEntity(runtime, runtime.carried.columns.by[entity])
  if (carrier === 0) {
    Body.flags[entity] &= ~Flag.Carried
    runtime.carried.columns.by[entity] = Velocity.x[entity] = Velocity.y[entity] = 0
  } else if (
    Math.abs(Position.x[carrier] + Position.y[carrier] + Velocity.x[carrier] + Velocity.y[carrier]) < LARGEST_COORDINATE
  ) {
    Position.x[entity] = Position.x[carrier]
    Position.y[entity] = Position.y[carrier]
    Velocity.x[entity] = Velocity.x[carrier]
    Velocity.y[entity] = Velocity.y[carrier]
  }
}

function finishUnusual(runtime: Runtime, entity: number): void {
  const { Body, Velocity } = runtime
  const flags = Body.flags[entity]
  if (flags & Flag.Carried) followCarrier(runtime, entity)
  if (!(flags & Flag.HeadingSet) && length(Velocity.x[entity], Velocity.y[entity]) > CREEP * Body.radius[entity]) {
    turnHeading(
      runtime,
      entity,
      Velocity.x[entity],
      Velocity.y[entity],
      runtime.Steering.maxTurnRate[entity] || Infinity,
    )
  }
  Body.flags[entity] &= ~(Flag.HeadingSet | Flag.Invalid)
}

/** Turns headings along velocities, brings the carried along, and reports positions that are not finite. */
export function finishTick(runtime: Runtime): void {
  // If the kernel leaves anybody, all are done again, which changes nothing for those that it turned.
  if (runtime.lanes.begin(runtime)?.turnHeadings(runtime.lanes.extent) === 0) return
  const { entities, length: count } = runtime.roster
  const { x: velocityX, y: velocityY } = runtime.Velocity
  const { x: headingX, y: headingY } = runtime.Heading
  const { x, y } = runtime.Position
  const { flags, radius } = runtime.Body
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    const speed = roundedLength(velocityX[entity], velocityY[entity])
    if (!(speed + Math.abs(x[entity]) + Math.abs(y[entity]) < LARGEST_COORDINATE)) reportInvalid(runtime, entity)
    else if (flags[entity] & Flag.TurnsApart) finishUnusual(runtime, entity)
    else if (speed > fround(CREEP * radius[entity])) {
      headingX[entity] = velocityX[entity] / speed
      headingY[entity] = velocityY[entity] / speed
    }
  }
}
