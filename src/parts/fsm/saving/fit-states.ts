import { Flag } from '../../../../components/flags.js'
import { fail } from '../../../../systems/checks.js'
import { joinRecords, NO_SCOPE, remapScopes, splitRecords } from '../../../../systems/core/index.js'
import {
  Chosen,
  dropUnresumable,
  type Fsm,
  hasComputedLimit,
  type InstalledMachine,
  type InstalledState,
  nameOfStateScope,
  targetKeyOf,
} from '../../../../systems/fsm/index.js'
import { hashName } from '../../../../systems/math/index.js'
import { holdMessages } from '../../../../systems/messaging/index.js'
import type { Draft } from '../../../snapshots/changes/draft.js'
import { refuseMissing, type Renames } from '../../../snapshots/changes/renames.js'
import { STATE_SECTION } from '../../../snapshots/saved-names.js'
import type { Header } from '../../../snapshots/sections.js'
import { type Clock, type StateMove, StateMoves } from './state-moves.js'

/** What has to be done to one agent once its columns are written. */
export interface Adjustment {
  /** Its place in the save. */
  readonly agent: number
  /** For its open scopes under ticket 0, and for each suspension under its own: the depth that each depth becomes. */
  readonly moves: [ticket: number, depths: readonly number[]][]
  /** How many of its suspensions stay, if not all. */
  keptSuspensions?: number
  /** Its machine has ended, or starts afresh, so all that its states did is undone. */
  restarts?: boolean
  hasNewLimits?: boolean
}

/** Fits each agent's state, clocks and stack to this world's machines. */
class StateFitter {
  readonly adjustments = new Map<number, Adjustment>()
  private readonly moves: StateMoves
  private readonly labels: ReadonlyMap<number, string>
  private readonly known = new Map<number, StateMove>()

  constructor(
    private readonly fsm: Fsm,
    header: Header,
    private readonly draft: Draft,
    private readonly renames: Renames,
  ) {
    this.moves = new StateMoves(fsm, header, renames)
    this.labels = new Map(header.states.map((label) => [hashName(label), label]))
  }

  run(): void {
    const { draft } = this
    const savedKeys = draft.read(STATE_SECTION)
    const flags = draft.read('Body.flags')
    const savedClocks = new Map(
      [...draft.sections].filter(([name]) => name.startsWith('depth:')).map(([name]) => [name, draft.read(name)]),
    )
    for (let agent = 0; agent < draft.agents; agent++) {
      const move = savedKeys[agent] === 0 ? undefined : this.moveOf(savedKeys[agent])
      if (!move || move.isSame) continue
      const label = this.labelOf(savedKeys[agent])
      // One that has yet to start has not used its state.
      if (!move.target && move.name !== undefined && flags[agent] & Flag.Started)
        refuseMissing('state', label, move.name)
      if (!move.target) this.restart(agent, label)
      else
        this.move(
          agent,
          move,
          move.target,
          move.depths.map((_, depth) => this.readClock(savedClocks, depth, agent)),
        )
    }
    draft.changeRecords('fsm.stack', (entries, agent) => this.fitStack(entries, agent))
    this.fitCooldowns()
  }

  /** A cooldown goes with its option. */
  private fitCooldowns(): void {
    const keys = this.draft.read(STATE_SECTION)
    const machines = new Map(this.fsm.states.slice(1).map(({ key, machine }) => [key, machine]))
    this.draft.changeLists('fsm.chosen', (list, agent) => {
      const machine = machines.get(keys[agent])
      const fitted = [...list]
      for (let at = 0; machine && at < list.length; at += Chosen.Size)
        fitted.splice(at, 2, ...this.findOption(machine, list[at + Chosen.Target], list[at + Chosen.Score]))
      return fitted
    })
  }

  /** An option is still the same one with another score, or with a destination that is new. One that is gone is never looked up again. */
  private findOption(machine: InstalledMachine, savedTarget: number, score: number): [target: number, score: number] {
    const moved = (key: number): number => (this.labels.has(key) ? (this.moveOf(key).target?.key ?? key) : key)
    const isNew = (key: number): boolean => ![...this.labels.keys()].some((saved) => moved(saved) === key)
    const target = moved(savedTarget)
    const options = machine.table.rows.flatMap((row): [number, number][] =>
      row.scoring?.cooldown ? [[targetKeyOf(this.fsm, machine, row), row.scoring.key]] : [],
    )
    return (
      options.find(([to, by]) => to === target && by === score) ??
      options.find(([to, by]) => to === target || (by === score && isNew(to))) ?? [target, score]
    )
  }

  private labelOf(key: number): string {
    return this.labels.get(key) ?? fail('The snapshot is damaged: it refers to an unknown state. Use another copy.')
  }

  private moveOf(key: number): StateMove {
    if (!this.known.has(key)) this.known.set(key, this.moves.moveOf(this.labelOf(key)))
    return this.known.get(key) as StateMove
  }

  private adjust(agent: number): Adjustment {
    if (!this.adjustments.has(agent)) this.adjustments.set(agent, { agent, moves: [] })
    return this.adjustments.get(agent) as Adjustment
  }

