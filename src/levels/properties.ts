import type { Properties } from '../../components/level.js'
import { checkNumber, refuse } from '../../systems/checks.js'
import type { LevelDraft, Traits, ZoneValues } from './draft.js'

/** Plain decimals only, so that "007" and "1e3" stay text. */
const DECIMAL = /^\s*[+-]?((0|[1-9]\d{0,14})(\.\d+)?|\.\d+)\s*$/

/** Letter case, and space at either end, make no difference in the names that Prowl reads. */
export function simplify(name: unknown): string {
  return String(name ?? '')
    .trim()
    .toLowerCase()
}

export function numberIfDecimal<Value>(value: Value): Value | number {
  return typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value
}

/** Undefined for a value that says neither yes nor no. */
export function flagOf(value: unknown): boolean | undefined {
  const text = typeof value === 'object' ? '' : simplify(value)
  return text === 'true' || text === '1' ? true : text === 'false' || text === '0' ? false : undefined
}

export function propertyOf(properties: Properties | undefined, name: string): unknown {
  // The last, because an object's own come after those of its template and its tile.
  let found: unknown
  for (const key in properties) if (simplify(key) === name.toLowerCase()) found = properties[key]
  return found ?? undefined
}

export function numberProperty(properties: Properties | undefined, name: string): number | undefined {
  const value = numberIfDecimal(propertyOf(properties, name))
  return value === undefined ? undefined : checkNumber(`its property ${name}`, value, 0)
}

export function flagProperty(properties: Properties, name: string): boolean | undefined {
  const value = propertyOf(properties, name)
  return value === undefined ? undefined : (flagOf(value) ?? refuse(`its property ${name}`, 'true or false', value))
}

export function traitsOf(properties: Properties, fallback: Traits = {}): Traits {
  return {
    blocksSight: flagProperty(properties, 'blocksSight') ?? fallback.blocksSight,
    clearance: numberProperty(properties, 'clearance') ?? fallback.clearance,
  }
}

/** A game may mean something else by these names, so a value that does not fit is only warned of. */
export function zoneValuesOf(properties: Properties, draft: LevelDraft, place: string): ZoneValues {
  const values: { -readonly [Name in keyof ZoneValues]: ZoneValues[Name] } = {}
  for (const name of ['speed', 'cost', 'visibility'] as const) {
    const value = numberIfDecimal(propertyOf(properties, name))
    const mayBeZero = name === 'visibility'
    if (typeof value === 'number' && value < 1e9 && (value > 1e-9 || (mayBeZero && value === 0))) values[name] = value
    else if (value !== undefined)
      draft.warn(
        `its ${name} of ${JSON.stringify(value)} was ignored. A zone needs a number ${mayBeZero ? 'of at least' : 'above'} 0.`,
        place,
      )
  }
  return values
}

export function orNothing(properties: Properties): Properties | undefined {
  return Object.keys(properties).length > 0 ? properties : undefined
}
