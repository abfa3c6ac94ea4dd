import type { InstalledMachine, State } from '../../../systems/fsm/index.js'
import { type Ai, stateHash } from '../../index.js'
import { simulationOf } from '../../simulation/face.js'
import type { Simulation } from '../../simulation/simulation.js'
import { plainFields } from '../../snapshots/fields.js'

/** What a hook, or a whole system or extension, has left behind. */
export interface Footprint {
  readonly where: string
  readonly left: string
}

interface MachineHook {
  readonly machine: InstalledMachine
  readonly state: State
  readonly hook: unknown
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

function nameHook({ machine, state, hook }: MachineHook): string {
  const rows = machine.table.rows.filter(({ source }) => source === state)
  const names = [
    ...(['enter', 'update', 'exit', 'resume', 'maxSpeed', 'maxForce'] as const).map(
      (name) => state[name] === hook && name,
    ),
    ...rows.flatMap(({ guard, when, run, after, scoring, reason }) => [
      guard === hook && `guard "${when}"`,
      scoring?.rate === hook && `score "${scoring?.name}"`,
      run === hook && `run of "${reason}"`,
      after === hook && 'after',
    ]),
  ]
  return `machine "${machine.definition.name}", state "${state.name || '(global)'}", ${names.find(Boolean) || 'a hook'}`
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
      where: typeof where === 'string' ? where : nameHook(where as MachineHook),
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
