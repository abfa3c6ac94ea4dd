import { ARRAY_OF_TYPE } from '../../components/columns.js'
import type { Stores } from '../core/index.js'
import { Block, BLOCK_TABLE, CELLS_PER_AGENT, FIRST_BLOCK, PerSegment, SPARE_CELLS, Words } from './layout.js'

/** Where the core's columns live. The core is below the kernels, so it is told. */
export const CORE_BLOCKS = {
  Body: { ref: Block.Ref, kind: Block.Kind, radius: Block.Radius, flags: Block.Flags, random: Block.Random },
  Heading: { x: Block.HeadingX, y: Block.HeadingY },
}

interface SharedKernels {
  setRefTable(shift: number): void
  listGroups(first: number, extent: number): number
}

/** The copy of the level has room for it to grow, up to so many segments for each agent. A larger one is left to the twins. */
const SEGMENTS_PER_AGENT = 64
const LEVEL_GROWTH = 2
const SPARE_SEGMENTS = 384

/** Four SIMD lanes read and write a little past the end. Odd multiples of a cache line keep arrays out of each other's cache sets. */
function padded(words: number): number {
  return ((words + 19) & ~15) | 16
}

/**
 * One world's memory for kernels and their twins: WebAssembly's when SIMD is on, else a plain buffer.
 * It is replaced only when the capacity grows, as the columns in it then are. Parts that a world never uses stay untouched.
 */
export class Workspace<Exports = unknown> {
  floats = new Float32Array(0)
  integers = new Int32Array(0)
  doubles = new Float64Array(0)
  simd: (Exports & SharedKernels) | undefined
  /** The word at which each `Block` starts. */
  starts: number[] = []
  /** How many segments the level has, so that there is room to copy it. */
  countSegments = (): number => 0
  segmentRoom = 0
  /** Starts the kernels on a new memory of at least some bytes. It is undefined in a world that has none. */
  launch: ((bytes: number) => { simd: unknown; buffer: ArrayBuffer } | undefined) | undefined
  private started: (Exports & SharedKernels) | undefined
  private isWanted = true
  private isWaiting = false

  constructor(stores: Stores) {
    stores.beforeGrowing = (capacity) => this.renew(stores, capacity)
  }

  /** Takes new, blank memory, and gives each store the columns that live there. Growing the stores then moves them in. */
  private renew({ all: stores, isSmall }: Stores, capacity: number): void {
    const launch = isSmall ? undefined : this.launch
    this.isWaiting = launch !== this.launch
    const starts: number[] = []
    let end = FIRST_BLOCK / 4
    const add = (block: Block, words: number): void => {
      starts[block] = end
      end += padded(words)
    }
    const residents = stores.flatMap((store) =>
      Object.entries(store.blocks).map(([field, block]) => {
        const Column = ARRAY_OF_TYPE[store.schema[field] as keyof typeof ARRAY_OF_TYPE]
        add(block, Math.ceil((capacity * store.width * Column.BYTES_PER_ELEMENT) / 4))
        return { store, field, block, Column }
      }),
    )
    // The columns of the parts that a world lacks all lie on one block, which stays blank.
    const blank = end
    for (let block = 0; block < Block.X; block++) starts[block] ??= blank
    end += padded(capacity)
    for (let block = Block.X; block <= Block.Distances; block++)
      add(block, block === Block.Starts ? capacity * CELLS_PER_AGENT + SPARE_CELLS : capacity)
    starts[Block.Sums] = starts[Block.Members]
    add(Block.Records, (capacity + 4) * Words.Record)
    add(Block.RefTable, 4 * capacity + 16)
    const room = (this.segmentRoom = launch
      ? Math.min(LEVEL_GROWTH * this.countSegments(), SEGMENTS_PER_AGENT * capacity) + SPARE_SEGMENTS
      : 0)
    add(Block.Capsules, room * PerSegment.Capsules)
    add(Block.SegmentStarts, room * PerSegment.Starts)
    for (let block = Block.SegmentFlags; block <= Block.DiscRadii; block++)
      add(block, block < Block.SegmentEntries ? room : room * PerSegment.Entries)

    const started = launch?.(end * 4)
    const buffer = started?.buffer ?? new ArrayBuffer(Math.ceil(end / 2) * 8)
    this.started = started?.simd as typeof this.simd
    this.useKernels(this.isWanted)
    this.view(buffer)
    this.starts = starts
    starts.forEach((start, block) => (this.integers[BLOCK_TABLE / 4 + block] = start * 4))
    for (const { store, field, block, Column } of residents)
      store.nextColumns[field] = new Column(buffer, starts[block] * 4, capacity * store.width)
  }

  /** Whether there are kernels in use, or will be once the world has enough agents. */
  get isOn(): boolean {
    return this.isWanted && (this.isWaiting || this.started !== undefined)
  }

  /** Switches between the kernels, if there are any, and their twins. Both work on the same memory. */
  useKernels(isWanted: boolean): void {
    this.isWanted = isWanted
    this.simd = isWanted ? this.started : undefined
  }

  free(): void {
    this.simd = this.started = this.launch = undefined
    this.view(new ArrayBuffer(0))
  }

  private view(buffer: ArrayBuffer): void {
    this.floats = new Float32Array(buffer)
    this.integers = new Int32Array(buffer)
    this.doubles = new Float64Array(buffer)
  }
}
