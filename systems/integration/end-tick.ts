import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { ProwlError } from '../checks.js'
import type { Feature } from '../core/index.js'
import { roundedLength } from '../math/index.js'
import { followCarrier } from './carrying.js'
import { turnAlongVelocity } from './headings.js'
import { CREEP, SHARP_TURN } from './kernel-constants.js'
import type { Mover } from './mover.js'

const { fround } = Math

function reportInvalid(mover: Mover, entity: number): void {
  const { Body, Position, Velocity } = mover
  if (Body.flags[entity] & Flag.Invalid || mover.activity.fault) return
  Body.flags[entity] |= Flag.Invalid
  mover.activity.fault = new ProwlError(
    `Agent ${Body.ref[entity]} (entity ${entity}) has position (${Position.x[entity]}, ${Position.y[entity]}) and velocity (${Velocity.x[entity]}, ${Velocity.y[entity]}). It is left out until all four are finite.`,
  )
}

function finishUnusual(mover: Mover, entity: number): void {
  const { Body } = mover
  if (Body.flags[entity] & Flag.Carried) followCarrier(mover, entity)
  turnAlongVelocity(mover, entity)
  Body.flags[entity] &= ~(Flag.HeadingSet | Flag.Invalid)
}

/** Turns headings along velocities, brings the carried along, and reports positions that are not finite. */
function finishTick(mover: Mover): void {
  // If the kernel leaves anybody, all are done again, which changes nothing for those that it turned.
  if (mover.kernels.begin()?.turnHeadings(mover.kernels.extent) === 0) return
  const { entities, length: count } = mover.roster
  const { x: velocityX, y: velocityY } = mover.Velocity
  const { x: headingX, y: headingY } = mover.Heading
  const { x, y } = mover.Position
  const { flags, radius } = mover.Body
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    const speed = roundedLength(velocityX[entity], velocityY[entity])
    if (!(speed + Math.abs(x[entity]) + Math.abs(y[entity]) < LARGEST_COORDINATE)) reportInvalid(mover, entity)
    else if (flags[entity] & Flag.SpecialHeading) finishUnusual(mover, entity)
    else if (!(speed > fround(CREEP * radius[entity]))) continue
    else if (
      fround(
        fround(fround(velocityX[entity]) * headingX[entity]) + fround(fround(velocityY[entity]) * headingY[entity]),
      ) < fround(SHARP_TURN * speed)
    )
      finishUnusual(mover, entity)
    else {
      headingX[entity] = velocityX[entity] / speed
      headingY[entity] = velocityY[entity] / speed
    }
  }
}

export function endTickFeature(mover: Mover): Feature {
  return { name: 'endTick', run: () => finishTick(mover) }
}
