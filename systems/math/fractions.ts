/**
 * The starting value of a field that will hold fractions. V8 lays a field out by its first value, and one that starts
 * as a whole number is laid out again, and its users recompiled, when the first fraction arrives.
 */
export const A_FRACTION: number = 0.5
