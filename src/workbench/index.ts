/**
 * Mounts a page that runs, draws, tunes and inspects scenarios.
 *
 * @module
 */

import { checkKeys, checkOptional, checkUnique, fail, refuse } from '../../systems/checks.js'
import { defineScenario, type Level, type Scenario } from '../index.js'
import { checkView } from './check-view.js'
import { Mounted } from './mount.js'

export type { Brush, Creature, Frame, OwnOverlay, Readout, Scenery, View } from './view.js'

/** What a workbench offers to run, and how much of the page it takes over. */
export interface WorkbenchOptions {
  /** A list, or an object such as the bundled `scenarios`. The first one starts. */
  scenarios: readonly Scenario[] | Readonly<Record<string, Scenario>>
  /** In place of the first scenario's own. */
  level?: Level
  /** Whether it follows and writes the page's address, and takes keys and dropped files anywhere. Default: true on `document.body`. */
  wholePage?: boolean
  /** The address of a link to documentation. */
  docs?: string
}

/** A workbench on a page, and the host's control of it. */
export interface MountedWorkbench {
  /** Settles once the first run is on screen. */
  readonly ready: Promise<void>
  /** Swaps in an edited scenario at the same tick. What the run cannot take is shown on the page. */
  update(scenario: Scenario): void
  /** Stops the run, and takes the workbench off the page. */
  destroy(): void
}

/** Puts the whole workbench in an element, which it fills. */
export function mountWorkbench(element: HTMLElement, options: WorkbenchOptions): MountedWorkbench {
  if (!(element instanceof HTMLElement)) refuse('The host', 'an element of the page', element)
  checkKeys('The options of mountWorkbench', options, ['scenarios', 'level', 'wholePage', 'docs'])
  const { level, wholePage = element === document.body, docs } = options
  checkOptional('wholePage', wholePage, 'boolean')
  checkOptional('docs', docs, 'string')
  const scenarios = Object.values<Scenario>(options.scenarios ?? [])
  if (scenarios.length === 0) fail('mountWorkbench needs at least one scenario. List yours under scenarios.')
  for (const scenario of scenarios) checkView(defineScenario(scenario))
  checkUnique(
    'scenarios',
    scenarios.map(({ name }) => name),
  )
  const mounted = new Mounted(element, wholePage, docs)
  const ready = mounted.start(scenarios, level)
  return {
    ready,
    update: (scenario) => void ready.then(() => mounted.update(scenario)),
    destroy: () => mounted.destroy(),
  }
}
