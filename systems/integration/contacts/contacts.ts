import type { VectorColumns } from '../../../components/body.js'
import { Flag } from '../../../components/flags.js'
import {
  type BodySettings,
  combinedFlags,
  type Feature,
  isPushable,
  offsetBetween,
  shortWay,
  Stores,
} from '../../core/index.js'
import { clamp, length, scramble } from '../../math/index.js'
import { type Crowds, follows, hasDrive } from '../../steering/index.js'
import { type Mover, push } from '../mover.js'
import { DuePairs } from './due-pairs.js'
import { FastBodies } from './fast-bodies.js'
import { GIANT, Pairs, sortSolids } from './pairs.js'

/** A longer tick packs a crowd more tightly, so it gets more passes. The most that a second can cost stays the same. */
const MOST_PASSES_A_SECOND = 1440
const FEWEST_ALLOWED = 24
const MOST_ALLOWED = 144
/** Overlap below this share of the smaller radius is left alone. */
const TOLERANCE = 0.01
/** One that gives way, has less right of way, or is being shouldered past, is pushed as if it were this many times lighter. */
const DEFERENCE = 16

/** Whether one that has been held up is shouldering past another, which is at rest. */
function pressesOn({ Body, switches }: Mover, entity: number, other: number): boolean {
  return (
    (Body.flags[entity] & ~Body.flags[other] & Flag.Pressing) !== 0 &&
    ((Body.flags[other] & Flag.Arrived) !== 0 || !hasDrive(switches, other))
  )
}

/** Keeps solid agents apart, by pushing overlapping pairs in cell order until none is left. */
export class Contacts {
  private readonly pairs = new Pairs()
  private readonly due = new DuePairs()

  private readonly fast: FastBodies
  /** False until the world has had a solid agent, so that the rest pay nothing for `begin`. */
  isInUse = false

  constructor(
    stores: Stores,
    private readonly aims: VectorColumns,
  ) {
    this.fast = new FastBodies(stores)
  }

  /** Before anybody moves. */
  begin(mover: Mover): void {
    if (!this.isInUse) return
    this.fast.noteStarts(mover)
    mover.collisions?.keepOffDearGround(this.aims)
  }

  run(mover: Mover): void {
    sortSolids(mover)
    if (this.fast.holdBack(mover)) sortSolids(mover)
    this.pairs.find(mover)
    const { list } = this.pairs
    const { due } = this
    due.begin(this.pairs, mover.Body.ref.length)
    const { x, y } = mover.Position
    const { radius } = mover.Body
    const passes = clamp(MOST_PASSES_A_SECOND / mover.clock.tickRate, FEWEST_ALLOWED, MOST_ALLOWED) | 0
    for (let pass = 0, pushed = true; pushed && pass < passes; pass++) {
      pushed = false
      due.beginPass()
      for (let pair = due.next(); pair >= 0; pair = due.next()) {
        const first = list[2 * pair]
        const second = list[2 * pair + 1]
        const offsetX = shortWay(x[first] - x[second], mover.seam.halfWidth)
        const offsetY = shortWay(y[first] - y[second], mover.seam.halfHeight)
        const reach = radius[first] + (1 - TOLERANCE) * radius[second]
        if (offsetX * offsetX + offsetY * offsetY >= reach * reach || !this.separate(mover, first, second, false))
          continue
        due.wake(first)
        due.wake(second)
        pushed = true
      }
      if (pushed && pass === passes - 1) this.clearGiants(mover)
    }
  }

  /** In a crush some overlap is left. None of it may be with a giant, or with one that only the host moves. */
  private clearGiants(mover: Mover): void {
    const { radius, flags } = mover.Body
    for (let at = 0; at < this.pairs.length; at += 2) {
      const first = this.pairs.list[at]
      const second = this.pairs.list[at + 1]
      if (radius[first] >= GIANT * radius[second] || !isPushable(flags[first]) || !isPushable(flags[second]))
        this.separate(mover, first, second, true)
    }
  }

