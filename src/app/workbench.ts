import { agent, type Input, isAlive, NONE, type Point, type Scenario, snapshot, stateHash } from '../index.js'
import { agentAt, type Inspector, mountInspector } from '../inspector/index.js'
import type { Replay, RunOptions } from '../scenarios/index.js'
import { writeAddress } from './address.js'
import { themeOf } from './art/themes.js'
import { shownOverlays, showSession, showStatus } from './panels.js'
import { attempt, part, setText, tell } from './page.js'
import { Session } from './session.js'
import { Stage } from './stage.js'
import { Timeline } from './timeline.js'

const STATUS_EVERY_MS = 100
/** How near a click must come to an agent, in screen pixels. */
const CLICK_SLACK = 12

/** The page's one run, and everything that shows it. */
export class Workbench {
  readonly stage = new Stage()
  session!: Session
  inspector!: Inspector
  paused = false
  speed = 1
  /** True while a sweep has the machine to itself. */
  resting = false
  private timeline!: Timeline
  private lastFrame = 0
  private lastStatus = 0
  private idleUntil = 0
  private drawn = ''
  private hash = ''

  /** Starts a run. If that is refused, the one under way goes on. */
  load(scenario: Scenario, options: RunOptions, replay?: Replay, customLevel = options.level): void {
    const session = new Session(scenario, options, customLevel, replay)
    const changed = scenario !== this.session?.scenario
    const theme = themeOf(scenario.name)
    this.inspector?.destroy()
    this.timeline?.destroy()
    this.session = session
    this.timeline = new Timeline(session)
    this.inspector = mountInspector(part('inspector'), session.run.ai, { onSelect: (ref) => this.timeline.select(ref) })
    showSession(this, theme, changed)
    this.stage.show(session.run, theme, shownOverlays())
    writeAddress(session.run, options)
    tell()
    this.refresh()
  }

  /** Starts the current scenario again with something changed. */
  restart(changes: RunOptions = {}): void {
    const { scenario, options, run, customLevel } = this.session
    const parameters = { ...run.parameters, ...changes.parameters }
    this.load(scenario, { seed: run.ai.seed, level: customLevel, kernels: options.kernels, ...changes, parameters })
  }

  /** Both kernels give the same bits, so the run goes on from where it is. */
  switchKernels(kernels: RunOptions['kernels']): void {
    const { scenario, run, customLevel } = this.session
    this.load(scenario, { snapshot: snapshot(run.ai), kernels }, undefined, customLevel)
  }

  setPaused(paused: boolean): void {
    this.paused = paused
    setText(part('pause'), paused ? 'Play' : 'Pause')
    this.refresh()
  }

  stepOnce(): void {
    this.session.target = undefined
    this.session.history.step()
    this.setPaused(true)
  }

  input(input: Input): void {
    if (!this.session.scenario.inputs?.[input.action] || this.session.target !== undefined) return
    this.session.history.input(input)
    this.hash = this.drawn = ''
  }

  click(point: Point): void {
    const { scenario, run } = this.session
    const tool = document.querySelector<HTMLInputElement>('[name=tool]:checked')?.value ?? 'select'
    const clicked = agentAt(run.ai, point, CLICK_SLACK / this.stage.viewport.scale.x)
    if (tool !== 'select') this.input({ action: tool, ...point })
    else if (clicked === NONE && scenario.inputs?.moveTo) this.input({ action: 'moveTo', ...point })
    else this.inspector.select(clicked)
  }

  refresh(): void {
    this.hash = this.drawn = ''
    this.showStatus()
  }

  frame(now: number): void {
    const seconds = Math.max(0, now - this.lastFrame) / 1000
    if (now < this.idleUntil || this.resting) return
    this.lastFrame = now
    const { session, stage, inspector } = this
    const { ai } = session.run
    const started = performance.now()
    const tickBefore = ai.tick
    void attempt(() => {
      try {
        session.advance(seconds, this.paused ? 0 : this.speed)
      } catch (error) {
        this.setPaused(true)
        throw error
      }
    })
    if (ai.tick !== tickBefore) this.hash = ''
    const drawing = performance.now()
    const fraction = this.paused ? 1 : session.fraction
    if (part<HTMLInputElement>('follow').checked && isAlive(ai, inspector.selected)) {
      const { x, y, vx, vy } = agent(ai, inspector.selected)
      stage.centreOn({ x: x - (vx * (1 - fraction)) / ai.tickRate, y: y - (vy * (1 - fraction)) / ai.tickRate })
    }
    if (stage.overlays) stage.overlays.selected = inspector.selected
    // While paused, the picture is drawn again only when something in it has changed.
    const content = JSON.stringify([ai.tick, ai.agentCount, fraction, stage.view, inspector.selected, shownOverlays()])
    // On the way to a tick nothing is drawn: where drawing is slow, it would take nearly all of the time.
    const changed = content !== this.drawn && session.target === undefined
    if (changed) {
      this.drawn = content
      stage.draw(fraction)
    }
    const finished = performance.now()
    if (changed) inspector.reportRender(finished - drawing)
    if (now - this.lastStatus > STATUS_EVERY_MS) {
      this.lastStatus = now
      this.showStatus()
    }
    // After a long frame the browser gets some time of its own, for the controls.
    if (finished - started > 40) this.idleUntil = finished + Math.min(100, (finished - started) / 3)
  }

  private showStatus(): void {
    const { session } = this
    if (this.paused && session.target === undefined) this.hash ||= stateHash(session.run.ai)
    showStatus(session, themeOf(session.scenario.name), this.hash)
    this.timeline.draw()
    if (session.history.divergence === undefined) return
    tell(`This run differs from the replay at tick ${session.history.divergence}.`, true)
    session.history.divergence = undefined
  }
}
