import { LARGEST_COORDINATE } from '../../components/body.js'
import type { Ref } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { fail } from '../checks.js'
import { findEntity, useStore, wake } from '../core/index.js'
import type { Finisher } from './finisher.js'

export function pickUp({ carried, roster, Body }: Finisher, entity: number, other: number): void {
  const { by } = useStore(carried)
  for (let holder = entity; holder !== 0; holder = findEntity(roster, by[holder]))
    if (holder === other) fail(`Agent ${Body.ref[entity]} cannot carry itself, or one that carries it.`)
  wake(roster, other)
  by[other] = Body.ref[entity]
  Body.flags[other] |= Flag.Carried
}

export function carrierOf({ carried, Body }: Finisher, entity: number): Ref {
  return (Body.flags[entity] & Flag.Carried ? carried.columns.by[entity] : 0) as Ref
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
  Velocity.x[entity] = Velocity.x[carrier]
  Velocity.y[entity] = Velocity.y[carrier]
}
