import type { Place } from '../../components/body.js'
import { hashName } from '../math/index.js'

/** A place that is claimed. Others' spots keep `apart` from it. */
export interface HeldPlace extends Readonly<Required<Place>> {
  readonly apart: number
}

/** Where a place's values are in its holder's `places`. */
export const enum Placed {
  Key,
  X,
  Y,
  Floor,
  Apart,
  Size,
}

/** What stands for a place where a claim has a Ref. It is below 0, and has 52 bits, so that no two places share one. */
export function keyOfPlace({ x, y, floor }: Readonly<Required<Place>>): number {
  const name = `${Math.fround(x)} ${Math.fround(y)} ${floor}`
  return -1 - (hashName(name) >>> 6) * 2 ** 26 - (hashName(`${name} ${name}`) >>> 6)
}

export function listPlaces(values: readonly number[] = []): (HeldPlace & { key: number })[] {
  return Array.from({ length: values.length / Placed.Size }, (_, index) => {
    const [key, x, y, floor, apart] = values.slice(index * Placed.Size)
    return { key, x, y, floor, apart }
  })
}
