import { fail } from '../../systems/checks.js'
import { Activity } from '../../systems/core/index.js'
import type { Ai } from '../index.js'
import type { Tuning } from '../runs/tuning.js'
import { applyTuning } from '../runs/tuning.js'
import { findSimulation, simulationOf } from '../simulation/face.js'
import { AgentPanel } from './agent-panel.js'
import type { Desk } from './agent-watch.js'
import { AgentWatch } from './agent-watch.js'
import { BreakPanel } from './break-panel.js'
import { Breakpoint } from './breakpoint.js'
import { CostPanel } from './cost-panel.js'
import { Costs } from './costs.js'
import type { Rewind } from './host-past.js'
import { HostPast } from './host-past.js'
import { Fragment, h, type VNode } from './preact.js'
import { addStyles, PANEL_RULES } from './styles.js'
import { Timeline } from './timeline.js'
import { Panel, type Screen, showScreen } from './widgets.js'

/** No frame loop makes this many calls between two refreshes, so a host that does is waiting for a tick that cannot come. */
const MOST_HELD_CALLS = 100_000

/** The panels for a world that runs in a host's own loop. */
export class HostPanels implements Desk {
  readonly watch: AgentWatch
  readonly costs: Costs
  private readonly activity: Activity
  private readonly breakpoint = new Breakpoint()
  private readonly past: HostPast | undefined
  private readonly container = document.createElement('div')
  private readonly removeStyles: () => void
  private readonly screen: Screen
  private made: { tick: number; tuning: Tuning }[] = []
  private heldCalls = 0

  constructor(
    host: HTMLElement,
    private readonly ai: Ai,
    budget: number,
    rewind: Rewind | undefined,
    readonly onSelect: Desk['onSelect'],
  ) {
    this.activity = simulationOf(ai).activity
    this.activity.onHeld = () => {
      if (++this.heldCalls > MOST_HELD_CALLS)
        fail('The inspector has paused this world, so no tick runs. Check inspector.paused before waiting for one.')
    }
    this.costs = new Costs(ai, budget)
    this.watch = new AgentWatch(ai, this)
    this.past = rewind && new HostPast(ai, rewind)
    this.breakpoint.watch(ai, {
      selected: () => this.watch.selected,
      onBreak: (ref) => {
        this.activity.ticksAllowed = 0
        this.watch.select(ref)
      },
    })
    this.removeStyles = addStyles(host, PANEL_RULES)
    this.container.style.display = 'contents'
    host.append(this.container)
    // After `destroyAi` the panels keep their last picture.
    this.screen = showScreen(this.container, () => findSimulation(ai) && this.draw())
  }

  /** True while no tick is due, not even a step. */
  get isHolding(): boolean {
    return this.activity.ticksAllowed === 0
  }

  redraw(): void {
    this.screen.redraw()
  }

  allow(ticks: number): void {
    this.activity.ticksAllowed = ticks
    this.redraw()
  }

  /** The host's loop runs the tick, so that its own systems run with it. */
  step(): void {
    const { ticksAllowed } = this.activity
    this.allow(ticksAllowed === Infinity ? 1 : ticksAllowed + 1)
  }

  tune(tuning: Tuning): void {
    applyTuning(this.ai, tuning)
    this.made.push({ tick: this.ai.tick, tuning })
    this.redraw()
  }

  tunings(): Tuning[] {
    return this.made.map(({ tuning }) => tuning)
  }

  destroy(): void {
    this.activity.ticksAllowed = Infinity
    for (const part of [this.screen, this.past, this.watch, this.costs]) part?.destroy()
    this.breakpoint.stop()
    this.container.remove()
    this.removeStyles()
  }

  private seek(tick: number): void {
    this.past?.seek(tick)
    this.made = this.made.filter((each) => each.tick < this.ai.tick)
    this.allow(0)
  }

  private draw(): VNode {
    const { watch, past } = this
    const isRunning = this.activity.ticksAllowed === Infinity
    this.heldCalls = 0
    return (
      <>
        <Panel label="Run">
          <div class="prowl-row">
            <button type="button" onClick={() => this.allow(isRunning ? 0 : Infinity)}>
              {isRunning ? 'Pause' : 'Play'}
            </button>
            <button type="button" onClick={() => this.step()}>
              Step
            </button>
            <span>{`tick ${this.ai.tick}`}</span>
          </div>
          {past && <Timeline watch={watch} past={past} seek={(tick) => this.seek(tick)} />}
        </Panel>
        <BreakPanel breakpoint={this.breakpoint} redraw={() => this.redraw()} />
        <AgentPanel watch={watch} />
        <CostPanel costs={this.costs} />
      </>
    )
  }
}
