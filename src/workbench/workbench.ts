import { describeValue } from '../debug/data.js'
import type { Input, Point, Ref, Scenario } from '../index.js'
import { agent, destroyAi, isAlive, NONE, stateHash } from '../index.js'
import { Breakpoint } from '../inspector/breakpoint.js'
import { agentAt } from '../inspector/index.js'
import type { SourceFinder } from '../inspector/sources.js'
import type { Replay } from '../runs/replay-format.js'
import type { RunOptions } from '../runs/run.js'
import { tuningOf } from '../runs/tuning.js'
import { writeAddress } from './address.js'
import { checkView, isShownAtFirst, overlaysOf, viewOf } from './check-view.js'
import { Files } from './files.js'
import { FloorPicker } from './floor-picker.js'
import type { Action } from './notices.js'
import { Notices } from './notices.js'
import { Page } from './page.js'
import { Panels } from './panels.js'
import { Player, toolsOf } from './player.js'
import { Session } from './session.js'
import { Stage } from './stage.js'
import { Sweep } from './sweep.js'
import type { Readout, View } from './view.js'

/** How near a click must come to an agent, in screen pixels. */
const CLICK_SLACK = 12
/** How wide each is, in screen pixels. */
const FINGERTIP = 32
const POINTER_TIP = 2
/** After a frame this long, the browser gets a third as long again for the controls, up to a limit. */
const LONG_FRAME_MS = 40
const LONGEST_REST_MS = 100
/** News is shown for so much of the run's own time. A round that has ended is given as long to make way for the next. */
const NEWS_SECONDS = 8

/** The one run on a page, and all that the page is drawn from. */
export class Workbench {
  readonly stage = new Stage()
  readonly notices = new Notices()
  readonly breakpoint = new Breakpoint()
  readonly floors = new FloorPicker()
  readonly files: Files = new Files(this)
  readonly sweep: Sweep = new Sweep(this)
  readonly play = new Player((input, isDeliberate) => this.act(() => this.input(input, isDeliberate)))
  readonly scenarios = new Map<string, Scenario>()
  /** The overlays that the user has switched. */
  readonly overlays = new Map<string, boolean>()
  session!: Session
  inspector!: Panels
  finder: SourceFinder | undefined
  paused = false
  speed = 1
  follows = false
  /** The input that a click makes; undefined if it selects. */
  tool: string | undefined
  /** Why the latest value for a field was refused. */
  refusal: { field: string; text: string } | undefined
  /** The states and fields that edits have added since the run began. It is undefined until there has been an edit. */
  addedNames: string[] | undefined
  readouts: readonly Readout[] = []
  caption: ReturnType<NonNullable<View['caption']>> | undefined
  redraw = (): void => {}
  private lastFrame = 0
  private idleUntil = 0
  /** The hash, and what the picture shows, each with the state of the world that it is of. */
  private hashed = { of: '', hash: '' }
  private drawn = ''
  /** Goes up whenever the world changes other than by a tick. */
  private revision = 0
  private hasPlayed = false
  private viewFault: Error | undefined
  /** The agent that an opened replay is about, until it has appeared and been selected. */
  private awaited: Ref | undefined
  /** A letting go of the keys, which waits for the recorded future to end. */
  private release: Input | undefined

  constructor(readonly page: Page) {}

  get hash(): string {
    if (this.hashed.of !== this.moment) this.hashed = { of: this.moment, hash: stateHash(this.session.run.ai) }
    return this.hashed.hash
  }

  private get moment(): string {
    return `${this.revision} ${this.session.run.ai.tick}`
  }

  /** Does what the user asked for. If it is refused, they are told why and everything stays as it was. */
  act(action: Action): void {
    void this.notices.attempt('action', action).then(() => this.redraw())
    this.redraw()
  }

  changeField(field: string, apply: () => void): void {
    this.refusal = undefined
    try {
      apply()
    } catch (error) {
      this.refusal = { field, text: (error as Error).message }
    }
    this.redraw()
  }

