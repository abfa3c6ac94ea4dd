import type { Changes, Scenario } from '../index.js'
import { defineScenario } from '../index.js'
import { checkView } from './check-view.js'
import type { Topic } from './notices.js'
import { askAbout, namesOf, stillMissing } from './refusals.js'
import { Workbench } from './workbench.js'

const REPLAYED_SECONDS = 10

/** Does something that puts a state from older code into newer. If a name is in the way, it asks, and tries again with the answer. */
function askingAboutNames(workbench: Workbench, topic: Topic, added: readonly string[], action: () => void): void {
  const { notices, session } = workbench
  const { history } = session
  const retry = (changes: Changes): void => {
    history.changes = changes
    notices.tell(topic)
    askingAboutNames(workbench, topic, added, action)
  }
  try {
    action()
  } catch (error) {
    const question = askAbout(error, added, history.changes, retry)
    notices.report(topic, error, question && { ...question, isCurrent: () => workbench.session === session })
  }
}

function swapIn(workbench: Workbench, edited: Scenario): void {
  const { notices, session, scenarios } = workbench
  const before = session.scenario
  const restarts = session.needsRestartFor(edited)
  if (restarts) workbench.restart({}, edited)
  else session.redefine(edited)
  if (edited.name !== before.name) scenarios.delete(before.name)
  scenarios.set(edited.name, edited)
  if (!restarts) workbench.addedNames = addedBy(workbench, before, edited)
  workbench.show(before)
  notices.tell('tick')
  notices.tell('code', {
    text: restarts
      ? 'The level or the settings have changed, so the run has started again.'
      : `The new code runs from tick ${session.run.ai.tick}.`,
    isCurrent: workbench.forAWhile(),
  })
}

function addedBy({ addedNames = [] }: Workbench, before: Scenario, edited: Scenario): string[] {
  const old = namesOf(before).filter((name) => !addedNames.includes(name))
  return namesOf(edited).filter((name) => !old.includes(name))
}

/** Swaps in another edition of a scenario at the same tick. If the run cannot take it, the old code goes on and the page says why. */
export function applyEdit(workbench: Workbench, edited: Scenario): void {
  const { scenarios, session } = workbench
  checkView(defineScenario(edited))
  if (edited.name !== session.scenario.name && scenarios.size > 1) return void scenarios.set(edited.name, edited)
  session.history.changes = stillMissing(session.history.changes, edited)
  askingAboutNames(workbench, 'code', addedBy(workbench, session.scenario, edited), () => swapIn(workbench, edited))
}

/** Pauses, and goes to a tick, which may be from before an edit. */
export function seek(workbench: Workbench, tick: number): void {
  workbench.setPaused(true)
  askingAboutNames(workbench, 'action', workbench.addedNames ?? [], () => {
    workbench.session.seek(tick)
    workbench.refresh()
  })
}

/** Goes back some seconds, and plays the same inputs under the new code up to where the run was. */
export function replayLastStretch(workbench: Workbench): void {
  const { session, notices } = workbench
  const { ai } = session.run
  const end = Math.max(ai.tick, session.stopAt ?? 0)
  askingAboutNames(workbench, 'action', workbench.addedNames ?? [], () => {
    session.history.jumpTowards(Math.max(session.history.earliest, end - REPLAYED_SECONDS * ai.tickRate))
    session.target = undefined
    session.stopAt = end
    notices.tell('action', {
      text: `Replaying ticks ${ai.tick} to ${end} with the new code and the same inputs.`,
      isCurrent: () => workbench.session === session && session.stopAt === end,
    })
    workbench.setPaused(false)
  })
}
