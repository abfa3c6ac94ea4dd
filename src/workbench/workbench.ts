import type { Ref } from '../../components/columns.js'
import { agent, destroyAi, type Input, isAlive, type Point, type Scenario, stateHash } from '../index.js'
import { agentAt } from '../inspector/index.js'
import type { Replay } from '../runs/replay-format.js'
import type { RunOptions } from '../runs/run.js'
import { writeAddress } from './address.js'
import { checkView, viewOf } from './check-view.js'
import { FloorPicker } from './floor-picker.js'
import { type Page, setText } from './page.js'
import { Panels } from './panels.js'
import { PlayPanel } from './play-panel.js'
import { Session } from './session.js'
import { SetupPanel } from './setup-panel.js'
import { Stage } from './stage.js'

const STATUS_EVERY_MS = 100
/** How near a click must come to an agent, in screen pixels. */
const CLICK_SLACK = 12
/** After a frame this long, the browser gets a third as long again for the controls, up to a limit. */
const LONG_FRAME_MS = 40
const LONGEST_REST_MS = 100

/** The one run on a page, and everything that shows it. */
export class Workbench {
  readonly stage = new Stage()
  readonly setup: SetupPanel
  readonly play: PlayPanel
  session!: Session
  inspector!: Panels
  paused = false
  speed = 1
  /** True while a sweep has the machine to itself. */
  resting = false
  private readonly floors: FloorPicker
  private lastFrame = 0
  private lastStatus = 0
  private idleUntil = 0
  private drawn = ''
  private hash = ''
  /** The verdict or result that was told last, so that each is told once. */
  private told: string | undefined
  private hasPlayed = false
  /** The agent that an opened replay is about, until it has appeared and been selected. */
  private awaited: Ref | undefined
  /** A letting go of the keys, which waits for the recorded future to end. */
  private release: Input | undefined

  constructor(
    readonly page: Page,
    readonly scenarios: Map<string, Scenario>,
  ) {
    this.setup = new SetupPanel(page, this)
    this.play = new PlayPanel(page, this)
    this.floors = new FloorPicker(page.part<HTMLSelectElement>('floor'))
  }

  /** Starts a run. If that is refused, the one under way goes on. */
  load(
    scenario: Scenario,
    options: RunOptions,
    { replay, keepsAddress }: { replay?: Replay; keepsAddress?: boolean } = {},
  ): void {
    checkView(scenario)
    const old = this.session as Session | undefined
    const session = (this.session = new Session(scenario, options, replay))
    this.inspector?.destroy()
    this.inspector = new Panels(this.page, session, () => this.setPaused(true))
    this.hasPlayed = false
    this.release = this.told = undefined
    this.page.part('again').hidden = true
    this.page.tell()
    if (this.page.isWholePage && !keepsAddress) writeAddress(session.run, session.kernels)
    this.show(old?.scenario)
    if (old) destroyAi(old.run.ai)
    this.awaited = replay?.focus?.agent as Ref | undefined
    if (!replay?.focus) return
    session.seek(replay.focus.tick)
    this.setPaused(true)
  }

  /** Brings the picture and the controls into line with the session's scenario. */
  show(before: Scenario | undefined): void {
    const { session } = this
    this.setup.show(before)
    if (before !== session.scenario) this.play.show(session.scenario, before)
    this.stage.show(session.run, viewOf(session.scenario))
    this.refresh()
  }

  /** Starts the current scenario again with something changed. */
  restart(changes: RunOptions = {}, scenario = this.session.scenario): void {
    const { kernels, run, customLevel } = this.session
    const parameters = { ...this.session.parametersFor(scenario), ...changes.parameters }
    this.load(scenario, { seed: run.ai.seed, level: customLevel, kernels, ...changes, parameters })
  }

  setPaused(paused: boolean): void {
    this.paused = paused
    setText(this.page.part('pause'), paused ? 'Play' : 'Pause')
    this.refresh()
  }

  stepOnce(): void {
    this.session.target = undefined
    this.sendRelease()
    try {
      this.session.history.step()
    } finally {
      this.setPaused(true)
    }
  }

