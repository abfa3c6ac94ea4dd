import { hashName } from '../../../systems/math/index.js'
import type { Simulation } from '../../simulation/simulation.js'
import { MESSAGE_SECTION, MessageValue } from '../message-section.js'
import { type Contents, type Header, sectionOf } from '../sections.js'
import { Draft } from './draft.js'
import { DataFitter, keyOfField } from './fit-data.js'
import { ExtensionFitter } from './fit-extensions.js'
import { type Adjustment, declareSavedScopes, fitStates } from './fit-states.js'
import { type Changes, refuseMissing, Renames } from './renames.js'
import { StateMoves } from './state-moves.js'
import { POOL_SECTION } from '../../../systems/core/index.js'

/** A save in the terms of one world's definitions. */
export interface Fitted extends Contents {
  readonly adjustments: readonly Adjustment[]
  /** Times entered, by the names that the states have now. */
  readonly entries: ReadonlyMap<string | undefined, number>
}

function fitMessages(types: readonly string[], { messages }: Header, draft: Draft, renames: Renames): void {
  const section = draft.sections.get(MESSAGE_SECTION)
  const moves = new Map(
    messages
      .map((name) => [name, renames.translate('message', name, (other) => types.includes(other))] as const)
      .filter(([name, renamed]) => renamed !== name || !types.includes(name))
      .map((move) => [hashName(move[0]), move]),
  )
  if (!section || moves.size === 0) return
  const kept: number[] = []
  for (let at = 0; at < section.values.length; at += MessageValue.Count) {
    const message = [...section.values.subarray(at, at + MessageValue.Count)]
    const [name, renamed] = moves.get(message[MessageValue.Type]) ?? []
    if (name !== undefined && renamed === undefined) continue
    if (renamed !== undefined && !types.includes(renamed)) refuseMissing('message', `message:${name}`, renamed)
    if (renamed !== undefined) message[MessageValue.Type] = hashName(renamed)
    kept.push(...message)
  }
  draft.sections.set(MESSAGE_SECTION, sectionOf(MESSAGE_SECTION, 'f64', kept))
}

/**
 * After any edit to the definitions, a save either comes out of this as a user would expect, or is refused by name with
 * the option that would load it. A name that nothing in the save uses is no obstacle.
 */
export function fitToWorld(simulation: Simulation, contents: Contents, changes: Changes): Fitted {
  const { fsm, messaging, origin } = simulation
  const { header } = contents
  const renames = new Renames(changes, origin?.changes, header.origin?.madeAfter)
  renames.check({ state: header.states, field: header.fields.map(keyOfField), message: header.messages })
  const draft = new Draft(contents)
  const adjustments = fitStates(fsm, header, draft, renames)
  fitMessages(messaging.types, header, draft, renames)
  const data = new DataFitter(simulation, header, draft, renames)
  const extensions = new ExtensionFitter(simulation, header, draft, renames, data)
  extensions.fitBehaviors()
  extensions.fitFlowFields()
  extensions.fitUndoLogs()
  data.fitSections()
  extensions.fillDefaults()
  declareSavedScopes(fsm, header)
  simulation.pool.growTo(32 - Math.clz32((draft.read(POOL_SECTION) as Int32Array).reduce((all, open) => all | open, 0)))
  const moves = new StateMoves(fsm, header, renames)
  const entries = new Map<string | undefined, number>()
  header.states.forEach((label, index) => {
    const name = moves.rename(label)
    entries.set(name, (entries.get(name) ?? 0) + Number(header.entries[index] ?? 0))
  })
  return { header, sections: draft.sections, adjustments, entries }
}
