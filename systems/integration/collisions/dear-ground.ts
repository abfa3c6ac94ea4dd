import type { VectorColumns } from '../../../components/body.js'
import { BehaviorBit, Flag } from '../../../components/flags.js'
import { Probe } from '../../math/index.js'
import { probeAs, readCost } from '../../obstacles/index.js'
import type { LevelMover } from './slide.js'

/*
 * To an agent that is on its way, the edge of dearer ground, and so that of a road too, is as firm as a wall against being jostled. Otherwise every
 * crowd would lose its inner file there. It can still walk in, and an impulse can still throw it in.
 */

/** A velocity is looked along for this many ticks. */
const TICKS_AHEAD = 2

/** Whether a move by the probe's `toX, toY` would take such an agent in. */
export function leadsIntoDearGround(
  { space, Position, Steering, Body }: LevelMover,
  entity: number,
  probe: Probe,
): boolean {
  const zones = space.terrain.pricedZones
  if (
    zones.areas.length === 0 ||
    !(Steering.active[entity] & BehaviorBit.FollowPath) ||
    Body.flags[entity] & Flag.Knocked
  )
    return false
  probeAs(probe, space, entity)
  probe.x = Position.x[entity]
  probe.y = Position.y[entity]
  readCost(zones, probe)
  const before = probe.gap
  probe.x += probe.toX
  probe.y += probe.toY
  readCost(zones, probe)
  return probe.gap > before
}

/** Takes the part of a velocity that is aside from an agent's aim away, where that part would carry it in. */
export function keepOffDearGround(mover: LevelMover, aims: VectorColumns): void {
  const { roster, Body, Velocity, probe, space, clock } = mover
  const seconds = TICKS_AHEAD / clock.tickRate
  if (space.terrain.pricedZones.areas.length === 0) return
  for (let index = 0; index < roster.active.length; index++) {
    const entity = roster.active.entities[index]
    probe.toX = Velocity.x[entity] * seconds
    probe.toY = Velocity.y[entity] * seconds
    if (!(Body.flags[entity] & Flag.Solid) || !mover.leading.led[entity] || !leadsIntoDearGround(mover, entity, probe))
      continue
    const along = Velocity.x[entity] * aims.x[entity] + Velocity.y[entity] * aims.y[entity]
    // One that has been made solid since steering ran may have no aim yet.
    if (Number.isNaN(along)) continue
    Velocity.x[entity] = aims.x[entity] * Math.max(along, 0)
    Velocity.y[entity] = aims.y[entity] * Math.max(along, 0)
    mover.kernels.forgetCopies()
  }
}
