import { Desire } from '../../blending/desire.js'
import type { SteeringSystem } from '../../steering.js'

/** A threat counts while it is within this many times the distance of the nearest. */
const REACH = 2
/** Gaps are measured from 0 to 4 for a full turn. With one of more than three quarters, plain running does well. */
const WIDE_OPEN = 3
/** At full speed, the gap that an agent is heading into counts as so much wider. */
const COMMITMENT = 0.2

/**
 * Given the offset to the nearest threat in `desire`, turns it so that running from it leads through the widest gap between
 * the threats of some kinds that the agent knows of. Returns false if they do not hem it in. `ways` is scratch.
 */
export function turnToWidestGap(
  steering: SteeringSystem,
  entity: number,
  kinds: number,
  desire: Desire,
  ways: Float64Array,
): boolean {
  const {
    Motion,
    Steering,
    seam,
    pass: { offset },
  } = steering
  const reach = REACH * Math.sqrt(desire.x * desire.x + desire.y * desire.y)
  let end = 0
  for (let at = 0, known = steering.sight?.listKnown(ways, entity, kinds) ?? 0; at < known; at += 2) {
    offset.x = ways[at] - steering.Position.x[entity]
    offset.y = ways[at + 1] - steering.Position.y[entity]
    seam.shorten(offset)
    const distance = Math.sqrt(offset.x * offset.x + offset.y * offset.y)
    if (!(distance > 0 && distance <= reach)) continue
    ways[end++] = offset.x / distance
    ways[end++] = offset.y / distance
  }

  let widest = Number.NEGATIVE_INFINITY
  for (let from = 0; from < end; from += 2) {
    let gap = 4
    let to = from
    for (let next = 0; next < end; next += 2) {
      const cosine = ways[from] * ways[next] + ways[from + 1] * ways[next + 1]
      const turn = ways[from] * ways[next + 1] < ways[from + 1] * ways[next] ? 3 + cosine : 1 - cosine
      // Of two in one direction, the later is the one at which the gap begins.
      if (turn >= gap || (turn < 1e-9 && next <= from)) continue
      gap = turn
      to = next
    }
    if (gap > WIDE_OPEN) return false
    const backX = ways[from + 1] - ways[to + 1]
    const backY = ways[to] - ways[from]
    const heading = -(Motion.x[entity] * backX + Motion.y[entity] * backY) / (2 * Steering.speedLimit[entity] + 1e-30)
    if (!(gap + COMMITMENT * heading > widest)) continue
    widest = gap + COMMITMENT * heading
    offset.x = backX
    offset.y = backY
  }
  if (end === 0) return false
  desire.x = offset.x
  desire.y = offset.y
  return true
}
