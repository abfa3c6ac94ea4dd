import { LARGEST_COORDINATE } from '../../components/body.js'
import type { Ref } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { fail } from '../checks.js'
import { findEntity, useStore, wake } from '../core/index.js'
import type { Finisher } from './finisher.js'

/* An agent that an add-on is moving, as along a link, is marked as carried by itself. */

export function pickUp(finisher: Finisher, entity: number, other: number): void {
  const { carried, roster, Body } = finisher
  const { by } = useStore(carried)
  for (let holder = entity; holder !== 0; holder = findEntity(roster, carrierOf(finisher, holder)))
    if (holder === other) fail(`Agent ${Body.ref[entity]} cannot carry itself, or one that carries it.`)
  wake(roster, other)
  by[other] = Body.ref[entity]
  Body.flags[other] |= Flag.Carried
}

export function carrierOf({ carried, Body }: Finisher, entity: number): Ref {
  const by = Body.flags[entity] & Flag.Carried ? carried.columns.by[entity] : 0
  return (by === Body.ref[entity] ? 0 : by) as Ref
}

export function takeAloft({ carried, Body }: Finisher, entity: number): void {
  useStore(carried).by[entity] = Body.ref[entity]
  Body.flags[entity] |= Flag.Carried
}

export function isAloft({ carried, Body }: Finisher, entity: number): boolean {
  return (Body.flags[entity] & Flag.Carried) !== 0 && carried.columns.by[entity] === Body.ref[entity]
}

export function putDown({ carried, Velocity, Body }: Finisher, entity: number): void {
  carried.columns.by[entity] = Velocity.x[entity] = Velocity.y[entity] = 0
  Body.flags[entity] &= ~Flag.Carried
}

export function followCarrier(finisher: Finisher, entity: number): void {
  const { Position, Velocity } = finisher
  const carrier = findEntity(finisher.roster, finisher.carried.columns.by[entity])
  if (carrier === 0) return putDown(finisher, entity)
  const sum = Position.x[carrier] + Position.y[carrier] + Velocity.x[carrier] + Velocity.y[carrier]
  if (!(Math.abs(sum) < LARGEST_COORDINATE)) return
  Position.x[entity] = Position.x[carrier]
  Position.y[entity] = Position.y[carrier]
  if (finisher.floors.areInUse) finisher.floors.put(entity, finisher.floors.of(carrier))
  Velocity.x[entity] = Velocity.x[carrier]
  Velocity.y[entity] = Velocity.y[carrier]
}