  /** For news that holds while this run is a little way on from this tick. */
  forAWhile(): () => boolean {
    const { session } = this
    const {
      ai,
      ai: { tick },
    } = session.run
    return () => this.session === session && ai.tick >= tick && ai.tick < tick + NEWS_SECONDS * ai.tickRate
  }

  /** Starts a run. If that is refused, the one under way goes on. */
  load(
    scenario: Scenario,
    options: RunOptions,
    { replay, keepsAddress }: { replay?: Replay; keepsAddress?: boolean } = {},
  ): void {
    checkView(scenario)
    const old = this.session as Session | undefined
    const selected =
      old?.scenario.name === scenario.name && this.breakpoint.subject === 'selected' ? this.inspector.selected : NONE
    const session = (this.session = new Session(scenario, options, replay))
    this.inspector?.destroy()
    this.inspector = new Panels(this, session)
    this.hasPlayed = false
    this.release = this.addedNames = this.refusal = undefined
    this.notices.tell('action')
    if (old?.scenario.name !== scenario.name) this.files.map = undefined
    if (this.page.isWholePage && !keepsAddress) writeAddress(session.run, session.kernels)
    this.show(old?.scenario)
    if (old) destroyAi(old.run.ai)
    if (selected) this.inspector.select(selected)
    this.awaited = replay?.focus?.agent as Ref | undefined
    if (!replay?.focus) return
    session.seek(replay.focus.tick)
    this.setPaused(true)
  }

  /** Brings the picture into line with the session's scenario. The user's choices stay for another edition of the same one. */
  show(before: Scenario | undefined): void {
    const { scenario, run } = this.session
    if (scenario.name !== before?.name) {
      this.tool = viewOf(scenario).tool
      this.overlays.clear()
    }
    if (this.tool !== undefined && !(this.tool in toolsOf(scenario))) this.tool = undefined
    this.stage.show(run, viewOf(scenario))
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
    this.refresh()
  }

  stepOnce(): void {
    this.session.target = undefined
    this.paused = true
    this.sendRelease()
    this.runTicks(() => this.session.history.step())
    this.refresh()
  }

  /** Only a deliberate input may replace what was recorded. Letting go of a key is not one. */
  input(input: Input, isDeliberate = true): void {
    const { scenario, history, target, run } = this.session
    if (!scenario.inputs?.[input.action] && !tuningOf(input)) return
    if (input.action === 'move') this.release = undefined
    if (!isDeliberate && (history.isRewound || target !== undefined)) this.release = input
    if (this.release === input || target !== undefined) return
    const ahead = (history.head - run.ai.tick) / run.ai.tickRate
    history.input(input)
    this.session.stopAt = undefined
    this.hasPlayed ||= !tuningOf(input)
    this.revision++
    if (ahead > 0)
      this.notices.tell('action', {
        text: `Your input has replaced the ${ahead.toFixed(1)} s that were recorded after this tick.`,
        isCurrent: this.forAWhile(),
      })
  }

  click(point: Point, isByFinger: boolean): void {
    const {
      tool,
      session: { run },
      stage,
    } = this
    const pixel = 1 / stage.viewport.scale.x
    if (tool === undefined)
      return this.inspector.select(agentAt(run.ai, { ...point, floor: stage.floor }, CLICK_SLACK * pixel))
    const input = { action: tool, ...point }
    this.input(viewOf(run.scenario).snap?.(run, input, (isByFinger ? FINGERTIP : POINTER_TIP) * pixel) ?? input)
  }

  /** The names of the built-in overlays that are on, and the titles of the scenario's own. */
  shownOverlays(): string[] {
    const { scenario } = this.session
    return overlaysOf(scenario).flatMap(([name]) =>
      (this.overlays.get(name) ?? isShownAtFirst(scenario, name)) ? name : [],
    )
  }

