import { FIXED_BEHAVIORS } from '../../../components/steering.js'
import { joinRecords, splitRecords } from '../../../systems/core/index.js'
import { hashName } from '../../../systems/math/index.js'
import { LayerMark } from '../../../systems/steering/index.js'
import type { Simulation } from '../../simulation/simulation.js'
import { type Header, sectionOf } from '../sections.js'
import type { Draft } from './draft.js'
import type { DataFitter } from './fit-data.js'
import { refuseMissing, type Renames } from './renames.js'

const LAYERS = 'switches.layers'
const FLOW_FIELD = 'behavior:followFlow.field'
const FOLLOW_FLOW = { key: hashName('behavior:followFlow'), bit: 1 << FIXED_BEHAVIORS.indexOf('followFlow') }

/** Fits all that a save holds under the name of an extension, a custom behaviour or a flow field. */
export class ExtensionFitter {
  constructor(
    private readonly simulation: Simulation,
    private readonly header: Header,
    private readonly draft: Draft,
    private readonly renames: Renames,
    private readonly data: DataFitter,
  ) {}

  /** Call it before the data is fitted, because an unused behaviour's data is thrown away here. */
  fitBehaviors(): void {
    const { draft, header } = this
    const ours = this.simulation.definitions.behaviors.map(({ name }) => name)
    const layered = new Set(
      header.behaviors.length > 0
        ? draft.readLists(LAYERS).flatMap((list) => splitRecords(list).map(([, key]) => key))
        : [],
    )
    const masks = [...draft.sections.values()].filter(({ name }) => name.includes('@custom:'))
    for (const { name } of masks) draft.sections.delete(name)
    const moves = new Map(
      header.behaviors.map((name) => [
        name,
        this.renames.translate('extension', name, (other) => ours.includes(other)),
      ]),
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
      const fitted = (): number[][] =>
        splitRecords(fields).flatMap((field) => this.data.fitRecord(`custom:${name}`, field))
      return moves.get(name) === undefined
        ? []
        : [[scope, hashName(`custom:${moves.get(name)}`), marks, ...joinRecords(fitted())]]
    }
    if (layered.size > 0) draft.changeRecords(LAYERS, (records) => records.flatMap(fitLayer))
  }

  /** An agent that follows a field which is dropped has `followFlow` switched off. */
  fitFlowFields(): void {
    const { draft } = this
    const ours = this.simulation.definitions.flowFields.map(({ name }) => name)
    const moves = new Map(
      this.header.flowFields
        .map((name) => [name, this.renames.translate('extension', name, (other) => ours.includes(other))] as const)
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

  /** The values that states have replaced, and will put back. */
  fitUndoLogs(): void {
    const { draft } = this
    const ours = this.simulation.definitions.extensions.map(({ name }) => name)
    const logs = [...draft.sections.keys()].flatMap((section) => /^undo:agents:(.*)\.undo$/.exec(section)?.[1] ?? [])
    const fitted = logs.map((name) => {
      const section = `undo:agents:${name}.undo`
      draft.changeRecords(section, (records) =>
        records.flatMap(([scope, ...field]) =>
          this.data.fitRecord(`agents:${name}`, field).map((kept) => [scope, ...kept]),
        ),
      )
      const log = draft.sections.get(section)
      draft.sections.delete(section)
      return [this.renames.translate('extension', name, (other) => ours.includes(other)), log] as const
    })
    for (const [name, log] of fitted) if (name !== undefined && log) draft.sections.set(`undo:agents:${name}.undo`, log)
  }

  /** A field that is new to the save starts as it would for a new agent. */
  fillDefaults(): void {
    const { sections, agents } = this.draft
    for (const { name, agentData = {}, defaults = {} } of this.simulation.definitions.extensions) {
      for (const [field, value] of Object.entries(defaults)) {
        const section = `agents:${name}.${field}`
        if (this.data.findsForerunner(section)) continue
        const row = Array.isArray(value) ? [value.length, ...(value as number[])] : [Number(value)]
        sections.set(section, sectionOf(section, agentData[field], new Array<number[]>(agents).fill(row).flat()))
      }
    }
  }
}
