import type { Force } from '../debug/index.js'
import { watchForces } from '../debug/index.js'
import type { Ai, Ref } from '../index.js'
import { listAgents, NONE } from '../index.js'
import type { Tuning } from '../runs/tuning.js'
import { simulationOf } from '../simulation/face.js'
import { Chronicle } from './chronicle.js'
import type { Source, SourceFinder, Subject } from './sources.js'
import { Verdicts } from './verdicts.js'

/** What the panels need of whoever shows them. */
export interface Desk {
  redraw(): void
  onSelect?(ref: Ref): void
  tune(tuning: Tuning): void
  /** Those that have been made up to this tick. */
  tunings(): readonly Tuning[]
  readonly finder?: SourceFinder
}

/** The selected agent, all that is recorded about it, and what the user has opened or folded. */
export class AgentWatch {
  readonly chronicle: Chronicle
  readonly verdicts: Verdicts
  readonly folded = new Set<object>()
  selected = NONE
  source: (Source & { readonly title: string }) | undefined
  tuningScope: Tuning['scope'] = 'agent'
  private stopWatchingTicks: (() => void) | undefined
  private readonly stopWatchingCode: () => void
  private watchedForces: ReturnType<typeof watchForces> | undefined
  private hasWatchedTick = false

  constructor(
    readonly ai: Ai,
    readonly desk: Desk,
  ) {
    this.chronicle = new Chronicle(ai)
    this.verdicts = new Verdicts(ai)
    this.stopWatchingCode = simulationOf(ai).events.watch({ redefined: () => (this.source = undefined) })
  }

  /** Undefined until a tick has been watched. */
  get forces(): readonly Force[] | undefined {
    return this.hasWatchedTick ? this.watchedForces?.read() : undefined
  }

  select(ref: Ref): void {
    if (ref !== this.selected) this.follow(ref)
    this.desk.onSelect?.(ref)
    this.desk.redraw()
  }

  selectNext(direction: number): void {
    const all = listAgents(this.ai)
    const place = all.indexOf(this.selected)
    this.select(all.at(place < 0 ? Math.min(0, direction) : (place + direction) % all.length) ?? NONE)
  }

  /** Shows what the page knows at once, and then the user's own lines if there is a server to ask. */
  async showSource({ title, code, clues }: Subject): Promise<void> {
    const { desk } = this
    const asked = (this.source = { title, code })
    desk.redraw()
    const found = await desk.finder?.find(clues)
    if (!found?.file || this.source !== asked) return
    this.source = { title, ...found }
    desk.finder?.open(found.file)
    desk.redraw()
  }

  destroy(): void {
    this.follow(NONE)
    this.chronicle.stop()
    this.verdicts.stop()
    this.stopWatchingCode()
  }

  private follow(ref: Ref): void {
    this.selected = this.verdicts.followed = ref
    this.source = undefined
    this.chronicle.follow(ref)
    this.watchedForces?.stop()
    this.stopWatchingTicks?.()
    this.hasWatchedTick = false
    if (ref === NONE) return
    this.watchedForces = watchForces(this.ai, ref)
    this.stopWatchingTicks = simulationOf(this.ai).events.watch({
      tickEnded: () => (this.hasWatchedTick = true),
      restored: () => (this.hasWatchedTick = false),
    })
  }
}
