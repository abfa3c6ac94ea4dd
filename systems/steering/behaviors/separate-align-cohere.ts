import { BehaviorBit } from '../../../components/flags.js'
import { areApart, offsetBetween } from '../../core/index.js'
import { Block, Hindrance, Pass, Words } from '../../kernels/index.js'
import { length, roundedLength, scramble } from '../../math/index.js'
import { applyGain, spend } from '../blending/budget.js'
import { ALIGN_GAIN, COHERE_GAIN, SEPARATE_GAIN, SumField } from '../kernel-constants.js'
import { listMembers } from '../members.js'
import type { Behavior, InstalledBehavior, SteeringSystem } from '../steering.js'
import { findAgentAtGoal } from './shared/agent-at-goal.js'
import { priority } from './shared/motion.js'
import { Float, Neighbors, sumNeighbors } from './shared/neighbors.js'

const { fround } = Math

const SPELLS_A_SECOND = 4

/**
 * Agents on one point have no direction between them, so each takes one of its own from its Ref. It takes another in
 * every spell, or two whose directions both lead into a corner would stay there for good.
 */
function pushCoincidentApart(steering: SteeringSystem): void {
  const { floats, integers, starts } = steering.kernels.workspace
  const { members, memberCount } = listMembers(steering)
  const spell = Math.floor((SPELLS_A_SECOND * steering.clock.tick) / steering.clock.tickRate)
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    const sum = starts[Block.Sums] + entity * Words.Record
    if (integers[sum + SumField.Coincident] <= 0) continue
    const bits = scramble(steering.Body.ref[entity] + scramble(spell))
    const x = (bits >> 16) + 0.5
    const y = ((bits << 16) >> 16) + 0.5
    const scale = 4 / (length(x, y) * steering.Body.radius[entity])
    floats[sum + SumField.AwayX] += x * scale
    floats[sum + SumField.AwayY] += y * scale
  }
}

function hasOrdersInUse({ switches: { banks } }: SteeringSystem): boolean {
  for (let index = 0; index < banks.length; index++) if (banks[index].inUse & banks[index].orders) return true
  return false
}

/** Takes one neighbour's push out of an agent's sum again. */
function ignorePush(steering: SteeringSystem, entity: number, other: number): void {
  const { kernels, Body, Steering } = steering
  const { floats, integers, starts } = kernels.workspace
  const sum = starts[Block.Sums] + entity * Words.Record
  const { x: offsetX, y: offsetY } = offsetBetween(steering.pass.offset, steering, entity, other)
  const squared = offsetX * offsetX + offsetY * offsetY
  const reach = Steering.neighborRadius[entity]
  if (
    other === entity ||
    areApart(steering, entity, other) ||
    !(Body.kind[other] & Steering.neighborKinds[entity]) ||
    !(squared <= reach * reach)
  )
    return
  // On the very spot, the sum holds only rounding or a push in a direction of the agent's own.
  const isWhole = integers[sum + SumField.Count] === 1 || squared < 1e-6 * reach * reach
  floats[sum + SumField.AwayX] = isWhole ? 0 : floats[sum + SumField.AwayX] + offsetX / squared
  floats[sum + SumField.AwayY] = isWhole ? 0 : floats[sum + SumField.AwayY] + offsetY / squared
}

function spareGoals(steering: SteeringSystem): void {
  const { members, memberCount, destination } = listMembers(steering)
  const { Steering, Body } = steering
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    destination.within = Steering.neighborRadius[entity] + Body.radius[entity]
    const other = Steering.active[entity] & BehaviorBit.Separate ? findAgentAtGoal(destination, steering, entity) : 0
    if (other !== 0) ignorePush(steering, entity, other)
  }
}

