import type { Properties } from '../../components/level.js'
import { checkNumber, fail, refuse } from '../../systems/checks.js'
import { LIMITS } from './limits.js'
import type { TiledMap, TiledProperty } from './model.js'

/** Plain decimals only, so that "007" and "1e3" stay text. */
const DECIMAL = /^\s*[+-]?((0|[1-9]\d{0,14})(\.\d+)?|\.\d+)\s*$/

function tidy(value: unknown, depth: number): unknown {
  if (depth > LIMITS.nesting) fail(`its properties are nested more than ${LIMITS.nesting} deep, which is the limit.`)
  if (typeof value === 'string') return DECIMAL.test(value) ? Number(value) : value.replaceAll('\r\n', '\n')
  if (Array.isArray(value))
    return value.map((item: TiledProperty) =>
      item?.type === undefined ? tidy(item, depth + 1) : valueOf(item, depth + 1),
    )
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, tidy(member, depth + 1)]))
}

function valueOf({ name, type, value }: TiledProperty, depth: number): unknown {
  // As numbers, the ids "1.1" and "1.10" would be one.
  if (typeof value === 'string' && String(name).toLowerCase() === 'id') return value
  return type === 'members' ? readProperties(value as TiledProperty[], depth + 1) : tidy(value, depth)
}

export function readProperties(properties: TiledMap['properties'], depth = 0): Properties {
  if (!Array.isArray(properties)) return tidy(properties ?? {}, depth) as Properties
  return Object.fromEntries(properties.map((property) => [property.name, valueOf(property, depth)])) as Properties
}

/** Letter case makes no difference in the names of the properties that Prowl reads. */
export function propertyOf(properties: Properties | undefined, name: string): unknown {
  // The last, because an object's own come after those of its template and its tile.
  return Object.entries(properties ?? {})
    .reverse()
    .find(([key]) => key.trim().toLowerCase() === name.toLowerCase())?.[1]
}

export function numberProperty(properties: Properties | undefined, name: string): number | undefined {
  const value = tidy(propertyOf(properties, name), 0)
  return value === undefined ? undefined : checkNumber(`its property ${name}`, value, 0)
}

export function flagProperty(properties: Properties, name: string): boolean | undefined {
  const value = propertyOf(properties, name)
  if (value === undefined) return undefined
  const text = String(value).trim().toLowerCase()
  if (!['true', 'false', '1', '0'].includes(text)) refuse(`its property ${name}`, 'true or false', value)
  return text === 'true' || text === '1'
}