  /** The first is the larger. With `firstHolds`, it stays where it is if the other can move. */
  private separate(mover: Mover, first: number, second: number, firstHolds: boolean): boolean {
    const { Body, Steering } = mover
    let { x: normalX, y: normalY } = offsetBetween(mover.probe, mover, second, first)
    const distance = length(normalX, normalY)
    const overlap = Body.radius[first] + Body.radius[second] - distance
    if (overlap <= TOLERANCE * Body.radius[second]) return false

    const { modifiers } = mover
    const precedence =
      modifiers.rows > 0 ? modifiers.columns.rightOfWay[first] - modifiers.columns.rightOfWay[second] : 0
    const standing =
      (Body.flags[second] & Flag.Yielding) - (Body.flags[first] & Flag.Yielding) ||
      precedence ||
      +pressesOn(mover, first, second) - +pressesOn(mover, second, first)
    // An idle agent holds its place against one with less right of way, or it would be pushed off it little by little.
    const holder = standing === precedence && precedence !== 0 ? (precedence > 0 ? first : second) : 0
    const holds =
      holder !== 0 &&
      !follows(mover.switches, holder, first + second - holder) &&
      isPushable(Body.flags[first]) &&
      isPushable(Body.flags[second]) &&
      !hasDrive(mover.switches, holder)
    const secondGives =
      isPushable(Body.flags[second]) && !follows(mover.switches, first, second) && !(holds && holder === second)
        ? (standing > 0 ? DEFERENCE : 1) / Steering.mass[second]
        : 0
    const isHeld =
      !isPushable(Body.flags[first]) ||
      ((firstHolds || follows(mover.switches, second, first) || (holds && holder === first)) && secondGives > 0)
    const firstGives = isHeld ? 0 : (standing < 0 ? DEFERENCE : 1) / Steering.mass[first]
    if (firstGives + secondGives === 0) return false
    if (distance === 0) {
      const bits = scramble(Body.ref[first] ^ scramble(Body.ref[second]))
      normalX = (bits >> 16) + 0.5
      normalY = (bits & 0xffff) - 0x7fff
    }
    const scale = 1 / length(normalX, normalY)
    const share = firstGives / (firstGives + secondGives)
    const { Velocity } = mover
    const closing =
      Math.max(
        0,
        ((Velocity.x[second] - Velocity.x[first]) * normalX + (Velocity.y[second] - Velocity.y[first]) * normalY) *
          scale,
      ) || 0
    for (let side = 0; side < 2; side++) {
      const entity = side === 0 ? first : second
      const portion = (side === 0 ? share : share - 1) * scale
      if (portion === 0) continue
      const other = side === 0 ? second : first
      const sign = side === 0 ? scale : -scale
      const own = Math.max(0, -(Velocity.x[entity] * normalX + Velocity.y[entity] * normalY) * sign) || 0
      // A contact moves an idle agent but gives it no velocity, and so takes none from one that can push it along.
      const isCarriedAlong = hasDrive(mover.switches, entity) && !(Body.flags[entity] & Flag.CrowdedOut)
      const pushesIdler =
        isPushable(Body.flags[other]) &&
        (!hasDrive(mover.switches, other) || pressesOn(mover, entity, other)) &&
        isCarriedAlong
      const weight = pushesIdler ? Math.max(0, (2 * portion) / sign - 1) : portion / sign
      const change = sign * Math.min(weight * closing, isCarriedAlong ? Number.POSITIVE_INFINITY : own)
      const velocityX = Velocity.x[entity] + normalX * change
      const velocityY = Velocity.y[entity] + normalY * change
      const limit = Body.flags[entity] & Flag.Knocked ? Number.POSITIVE_INFINITY : Steering.speedLimit[entity] + 1e-30
      const excess = Math.max(1, length(velocityX, velocityY) / limit)
      Velocity.x[entity] = velocityX / excess
      Velocity.y[entity] = velocityY / excess
      Body.flags[entity] |= Flag.Hindered
      const { probe } = mover
      probe.toX = normalX * portion * overlap
      probe.toY = normalY * portion * overlap
      push(mover, entity, probe)
    }
    return true
  }
}

export function addContacts(stores: Stores, mover: Mover, { aims }: Crowds): Feature<BodySettings> {
  const contacts = (mover.contacts = new Contacts(stores, aims.columns))
  return {
    name: 'contacts',
    configure: (_entity, { solid }) => void (contacts.isInUse ||= solid === true),
    onRestore: () => void (contacts.isInUse = (combinedFlags(mover) & Flag.Solid) !== 0),
  }
}
