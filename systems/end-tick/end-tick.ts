import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { ProwlError } from '../checks.js'
import type { Feature } from '../core/index.js'
import { Hindrance, Pass } from '../kernels/index.js'
import { roundedLength } from '../math/index.js'
import { followCarrier } from './carrying.js'
import type { Finisher } from './finisher.js'
import { steadyingEnd, turnAlongVelocity } from './headings.js'
import { USUAL_SIZE } from './kernel-constants.js'

const { fround } = Math

function reportInvalid(finisher: Finisher, entity: number): void {
  const { Body, Position, Velocity } = finisher
  if (Body.flags[entity] & Flag.Invalid || finisher.activity.fault) return
  Body.flags[entity] |= Flag.Invalid
  finisher.activity.fault = new ProwlError(
    `Agent ${Body.ref[entity]} (entity ${entity}) has position (${Position.x[entity]}, ${Position.y[entity]}) and velocity (${Velocity.x[entity]}, ${Velocity.y[entity]}). It is left out until all four are finite.`,
  )
}

/** Turns headings along velocities, brings the carried along, and reports positions that are not finite. */
function finishTick(finisher: Finisher): void {
  const { kernels, roster, Position, Velocity, Body } = finisher
  finisher.measured.measure()
  const simd = kernels?.begin()
  const isDone =
    kernels && simd?.turnHeadings(kernels.groups, finisher.clock.tick, steadyingEnd(finisher), finisher.halfStep) === 0
  let left = 0
  for (let index = 0; index < roster.active.length && !isDone; index++) {
    const entity = roster.active.entities[index]
    if (Body.flags[entity] & Flag.Asleep) continue
    const speed = roundedLength(fround(Velocity.x[entity]), fround(Velocity.y[entity]))
    const size = fround(speed + fround(Math.abs(fround(Position.x[entity])) + Math.abs(fround(Position.y[entity]))))
    if (simd && size < USUAL_SIZE && !(Body.flags[entity] & Flag.UnusualHeading)) continue
    left++
    if (!(size < LARGEST_COORDINATE)) {
      reportInvalid(finisher, entity)
      continue
    }
    if (Body.flags[entity] & Flag.Carried) followCarrier(finisher, entity)
    turnAlongVelocity(finisher, entity)
    Body.flags[entity] &= ~(Flag.HeadingSet | Flag.Invalid)
  }
  kernels?.note(Pass.Headings, simd, roster.active.living, left, Hindrance.SpecialHeading)
}

export function endTickFeature(finisher: Finisher, preludes: readonly (() => void)[]): Feature {
  return {
    name: 'endTick',
    run() {
      for (let index = 0; index < preludes.length; index++) preludes[index]()
      finishTick(finisher)
    },
  }
}
