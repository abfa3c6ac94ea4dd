// AssemblyScript. The twin of `spend` in ../blending/budget.ts.
import { Flag } from '../../../components/flags'
import { has, length } from '../../kernels/assembly/blocks'

/** One axis of four agents' forces, after each has been granted its share of what it asked for. */
// @inline
export function grant(spent: v128, asked: v128, share: v128): v128 {
  // A share that is NaN stands for a request that was not finite, which gets nothing.
  return f32x4.add(spent, v128.and(f32x4.mul(asked, share), f32x4.eq(share, share)))
}

/** The share of a force that each of four agents can afford. */
// @inline
export function affordableShare(x: v128, y: v128, spentX: v128, spentY: v128, maxForce: v128, flags: v128): v128 {
  const asked = length(x, y)
  const left = f32x4.pmax(f32x4.sub(maxForce, length(spentX, spentY)), f32x4.splat(0))
  const isWhole = v128.or(f32x4.le(asked, left), has(flags, Flag.BlendsBySum))
  const share = v128.bitselect(f32x4.splat(1), f32x4.div(left, asked), isWhole)
  return v128.or(share, v128.not(f32x4.lt(asked, f32x4.splat(Infinity))))
}
