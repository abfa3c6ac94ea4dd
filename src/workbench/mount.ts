import type { Level, Scenario } from '../index.js'
import { destroyAi } from '../index.js'
import { h, type VNode } from '../inspector/preact.js'
import { type Screen, showScreen } from '../inspector/widgets.js'
import { readAddress } from './address.js'
import { App } from './app.js'
import { droppedFiles } from './dropped-files.js'
import { listenToKeys } from './keyboard.js'
import { applyEdit } from './live-edit.js'
import { Page } from './page.js'
import { Workbench } from './workbench.js'

/** A workbench on a page. It may be empty, until it is given a scenario that starts. */
export class Mounted {
  readonly workbench: Workbench
  readonly ready: Promise<void>
  private readonly screen: Screen
  private level: Level | undefined
  private nextFrame = 0
  private isDestroyed = false

  constructor(host: HTMLElement, isWholePage: boolean, docs: string | undefined) {
    const page = new Page(host, isWholePage, docs)
    const workbench = (this.workbench = new Workbench(page))
    this.screen = showScreen(page.root, () => {
      if (workbench.session) workbench.readView()
      return this.isDestroyed ? undefined : (h(App, { workbench }) as VNode)
    })
    workbench.redraw = this.screen.redraw
    const loop = (now: number): void => {
      this.nextFrame = requestAnimationFrame(loop)
      workbench.frame(now)
    }
    this.ready = workbench.stage
      .start(page.stage, (point, isByFinger) => workbench.act(() => workbench.click(point, isByFinger)))
      .then(() => {
        if (this.isDestroyed) return
        listenToKeys(workbench)
        this.listenToDrops()
        this.nextFrame = requestAnimationFrame(loop)
      })
  }

  /** Starts the first of some scenarios, or the one that the address names. */
  async start(scenarios: readonly Scenario[], level?: Level): Promise<void> {
    const { workbench } = this
    this.level = level ?? this.level
    await workbench.notices.attempt('code', async () => {
      await this.ready
      if (this.isDestroyed) return
      workbench.scenarios.clear()
      for (const scenario of scenarios) workbench.scenarios.set(scenario.name, scenario)
      this.openAddress()
      // For the browser's console.
      if (workbench.page.isWholePage) Object.assign(window, { workbench })
    })
    workbench.redraw()
  }

  async update(scenario: Scenario): Promise<void> {
    await this.ready
    if (this.isDestroyed) return
    if (this.workbench.session) await this.workbench.notices.attempt('code', () => applyEdit(this.workbench, scenario))
    else await this.start([scenario])
    this.workbench.redraw()
  }

  /** Starts the run again on another level. */
  useLevel(level: Level): void {
    this.level = level
    if (this.workbench.session) this.workbench.restart({ level })
  }

  destroy(): void {
    const { page, stage, inspector, session, sweep } = this.workbench
    if (this.isDestroyed) return
    this.isDestroyed = true
    this.workbench.redraw = () => {}
    cancelAnimationFrame(this.nextFrame)
    sweep.stop()
    inspector?.destroy()
    this.screen.destroy()
    page.destroy()
    void this.ready.then(() => {
      stage.destroy()
      if (session) destroyAi(session.run.ai)
    })
  }

  /** Starts the first run. An address with a fault in it is left as it is, to be put right. */
  private openAddress(): void {
    const { workbench, level } = this
    const { page, scenarios, notices } = workbench
    const search = page.isWholePage ? location.search : ''
    try {
      const { scenario, options, tick, faults } = readAddress(search, scenarios)
      workbench.load(scenario, { ...options, level }, { keepsAddress: faults.length > 0 })
      workbench.session.target = tick
      workbench.setPaused(tick !== undefined)
      notices.tell('action', { text: faults.join('\n'), isError: true })
    } catch (error) {
      const scenario = scenarios.get(new URLSearchParams(search).get('scenario') ?? '') ?? [...scenarios.values()][0]
      workbench.load(scenario, { level }, { keepsAddress: true })
      notices.tell('action', { text: `The address was not followed. ${(error as Error).message}`, isError: true })
    }
  }

  private listenToDrops(): void {
    const { workbench } = this
    const { page, files } = workbench
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      page.onAnywhere(type, (event) => {
        const { dataTransfer } = event
        event.preventDefault()
        files.isHovering = type === 'dragover'
        if (type === 'drop' && dataTransfer) workbench.act(async () => files.open(await droppedFiles(dataTransfer)))
      })
  }
}
