import { findEntity } from '../../systems/core/index.js'
import { inspectMachine, installedStateOf } from '../../systems/fsm/index.js'
import { machinesOf } from '../debug/machines.js'
import { agent, type Ai, type AiEvent, isAlive, listAgents, NONE, type Ref, type TransitionEvent } from '../index.js'
import { simulationOf } from '../simulation/face.js'

/** Up to this many agents, everybody's transitions are kept, so that one's history is there when it is clicked. */
const EVERYBODY_UP_TO = 2000
export const SHOWN_TRANSITIONS = 6
/** Longer than any timeline reaches back. */
const KEPT_SECONDS = 120
const TICKS_BETWEEN_PRUNINGS = 600
const COMPUTED_TIME = 'a computed time'

/** From this tick on, an agent was in this state, which is empty once it is removed. */
interface Entry {
  readonly agent: Ref
  readonly tick: number
  readonly state: string
  /** Unset if this only notes the state in which watching began. */
  readonly transition?: TransitionEvent
}

/** The ticks from the first up to, but without, the second. */
type Span = [from: number, to: number]

export interface Band {
  readonly from: number
  readonly to: number
  readonly state: string
}

/** Puts a delay in the place of the words that stand for it. */
export function withDelay(reason: string, seconds: number): string {
  return reason.replace(COMPUTED_TIME, `${Number(seconds.toFixed(2))} s`)
}

/** Agents' transitions by tick, and the ticks for which they are known. A rewind loses none, so a tick reads the same however it was reached. */
export class Chronicle {
  /** True if ticks that are run again bring the same events again. Otherwise they replace all that lay ahead. */
  isReplayed = false
  readonly stop: () => void
  private readonly hasEverybody: boolean
  private readonly entries = new Map<Ref, Entry[]>()
  /** By Ref, or under NONE for everybody. */
  private readonly spans = new Map<Ref, Span[]>()
  /** Those of the tick under way. */
  private pending: Entry[] = []
  private delays: ReturnType<typeof inspectMachine>['timers'] = []
  private followed = NONE
  private head = 0
  private unwatch: (() => void) | undefined

  constructor(private readonly ai: Ai) {
    this.hasEverybody = ai.agentCount <= EVERYBODY_UP_TO
    this.stop = () => this.unwatch?.()
    if (this.hasEverybody) this.watch()
  }

  /** In a crowd only one agent is followed, because events cost too much to be kept for all. */
  follow(ref: Ref): void {
    if (this.hasEverybody || ref === this.followed) return
    this.followed = ref
    this.stop()
    this.pending = []
    if (ref !== NONE) this.watch()
  }

  /** The latest transitions before now, newest first, and the tick before which any others are unknown. */
  recent(ref: Ref): { transitions: TransitionEvent[]; unknownBefore: number | undefined } {
    const { tick } = this.ai
    const since = this.spansOf(ref).find(([from, to]) => from < tick && tick <= to)?.[0] ?? tick
    const known = (this.entries.get(ref) ?? []).filter((entry) => entry.tick >= since && entry.tick < tick)
    const transitions = [...known, ...this.pending.filter((entry) => entry.agent === ref)]
      .flatMap(({ transition }) => transition ?? [])
      .slice(-SHOWN_TRANSITIONS)
    const isWhole = since === 0 || transitions.length === SHOWN_TRANSITIONS || transitions[0]?.from === ''
    return { transitions: transitions.reverse(), unknownBefore: isWhole ? undefined : since }
  }

  /** An agent's states over time, with gaps where they are unknown. */
  bands(ref: Ref): Band[] {
    return this.spansOf(ref).flatMap(([from, to]) => {
      let current: string[] = []
      const changes = (this.entries.get(ref) ?? [])
        .filter(({ tick }) => tick >= from && tick < to)
        .map(({ tick, state, transition }) => {
          // A tree runs several actions at once, and the latest to begin is shown.
          current = [
            ...(transition && transition.reason !== 'start' ? current.filter((name) => name !== transition.from) : []),
            state,
          ].filter(Boolean)
          return { tick, transition, state: current.at(-1) ?? '' }
        })
        .filter(({ state, transition }, index, all) => transition?.to || state !== all[index - 1]?.state)
      return changes
        .map(({ tick, state }, index) => ({ from: tick, to: changes[index + 1]?.tick ?? to, state }))
        .filter(({ state }) => state !== '')
    })
  }

