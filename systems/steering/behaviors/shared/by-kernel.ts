import { BehaviorBit } from '../../../../components/flags.js'
import { useStore } from '../../../core/index.js'
import { Block, Hindrance, Pass } from '../../../kernels/index.js'
import type { InstalledBehavior, SteeringSystem } from '../../steering.js'

/** Has the kernel run arrive, pursue or evade, and lists the users that it leaves. */
export function steerByKernel(
  steering: SteeringSystem,
  { bit, bank }: Pick<InstalledBehavior, 'bit' | 'bank'>,
): number | undefined {
  const { pass, kernels, roster, crowds, clock } = steering
  const noted = bit === BehaviorBit.Evade ? Pass.Evade : bit === BehaviorBit.Pursue ? Pass.Pursue : Pass.Arrive
  const simd = kernels.begin()
  if (!simd || kernels.isWide)
    return void kernels.note(noted, undefined, roster.active.living, 0, Hindrance.WideColumns)
  const { integers, starts } = kernels.workspace
  useStore(steering.progress)
  if (crowds) useStore(crowds.aims)
  if (bit !== BehaviorBit.Arrive) kernels.shareRefTable()
  simd.setBlending(clock.tick, clock.tickRate, bank.avoiding, pass.inspected)
  const count =
    bit === BehaviorBit.Arrive ? simd.spendArrive(roster.active.length) : simd.spendChase(roster.active.length, bit)
  for (let index = 0; index < count; index++) pass.users[index] = integers[starts[Block.Left] + index]
  kernels.note(noted, simd, roster.active.living, count, Hindrance.SpecialChase)
  return count
}
