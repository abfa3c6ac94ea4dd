import { fail } from '../../systems/checks.js'
import type { Activity } from '../../systems/core/index.js'
import type { Ai } from '../index.js'
import { simulationOf } from '../simulation/face.js'
import type { AgentPanel } from './agent-panel.js'
import { button, element } from './dom.js'
import { HostPast, type Rewind } from './host-past.js'
import { Timeline } from './timeline.js'

/** No frame loop makes this many calls between two refreshes, so a host that does is waiting for a tick that cannot come. */
const MOST_HELD_CALLS = 100_000

/** Pause, step and the timeline, for a world that runs in a host's own loop. */
export class RunPanel {
  readonly element: HTMLElement
  private readonly activity: Activity
  private readonly toggle = button('Pause', () => this.allow(this.activity.ticksAllowed === Infinity ? 0 : Infinity))
  private readonly tick = element('span')
  private readonly past: HostPast | undefined
  private readonly timeline: Timeline | undefined
  private heldCalls = 0

  constructor(
    private readonly ai: Ai,
    panel: AgentPanel,
    rewind: Rewind | undefined,
  ) {
    this.activity = simulationOf(ai).activity
    this.activity.onHeld = () => {
      if (++this.heldCalls > MOST_HELD_CALLS)
        fail('The inspector has paused this world, so no tick runs. Check inspector.paused before waiting for one.')
    }
    const past = (this.past = rewind && new HostPast(ai, rewind))
    const seek = (tick: number): void => {
      this.allow(0)
      past?.seek(tick)
      panel.update()
    }
    this.timeline = past && new Timeline(ai, panel, past, seek)
    const row = element(
      'div',
      { class: 'prowl-row' },
      this.toggle,
      button('Step', () => this.step()),
      this.tick,
    )
    this.element = element('section', { class: 'prowl-panel', 'aria-label': 'Run' }, row, this.timeline?.element ?? '')
  }

  /** True while no tick is due, not even a step. */
  get isHolding(): boolean {
    return this.activity.ticksAllowed === 0
  }

  allow(ticks: number): void {
    this.activity.ticksAllowed = ticks
    this.toggle.textContent = ticks === Infinity ? 'Pause' : 'Play'
  }

  /** The host's loop runs the tick, so that its own systems run with it. */
  step(): void {
    const { ticksAllowed } = this.activity
    this.allow(ticksAllowed === Infinity ? 1 : ticksAllowed + 1)
  }

  update(): void {
    this.heldCalls = 0
    this.tick.textContent = `tick ${this.ai.tick}`
    this.timeline?.draw()
  }

  destroy(): void {
    this.allow(Infinity)
    this.past?.destroy()
  }
}