  /** A column that is all zeros is absent, and leaves a gap. */
  private readClock(saved: ReadonlyMap<string, ArrayLike<number>>, depth: number, agent: number): Clock {
    const clock = [saved.get(`depth:${depth}.entered`)?.[agent] ?? 0]
    for (const [name, column] of saved)
      if (name.startsWith(`depth:${depth}.timer`)) clock[1 + Number(/\d+$/.exec(name))] = column[agent]
    return clock
  }

  private move(agent: number, move: StateMove, target: InstalledState, clocks: readonly Clock[]): void {
    const { draft } = this
    draft.edit(STATE_SECTION)[agent] = target.key
    if (!(draft.read('Body.flags')[agent] & Flag.Started)) return
    move.carry(clocks).forEach(([entered, ...timers], depth) => {
      draft.edit(`depth:${depth}.entered`)[agent] = entered
      timers.forEach((timer, order) => (draft.edit(`depth:${depth}.timer${order}`)[agent] = timer))
    })
    this.adjust(agent).hasNewLimits = move.hasNewLimits
    this.adjust(agent).moves.push([0, move.depths])
  }

  /** Puts an agent back before its machine's initial state, or takes the machine away if that is dropped. */
  private restart(agent: number, label: string): void {
    const { draft, fsm } = this
    const [top] = this.moves.pathOf(label)
    const savedName = top.slice(0, top.lastIndexOf('.'))
    const find = (name: string | undefined): Fsm['machines'][number] | undefined =>
      fsm.machines.find(({ definition }) => definition.name === name)
    const name = this.renames.translate('state', savedName, (candidate) => find(candidate) !== undefined)
    const machine = find(name)
    if (name !== undefined && !machine) refuseMissing('machine', savedName, name)
    let state = machine?.table.global
    while (state?.initial) state = state.initial
    draft.edit(STATE_SECTION)[agent] = machine && state ? fsm.states[machine.firstState + state.index].key : 0
    draft.edit('Body.flags')[agent] &= ~(machine ? Flag.Started : Flag.Started | Flag.Thinks | Flag.Paused)
    for (const section of [...draft.sections.keys()]) if (section.startsWith('depth:')) draft.edit(section)[agent] = 0
    if (!machine && draft.sections.has('fsm.pausedAt')) draft.edit('fsm.pausedAt')[agent] = 0
    Object.assign(this.adjust(agent), { restarts: true, keptSuspensions: 0, hasNewLimits: true })
  }

  /** A suspended state that is dropped is forgotten, and so are those that were suspended after it. */
  private fitStack(entries: number[][], agent: number): number[][] {
    const kept: number[][] = []
    for (const entry of this.adjustments.get(agent)?.restarts ? [] : entries) {
      const [key, fromDepth, ...clocks] = entry
      const move = this.moveOf(key)
      if (!move.target && move.name !== undefined) refuseMissing('state', this.labelOf(key), move.name)
      if (!move.target) break
      if (move.isSame) kept.push(entry)
      else {
        const saved = [...new Array<undefined>(fromDepth), ...splitRecords(clocks)]
        const from = move.depths[fromDepth]
        kept.push([move.target.key, from, ...joinRecords(move.carry(saved).slice(from))])
        this.adjust(agent).moves.push([kept.length, move.depths])
      }
    }
    if (kept.length < entries.length) this.adjust(agent).keptSuspensions = kept.length
    return kept
  }
}

export function fitStates(fsm: Fsm, header: Header, draft: Draft, renames: Renames): Adjustment[] {
  const fitter = new StateFitter(fsm, header, draft, renames)
  fitter.run()
  return [...fitter.adjustments.values()]
}

/** A save may come from machines that were nested deeper. Their scopes are needed for as long as it takes to move out of them. */
export function declareSavedScopes({ scopes }: Fsm, { states }: Header): void {
  const depthOf = (label: string): number => states.filter((other) => label.startsWith(`${other}.`)).length
  for (const name of new Set(states.map((label) => nameOfStateScope(depthOf(label)))))
    if (!scopes.declared.some((scope) => scope.name === name))
      scopes.declare({ name, isOpen: () => false, parentOf: () => NO_SCOPE })
}

export function applyAdjustment(
  fsm: Fsm,
  entity: number,
  { moves, keptSuspensions, restarts, hasNewLimits }: Adjustment,
): void {
  const { scopes } = fsm
  const scopeAt = (depth: number): number => scopes.declared.findIndex(({ name }) => name === nameOfStateScope(depth))
  for (const [ticket, depths] of moves) {
    if (depths.every((to, from) => to === from)) continue
    const map = scopes.declared.map((_, scope) => scope)
    depths.forEach((to, from) => (map[scopeAt(from)] = scopeAt(to)))
    remapScopes(scopes, entity, map, ticket)
  }
  if (keptSuspensions !== undefined) scopes.abandon(entity, keptSuspensions)
  for (let scope = scopes.declared.length - 1; restarts && scope >= 0; scope--) scopes.close(entity, scope)
  if (restarts) holdMessages(fsm.messaging, entity, (fsm.Body.flags[entity] & Flag.Paused) !== 0)
  const state = restarts ? undefined : fsm.states[fsm.FSMState.state[entity]].state
  // A limit that is a function is asked when the agent next thinks.
  if (hasNewLimits && !(state && hasComputedLimit(state)))
    fsm.setLimits(entity, state?.maxSpeed as number | undefined, state?.maxForce as number | undefined)
  if (state) dropUnresumable(fsm, entity)
}
