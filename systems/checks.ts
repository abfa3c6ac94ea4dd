import type { Place } from '../components/body.js'
import { LARGEST_COORDINATE, type Point } from '../components/body.js'
import { ARRAY_OF_TYPE, type Ref, type Schema } from '../components/columns.js'

/** Bad input, or a hook that threw. The message names the cause and the fix. */
export class ProwlError extends Error {
  /** Always `'ProwlError'`, which tells it from other errors where `instanceof` cannot. */
  override name = 'ProwlError'
}

const MOST_FLOORS = 0x7fff

/** Throws a `ProwlError` with this message. */
export function fail(message: string): never {
  throw new ProwlError(message)
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 80))
  if (typeof value === 'function') return 'a function'
  if (Array.isArray(value)) return `a list of ${value.length}`
  return typeof value === 'object' && value !== null ? 'an object' : String(value)
}

/** Throws a `ProwlError` that says what `name` must be, and what it is instead. */
export function refuse(name: string, allowed: string, value: unknown): never {
  fail(`${name} must be ${allowed}, but is ${describe(value)}.`)
}

/** A limit that is this large is the machine's, and means nothing to a user. */
const NO_LIMIT = Math.min(LARGEST_COORDINATE, Number.MAX_SAFE_INTEGER)

function describeRange(min: number, max: number): string {
  if (max < NO_LIMIT) return ` from ${min} to ${max}`
  return min <= -NO_LIMIT ? '' : ` of at least ${min}`
}

/** Returns the value if it is a number from `min` to `max`, and throws otherwise. The limits are ±10¹⁸ by default. */
export function checkNumber(name: string, value: unknown, min = -LARGEST_COORDINATE, max = LARGEST_COORDINATE): number {
  if (typeof value === 'number' && value >= min && value <= max) return value
  refuse(name, `a finite number${describeRange(min, max)}`, value)
}

/** Returns the value if it is a number above 0, even as a float32, and at most 10¹⁸. Otherwise it throws. */
export function checkPositive(name: string, value: unknown): number {
  if (typeof value === 'number' && Math.fround(value) > 0 && value <= LARGEST_COORDINATE) return value
  refuse(name, 'a finite number above 0', value)
}

/** Returns the value if it is a whole number from `min` to `max`, and throws otherwise. `max` is 10¹⁸ by default. */
export function checkInteger(name: string, value: unknown, min: number, max = LARGEST_COORDINATE): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value
  refuse(name, `a whole number${describeRange(min, max)}`, value)
}

/** Returns a mask of up to 32 bits as a signed integer, and throws for anything else. */
export function checkKinds(name: string, value: unknown): number {
  if (typeof value === 'number' && ((value | 0) === value || value >>> 0 === value)) return value | 0
  refuse(name, 'a mask of up to 32 kind bits, such as 1, 2 or 1 | 4', value)
}

/** Returns the value if it could be a Ref or is `NONE`, and throws otherwise. Its agent need not be alive. */
export function checkRef(name: string, value: unknown): Ref {
  if (typeof value === 'number' && (value | 0) === value && value >= 0) return value as Ref
  refuse(name, 'a Ref, as attach returns', value)
}

/** Throws unless `typeof` gives this type for the value. */
export function checkType(name: string, value: unknown, type: 'boolean' | 'string' | 'function'): void {
  if (typeof value !== type) refuse(name, `a ${type}`, value)
}

/** Throws unless the value is undefined or of this type. */
export function checkOptional(name: string, value: unknown, type: 'boolean' | 'string' | 'function'): void {
  if (value !== undefined) checkType(name, value, type)
}

/** Returns the value if it is an object whose `x` and `y` are numbers within ±10¹⁸, and throws otherwise. */
export function checkPoint(name: string, value: unknown): Point {
  checkObject(name, value)
  const point = value as Point
  if (!(
    typeof point.x === 'number' &&
    typeof point.y === 'number' &&
    Math.abs(point.x) + Math.abs(point.y) < LARGEST_COORDINATE
  )) {
    checkNumber(`${name}.x`, point.x)
    checkNumber(`${name}.y`, point.y)
  }
  return point
}

