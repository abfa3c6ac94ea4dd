import type { Data } from '../../systems/fsm/index.js'

export function describeValue(value: unknown): string {
  return typeof value === 'number' ? String(Number(value.toPrecision(6))) : JSON.stringify(value)
}

export function describeData(data: Data): string {
  return Object.entries(data)
    .map(([field, value]) => `${field}=${describeValue(value)}`)
    .join(' ')
}
