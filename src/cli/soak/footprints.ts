import { type Ai, stateHash } from '../../index.js'
import { simulationOf } from '../../simulation/face.js'
import type { Simulation } from '../../simulation/simulation.js'
import { plainFields } from '../../snapshots/fields.js'

/** What a hook, or a whole system or extension, has left behind. */
export interface Footprint {
  readonly where: string
  readonly left: string
}

/** All that is saved in columns of one agent and of the world, as text. */
function describeRows({ stores, agents, present }: Simulation, entity: number): string {
  const values: unknown[] = [
    agents.Position.x[entity],
    agents.Position.y[entity],
    agents.Velocity.x[entity],
    agents.Velocity.y[entity],
    present.steering?.Steering.active[entity],
  ]
  for (const store of stores.all) {
    const row = store.single ? 0 : (store.rowMap?.rowOf(entity) ?? entity)
    for (const field of plainFields(store)) {
      const column = store.columns[field]
      for (let at = row * store.width; at < Math.min((row + 1) * store.width, column.length); at++)
        if (column[at]) values.push(field, column[at])
    }
  }
  return values.join()
}

/** Does some work on a world, and returns what was so after each hook and each part of a tick, in order. */
export function traceHooks(ai: Ai, work: () => void): Footprint[] {
  const simulation = simulationOf(ai)
  const { activity, schedule, extensions } = simulation
  const { stopwatches } = schedule
  const footprints: Footprint[] = []
  const isExtension = (name: string): boolean => [...extensions.values()].some((each) => each.name === name)
  activity.afterHook = (entity, where, result) =>
    footprints.push({
      where,
      left: `${typeof result === 'object' ? '' : String(result as string)} ${describeRows(simulation, entity)}`,
    })
  schedule.stopwatches = [
    (name) =>
      footprints.push({
        where:
          name === undefined
            ? 'an input or a listener'
            : isExtension(name)
              ? `extension "${name}"`
              : `code that ${name} calls`,
        left: stateHash(ai),
      }),
  ]
  try {
    work()
  } finally {
    activity.afterHook = undefined
    schedule.stopwatches = stopwatches
  }
  return footprints
}
