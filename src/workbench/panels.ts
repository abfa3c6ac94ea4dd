import type { Input, Ref } from '../index.js'
import type { Desk } from '../inspector/agent-watch.js'
import { AgentWatch } from '../inspector/agent-watch.js'
import { Breakpoint } from '../inspector/breakpoint.js'
import { Costs } from '../inspector/costs.js'
import type { Tuning } from '../runs/tuning.js'
import { inputOf, tuningOf } from '../runs/tuning.js'
import type { Action } from './notices.js'
import { Session } from './session.js'

/** Running this many agent-ticks again takes too short a time to be noticed. */
const REVISITED_AT_MOST = 400_000
const FRAME_BUDGET_MS = 1000 / 60

interface Owner extends Pick<Desk, 'finder' | 'redraw'> {
  readonly breakpoint: Breakpoint
  act(action: Action): void
  input(input: Input): void
}

/** What the inspector's panels record of one session. */
export class Panels implements Desk {
  readonly agent: AgentWatch
  readonly costs: Costs
  private isRevisiting = false

  constructor(
    private readonly owner: Owner,
    private readonly session: Session,
  ) {
    const { ai } = session.run
    const { chronicle, verdicts } = (this.agent = new AgentWatch(ai, this))
    chronicle.isReplayed = verdicts.isReplayed = true
    session.history.onBranch = () => {
      chronicle.forgetFuture()
      verdicts.forgetFuture()
    }
    this.costs = new Costs(ai, FRAME_BUDGET_MS, () => !this.isPassingThrough)
    owner.breakpoint.watch(ai, {
      selected: () => this.selected,
      isPassingThrough: () => this.isPassingThrough,
      onBreak: (ref) => this.breakFor(ref),
    })
  }

  get selected(): Ref {
    return this.agent.selected
  }

  get finder(): Desk['finder'] {
    return this.owner.finder
  }

  /** Whether the ticks that run are only on the way to another. */
  private get isPassingThrough(): boolean {
    return this.session.target !== undefined || this.isRevisiting
  }

  select(ref: Ref): void {
    this.agent.select(ref)
  }

  redraw(): void {
    this.owner.redraw()
  }

  tune(tuning: Tuning): void {
    this.owner.act(() => this.owner.input(inputOf(tuning)))
  }

  tunings(): Tuning[] {
    return this.session.history.inputsSoFar.flatMap((input) => tuningOf(input) ?? [])
  }

  /** The forces on an agent are only known for a tick in which it was watched. */
  onSelect(): void {
    if (!this.selected || this.session.target !== undefined) return
    this.isRevisiting = true
    try {
      this.session.history.revisit(REVISITED_AT_MOST)
    } finally {
      this.isRevisiting = false
    }
  }

  destroy(): void {
    this.agent.destroy()
    this.costs.destroy()
    this.owner.breakpoint.stop()
  }

  private breakFor(ref: Ref): void {
    this.session.isInterrupted = true
    // The tick has yet to be noted in the history, and selecting may run it again.
    queueMicrotask(() => this.select(ref))
  }
}
