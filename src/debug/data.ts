import { readValue } from '../../systems/agent/values.js'
import type { Runtime } from '../../systems/runtime.js'

export type Data = Readonly<Record<string, unknown>>

/** A copy of an agent's machine data. */
export function dataOf(runtime: Runtime, entity: number): Data {
  const store = runtime.states[runtime.FSMState.state[entity]]?.machine.store
  return store
    ? Object.fromEntries(Object.keys(store.schema).map((field) => [field, readValue(store, field, entity)]))
    : {}
}

export function describeValue(value: unknown): string {
  return typeof value === 'number' ? String(Number(value.toPrecision(6))) : JSON.stringify(value)
}

export function describeData(data: Data): string {
  return Object.entries(data)
    .map(([field, value]) => `${field}=${describeValue(value)}`)
    .join(' ')
}
