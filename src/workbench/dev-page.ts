import { fail } from '../../systems/checks.js'
import type { Level, Scenario } from '../index.js'
import type { Source } from '../inspector/sources.js'
import { framesOf } from '../inspector/sources.js'
import { warnIfIgnored } from '../runs/run.js'
import { Mounted } from './mount.js'

/** What `prowl dev` gives its page. */
interface DevLink {
  /** Listens to what the server sends when a file is saved. */
  on(event: 'prowl:code' | 'prowl:level', listener: () => void): void
  /** Imports the latest code: the user's module, or else the bundled scenarios. */
  load(): Promise<{ default?: Scenario; scenarios?: Record<string, Scenario> }>
}

/** The server's answer about the level. */
export interface LevelReport {
  level?: Level
  warnings: string[]
  fault?: string
}

async function ask<Answer>(question: string): Promise<Answer> {
  return (await (await fetch(`/@prowl/${question}`)).json()) as Answer
}

/** The page of `prowl dev`. No fault in a file that is saved ends the run that is on it. */
export function startDevPage(link: DevLink): void {
  const mounted = new Mounted(document.body, true, '/@prowl/files/docs/README.html')
  const { workbench } = mounted
  const { notices } = workbench
  notices.locate = async (error) =>
    (await ask<string | null>(`locate?frames=${encodeURIComponent(framesOf(error).slice(0, 30).join(' '))}`)) ??
    undefined
  workbench.finder = {
    find: async (clues) =>
      (await ask<Source | null>(`source?clues=${encodeURIComponent(JSON.stringify(clues))}`)) ?? undefined,
    open: (file) => void fetch(`/__open-in-editor?file=${encodeURIComponent(file)}`),
  }

  const loadCode = async (): Promise<void> => {
    const fault = await ask<string | null>('fault')
    if (fault) fail(fault)
    const { default: scenario, scenarios } = await link.load()
    if (scenario) await mounted.update(scenario)
    else
      await mounted.start(
        Object.values(scenarios ?? fail('The module has no default export. Export the result of defineScenario.')),
      )
  }
  const loadLevel = async (then?: () => Promise<void>): Promise<void> => {
    const { level, warnings, fault } = await ask<LevelReport>('level')
    try {
      if (level) mounted.useLevel(level)
    } finally {
      await then?.()
    }
    if (fault) fail(fault)
    if (!level || !workbench.session) return
    const remarks = [warnIfIgnored(workbench.session.scenario, level) ?? [], warnings].flat()
    notices.tell('level', {
      text: [then ? [] : 'The map has been saved, so the run has started again.', remarks].flat().join('\n'),
      isCurrent: remarks.length > 0 ? () => workbench.session.customLevel === level : workbench.forAWhile(),
    })
  }

  // One after another, so that a slow load cannot overtake a later one.
  let queue = notices.attempt('level', () => loadLevel(() => notices.attempt('code', loadCode)))
  link.on('prowl:code', () => (queue = queue.then(() => notices.attempt('code', loadCode))))
  link.on('prowl:level', () => (queue = queue.then(() => notices.attempt('level', loadLevel))))
}