  /** Forgets the ticks that have yet to run, because they will go otherwise. */
  forgetFuture(tick = this.ai.tick): void {
    if (this.head <= tick) return
    this.head = tick
    for (const entries of this.entries.values()) while ((entries.at(-1)?.tick ?? -1) >= tick) entries.pop()
    for (const [ref, spans] of this.spans)
      this.spans.set(
        ref,
        spans.filter(([from]) => from < tick).map(([from, to]) => [from, Math.min(to, tick)]),
      )
  }

  private spansOf(ref: Ref): Span[] {
    return this.spans.get(this.hasEverybody ? NONE : ref) ?? []
  }

  private watch(): void {
    const { events } = simulationOf(this.ai)
    const fsm = machinesOf(simulationOf(this.ai))
    const isFollowed = (ref: number): boolean => this.hasEverybody || ref === this.followed
    this.noteStates()
    this.unwatch = events.watch({
      leaving: (entity) => {
        const hasTimers = fsm.states[fsm.FSMState.state[entity]].machine.table.rows.some(
          ({ after }) => typeof after === 'function',
        )
        if (hasTimers && isFollowed(fsm.Body.ref[entity])) this.delays = inspectMachine(fsm, entity).timers
      },
      event: (event) => isFollowed(event.agent) && this.note(event),
      tickEnded: () => this.commit(this.ai.tick - 1),
      restored: () => {
        this.pending = []
        this.noteStates()
      },
      redefined: () => this.noteStates(),
    })
  }

  private noteStates(): void {
    const { ai } = this
    for (const ref of this.hasEverybody ? listAgents(ai) : [this.followed])
      if (isAlive(ai, ref))
        this.pending.push({
          agent: ref,
          tick: ai.tick,
          state: simulationOf(ai).present.fsm ? agent(ai, ref).state : '',
        })
  }

  private note(event: AiEvent): void {
    const { agent: ref, tick } = event
    if (event.type === 'removed') this.pending.push({ agent: ref, tick, state: '' })
    if (event.type !== 'transition') return
    // The machine tells the story of an agent that has one, and its trees are shown live beside that.
    const { fsm } = simulationOf(this.ai).present
    const own = fsm && installedStateOf(fsm, findEntity(fsm.roster, ref))?.machine.definition.name
    if (own !== undefined && own !== event.machine) return
    const delay = this.delays.find(({ row }) => row === event.row)
    const transition = delay ? { ...event, reason: withDelay(event.reason, delay.seconds) } : event
    this.pending.push({ agent: ref, tick, state: event.to, transition })
  }

  private commit(tick: number): void {
    if (!this.isReplayed) this.forgetFuture(tick)
    const spans = this.spansOf(this.followed)
    const { pending } = this
    this.pending = []
    if (spans.some(([from, to]) => from <= tick && tick < to)) return
    const [before, after] = [spans.find(([, to]) => to === tick), spans.find(([from]) => from === tick + 1)]
    const joined: Span = [before?.[0] ?? tick, after?.[1] ?? tick + 1]
    this.spans.set(
      this.followed,
      [...spans.filter((span) => span !== before && span !== after), joined].sort(([one], [other]) => one - other),
    )
    for (const entry of pending) this.insert(entry)
    if (tick >= this.head && (this.head = tick + 1) % TICKS_BETWEEN_PRUNINGS === 0) this.prune()
  }

  private insert(entry: Entry): void {
    const entries = this.entries.get(entry.agent) ?? []
    let place = entries.length
    while (place > 0 && entries[place - 1].tick > entry.tick) place--
    entries.splice(place, 0, entry)
    this.entries.set(entry.agent, entries)
  }

  private prune(): void {
    const oldest = this.head - KEPT_SECONDS * this.ai.tickRate
    for (const [ref, entries] of this.entries) {
      const old = entries.filter(({ tick }) => tick < oldest).length
      if (old === entries.length && !isAlive(this.ai, ref)) this.entries.delete(ref)
      else entries.splice(0, Math.max(0, old - 2 * SHOWN_TRANSITIONS))
    }
  }
}
