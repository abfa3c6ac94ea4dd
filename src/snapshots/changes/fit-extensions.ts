import type { Simulation } from '../../simulation/simulation.js'
import type { Fitting } from '../saver.js'
import { sectionOf } from '../sections.js'

/** The values that states have replaced, and will put back. */
export function fitUndoLogs({ definitions }: Simulation, { draft, renames, data }: Fitting): void {
  const ours = definitions.extensions.map(({ name }) => name)
  const logs = [...draft.sections.keys()].flatMap((section) => /^undo:agents:(.*)\.undo$/.exec(section)?.[1] ?? [])
  const fitted = logs.map((name) => {
    const section = `undo:agents:${name}.undo`
    draft.changeRecords(section, (records) =>
      records.flatMap(([scope, ...field]) => data.fitRecord(`agents:${name}`, field).map((kept) => [scope, ...kept])),
    )
    const log = draft.sections.get(section)
    draft.sections.delete(section)
    return [renames.translate('extension', name, (other) => ours.includes(other)), log] as const
  })
  for (const [name, log] of fitted) if (name !== undefined && log) draft.sections.set(`undo:agents:${name}.undo`, log)
}

/** A field that is new to the save starts as it would for a new agent. */
export function fillDefaults({ definitions }: Simulation, { draft, data }: Fitting): void {
  const { sections, agents } = draft
  for (const { name, agentData = {}, defaults = {} } of definitions.extensions) {
    for (const [field, value] of Object.entries(defaults)) {
      const section = `agents:${name}.${field}`
      if (data.findsForerunner(section)) continue
      const row = Array.isArray(value) ? [value.length, ...(value as number[])] : [Number(value)]
      sections.set(section, sectionOf(section, agentData[field], new Array<number[]>(agents).fill(row).flat()))
    }
  }
}
