import type { Ai, Ref } from '../index.js'
import { isAlive, NONE } from '../index.js'
import { simulationOf } from '../simulation/face.js'

/** Up to this many agents, everybody's are kept, so that they are there when one is clicked. */
const EVERYBODY_UP_TO = 300
/** How many stretches are kept of one subject: for the agent that is followed, and for any other. */
const MOST_STRETCHES = { followed: 8192, other: 64 }
const TICKS_BETWEEN_PRUNINGS = 600

/** Ticks in a row, both ends included, in which something came out the same. */
interface Stretch {
  readonly from: number
  to: number
  readonly verdict: string | number
}

export interface Verdict {
  readonly verdict: string | number
  /** It is 0 for the tick that has just run. */
  readonly secondsAgo: number
}

/** How agents' guards, scores and nodes have come out, tick by tick, so that a tick reads the same however it was reached. */
export class Verdicts {
  /** True if ticks that are run again come out the same again. */
  isReplayed = false
  followed = NONE
  private readonly byAgent = new Map<number, Map<object, Stretch[]>>()
  private readonly hasEverybody: boolean
  private readonly unwatch: () => void

  constructor(private readonly ai: Ai) {
    const {
      activity,
      agents: { Body },
      events,
    } = simulationOf(ai)
    this.hasEverybody = ai.agentCount <= EVERYBODY_UP_TO
    const judged: typeof activity.judged = (entity, subject, verdict) => {
      if (this.hasEverybody || Body.ref[entity] === this.followed) this.note(Body.ref[entity], subject, verdict)
    }
    activity.judged = judged
    const unwatch = events.watch({
      redefined: () => this.byAgent.clear(),
      restored: () => void (this.isReplayed || this.forgetFuture()),
      tickEnded: () => void (ai.tick % TICKS_BETWEEN_PRUNINGS === 0 && this.prune()),
    })
    this.unwatch = () => {
      unwatch()
      if (activity.judged === judged) activity.judged = undefined
    }
  }

  latest(ref: Ref, subject: object | undefined): Verdict | undefined {
    const last = this.ai.tick - 1
    const stretches = (subject && this.byAgent.get(ref)?.get(subject)) ?? []
    let place = stretches.length - 1
    while (place >= 0 && stretches[place].from > last) place--
    return place < 0
      ? undefined
      : { verdict: stretches[place].verdict, secondsAgo: Math.max(last - stretches[place].to, 0) / this.ai.tickRate }
  }

  /** Forgets the ticks that have yet to run, because they will go otherwise. */
  forgetFuture(): void {
    const { tick } = this.ai
    for (const subjects of this.byAgent.values())
      for (const stretches of subjects.values()) {
        while ((stretches.at(-1)?.from ?? -1) >= tick) stretches.pop()
        const last = stretches.at(-1)
        if (last) last.to = Math.min(last.to, tick - 1)
      }
  }

  stop(): void {
    this.unwatch()
  }

  private note(ref: number, subject: object, verdict: string | number): void {
    const { tick } = this.ai
    const subjects = this.byAgent.get(ref) ?? new Map<object, Stretch[]>()
    const stretches = subjects.get(subject) ?? []
    if (stretches.length === 0) this.byAgent.set(ref, subjects.set(subject, stretches))
    else if (tick < stretches[0].from) stretches.length = 0
    const last = stretches.at(-1)
    if (last && last.to > tick) return
    if (last?.verdict === verdict && last.to >= tick - 1) last.to = tick
    else if (
      stretches.push({ from: tick, to: tick, verdict }) >
      2 * MOST_STRETCHES[ref === this.followed ? 'followed' : 'other']
    )
      stretches.splice(0, stretches.length / 2)
  }

  private prune(): void {
    for (const ref of this.byAgent.keys())
      if (ref !== this.followed && !isAlive(this.ai, ref as Ref)) this.byAgent.delete(ref)
  }
}

/** When a verdict was given, to follow it in a sentence. It is empty for the tick that has just run. */
export function ago({ secondsAgo }: Verdict): string {
  return secondsAgo > 0 ? ` ${secondsAgo.toFixed(2)} s ago` : ''
}