/** A floor that may be left out. */
export function checkFloor(name: string, floor: unknown): number | undefined {
  return floor === undefined ? undefined : checkInteger(name, floor, -MOST_FLOORS, MOST_FLOORS)
}

/** In a 3D level a point with a `z` is refused, since its y is a height and would be taken for a place on the ground. */
export function checkPlace(name: string, value: unknown, is3d: boolean): Place {
  const place: Place = checkPoint(name, value)
  if (is3d && 'z' in place)
    fail(`${name} has a z, so it is a point of the scene. Give toGround(level, point) from prowl-ecs/3d.`)
  if (place.floor !== undefined && place.floor !== 0) checkFloor(`${name}.floor`, place.floor)
  return place
}

/** Returns the value if it is an array of at least so many items, and throws otherwise. The items are not checked. */
export function checkList<Item>(name: string, value: readonly Item[] | undefined, atLeast = 0): readonly Item[] {
  if (Array.isArray(value) && value.length >= atLeast) return value as readonly Item[]
  refuse(name, atLeast ? `a list of at least ${atLeast}` : 'a list', value)
}

/** Returns the value if it is among the choices, and otherwise throws an error that lists them. */
export function checkOneOf<Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice
  refuse(name, `one of ${choices.join(', ') || '(none are defined)'}`, value)
}

/** Throws unless the value is an object, and neither null nor an array. */
export function checkObject(name: string, value: unknown): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(name, 'an object', value)
}

/** Throws unless the value is an object with none but the allowed keys, which catches a misspelt option. */
export function checkKeys(name: string, value: unknown, allowed: readonly string[]): void {
  checkObject(name, value)
  for (const key in value as object) {
    if (!allowed.includes(key)) fail(`${name} has no ${describe(key)}. Allowed: ${allowed.join(', ') || 'nothing'}.`)
  }
}

/** Throws unless every field of a schema has a known type. */
export function checkSchema(name: string, schema: Schema): void {
  checkObject(name, schema)
  for (const field in schema) checkOneOf(`${name}.${field}`, schema[field], [...Object.keys(ARRAY_OF_TYPE), 'list'])
}

/** Throws if a name comes twice. `what` is a plural for the error, such as `'machines'`. */
export function checkUnique(what: string, names: readonly unknown[]): void {
  const seen = new Set<unknown>()
  for (const name of names) {
    if (seen.has(name)) fail(`Two ${what} are called ${describe(name)}. Rename one.`)
    seen.add(name)
  }
}

/** Throws unless a value is fit for the option of that name. */
export type Check = (name: string, value: unknown) => unknown

/** One check for each option. */
export type Checks<Options> = Readonly<Record<keyof Options, Check>>

/** Returns the value if it is a number from 0 to 10¹⁸, and throws otherwise. */
export const checkNotNegative: Check = (name, value) => checkNumber(name, value, 0)

/** A number of ticks between two runs, as a `u16` column holds it. */
export const checkInterval: Check = (name, value) => checkInteger(name, value, 1, 0xffff)

/** Makes the check for an object of options, any of which may be left out. */
export function checkGroup(checks: Readonly<Record<string, Check>>): Check {
  const keys = Object.keys(checks)
  return (name, options) => {
    checkKeys(name, options, keys)
    const given = options as Record<string, unknown>
    for (const key in given) if (given[key] !== undefined) checks[key](`${name}.${key}`, given[key])
  }
}

/** Stands for options that were left out, so that hot calls make no object. */
export const NO_OPTIONS = {}

/** Refuses the use of a part, or of a steering behaviour, that a world was composed without. */
export function failWithout(missing: string, use: string, isBehavior = false): never {
  const remedy = isBehavior ? `Add ${missing} to steering({ ... })` : `Add ${missing}() to the parts`
  fail(
    `${use} needs ${missing}, which this world was composed without. ${remedy} in composeAi. It is in prowl-ecs/parts.`,
  )
}

/** Gives an object a property that is left out of its keys, and whose every use is an error. */
export function refuseProperty(object: object, key: string, refusal: () => never): void {
  Object.defineProperty(object, key, { get: refusal, set: refusal })
}
