import { BehaviorBit } from '../../../components/flags.js'
import { Block, Hindrance, Pass, Result } from '../../kernels/index.js'
import type { SteeringKernels } from '../kernels.js'
import { listMembers } from '../members.js'
import type { SteeringSystem } from '../steering.js'

const EVERYWHERE = { x: -1e18, y: -1e18, width: 2e18, height: 2e18, edge: undefined }
const SWERVES = BehaviorBit.AvoidObstacles | BehaviorBit.AvoidWalls | BehaviorBit.KeepInBounds

/** Has a kernel settle all whose way is clear of the level. Returns how many it has left in the `Left` block. */
function settleByKernel(steering: SteeringSystem, simd: SteeringKernels): number {
  const { pass, kernels, roster, space, grid, clock, measured } = steering
  const { avoiding, roaming, orders, inUse } = steering.switches.banks[0]
  const hasLevel = (inUse & SWERVES) !== 0 && space?.levelCopy.write(space.terrain.geometry)
  const settled =
    (hasLevel ? SWERVES : 0) | (grid.folded || kernels.isWide || steering.floors.areInUse ? 0 : BehaviorBit.AvoidAgents)
  // An agent without steering may be a marker that stands on any order's goal.
  const sparing = measured.hasAny ? orders : BehaviorBit.Pursue
  const { x, y, width, height, edge } = space?.terrain.bounds ?? EVERYWHERE
  simd.setBlending(clock.tick, clock.tickRate, avoiding, pass.inspected)
  const count = simd.listAvoiders(
    roster.active.length,
    roaming,
    sparing,
    settled & inUse,
    x,
    y,
    x + width,
    y + height,
    +(edge === 'solid'),
  )
  const reason = inUse & SWERVES && !hasLevel ? Hindrance.LargeLevel : Hindrance.Correcting
  kernels.note(Pass.Avoidance, simd, kernels.workspace.integers[Result.Avoiders], count, reason)
  return count
}

/** Lists in `pass.users` the agents whose course may still need correcting, and returns how many. */
export function listAvoiders(steering: SteeringSystem): number {
  const { pass, roster, kernels } = steering
  if (pass.users.length < roster.active.length) pass.users = new Int32Array(roster.active.entities.length)
  const simd = kernels.begin()
  const count = simd ? settleByKernel(steering, simd) : listMembers(steering).memberCount
  const { users, members } = pass
  const { integers, starts } = kernels.workspace
  for (let index = 0; index < count; index++)
    users[index] = simd ? integers[starts[Block.Left] + index] : members[index]
  if (!simd) kernels.note(Pass.Avoidance, simd, count)
  return count
}
