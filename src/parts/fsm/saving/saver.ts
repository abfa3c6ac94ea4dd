import type { NumberColumn } from '../../../../components/columns.js'
import { Flag } from '../../../../components/flags.js'
import { fail } from '../../../../systems/checks.js'
import { combinedFlags, splitRecords, useStore } from '../../../../systems/core/index.js'
import type { Fsm } from '../../../../systems/fsm/index.js'
import type { Simulation } from '../../../simulation/simulation.js'
import { MESSAGE_SECTION, STATE_SECTION } from '../../../snapshots/saved-names.js'
import type { Fitting, Held, Loading, Saver } from '../../../snapshots/saver.js'
import { type Contents, rowsOf, sectionOf, unpackLists } from '../../../snapshots/sections.js'
import { applyAdjustment, declareSavedScopes, fitStates } from './fit-states.js'
import { addMessages, clearMessages, fitMessages, packMessages, planMessages } from './messages.js'
import { StateMoves } from './state-moves.js'
import { describeTables } from './tables.js'

function planStates(fsm: Fsm, { header, sections }: Contents, flags: NumberColumn): Int32Array {
  const stateIndex = new Map(fsm.states.map((state, index) => [state?.key ?? 0, index]))
  const findState = (key: number): number => stateIndex.get(key) ?? fail('it refers to an unknown state.')
  const states = new Int32Array(header.agents)
  rowsOf(sections.get(STATE_SECTION), header.agents).forEach((key, index) => {
    states[index] = findState(key)
    if (!key !== !(flags[index] & Flag.Thinks) || (!key && flags[index] & (Flag.Started | Flag.Paused)))
      fail('an agent has a machine but no state.')
  })
  const stacks = sections.get('fsm.stack')
  for (const [index, stack] of (stacks ? unpackLists(stacks, header.agents) : []).entries()) {
    for (const [key] of splitRecords(stack))
      if (fsm.states[findState(key)].machine !== fsm.states[states[index]].machine)
        fail('a stack holds a foreign state.')
  }
  return states
}

/** Times entered, by the names that the states have now. */
function countEntries(fsm: Fsm, { header, renames }: Fitting): Map<string | undefined, number> {
  const moves = new StateMoves(fsm, header, renames)
  const entries = new Map<string | undefined, number>()
  header.states.forEach((label, index) => {
    const name = moves.rename(label)
    entries.set(name, (entries.get(name) ?? 0) + Number(header.entries[index] ?? 0))
  })
  return entries
}

function fit({ fsm, messaging }: Simulation, fitting: Fitting): (contents: Contents) => Loading {
  const { header, draft, renames } = fitting
  const adjustments = fitStates(fsm, header, draft, renames)
  fitMessages(messaging.types, header, draft, renames)
  declareSavedScopes(fsm, header)
  const entries = countEntries(fsm, fitting)
  return (contents) => {
    const states = planStates(fsm, contents, draft.read('Body.flags'))
    const writeMessages = planMessages(messaging, contents.sections, draft.read('Body.ref'))
    return {
      clear: () => clearMessages(messaging),
      write(entities) {
        for (let index = 0; index < entities.length; index++) fsm.FSMState.state[entities[index]] = states[index]
        for (const state of fsm.states.slice(1)) state.entries = entries.get(state.label) ?? 0
        writeMessages()
        // An agent that was paused in tick 0 leaves this store all zeros, and so absent from the snapshot.
        if (combinedFlags(fsm) & Flag.Paused) useStore(fsm.interruptions)
      },
      settle(entities) {
        for (const adjustment of adjustments) applyAdjustment(fsm, entities[adjustment.agent], adjustment)
      },
    }
  }
}

function hold({ fsm, messaging }: Simulation, keep: <Column extends NumberColumn>(column: Column) => Column): Held {
  const states = keep(fsm.FSMState.state)
  const entries = fsm.states.slice(1).map((state) => state.entries)
  const messages = messaging.queue.listAll().map((message) => ({ ...message }))
  return {
    header: { entries },
    pack: (rows) => [
      sectionOf(
        STATE_SECTION,
        'i32',
        rows.map((row) => fsm.states[states[row]]?.key ?? 0),
      ),
      ...packMessages(messaging, messages),
    ],
    load: (put) => ({
      clear: () => clearMessages(messaging),
      write() {
        put(states, fsm.FSMState.state)
        entries.forEach((count, index) => (fsm.states[index + 1].entries = count))
        addMessages(messaging, messages)
      },
    }),
  }
}

export const fsmSaver: Saver = {
  part: 'fsm',
  isNeededBy: ({ sections }, flags) => (flags & Flag.Thinks) !== 0 || sections.has(MESSAGE_SECTION),
  describe: ({ fsm, messaging }) => ({
    states: fsm.states.slice(1).map((state) => state.label),
    messages: [...messaging.types],
    tables: describeTables(fsm),
  }),
  hold,
  fit,
}
