import { length, Probe } from '../math/index.js'
import { STRIDE } from './tiling.js'

/** As a capsule's last value: it stops an agent's centre and not its body, as if it lay this many radii farther off. */
export const LIMITS_CENTRES = -1
const SET_BACK_RADII = 0.997
const LEAST_SKIN_RADII = 0.001

/**
 * Sets the probe's `gap` and normal from the nearest of the gathered segments. The gap is from its centre.
 * It calls no helper: V8 does not inline calls that are seldom reached, and their fractions would be garbage.
 */
export function measureGap(capsules: Float64Array, found: Int32Array, count: number, probe: Probe): void {
  probe.gap = Infinity
  for (let index = 0; index < count; index++) {
    const at = found[index] * STRIDE
    const edgeX = capsules[at + 2] - capsules[at]
    const edgeY = capsules[at + 3] - capsules[at + 1]
    const edge = Math.sqrt(edgeX * edgeX + edgeY * edgeY)
    const along =
      edge > 0
        ? Math.min(
            Math.max(((probe.x - capsules[at]) * edgeX + (probe.y - capsules[at + 1]) * edgeY) / (edge * edge), 0),
            1,
          )
        : 0
    const awayX = probe.x - capsules[at] - edgeX * along
    const awayY = probe.y - capsules[at + 1] - edgeY * along
    const distance = Math.sqrt(awayX * awayX + awayY * awayY)
    const gap = distance - (capsules[at + 5] < 0 ? -SET_BACK_RADII * probe.size : capsules[at + 4])
    if (!(gap < probe.gap)) continue
    probe.gap = gap
    probe.normalX = distance > 0 ? awayX / distance : edge > 0 ? -edgeY / edge : 1
    probe.normalY = distance > 0 ? awayY / distance : edge > 0 ? edgeX / edge : 0
  }
}

function hitEnd(capsules: Float64Array, at: number, end: number, probe: Probe): void {
  const runX = probe.toX - probe.x
  const runY = probe.toY - probe.y
  const awayX = probe.x - capsules[at + end]
  const awayY = probe.y - capsules[at + end + 1]
  const reach = probe.radius + capsules[at + 4]
  const closing = -(awayX * runX + awayY * runY)
  const runSquared = runX * runX + runY * runY
  const awaySquared = awayX * awayX + awayY * awayY
  const discriminant = closing * closing - runSquared * (awaySquared - reach * reach)
  // A move along the surface is no hit, whichever way it was rounded.
  if (closing <= 0 || discriminant <= 0 || closing * closing <= 1e-12 * runSquared * awaySquared) return
  const time = Math.max(0, (closing - Math.sqrt(discriminant)) / runSquared)
  if (time >= probe.time) return
  const distance = length(awayX + runX * time, awayY + runY * time)
  probe.time = time
  probe.normalX = (awayX + runX * time) / distance
  probe.normalY = (awayY + runY * time) / distance
}

/** Returns true if the probe is beside the segment and already touching, so that its ends cannot matter. */
function hitSide(capsules: Float64Array, at: number, probe: Probe): boolean {
  const edgeX = capsules[at + 2] - capsules[at]
  const edgeY = capsules[at + 3] - capsules[at + 1]
  const edge = length(edgeX, edgeY)
  const runX = probe.toX - probe.x
  const runY = probe.toY - probe.y
  const awayX = probe.x - capsules[at]
  const awayY = probe.y - capsules[at + 1]
  const height = (edgeX * awayY - edgeY * awayX) / edge
  const side = height < 0 ? -1 : 1
  const closing = (side * (edgeY * runX - edgeX * runY)) / edge
  const touching = height * side <= probe.radius
  const time = touching ? 0 : (height * side - probe.radius) / closing
  const along = ((awayX + runX * time) * edgeX + (awayY + runY * time) * edgeY) / edge
  if (!(along >= 0 && along <= edge)) return false
  if (closing > 1e-6 * (Math.abs(runX) + Math.abs(runY)) && time < probe.time) {
    probe.time = time
    probe.normalX = (-side * edgeY) / edge
    probe.normalY = (side * edgeX) / edge
  }
  return touching
}

/**
 * Moves the probe's disc along its line against the gathered segments. On a hit it returns true, with
 * `time` and the normal set. A disc that already touches a segment hits it only by moving inwards.
 */
export function sweep(capsules: Float64Array, found: Int32Array, count: number, probe: Probe): boolean {
  const { radius } = probe
  probe.time = 1
  for (let index = 0; index < count; index++) {
    const at = found[index] * STRIDE
    probe.radius =
      capsules[at + 5] < 0 ? Math.max(radius - SET_BACK_RADII * probe.size, LEAST_SKIN_RADII * probe.size) : radius
    if (capsules[at] !== capsules[at + 2] || capsules[at + 1] !== capsules[at + 3]) {
      if (hitSide(capsules, at, probe)) continue
      hitEnd(capsules, at, 2, probe)
    }
    hitEnd(capsules, at, 0, probe)
  }
  probe.radius = radius
  return probe.time < 1
}