/** The three share one shape, and each has a pass of its own so that agents' square roots overlap in the processor. */
function spendSums(steering: SteeringSystem, behavior: InstalledBehavior): void {
  const { active, maxForce, speedLimit } = steering.Steering
  const { Heading, Motion, Body } = steering
  const { members, memberCount, desire } = listMembers(steering)
  const { floats, integers } = steering.kernels.workspace
  const sums = steering.kernels.workspace.starts[Block.Sums]
  const { bit } = behavior
  for (let index = 0; index < memberCount; index++) {
    const entity = members[index]
    const sum = sums + entity * Words.Record
    const neighbors = integers[sum + SumField.Count]
    if (!(active[entity] & bit) || neighbors <= 0) continue
    if (bit === BehaviorBit.Separate) {
      desire.x = floats[sum + SumField.AwayX]
      desire.y = floats[sum + SumField.AwayY]
      desire.gain = fround(fround(SEPARATE_GAIN * maxForce[entity]) * Body.radius[entity])
    } else if (bit === BehaviorBit.Align) {
      desire.x = fround(fround(floats[sum + SumField.HeadingX] / neighbors) - Heading.x[entity])
      desire.y = fround(fround(floats[sum + SumField.HeadingY] / neighbors) - Heading.y[entity])
      desire.gain = fround(ALIGN_GAIN * maxForce[entity])
    } else {
      // The textbook force is seek towards the neighbours' centre, cut to unit length.
      const reach = fround(
        speedLimit[entity] /
          fround(roundedLength(floats[sum + SumField.OffsetX], floats[sum + SumField.OffsetY]) + Float.Tiny),
      )
      const pullX = fround(fround(floats[sum + SumField.OffsetX] * reach) - fround(Motion.x[entity]))
      const pullY = fround(fround(floats[sum + SumField.OffsetY] * reach) - fround(Motion.y[entity]))
      const pull = fround(roundedLength(pullX, pullY) + Float.Tiny)
      desire.x = fround(pullX / pull)
      desire.y = fround(pullY / pull)
      desire.gain = fround(COHERE_GAIN * maxForce[entity])
    }
    applyGain(behavior, entity, desire)
    spend(steering, entity, desire, behavior.definition.name)
  }
}

/** One pass over the neighbours serves all three, so only the first of them that is in use runs it. */
function runGroup(steering: SteeringSystem, self: InstalledBehavior): void {
  if (self.bank.inUse & BehaviorBit.Flocking & (self.bit - 1)) return
  const found = sumNeighbors(steering)
  if (found === Neighbors.None) return
  if (found === Neighbors.Coincident) pushCoincidentApart(steering)
  if (self.bank.inUse & BehaviorBit.Separate && hasOrdersInUse(steering)) spareGoals(steering)
  const simd = steering.pass.inspected === 0 ? steering.kernels.begin() : undefined
  const { kernels, roster, grid } = steering
  kernels.note(
    Pass.Flocking,
    grid.folded || steering.floors.areInUse ? undefined : simd,
    roster.active.living,
    0,
    steering.floors.areInUse ? Hindrance.Floors : simd ? Hindrance.Scattered : Hindrance.Inspected,
  )
  if (simd) return simd.spendGroup(steering.kernels.groups)
  const { behaviors } = steering.switches
  for (let index = 0; index < behaviors.length; index++)
    if (behaviors[index].definition.runAll === runGroup) spendSums(steering, behaviors[index])
}

/** Pushes away from neighbours, the harder the nearer. It lessens crowding but cannot rule out overlap. */
export const separate: Behavior = {
  name: 'separate',
  priority: priority.group,
  schema: {},
  blocks: { strength: Block.Separate },
  runAll: runGroup,
}

/** Turns towards the neighbours' mean heading. */
export const align: Behavior = { ...separate, name: 'align', roams: true, blocks: { strength: Block.Align } }

/** Pulls towards the neighbours' centre. Without separate, a group collapses to a point. */
export const cohere: Behavior = { ...separate, name: 'cohere', roams: true, blocks: { strength: Block.Cohere } }
