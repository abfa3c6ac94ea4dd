import type { OptionScore } from '../../components/events.js'
import type { Data } from '../../systems/fsm/index.js'

export function describeValue(value: unknown): string {
  if (typeof value === 'string' && /^[\w#-]+$/.test(value)) return value
  return typeof value === 'number' ? String(Number(value.toPrecision(6))) : JSON.stringify(value)
}

export function describeData(data: Data): string {
  return Object.entries(data)
    .map(([field, value]) => `${field}=${describeValue(value)}`)
    .join(' ')
}

export function describeScore({ value, cooldownLeft }: OptionScore): string {
  return `${describeValue(value)}${cooldownLeft > 0 ? `, cooling for ${cooldownLeft.toFixed(2)} s` : ''}`
}
