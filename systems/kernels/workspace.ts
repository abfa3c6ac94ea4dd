import { fail } from '../checks.js'
import { WASM_HEX } from './wasm-bytes.js'

/** Addresses are in bytes. See `assembly/` for what each does. */
export interface SimdExports {
  setLanes(base: number, stride: number): void
  sortAgents(
    members: number,
    count: number,
    records: number,
    starts: number,
    scale: number,
    originColumn: number,
    originRow: number,
    columns: number,
    rows: number,
    cap: number,
  ): number
  sumNeighbors(
    records: number,
    sorted: number,
    sums: number,
    starts: number,
    count: number,
    columns: number,
    rows: number,
    cellScale: number,
  ): number
  spendGroup(sums: number, extent: number): void
  spendWander(extent: number, kept: number, joltScale: number): void
  accelerate(extent: number, seconds: number, moves: number): number
  turnHeadings(extent: number): number
  lookAll(settings: number, observers: number, count: number, results: number): void
  listOutside(list: number, extent: number, left: number, top: number, right: number, bottom: number): number
  selectAgents(members: number, length: number): number
  listCandidates(firstRow: number, lastRow: number, firstColumn: number, lastColumn: number): number
}

/** The little of the WebAssembly API that is used here. Its own types come with the DOM's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object
  Memory: new (limits: { initial: number; maximum: number }) => { buffer: ArrayBuffer }
  Instance: new (module: object, imports: object) => { exports: SimdExports }
}

const PAGE_BYTES = 0x10000

/** The first bytes belong to the sight kernel's query and packing table; kernels take turns with the rest. */
export const RESERVED_WORDS = 80

/** Scratch memory for the kernels: WebAssembly's when SIMD is on, else a plain buffer. */
export class Workspace {
  floats = new Float32Array(0)
  integers = new Int32Array(0)
  doubles = new Float64Array(0)
  /** Set once memory has been reserved, so that a world with no use for kernels has no instance. */
  simd: SimdExports | undefined
  readonly module: object | undefined

  constructor(choice: 'auto' | 'simd' | 'js') {
    try {
      if (choice !== 'js')
        this.module = new WebAssembly.Module(Uint8Array.from(WASM_HEX.match(/../g) ?? [], (pair) => parseInt(pair, 16)))
    } catch (cause) {
      if (choice === 'simd')
        fail(`kernels is 'simd', but WebAssembly SIMD is not available here (${String(cause)}). Use 'auto' or 'js'.`)
    }
  }

  /** Makes room for a number of 4-byte words. If that takes more memory, the views are replaced and start blank. */
  reserve(words: number): void {
    if (words <= this.floats.length) return
    const pages = Math.ceil((words * 4.25) / PAGE_BYTES)
    // Growing a memory would detach its buffer, and after one detach V8 checks every typed array access in the process.
    const memory = this.module && new WebAssembly.Memory({ initial: pages, maximum: pages })
    this.simd = this.module && new WebAssembly.Instance(this.module, { env: { memory } }).exports
    const buffer = memory?.buffer ?? new ArrayBuffer(pages * PAGE_BYTES)
    this.floats = new Float32Array(buffer)
    this.integers = new Int32Array(buffer)
    this.doubles = new Float64Array(buffer)
    // For each mask of four lanes, the byte shuffle that moves the lanes that are set to the front.
    for (let mask = 0; mask < 16; mask++) {
      for (let lane = 0, packed = 0; lane < 4; lane++)
        if (mask & (1 << lane)) this.integers[16 + mask * 4 + packed++] = 0x03020100 + 0x04040404 * lane
    }
  }

  /** Copies the start of an array in, without the garbage that `subarray` makes. */
  copyIn(values: Int32Array, count: number, at: number): void {
    const { integers } = this
    for (let index = 0; index < count; index++) integers[at + index] = values[index]
  }
}
