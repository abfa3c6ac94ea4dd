import type { Properties } from '../../components/level.js'
import { checkFloor, checkNumber, refuse } from '../../systems/checks.js'
import type { LevelDraft, Traits, ZoneValues } from './draft.js'

const MOST_AMOUNT = 1e9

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

/** For values that the game reads. "1.10" stays text, because the number would not give it back. */
export function numberIfLossless(text: string): string | number {
  const value = numberIfDecimal(text)
  return String(value) === text ? value : text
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

/** Undefined unless it is a number that is fit, since maps use these common names for their own ends too. */
export function amountProperty(properties: Properties | undefined, name: string): number | undefined {
  const value = numberIfDecimal(propertyOf(properties, name))
  return typeof value === 'number' && value >= 0 && value <= MOST_AMOUNT ? value : undefined
}

/** The same for bits. In Tiled, an enum that allows several values and is saved as a number gives them. */
export function bitsProperty(properties: Properties | undefined, name: string): number | undefined {
  const value = numberIfDecimal(propertyOf(properties, name))
  return typeof value === 'number' && ((value | 0) === value || value >>> 0 === value) ? value : undefined
}

/** Only a number counts, because maps use a text of this name for what a floor is made of. */
export function floorProperty(properties: Properties | undefined, name = 'floor'): number | undefined {
  const value = propertyOf(properties, name)
  return Number.isInteger(value) ? checkFloor(`its property ${name}`, value) : undefined
}

/** Warns of those among some properties that have a value, and not the number that Prowl would read. */
export function warnOfNonNumbers(
  properties: Properties,
  names: readonly string[],
  draft: LevelDraft,
  place: string,
): void {
  for (const name of names) {
    const value = propertyOf(properties, name)
    const read = ['blocks', 'affects', 'allows', 'key'].includes(name) ? bitsProperty : amountProperty
    if (value !== undefined && value !== '' && read(properties, name) === undefined)
      draft.warn(
        `its ${name} of ${JSON.stringify(value)} is left to the game. For Prowl to use it, make it ${read === bitsProperty ? 'a whole number, whose bits count' : 'a number of at least 0'}.`,
        place,
      )
  }
}

export function traitsOf(properties: Properties, fallback: Traits = {}): Traits {
  return {
    blocksSight: flagProperty(properties, 'blocksSight') ?? fallback.blocksSight,
    clearance: numberProperty(properties, 'clearance') ?? fallback.clearance,
    blocks: bitsProperty(properties, 'blocks') ?? fallback.blocks,
    breakCost: amountProperty(properties, 'breakCost') ?? fallback.breakCost,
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
  if (Object.keys(values).length > 0) warnOfNonNumbers(properties, ['affects', 'priority'], draft, place)
  return values
}

/** Whom a zone applies to, and over which others. These alone do not make a tile a zone. */
export function zoneScopeOf(properties: Properties): ZoneValues {
  return { affects: bitsProperty(properties, 'affects'), priority: amountProperty(properties, 'priority') }
}

export function orNothing(properties: Properties): Properties | undefined {
  return Object.keys(properties).length > 0 ? properties : undefined
}
