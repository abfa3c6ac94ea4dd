import { defineScenario, type Scenario } from '../index.js'
import { checkView } from './check-view.js'
import { listScenarios } from './controls.js'
import { droppableKeyOf, droppingWhatIsRefused } from './refusals.js'
import type { Workbench } from './workbench.js'

const REPLAYED_SECONDS = 10

function swapIn(workbench: Workbench, edited: Scenario, drop: readonly string[]): void {
  const { page, session, scenarios } = workbench
  const before = session.scenario
  const restarts = session.needsRestartFor(edited)
  if (restarts) workbench.restart({}, edited)
  else session.redefine(edited, drop)
  if (edited.name !== before.name) scenarios.delete(before.name)
  scenarios.set(edited.name, edited)
  listScenarios(workbench)
  workbench.show(before)
  page.part('again').hidden = restarts
  page.tell(
    restarts
      ? 'The level or the settings have changed, so the run has started again.'
      : `The new code runs from tick ${session.run.ai.tick}.`,
  )
}

/** Swaps in another edition of a scenario at the same tick. If the run cannot take it, the old code goes on and the page says why. */
export function applyEdit(workbench: Workbench, edited: Scenario): void {
  const { page, scenarios } = workbench
  try {
    checkView(defineScenario(edited))
    if (edited.name === workbench.session.scenario.name || scenarios.size === 1) return swapIn(workbench, edited, [])
    scenarios.set(edited.name, edited)
    listScenarios(workbench)
    workbench.setup.showValues()
  } catch (error) {
    const act = (): void => droppingWhatIsRefused((drop) => swapIn(workbench, edited, drop))
    page.report(error, droppableKeyOf(error) ? { label: 'Drop it and go on', act } : undefined)
  }
}

/** Goes back some seconds, and plays the same inputs under the new code up to where the run was. */
export function replayLastStretch(workbench: Workbench): void {
  const { session, page } = workbench
  const { ai } = session.run
  const end = Math.max(ai.tick, session.stopAt ?? 0)
  session.target = undefined
  session.history.jumpTowards(Math.max(session.history.earliest, end - REPLAYED_SECONDS * ai.tickRate))
  session.stopAt = end
  page.tell(`Replaying ticks ${ai.tick} to ${end} with the new code and the same inputs.`)
  workbench.setPaused(false)
}
