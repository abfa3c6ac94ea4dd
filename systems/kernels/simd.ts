import { WASM_HEX } from './wasm-bytes.js'

/** See `assembly/` for what each does. A count is of the roster, and an extent of entity ids. */
export interface SimdExports {
  setRefTable(shift: number): void
  setLevel(left: number, top: number, scale: number, columns: number, rows: number): void
  selectAgents(count: number, kinds: number): number
  sortAgents(
    members: number,
    columnScale: number,
    rowScale: number,
    originColumn: number,
    originRow: number,
    columns: number,
    rows: number,
    cap: number,
  ): number
  writeRecords(members: number): number
  sumNeighbors(
    members: number,
    columns: number,
    rows: number,
    rowScale: number,
    slices: number,
    mixedKinds: number,
  ): number
  listObservers(count: number, tick: number, slots: number): number
  lookAll(
    kind: number,
    observers: number,
    cellSize: number,
    originColumn: number,
    originRow: number,
    columns: number,
    rows: number,
  ): void
  followUpAll(observers: number): void
  clearForces(extent: number): number
  forgetHindrances(extent: number): void
  spendGroup(extent: number): void
  spendWander(extent: number, kept: number, joltScale: number): void
  spendChase(
    count: number,
    bit: number,
    tickRate: number,
    stuckTicks: number,
    avoiding: number,
    inspected: number,
  ): number
  accelerate(extent: number, seconds: number, moves: number): number
  moveInTheOpen(
    count: number,
    seconds: number,
    hasPolygons: number,
    left: number,
    top: number,
    width: number,
    height: number,
  ): number
  listOutside(extent: number, left: number, top: number, right: number, bottom: number): number
  turnHeadings(extent: number): number
}

/** The little of the WebAssembly API that is used here. Its own types come with the DOM's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object
  Memory: new (limits: { initial: number; maximum: number }) => { buffer: ArrayBuffer }
  Instance: new (module: object, imports: object) => { exports: SimdExports }
}

const PAGE_BYTES = 0x10000
let decoded: Uint8Array | undefined

/** Throws where WebAssembly SIMD is missing or forbidden. */
export function compileKernels(): object {
  decoded ??= Uint8Array.from(WASM_HEX.match(/../g) ?? [], (pair) => parseInt(pair, 16))
  return new WebAssembly.Module(decoded)
}

/** The kernels on a new memory of at least some bytes. Throws if the engine has no room for it. */
export function startKernels(module: object, bytes: number): { simd: SimdExports; buffer: ArrayBuffer } {
  const pages = Math.ceil(bytes / PAGE_BYTES)
  // Growing a memory would detach its buffer, and after one detach V8 checks every typed array access in the process.
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages })
  return { simd: new WebAssembly.Instance(module, { env: { memory } }).exports, buffer: memory.buffer }
}
