import { destroyAi, type Level, type Scenario } from '../index.js'
import { listenToControls, listScenarios, openAddress } from './controls.js'
import { listenToFiles } from './files.js'
import { listenToKeys } from './keyboard.js'
import { applyEdit, replayLastStretch } from './live-edit.js'
import { Page } from './page.js'
import { listenToSweep } from './sweep.js'
import { Workbench } from './workbench.js'

/** A workbench on a page. It may be empty, until it is given a scenario that starts. */
export class Mounted {
  readonly workbench: Workbench
  readonly ready: Promise<void>
  private level: Level | undefined
  private nextFrame = 0
  private isDestroyed = false

  constructor(host: HTMLElement, isWholePage: boolean, docs: string | undefined) {
    const page = new Page(host, isWholePage)
    const workbench = (this.workbench = new Workbench(page, new Map()))
    if (docs !== undefined) Object.assign(page.part('docs'), { href: docs, hidden: false })
    const loop = (now: number): void => {
      this.nextFrame = requestAnimationFrame(loop)
      workbench.frame(now)
    }
    this.ready = workbench.stage
      .start(page.part('stage'), (point) => void page.attempt(() => workbench.click(point)))
      .then(() => {
        if (this.isDestroyed) return
        for (const listen of [listenToControls, listenToKeys, listenToFiles, listenToSweep]) listen(workbench)
        page.on('again', 'click', () => replayLastStretch(workbench))
        this.nextFrame = requestAnimationFrame(loop)
      })
  }

  /** Starts the first of some scenarios, or the one that the address names. */
  async start(scenarios: readonly Scenario[], level?: Level): Promise<void> {
    const { workbench } = this
    this.level = level ?? this.level
    await workbench.page.attempt(async () => {
      await this.ready
      if (this.isDestroyed) return
      workbench.scenarios.clear()
      for (const scenario of scenarios) workbench.scenarios.set(scenario.name, scenario)
      listScenarios(workbench)
      openAddress(workbench, this.level)
      // For the browser's console.
      if (workbench.page.isWholePage) Object.assign(window, { workbench })
    })
  }

  async update(scenario: Scenario): Promise<void> {
    await this.ready
    if (this.isDestroyed) return
    if (this.workbench.session) applyEdit(this.workbench, scenario)
    else await this.start([scenario])
  }

  /** Starts the run again on another level. */
  useLevel(level: Level): void {
    this.level = level
    if (this.workbench.session) this.workbench.restart({ level })
  }

  destroy(): void {
    const { page, stage, inspector, session } = this.workbench
    if (this.isDestroyed) return
    this.isDestroyed = true
    cancelAnimationFrame(this.nextFrame)
    page.part('sweep-cancel').click()
    inspector?.destroy()
    page.destroy()
    void this.ready.then(() => {
      stage.destroy()
      if (session) destroyAi(session.run.ai)
    })
  }
}