  /** Only a deliberate input may replace what was recorded. Letting go of a key is not one. */
  input(input: Input, isDeliberate = true): void {
    const { scenario, history, target, run } = this.session
    if (!scenario.inputs?.[input.action]) return
    if (input.action === 'move') this.release = undefined
    if (!isDeliberate && (history.isRewound || target !== undefined)) this.release = input
    if (this.release === input || target !== undefined) return
    const ahead = (history.head - run.ai.tick) / run.ai.tickRate
    history.input(input)
    this.session.stopAt = undefined
    this.hasPlayed = true
    if (ahead > 0)
      this.page.tell(`Your input has replaced the ${ahead.toFixed(1)} s that were recorded after this tick.`)
    this.hash = this.drawn = ''
  }

  click(point: Point): void {
    const { tool } = this.play
    if (tool !== undefined) this.input({ action: tool, ...point })
    else
      this.inspector.select(
        agentAt(this.session.run.ai, { ...point, floor: this.stage.floor }, CLICK_SLACK / this.stage.viewport.scale.x),
      )
  }

  refresh(): void {
    this.hash = this.drawn = ''
    void this.page.attempt(() => this.showStatus())
  }

  frame(now: number): void {
    const seconds = Math.max(0, now - this.lastFrame) / 1000
    if (now < this.idleUntil || this.resting || !this.session) return
    this.lastFrame = now
    const started = performance.now()
    // The user's code runs in each of these, and a fault in one must not stop the others.
    void this.page.attempt(() => this.advance(seconds))
    void this.page.attempt(() => this.draw())
    const finished = performance.now()
    if (now - this.lastStatus > STATUS_EVERY_MS) {
      this.lastStatus = now
      void this.page.attempt(() => this.showStatus())
    }
    if (finished - started > LONG_FRAME_MS)
      this.idleUntil = finished + Math.min(LONGEST_REST_MS, (finished - started) / 3)
  }

  private sendRelease(): void {
    if (this.release && !this.session.history.isRewound) this.input(this.release)
  }

  private advance(seconds: number): void {
    const { session } = this
    const { ai } = session.run
    const { tick } = ai
    try {
      if (!this.paused) this.sendRelease()
      session.advance(seconds, this.paused ? 0 : this.speed)
    } catch (error) {
      session.stopAt = ai.tick
      throw error
    } finally {
      if (ai.tick !== tick || session.target !== undefined) this.hash = ''
      if (this.awaited && isAlive(ai, this.awaited)) {
        this.inspector.select(this.awaited)
        this.awaited = undefined
      }
      if (ai.tick === session.stopAt) {
        session.stopAt = undefined
        this.setPaused(true)
      }
    }
  }

  private draw(): void {
    const { session, stage, inspector, setup } = this
    const { ai } = session.run
    const started = performance.now()
    const fraction = this.paused ? 1 : session.fraction
    if (this.page.part<HTMLInputElement>('follow').checked && isAlive(ai, inspector.selected)) {
      const { x, y, vx, vy } = agent(ai, inspector.selected)
      stage.centreOn({ x: x - (vx * (1 - fraction)) / ai.tickRate, y: y - (vy * (1 - fraction)) / ai.tickRate })
    }
    const overlays = setup.shownOverlays()
    stage.floor = this.floors.pick(ai, inspector.selected)
    // While paused, the picture is drawn again only when something in it has changed.
    const content = JSON.stringify([
      ai.tick,
      ai.agentCount,
      fraction,
      stage.view,
      stage.floor,
      inspector.selected,
      overlays,
    ])
    // On the way to a tick nothing is drawn: where drawing is slow, it would take nearly all of the time.
    if (content === this.drawn || session.target !== undefined) return
    this.drawn = content
    stage.draw(fraction, overlays, inspector.selected)
    inspector.costs.renderTime = performance.now() - started
  }

  private showStatus(): void {
    const { page, session } = this
    if (!session) return
    const { run, target, verdict } = session
    if (this.paused && target === undefined) this.hash ||= stateHash(run.ai)
    setText(page.part('tick'), String(run.ai.tick))
    setText(page.part('agents'), run.ai.agentCount.toLocaleString('en'))
    setText(page.part('hash'), target === undefined ? this.hash && `hash ${this.hash}` : `going to tick ${target}`)
    this.inspector.timeline.draw(target)
    this.play.showReadouts(run)
    const result = this.hasPlayed ? viewOf(run.scenario).result?.(run) : undefined
    if (this.told === (verdict ?? result)) return
    this.told = verdict ?? result
    if (verdict) page.tell(verdict, { isError: session.history.divergence !== undefined })
    else if (result) page.tell(result, { remedy: { label: 'Play again', act: () => this.playAgain() } })
  }

  private playAgain(): void {
    this.restart()
    this.setPaused(false)
  }
}
