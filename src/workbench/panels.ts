import type { Ref } from '../index.js'
import { AgentPanel } from '../inspector/agent-panel.js'
import { BreakPanel } from '../inspector/break-panel.js'
import { CostPanel } from '../inspector/cost-panel.js'
import { showPanels } from '../inspector/panels.js'
import { Timeline } from '../inspector/timeline.js'
import type { Page } from './page.js'
import type { Session } from './session.js'

/** Running this many agent-ticks again takes too short a time to be noticed. */
const REVISITED_AT_MOST = 400_000
const FRAME_BUDGET_MS = 1000 / 60

/** The inspector's panels and the timeline, for one session. */
export class Panels {
  readonly agent: AgentPanel
  readonly costs: CostPanel
  readonly timeline: Timeline
  private readonly remove: () => void
  private isRevisiting = false

  constructor(
    page: Page,
    private readonly session: Session,
    pause: () => void,
  ) {
    const { history } = session
    const { ai } = session.run
    this.agent = new AgentPanel(ai, () => this.revisit())
    this.agent.chronicle.isReplayed = true
    history.onBranch = () => this.agent.chronicle.forgetFuture()
    this.costs = new CostPanel(ai, FRAME_BUDGET_MS, () => !this.isPassingThrough)
    const breaks = new BreakPanel(ai, {
      selected: () => this.selected,
      isPassingThrough: () => this.isPassingThrough,
      onBreak: (ref) => this.breakFor(ref),
    })
    this.remove = showPanels(page.part('inspector'), ai, [breaks, this.agent, this.costs])
    this.timeline = new Timeline(ai, this.agent, history, (tick) => {
      pause()
      void page.attempt(() => session.seek(tick))
    })
    if (page.isWholePage) [this.timeline.canvas.id, this.timeline.slider.id] = ['bands', 'rewind']
    page.part('timeline').replaceChildren(this.timeline.element)
  }

  get selected(): Ref {
    return this.agent.selected
  }

  /** Whether the ticks that run are only on the way to another. */
  private get isPassingThrough(): boolean {
    return this.session.target !== undefined || this.isRevisiting
  }

  select(ref: Ref): void {
    this.agent.select(ref)
  }

  destroy(): void {
    this.remove()
  }

  private breakFor(ref: Ref): void {
    const { session } = this
    session.stopAt = session.run.ai.tick
    // The tick has yet to be noted in the history, and selecting may run it again.
    queueMicrotask(() => this.select(ref))
  }

  /** The forces on an agent are only known for a tick in which it was watched. */
  private revisit(): void {
    if (!this.selected || this.session.target !== undefined) return
    this.isRevisiting = true
    try {
      this.session.history.revisit(REVISITED_AT_MOST)
    } finally {
      this.isRevisiting = false
    }
  }
}
