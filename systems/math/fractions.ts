/**
 * The starting value of a field that will hold fractions. V8 lays a field out by its first value, and one that starts
 * as a whole number is laid out again, and its users recompiled, when the first fraction arrives.
 */
export const A_FRACTION: number = 0.5

/**
 * A point that hot code reuses. V8 gives every `{ x, y }` literal one layout, and once any of them has held something
 * other than a number, each fraction that is stored in any is boxed. A class has a layout of its own.
 */
export class ScratchPoint {
  x = A_FRACTION
  y = A_FRACTION
}

/** A list that V8 holds as plain doubles. Code that reads lists of more than one kind boxes what it reads. */
export function listOfFractions(values: ArrayLike<number>, start = 0, end = values.length): number[] {
  const list = [A_FRACTION]
  list.pop()
  for (let index = start; index < end; index++) list.push(values[index])
  return list
}
