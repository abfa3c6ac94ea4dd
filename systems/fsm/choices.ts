import type { OptionScore } from '../../components/events.js'
import { checkNumber } from '../checks.js'
import { toTicks, useStore } from '../core/index.js'
import { currentState, type Fsm, type InstalledMachine } from './fsm.js'
import { callHook, reportHook, stillActing } from './hooks.js'
import type { Row } from './machine.js'

/** Where the values of an option that has been chosen are in an agent's `chosen` list. It is known by its first two. */
export const enum Chosen {
  /** The key of its destination, or 0 if it has none. */
  Target,
  Score,
  Tick,
  Size,
}

/** Whether a row says not to re-enter its target, and the agent is there already. */
export function isPassedOver(fsm: Fsm, { reenter, target }: Row): boolean {
  return reenter === false && target !== undefined && currentState(fsm, fsm.scopes.actor).path[target.depth] === target
}

export function targetKeyOf(fsm: Fsm, machine: InstalledMachine, { target }: Row): number {
  return target ? fsm.states[machine.firstState + target.index].key : 0
}

/** Where an option is in the acting agent's list, or -1. */
function findChosen(fsm: Fsm, machine: InstalledMachine, option: Row, entity = fsm.scopes.actor): number {
  const chosen = fsm.choices.columns.chosen[entity]
  for (let at = 0; chosen && at < chosen.length; at += Chosen.Size)
    if (chosen[at] === targetKeyOf(fsm, machine, option) && chosen[at + Chosen.Score] === option.scoring?.key) return at
  return -1
}

export function cooldownTicksLeft(fsm: Fsm, machine: InstalledMachine, option: Row, entity = fsm.scopes.actor): number {
  const at = option.scoring?.cooldown ? findChosen(fsm, machine, option, entity) : -1
  if (at < 0) return 0
  const since = (fsm.choices.columns.chosen[entity] as number[])[at + Chosen.Tick]
  return Math.max(0, since + toTicks(fsm.clock, option.scoring?.cooldown ?? 0) - fsm.clock.tick)
}

function startCooldown(fsm: Fsm, machine: InstalledMachine, option: Row): void {
  const at = findChosen(fsm, machine, option)
  const chosen = (useStore(fsm.choices).chosen[fsm.scopes.actor] ??= []) as number[]
  if (at >= 0) chosen[at + Chosen.Tick] = fsm.clock.tick
  else chosen.push(targetKeyOf(fsm, machine, option), option.scoring?.key ?? 0, fsm.clock.tick)
}

/**
 * The option with the best score above 0, and the first of equals, unless that one says to stay. Every score is asked, also in a cooldown, so that a
 * trace can show them all and yet change nothing.
 */
export function choose(fsm: Fsm, machine: InstalledMachine, options: readonly Row[]): Row | undefined {
  const scores: OptionScore[] | undefined = fsm.events.watched ? [] : undefined
  let best: Row | undefined
  let highest = 0
  for (let index = 0; index < options.length; index++) {
    const option = options[index]
    const { name, rate } = option.scoring as NonNullable<Row['scoring']>
    const value = callHook(fsm, machine, option.source, rate) as number
    if (!stillActing(fsm)) return undefined
    if (typeof value !== 'number' || Number.isNaN(value)) refuseScore(fsm, machine, option, value)
    fsm.activity.judged?.(fsm.scopes.actor, option.scoring as object, value)
    const ticksLeft = cooldownTicksLeft(fsm, machine, option)
    scores?.push({ to: option.target?.name ?? '', score: name, value, cooldownLeft: ticksLeft / fsm.clock.tickRate })
    // Staying where it is does not choose an option again, so no cooldown stands in the way of that.
    if (!(value > highest) || (ticksLeft > 0 && !isPassedOver(fsm, option))) continue
    highest = value
    best = option
  }
  if (best && isPassedOver(fsm, best)) return undefined
  if (best?.scoring?.cooldown) startCooldown(fsm, machine, best)
  fsm.scores = scores
  return best
}

function refuseScore(fsm: Fsm, machine: InstalledMachine, option: Row, value: unknown): void {
  try {
    checkNumber(`The score "${option.scoring?.name}"`, value)
  } catch (cause) {
    reportHook(fsm, machine, option.source, cause)
  }
}

/** Cooldowns stand still while a machine is paused. */
export function delayCooldowns(fsm: Fsm, entity: number, ticks: number): void {
  const chosen = (fsm.choices.columns.chosen[entity] ?? []) as number[]
  for (let at = Chosen.Tick; at < chosen.length; at += Chosen.Size) chosen[at] += ticks
}