  /** For after a change to the world that no tick made. */
  refresh(): void {
    this.revision++
    this.redraw()
  }

  frame(now: number): void {
    const seconds = Math.max(0, now - this.lastFrame) / 1000
    if (now < this.idleUntil || this.sweep.isRunning || !this.session) return
    this.lastFrame = now
    const started = performance.now()
    if (!this.paused) this.sendRelease()
    this.runTicks(() => this.session.advance(seconds, this.paused ? 0 : this.speed))
    void this.notices.attempt('view', () => this.draw())
    const finished = performance.now()
    if (finished - started > LONG_FRAME_MS)
      this.idleUntil = finished + Math.min(LONGEST_REST_MS, (finished - started) / 3)
  }

  /** Asks the scenario's view what to say of the run. It is done before each drawing of the page. */
  readView(): void {
    const { run, verdict, history } = this.session
    const view = viewOf(run.scenario)
    try {
      this.readouts =
        view.readouts?.(run) ??
        Object.entries(run.stats()).map(([label, value]) => ({ label, text: describeValue(value) }))
      this.caption = view.caption?.(run)
      const result = this.hasPlayed ? view.result?.(run) : undefined
      const remedies = [{ label: 'Play again', act: () => this.playAgain() }]
      this.notices.keep(
        'outcome',
        verdict
          ? { text: verdict, isError: history.divergence !== undefined }
          : result
            ? { text: result, remedies }
            : undefined,
      )
      this.viewFault = undefined
    } catch (error) {
      this.viewFault = error as Error
    }
  }

  private sendRelease(): void {
    if (this.release && !this.session.history.isRewound)
      void this.notices.attempt('action', () => this.input(this.release as Input))
  }

  /** What a hook throws pauses the run, and is shown for as long as the run stays at that tick. */
  private runTicks(work: () => void): void {
    const { session } = this
    const { ai } = session.run
    try {
      work()
    } catch (error) {
      const { tick } = ai
      session.isInterrupted = true
      session.target = undefined
      this.notices.report('tick', error, { isCurrent: () => this.session === session && ai.tick === tick })
    }
    if (this.awaited && isAlive(ai, this.awaited)) {
      this.inspector.select(this.awaited)
      this.awaited = undefined
    }
    if (ai.tick !== session.stopAt && !session.isInterrupted) return
    if (ai.tick === session.stopAt) session.stopAt = undefined
    session.isInterrupted = false
    this.setPaused(true)
  }

  private draw(): void {
    const { session, stage, inspector } = this
    const { ai } = session.run
    const started = performance.now()
    const fraction = this.paused ? 1 : session.fraction
    if (this.follows && isAlive(ai, inspector.selected)) {
      const { x, y, vx, vy } = agent(ai, inspector.selected)
      stage.centreOn({ x: x - (vx * (1 - fraction)) / ai.tickRate, y: y - (vy * (1 - fraction)) / ai.tickRate })
    }
    const overlays = this.shownOverlays()
    stage.floor = this.floors.pick(ai, inspector.selected)
    // While paused, the picture is drawn again only when something in it has changed.
    const content = JSON.stringify([this.moment, fraction, stage.view, stage.floor, inspector.selected, overlays])
    // On the way to a tick nothing is drawn: where drawing is slow, it would take nearly all of the time.
    if (content !== this.drawn && session.target === undefined) {
      stage.draw(fraction, overlays, inspector.selected)
      this.drawn = content
      inspector.costs.renderTime = performance.now() - started
    }
    if (this.viewFault) throw this.viewFault
  }

  /** A game that starts its next round by itself keeps its score. Any other starts again. */
  private playAgain(): void {
    const { history, run } = this.session
    const hasEnded = (): boolean => Boolean(viewOf(run.scenario).result?.(run))
    for (let ticks = NEWS_SECONDS * run.ai.tickRate; ticks > 0 && hasEnded(); ticks--) history.step()
    if (hasEnded()) this.restart()
    this.setPaused(false)
  }
}
