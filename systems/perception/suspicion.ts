import { NONE, type Ref } from '../../components/columns.js'
import { Flag, Mark } from '../../components/flags.js'
import { checkGroup, checkKinds, checkNotNegative, checkObject, fail } from '../checks.js'
import { findEntity, useStore } from '../core/index.js'
import { Nearby } from '../grid/index.js'
import { listOfFractions } from '../math/index.js'
import { hasAttention } from './attention.js'
import { sees } from './memory.js'
import type { Senses } from './senses.js'
import { visibilityOf } from './stealth.js'

/** An agent has a meter from 0 to 1 for each other that it sees. */
export interface SuspicionOptions {
  /** Rise a second while the other is in view, times its visibility. Default 1. */
  rate?: number
  /** Other rates, by kind. Of several that fit, the highest counts. */
  rates?: Readonly<Record<number, number>>
  /** Fall a second otherwise. Default 0.1. */
  decayRate?: number
}

const DEFAULTS = { rate: 1, decayRate: 0.1 }

export const checkSuspicion = checkGroup({
  rate: checkNotNegative,
  decayRate: checkNotNegative,
  rates(name, rates) {
    checkObject(name, rates)
    for (const [kinds, rate] of Object.entries(rates as object)) {
      checkKinds(`A key of ${name}`, Number.isNaN(Number(kinds)) ? kinds : Number(kinds))
      checkNotNegative(`${name}[${kinds}]`, rate)
    }
  },
})

export function applySuspicion(
  { suspicion }: Senses,
  entity: number,
  { rate, rates, decayRate }: SuspicionOptions,
): void {
  const own = useStore(suspicion)
  own.rate[entity] = rate ?? (own.isSet[entity] ? own.rate[entity] : DEFAULTS.rate)
  own.decayRate[entity] = decayRate ?? (own.isSet[entity] ? own.decayRate[entity] : DEFAULTS.decayRate)
  if (rates)
    own.rates[entity] = listOfFractions(Object.entries(rates).flatMap(([kinds, each]) => [Number(kinds) | 0, each]))
  own.isSet[entity] = 1
}

function raise(senses: Senses, entity: number, who: number): void {
  const { stimulus, attention, Body } = senses
  const own = senses.suspicion.columns
  const other = findEntity(senses.roster, who)
  const rates = own.rates[entity]
  let rate = -1
  for (let at = 0; rates && at < rates.length; at += 2)
    if (rates[at] & Body.kind[other] && rates[at + 1] > rate) rate = rates[at + 1]
  if (rate < 0) rate = own.isSet[entity] ? own.rate[entity] : attention.columns.sightRate[entity]
  if (other === 0 || rate === 0) return
  visibilityOf(stimulus, senses, other)
  const meters = (own.meters[entity] ??= listOfFractions([])) as number[]
  let at = 0
  while (at < meters.length && meters[at] !== who) at += 2
  if (at === meters.length) meters.push(who, 0)
  // The sign marks it as seen in this tick.
  meters[at + 1] = -Math.min(meters[at + 1] + (rate * stimulus.visibility) / senses.clock.tickRate, 1)
}

function decay(senses: Senses, entity: number, meters: number[]): void {
  const own = senses.suspicion.columns
  const fall = (own.isSet[entity] ? own : senses.attention.columns).decayRate[entity] / senses.clock.tickRate
  for (let at = meters.length - 2; at >= 0; at -= 2) {
    meters[at + 1] = meters[at + 1] < 0 ? -meters[at + 1] : meters[at + 1] - fall
    if (!(meters[at + 1] > 0) || findEntity(senses.roster, meters[at]) === 0) meters.splice(at, 2)
  }
}

/** For an agent whose memory is too small for all that it sees. */
function raiseUnrecorded(senses: Senses, nearby: Nearby, entity: number, recorded: ArrayLike<number>): void {
  const { Position, Perception, space } = senses
  const eye = { x: Position.x[entity], y: Position.y[entity] }
  const range = Perception.range[entity] * space.terrain.highestVisibility
  const known = new Set(Array.from(recorded))
  for (const other of nearby.findWithin(eye, range, Perception.seenKinds[entity], entity))
    if (!known.has(other) && sees(senses, entity, other)) raise(senses, entity, other)
}

export function updateSuspicion(senses: Senses, nearby: Nearby): void {
  if (senses.suspicion.rows + senses.attention.rows === 0) return
  const { roster, Body } = senses
  const { isSet, meters } = useStore(senses.suspicion)
  const {
    columns: { marks, who },
    width,
  } = senses.memory
  for (let index = 0; index < roster.active.length; index++) {
    const entity = roster.active.entities[index]
    if (!(isSet[entity] || hasAttention(senses, entity)) || Body.flags[entity] & Flag.Asleep) continue
    const first = entity * width
    let inView = 0
    for (let slot = first; senses.Perception.seenKinds[entity] !== 0 && slot < first + width; slot++) {
      if (!(marks[slot] & Mark.InView)) continue
      raise(senses, entity, who[slot])
      inView++
    }
    // Sounds may have taken some of the slots.
    if (2 * inView >= width)
      raiseUnrecorded(
        senses,
        nearby,
        entity,
        who.slice(first, first + width).filter((_, at) => marks[first + at] & Mark.InView),
      )
    if (meters[entity]) decay(senses, entity, meters[entity] as number[])
  }
}

/** The living agents that one suspects, the most suspected first. */
export function listSuspects({ suspicion, roster }: Senses, entity: number): { ref: Ref; level: number }[] {
  const meters = suspicion.columns.meters[entity] ?? []
  return Array.from({ length: meters.length / 2 }, (_, index) => ({
    ref: meters[2 * index] as Ref,
    level: meters[2 * index + 1],
  }))
    .filter(({ ref }) => findEntity(roster, ref) !== 0)
    .sort((first, second) => second.level - first.level || first.ref - second.ref)
}

export function suspicionOf(senses: Senses, entity: number, who: Ref): number {
  const { isSet, meters } = senses.suspicion.columns
  if (entity !== 0 && !(senses.suspicion.rows > 0 && isSet[entity]) && !hasAttention(senses, entity))
    fail(`Agent ${senses.Body.ref[entity]} suspects nobody. Attach it with perception: { suspicion: {} }.`)
  const own = meters[entity]
  for (let at = 0; own && who !== NONE && at < own.length; at += 2)
    if (own[at] === who) return findEntity(senses.roster, who) === 0 ? 0 : own[at + 1]
  return 0
}

export function clearSuspicion({ suspicion }: Senses, entity: number, who: Ref | undefined): void {
  const { meters } = suspicion.columns
  if (meters[entity])
    meters[entity] = listOfFractions(
      meters[entity].filter((_, at, all) => who !== undefined && all[at - (at % 2)] !== who),
    )
}
