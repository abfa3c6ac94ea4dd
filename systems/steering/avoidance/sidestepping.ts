import { BATCH_AREA } from '../../kernels/index.js'
import {
  BERTH,
  CrowdField,
  LEAST_SHARE,
  MAX_LIMITS,
  NEAR,
  Scratch,
  SIDE_BIAS,
  SOLVER_PASSES,
} from '../kernel-constants.js'
import type { SteeringSystem } from '../steering.js'
import type { Crowd } from './crowd.js'

/*
 * Reciprocal velocity obstacles (ORCA, van den Berg and others, 2011). Each neighbour rules out a half-plane of
 * velocities, and the wish is projected onto each in turn until it meets them all. The twin of assembly/sidestep.ts.
 * Sums of products are spelt out, since V8 would not inline so many calls, and their fractions would be garbage.
 */

const { fround, sqrt } = Math

/** The word of the workspace at which `Scratch` starts. */
export const enum Area {
  Start = BATCH_AREA / 4,
}

/** Adds to `Places` those from one place up to another that are in range. It stops at one more than `MAX_LIMITS`. */
function listRun(
  steering: SteeringSystem,
  crowd: Crowd,
  entity: number,
  first: number,
  end: number,
  count: number,
  isGiant: boolean,
): number {
  const { floats, integers } = steering.kernels.workspace
  const { start, stride } = crowd
  const own = integers[crowd.places + entity]
  const kinds = steering.Steering.neighborKinds[entity]

  const range = floats[Area.Start + Scratch.Range]
  for (let place = first, at = start + first; place < end && count <= MAX_LIMITS; place++, at++) {
    const { x: offsetX, y: offsetY } = crowd.measure(floats, own, place)
    const reach = fround(range + floats[at + CrowdField.Radius * stride])
    const kind = isGiant
      ? steering.Body.kind[integers[at + CrowdField.Entity * stride]]
      : integers[at + CrowdField.Kind * stride]
    integers[Area.Start + Scratch.Places + count] = place
    const isNear =
      +(fround(fround(offsetX * offsetX) + fround(offsetY * offsetY)) <= fround(reach * reach)) &
      +(place !== own) &
      +((kind & kinds) !== 0)
    count +=
      steering.floors.areInUse && isNear
        ? +steering.floors.meet(entity, integers[at + CrowdField.Entity * stride])
        : isNear
  }
  return count
}

/** Lists in `Places` the neighbours in range, from the cells that the grid covers and from the giants. */
export function listInRange(steering: SteeringSystem, crowd: Crowd, entity: number): number {
  const { integers } = steering.kernels.workspace
  const { grid } = steering

  let count = 0
  for (let row = grid.firstRow; row <= grid.lastRow; row = grid.rowAfter(row))
    count = listRun(
      steering,
      crowd,
      entity,
      grid.starts[grid.firstCell(row)],
      grid.starts[grid.endCell(row)],
      count,
      false,
    )
  for (let giant = 0; giant < crowd.giants; giant++) {
    const place = integers[Area.Start + Scratch.Giants + giant]
    count = listRun(steering, crowd, entity, place, place + 1, count, true)
  }
  return count
}

/** Drops each neighbour that is not near, and that neither the velocity nor the wish brings much nearer within the horizon. */
function keepThoseThatMatter(
  floats: Float32Array,
  integers: Int32Array,
  crowd: Crowd,
  own: number,
  count: number,
): number {
  const { start, stride } = crowd
  let kept = 0
  for (let index = 0; index < count; index++) {
    const place = integers[Area.Start + Scratch.Places + index]
    const at = start + place
    const { x: offsetX, y: offsetY } = crowd.measure(floats, own, place)
    const distanceSquared = fround(fround(offsetX * offsetX) + fround(offsetY * offsetY))
    const near = fround(NEAR * fround(floats[Area.Start + Scratch.Radius] + floats[at + CrowdField.Radius * stride]))
    const leaving = fround(
      fround(floats[at + CrowdField.VelocityX * stride] * offsetX) +
        fround(floats[at + CrowdField.VelocityY * stride] * offsetY),
    )
    const going = fround(
      fround(floats[Area.Start + Scratch.VelocityX] * offsetX) +
        fround(floats[Area.Start + Scratch.VelocityY] * offsetY),
    )
    const wished = fround(
      fround(floats[Area.Start + Scratch.WishX] * offsetX) + fround(floats[Area.Start + Scratch.WishY] * offsetY),
    )
    const gained = fround(fround((going < wished ? wished : going) - leaving) * floats[Area.Start + Scratch.Horizon])
    integers[Area.Start + Scratch.Places + kept] = place
    kept += +(distanceSquared < fround(near * near)) | +(gained > fround(0.25 * distanceSquared))
  }
  return kept
}

