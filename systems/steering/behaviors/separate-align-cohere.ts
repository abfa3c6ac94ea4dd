import type { Behavior, InstalledBehavior } from '../../agent/behavior.js'
import { ALIGN_GAIN, Bit, COHERE_GAIN, Lane, SEPARATE_GAIN, SumField, Words } from '../../kernels/layout.js'
import { Float, Neighbors, sumNeighbors } from '../../kernels/neighbors.js'
import { length, roundedLength } from '../../math/geometry.js'
import { scramble } from '../../math/random.js'
import type { Runtime } from '../../runtime.js'
import { listMembers } from '../members.js'
import { priority } from '../motion.js'
import { spendRounded } from '../rounded.js'

const { fround } = Math

/** Agents on one point have no direction between them, so each takes one of its own from its Ref. */
function pushCoincidentApart(runtime: Runtime): void {
  const { floats, integers, starts } = runtime.workspace
  const { members, memberCount } = listMembers(runtime)
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    const sum = starts[Lane.Sums] + entity * Words.Record
    if (integers[sum + SumField.Coincident] <= 0) continue
    const bits = scramble(runtime.Body.ref[entity])
    const x = (bits >> 16) + 0.5
    const y = ((bits << 16) >> 16) + 0.5
    const scale = 4 / (length(x, y) * runtime.Body.radius[entity])
    floats[sum + SumField.AwayX] += x * scale
    floats[sum + SumField.AwayY] += y * scale
  }
}

/** The three share one shape, and each has a pass of its own so that agents' square roots overlap in the processor. */
function spendSums(runtime: Runtime, behavior: InstalledBehavior): void {
  const { active, maxForce, maxSpeed } = runtime.Steering
  const { Heading, Velocity, Body } = runtime
  const { members, memberCount, desire } = listMembers(runtime)
  const { floats, integers } = runtime.workspace
  const sums = runtime.workspace.starts[Lane.Sums]
  const { bit } = behavior
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    const sum = sums + entity * Words.Record
    const neighbors = integers[sum + SumField.Count]
    if (!(active[entity] & bit) || neighbors <= 0) continue
    if (bit === Bit.Separate) {
      desire.x = floats[sum + SumField.AwayX]
      desire.y = floats[sum + SumField.AwayY]
      desire.gain = fround(fround(SEPARATE_GAIN * maxForce[entity]) * Body.radius[entity])
    } else if (bit === Bit.Align) {
      desire.x = fround(fround(floats[sum + SumField.HeadingX] / neighbors) - Heading.x[entity])
      desire.y = fround(fround(floats[sum + SumField.HeadingY] / neighbors) - Heading.y[entity])
      desire.gain = fround(ALIGN_GAIN * maxForce[entity])
    } else {
      // The textbook force is seek towards the neighbours' centre, cut to unit length.
      const reach = fround(
        maxSpeed[entity] /
          fround(roundedLength(floats[sum + SumField.OffsetX], floats[sum + SumField.OffsetY]) + Float.Tiny),
      )
      const pullX = fround(fround(floats[sum + SumField.OffsetX] * reach) - fround(Velocity.x[entity]))
      const pullY = fround(fround(floats[sum + SumField.OffsetY] * reach) - fround(Velocity.y[entity]))
      const pull = fround(roundedLength(pullX, pullY) + Float.Tiny)
      desire.x = fround(pullX / pull)
      desire.y = fround(pullY / pull)
      desire.gain = fround(COHERE_GAIN * maxForce[entity])
    }
    spendRounded(runtime, entity, behavior, desire)
  }
}

/** One pass over the neighbours serves all three, so only the first of them that is in use runs it. */
function runGroup(runtime: Runtime, self: InstalledBehavior): void {
  if (runtime.scratch.inUse & Bit.Group & (self.bit - 1)) return
  const found = sumNeighbors(runtime)
  if (found === Neighbors.None) return
  if (found === Neighbors.Coincident) pushCoincidentApart(runtime)
  const simd = runtime.scratch.inspected === 0 ? runtime.lanes.begin(runtime) : undefined
  if (simd) return simd.spendGroup(runtime.lanes.extent)
  spendSums(runtime, runtime.builtIn.separate)
  spendSums(runtime, runtime.builtIn.align)
  spendSums(runtime, runtime.builtIn.cohere)
}

/** Pushes away from neighbours, the harder the nearer. It lessens crowding but cannot rule out overlap. */
export const separate: Behavior = { name: 'separate', priority: priority.group, schema: {}, runAll: runGroup }

/** Turns towards the neighbours' mean heading. */
export const align: Behavior = { ...separate, name: 'align' }

/** Pulls towards the neighbours' centre. Without separate, a group collapses to a point. */
export const cohere: Behavior = { ...separate, name: 'cohere' }
