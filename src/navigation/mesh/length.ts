/** `Math.hypot` is slower, and differs between engines. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y)
}
