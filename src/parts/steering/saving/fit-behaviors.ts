import { BEHAVIOR_NAMES, FIXED_BEHAVIORS } from '../../../../components/steering.js'
import { failWithout } from '../../../../systems/checks.js'
import { joinRecords, splitRecords } from '../../../../systems/core/index.js'
import { hashName } from '../../../../systems/math/index.js'
import { hasBuiltIn, LayerMark, LayerValue } from '../../../../systems/steering/index.js'
import type { Simulation } from '../../../simulation/simulation.js'
import { Draft } from '../../../snapshots/changes/draft.js'
import { refuseMissing } from '../../../snapshots/changes/renames.js'
import { nameOfSwitch } from '../../../snapshots/saved-names.js'
import type { Fitting } from '../../../snapshots/saver.js'

const LAYERS = 'switches.layers'

const FLOW_FIELD = 'behavior:followFlow.field'

const FOLLOW_FLOW = { key: hashName('behavior:followFlow'), bit: 1 << FIXED_BEHAVIORS.indexOf('followFlow') }

/** Follows the renames of custom behaviours, and throws away the data of one that is gone and was unused. */
export function fitBehaviors({ definitions }: Simulation, { header, draft, renames, data }: Fitting): void {
  const ours = definitions.behaviors.map(({ name }) => name)
  const layered = header.behaviors.length > 0 ? listLayered(draft) : new Set()
  const masks = [...draft.sections.values()].filter(({ name }) => name.includes('@custom:'))
  for (const { name } of masks) draft.sections.delete(name)
  const moves = new Map(
    header.behaviors.map((name) => [name, renames.translate('extension', name, (other) => ours.includes(other))]),
  )
  for (const [name, renamed] of moves) {
    const own = masks.filter((mask) => mask.name.endsWith(`@custom:${name}`))
    if (renamed !== undefined && ours.includes(renamed)) {
      for (const mask of own) draft.sections.set(mask.name.slice(0, -name.length) + renamed, mask)
      continue
    }
    const isUsed =
      own.some((mask) => mask.name.startsWith('Steering.active') && mask.values.some(Boolean)) ||
      layered.has(hashName(`custom:${name}`))
    if (renamed !== undefined && isUsed) refuseMissing('behaviour', name, renamed)
    for (const section of [...draft.sections.keys()])
      if (section.startsWith(`custom:${name}.`)) draft.sections.delete(section)
  }
  const names = new Map(header.behaviors.map((name) => [hashName(`custom:${name}`), name]))
  const fitLayer = (record: number[]): number[][] => {
    const [scope, key, marks, ...fields] = record
    const name = names.get(key)
    if (name === undefined) return [record]
    const fitted = (): number[][] => splitRecords(fields).flatMap((field) => data.fitRecord(`custom:${name}`, field))
    return moves.get(name) === undefined
      ? []
      : [[scope, hashName(`custom:${moves.get(name)}`), marks, ...joinRecords(fitted())]]
  }
  if (layered.size > 0) draft.changeRecords(LAYERS, (records) => records.flatMap(fitLayer))
}

/** An agent that follows a field which is dropped has `followFlow` switched off. */
export function fitFlowFields({ definitions }: Simulation, { header, draft, renames }: Fitting): void {
  const ours = definitions.flowFields.map(({ name }) => name)
  const moves = new Map(
    header.flowFields
      .map((name) => [name, renames.translate('extension', name, (other) => ours.includes(other))] as const)
      .filter(([name, renamed]) => renamed !== name || !ours.includes(name))
      .map((move) => [hashName(move[0]), move]),
  )
  if (moves.size === 0) return
  const fit = (key: number): number => {
    const [name, renamed] = moves.get(key) ?? []
    if (name !== undefined && renamed !== undefined && !ours.includes(renamed))
      refuseMissing('flow field', name, renamed)
    return name === undefined ? key : renamed === undefined ? 0 : hashName(renamed)
  }
  const [fields, active] = [draft.edit(FLOW_FIELD), draft.edit('Steering.active')]
  for (let agent = 0; agent < draft.agents; agent++) {
    if (!(active[agent] & FOLLOW_FLOW.bit) || !moves.has(fields[agent])) continue
    fields[agent] = fit(fields[agent])
    if (fields[agent] === 0) active[agent] &= ~FOLLOW_FLOW.bit
  }
  draft.changeRecords(LAYERS, (records, agent) =>
    records.flatMap(([scope, key, marks, ...row]) => {
      const fitted = splitRecords(row).map((field) =>
        key === FOLLOW_FLOW.key && field[0] === hashName('field') ? [field[0], fit(field[1])] : field,
      )
      const isDropped =
        key === FOLLOW_FLOW.key && fitted.some(([name, value]) => name === hashName('field') && value === 0)
      const hasStopped = key === FOLLOW_FLOW.key && row.length === 0 && !(active[agent] & FOLLOW_FLOW.bit)
      return [isDropped || hasStopped ? [scope, key, LayerMark.Off] : [scope, key, marks, ...joinRecords(fitted)]]
    }),
  )
}

/** Refuses a save in which an agent has a built-in behaviour on, or waiting, that the world was composed without. */
export function checkBuiltIns({ steering }: Simulation, { draft }: Fitting): void {
  const missing = BEHAVIOR_NAMES.filter((name) => !hasBuiltIn(steering.switches, name))
  if (missing.length === 0) return
  const on = (draft.read('Steering.active') as Int32Array).reduce((all, bits) => all | bits, 0)
  const layered = listLayered(draft)
  for (const name of missing) {
    const store = `behavior:${name}`
    const isOn = on & (1 << BEHAVIOR_NAMES.indexOf(name)) || draft.sections.has(nameOfSwitch('Steering.active', store))
    if (isOn || layered.has(hashName(store))) failWithout(name, 'The snapshot', true)
  }
}

/** The keys of the behaviours of which some agent has a layer on record. */
function listLayered(draft: Draft): Set<number> {
  return new Set(
    draft.readLists(LAYERS).flatMap((list) => splitRecords(list).map((record) => record[LayerValue.Behavior])),
  )
}
