const GOLDEN_RATIO_32 = 0x9e3779b9 | 0

/** A bijection on 32 bits in which every input bit affects every output bit. */
export function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad)
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
  return bits ^ (bits >>> 15)
}

export function seedStream(seed: number, stream: number): number {
  return scramble(scramble(scramble(seed | 0) ^ Math.floor(seed / 0x100000000)) + Math.imul(stream, 0x632be5ab))
}

/** Advances the stream in `states[row]` and returns 24 bits, which unlike a fraction can cross a call without being boxed. */
export function nextRandomBits(states: Int32Array, row: number): number {
  const state = (states[row] + GOLDEN_RATIO_32) | 0
  states[row] = state
  return scramble(state) >>> 8
}

/** The same, as a number in [0, 1). */
export function nextRandom(states: Int32Array, row: number): number {
  return nextRandomBits(states, row) / 0x1000000
}

/** Stands for a name wherever an index would change with the order of definitions. Never 0. */
export function hashName(name: string): number {
  let hash = name.length
  for (let index = 0; index < name.length; index++) hash = scramble(hash + GOLDEN_RATIO_32 + name.charCodeAt(index))
  return hash || 1
}
