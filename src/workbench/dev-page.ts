import { fail } from '../../systems/checks.js'
import type { Level, Scenario } from '../index.js'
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

/** The addresses in an error's stack, those of its innermost cause first. */
function framesOf(error: unknown): string[] {
  if (!(error instanceof Error)) return []
  return [...framesOf(error.cause), ...(error.stack?.match(/https?:\/\/\S+:\d+:\d+/g) ?? [])]
}

/** The page of `prowl dev`. No fault in a file that is saved ends the run that is on it. */
export function startDevPage(link: DevLink): void {
  const mounted = new Mounted(document.body, true, 'docs/README.html')
  const { page } = mounted.workbench
  page.locate = async (error) =>
    (await ask<string | null>(`locate?frames=${encodeURIComponent(framesOf(error).slice(0, 30).join(' '))}`)) ??
    undefined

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
    if (level) mounted.useLevel(level)
    await then?.()
    if (fault) fail(fault)
    const remarks = [...(then ? [] : ['The map has been saved, so the run has started again.']), ...warnings]
    if (remarks.length > 0) page.tell(remarks.join('\n'))
  }
  // One after another, so that a slow load cannot overtake a later one.
  let queue = page.attempt(() => loadLevel(loadCode))
  link.on('prowl:code', () => (queue = queue.then(() => page.attempt(loadCode))))
  link.on('prowl:level', () => (queue = queue.then(() => page.attempt(loadLevel))))
}
