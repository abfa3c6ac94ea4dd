import type { HostColumn } from '../../components/body.js'
import type { Runtime } from '../runtime.js'
import { RESERVED_WORDS, type SimdExports } from './workspace.js'

type Column = Float32Array | Int32Array

/** Below this many agents, copying columns costs more than SIMD saves. */
const FEW_AGENTS = 32
/** With more entity ids than this to each agent, most lanes would be idle. */
const SPARSEST = 6

/**
 * Copies whole columns into the workspace and back, for kernels that work on four entity ids at a time.
 * Every such kernel has a twin with the same bits, so whether it is used never shows in the results.
 */
export class Lanes {
  /** Entity ids from 0 up to this are copied. */
  extent = 0
  /** The word at which room that is not a column starts. */
  end = 0
  private stride = 0
  private floats = new Float32Array(0)
  private integers = new Int32Array(0)
  /** Views are kept, because making them in every tick would be garbage. */
  private fronts = new WeakMap<Column, Column>()
  private floatSlots: Column[] = []
  private integerSlots: Column[] = []

  /** Makes room for some columns and some more words for each entity id. Returns the kernels, if they are worth using. */
  begin(runtime: Runtime, columns: number, extraWords = 0): SimdExports | undefined {
    const { workspace, roster, Position, Velocity } = runtime
    const extent = roster.highestEntity + 1
    if (!workspace.module || roster.living < FEW_AGENTS || extent > roster.living * SPARSEST) return undefined
    const fits =
      Position.x instanceof Float32Array &&
      Position.y instanceof Float32Array &&
      Velocity.x instanceof Float32Array &&
      Velocity.y instanceof Float32Array
    if (!fits || Math.min(Position.x.length, Position.y.length, Velocity.x.length, Velocity.y.length) < extent)
      return undefined
    // Odd multiples of a cache line keep the columns out of each other's cache sets.
    this.stride = ((extent + 19) & ~15) | 16
    this.end = RESERVED_WORDS + columns * this.stride
    workspace.reserve(this.end + extraWords * this.stride + 256)
    if (extent !== this.extent || workspace.floats !== this.floats) {
      this.extent = extent
      this.floats = workspace.floats
      this.integers = workspace.integers
      this.fronts = new WeakMap()
      this.floatSlots = []
      this.integerSlots = []
    }
    workspace.simd?.setLanes(RESERVED_WORDS * 4, this.stride * 4)
    return workspace.simd
  }

  private slotFor(column: Column, slot: number): Column {
    const start = RESERVED_WORDS + slot * this.stride
    if (column instanceof Float32Array)
      return (this.floatSlots[slot] ??= this.floats.subarray(start, start + this.extent))
    return (this.integerSlots[slot] ??= this.integers.subarray(start, start + this.extent))
  }

  /** `begin` has checked that a host's column is float32. A lazy column that is still empty is left out. */
  put(slot: number, source: HostColumn | Int32Array): void {
    const column = source as Column
    let front = this.fronts.get(column)
    if (!front) this.fronts.set(column, (front = column.subarray(0, this.extent)))
    this.slotFor(column, slot).set(front)
    const tail = RESERVED_WORDS + slot * this.stride + this.extent
    this.integers[tail] = this.integers[tail + 1] = this.integers[tail + 2] = 0
  }

  take(slot: number, target: HostColumn | Int32Array): void {
    ;(target as Column).set(this.slotFor(target as Column, slot))
  }
}