/** Writes the unit normal of the limit that one neighbour sets, and in `Least` how far along it the two fall short of passing. */
function measureLimit(floats: Float32Array, crowd: Crowd, own: number, other: number, index: number): void {
  const { start, stride } = crowd
  const at = start + other
  const { x: offsetX, y: offsetY } = crowd.measure(floats, own, other)
  const closingX = fround(floats[Area.Start + Scratch.VelocityX] - floats[at + CrowdField.VelocityX * stride])
  const closingY = fround(floats[Area.Start + Scratch.VelocityY] - floats[at + CrowdField.VelocityY * stride])
  const wishedX = fround(floats[Area.Start + Scratch.WishX] - floats[at + CrowdField.VelocityX * stride])
  const wishedY = fround(floats[Area.Start + Scratch.WishY] - floats[at + CrowdField.VelocityY * stride])
  const reach = fround(
    fround(floats[Area.Start + Scratch.Radius] + floats[at + CrowdField.Radius * stride]) * fround(BERTH),
  )
  const distanceSquared = fround(fround(offsetX * offsetX) + fround(offsetY * offsetY))
  const distance = fround(sqrt(distanceSquared))
  const tangent = fround(sqrt(Math.max(0, fround(distanceSquared - fround(reach * reach)))))
  const towards = fround(fround(wishedX * offsetX) + fround(wishedY * offsetY))
  const onCourse =
    fround(towards * floats[Area.Start + Scratch.Horizon]) > fround(fround(distance - reach) * distance) &&
    towards > fround(tangent * fround(sqrt(fround(fround(wishedX * wishedX) + fround(wishedY * wishedY)))))
  const rate = floats[Area.Start + Scratch.Rate]
  let x = fround(closingX - fround(offsetX * rate))
  let y = fround(closingY - fround(offsetY * rate))
  let size = fround(sqrt(fround(fround(x * x) + fround(y * y))))
  let room = reach
  const slows = tangent !== 0 && !onCourse && -fround(fround(x * offsetX) + fround(y * offsetY)) > fround(reach * size)
  if (tangent === 0) {
    // Two on one point part by their order in the cell.
    x = distance !== 0 ? -offsetX : own < other ? 1 : -1
    y = -offsetY
    size = distance || 1
    room = fround(reach - distance)
  } else if (!slows) {
    // Going round, not slowing down, is what keeps two agents from facing each other for ever.
    const leanX = fround(closingX + fround(wishedX * 0.25))
    const leanY = fround(closingY + fround(wishedY * 0.25))
    const bias = fround(
      fround(fround(SIDE_BIAS) * reach) * fround(sqrt(fround(fround(leanX * leanX) + fround(leanY * leanY)))),
    )
    const aside = fround(fround(offsetX * leanY) - fround(offsetY * leanX)) + bias > 0 ? tangent : -tangent
    x = -fround(fround(offsetY * aside) + fround(offsetX * reach))
    y = fround(fround(offsetX * aside) - fround(offsetY * reach))
    size = distanceSquared
    room = 0
  }
  x = floats[Area.Start + Scratch.NormalsX + index] = fround(x / size)
  y = floats[Area.Start + Scratch.NormalsY + index] = fround(y / size)
  floats[Area.Start + Scratch.Least + index] =
    fround(room * rate) - (slows ? size : fround(fround(closingX * x) + fround(closingY * y)))
}

/** Turns a limit's shortfall into the least that a velocity may measure along its normal, by the agent's share of it. */
function takeShare(
  { kernels, Body, Steering }: SteeringSystem,
  crowd: Crowd,
  entity: number,
  index: number,
  ignored: number,
): void {
  const { floats, integers } = kernels.workspace
  const at = crowd.start + integers[Area.Start + Scratch.Places + index]
  const other = integers[at + CrowdField.Entity * crowd.stride]
  const rank = floats[at + CrowdField.Rank * crowd.stride]
  const ownRank = floats[crowd.start + integers[crowd.places + entity] + CrowdField.Rank * crowd.stride]
  const byMass = fround(Steering.mass[other] / fround(Steering.mass[entity] + Steering.mass[other]))
  const isSpared = other === integers[Area.Start + Scratch.Spared]
  const share = ownRank > rank || Body.flags[other] & ignored || isSpared ? 0 : ownRank < rank ? 1 : byMass
  const along = fround(
    fround(floats[Area.Start + Scratch.VelocityX] * floats[Area.Start + Scratch.NormalsX + index]) +
      fround(floats[Area.Start + Scratch.VelocityY] * floats[Area.Start + Scratch.NormalsY + index]),
  )
  const least = Area.Start + Scratch.Least + index
  floats[least] = share < fround(LEAST_SHARE) ? -Infinity : along + fround(share * floats[least])
}

/** Projects the wish onto the limit that it breaks worst, so that the neighbours' order does not matter. False if it breaks none. */
function meetWorstLimit(floats: Float32Array, count: number): boolean {
  const x = floats[Area.Start + Scratch.WishX]
  const y = floats[Area.Start + Scratch.WishY]
  let worst = -1
  let missing = floats[Area.Start + Scratch.Tolerance]
  for (let at = Area.Start as number; at < Area.Start + count; at++) {
    const along = fround(fround(x * floats[at + Scratch.NormalsX]) + fround(y * floats[at + Scratch.NormalsY]))
    const shortfall = fround(floats[at + Scratch.Least] - along)
    if (!(shortfall > missing)) continue
    missing = shortfall
    worst = at
  }
  if (worst < 0) return false
  floats[Area.Start + Scratch.WishX] = x + fround(floats[worst + Scratch.NormalsX] * missing)
  floats[Area.Start + Scratch.WishY] = y + fround(floats[worst + Scratch.NormalsY] * missing)
  return true
}

/** Corrects the wish for the neighbours in `Places`, but for those with any of some flags. Returns true if it had to. */
export function sidestepListed(
  steering: SteeringSystem,
  crowd: Crowd,
  entity: number,
  listed: number,
  ignored: number,
): boolean {
  const { floats, integers } = steering.kernels.workspace
  const own = integers[crowd.places + entity]
  const count = keepThoseThatMatter(floats, integers, crowd, own, listed)
  for (let index = 0; index < count; index++) {
    measureLimit(floats, crowd, own, integers[Area.Start + Scratch.Places + index], index)
    takeShare(steering, crowd, entity, index, ignored)
  }
  let passes = 0
  while (passes < SOLVER_PASSES && meetWorstLimit(floats, count)) passes++
  return passes > 0
}
