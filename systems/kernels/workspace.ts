import { ARRAY_OF_TYPE, type Store } from '../../components/columns.js'
import { fail } from '../checks.js'
import { CELLS_PER_AGENT, SPARE_CELLS } from '../spatial/grid.js'
import { FIRST_LANE, Lane, LANE_TABLE, Words } from './layout.js'
import { RESIDENTS } from './residents.js'
import { compileKernels, type SimdExports, startKernels } from './simd.js'

/** A level with more pieces than this for each agent costs more to copy than the kernels save. */
export const PIECES_PER_AGENT = 4

/** Room for the copy of a level: a generous guess for each piece that it has now, and some for pieces to come. */
const WORDS_PER_PIECE = 48
const SPARE_WORDS = 16384

/** Four lanes read and write a little past the end. Odd multiples of a cache line keep arrays out of each other's cache sets. */
function padded(words: number): number {
  return ((words + 19) & ~15) | 16
}

/**
 * One world's memory for kernels and their twins: WebAssembly's when SIMD is on, else a plain buffer.
 * It is replaced only when the capacity grows, as the columns in it then are. Parts that a world never uses stay untouched.
 */
export class Workspace {
  floats = new Float32Array(0)
  integers = new Int32Array(0)
  doubles = new Float64Array(0)
  simd: SimdExports | undefined
  /** The word at which each `Lane` starts. */
  starts: number[] = []
  private readonly module: object | undefined

  constructor(private readonly choice: 'auto' | 'simd' | 'js') {
    if (choice !== 'js') this.module = this.attempt(compileKernels)
  }

  private attempt<Result>(action: () => Result): Result | undefined {
    try {
      return action()
    } catch (cause) {
      if (this.choice !== 'simd') return undefined
      fail(`kernels is 'simd', but WebAssembly SIMD is not available here (${String(cause)}). Use 'auto' or 'js'.`)
    }
  }

  /** Takes new, blank memory, and gives each resident column its next home there. Growing the stores then moves them in. */
  renew(stores: readonly Store[], capacity: number, pieces: number): void {
    const starts: number[] = []
    let end = FIRST_LANE / 4
    const add = (lane: Lane, words: number): void => {
      starts[lane] = end
      end += padded(words)
    }
    const residents = stores.flatMap((store) =>
      Object.entries(RESIDENTS[store.name] ?? {}).map(([field, lane]) => {
        const Column = ARRAY_OF_TYPE[store.schema[field] as keyof typeof ARRAY_OF_TYPE]
        add(lane, Math.ceil((capacity * store.width * Column.BYTES_PER_ELEMENT) / 4))
        return { store, field, lane, Column }
      }),
    )
    for (let lane = Lane.X; lane <= Lane.Distances; lane++)
      add(lane, lane === Lane.Starts ? capacity * CELLS_PER_AGENT + SPARE_CELLS : capacity)
    starts[Lane.Sums] = starts[Lane.Members]
    starts[Lane.Records] = starts[Lane.RefTable] = end
    end += capacity * Words.Record + Math.min(pieces, PIECES_PER_AGENT * capacity) * WORDS_PER_PIECE + SPARE_WORDS

    const { module } = this
    const started = module && this.attempt(() => startKernels(module, end * 4))
    const buffer = started?.buffer ?? new ArrayBuffer(Math.ceil(end / 2) * 8)
    this.simd = started?.simd
    this.floats = new Float32Array(buffer)
    this.integers = new Int32Array(buffer)
    this.doubles = new Float64Array(buffer)
    this.starts = starts
    starts.forEach((start, lane) => this.place(lane, start))
    for (const { store, field, lane, Column } of residents)
      store.homes[field] = new Column(buffer, starts[lane] * 4, capacity * store.width)
  }

  /** Tells the kernels at which word a lane starts. */
  place(lane: Lane, start: number): void {
    this.integers[LANE_TABLE / 4 + lane] = start * 4
  }
}
