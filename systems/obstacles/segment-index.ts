import { grownTo } from '../core/index.js'
import { Probe } from '../math/index.js'
import { STRIDE, Tiling } from './tiling.js'

/** Up to so many capsules are sorted by insertion, which makes no garbage. */
const FEW = 48

/**
 * Lists capsules (segments with a radius) by the cells that they touch, and is edited in place. Which slot a capsule has
 * depends on the edits that led to it, so `gather` answers by the capsules' shapes alone, and in their order.
 */
export class SegmentIndex {
  /** How many there are, and how many slots have been used. */
  count = 0
  extent = 0
  /** These three are replaced when they grow. `found` has what the latest `gather` found, and `spare` is the caller's to use. */
  capsules = new Float64Array(0)
  found = new Int32Array(0)
  spare = new Int32Array(0)
  readonly tiling = new Tiling()
  /** Each row has one more start than columns. A cell's slots are in `entries`, from its start up to the next one. */
  starts = new Int32Array(0)
  entries = new Int32Array(0)
  /** It goes up with each edit. Each row has the value of the latest one that touched it. */
  revision = 0
  rowRevisions = new Int32Array(0)
  /** Where the room of each row ends, and of all rows. */
  private limits = new Int32Array(0)
  private used = 0
  private row = new Int32Array(0)
  private readonly free: number[] = []
  /** How many capsules the cells were chosen for, or -1 while they are to be chosen again. */
  private fitted = -1
  private stamps = new Int32Array(0)
  private stamp = 0
  private readonly shape = new Probe()
  /** What `spanRows` and `spanRow` give. They are not yet folded onto the table. */
  private firstRow = 0
  private lastRow = 0
  private firstColumn = 0
  private lastColumn = 0
  private isSlanted = false

  /** Adds the capsule that a probe sweeps, and returns its slot. Call `settle` after the last edit. */
  add({ x, y, toX, toY, radius }: Probe, value: number): number {
    const slot = this.free.pop() ?? this.extent++
    if (slot === this.found.length) {
      const room = Math.ceil(1.5 * slot) + 16
      this.capsules = grownTo(this.capsules, room * STRIDE)
      ;[this.found, this.spare, this.stamps] = [0, 0, 0].map(() => new Int32Array(room))
    }
    const { capsules } = this
    const at = slot * STRIDE
    capsules[at] = x
    capsules[at + 1] = y
    capsules[at + 2] = toX
    capsules[at + 3] = toY
    capsules[at + 4] = radius
    capsules[at + 5] = value
    if (++this.count > 2 * this.fitted) this.fitted = -1
    this.editRows(slot, true)
    return slot
  }

  remove(slot: number): void {
    if (4 * --this.count + FEW < this.fitted) this.fitted = -1
    this.editRows(slot, false)
    this.capsules[slot * STRIDE + 4] = NaN
    this.free.push(slot)
  }

  /** Lays the cells out afresh, if the number of capsules has changed by too much for the old ones. */
  settle(): void {
    if (this.fitted < 0) this.layOut()
  }

  /** Puts each capsule whose box, swept along it, meets the probe's into `found`, and returns how many they are. */
  gather(probe: Probe, isSorted = true): number {
    const { capsules, starts, entries, stamps, found } = this
    const { columns, rows } = this.tiling
    const runX = (probe.toX - probe.x) / 2
    const runY = (probe.toY - probe.y) / 2
    const middleX = probe.x + runX
    const middleY = probe.y + runY
    const berth = probe.radius + (Math.abs(middleX) + Math.abs(middleY) + Math.abs(runX) + Math.abs(runY)) * 1e-14
    if (++this.stamp === 0x3fffffff) stamps.fill((this.stamp = 1) - 1)
    const { stamp } = this
    let count = 0
    this.spanRows(probe)
    for (let row = this.firstRow; row <= this.lastRow; row++) {
      if (this.isSlanted) this.spanRow(probe, row)
      const cells = (row & (rows - 1)) * (columns + 1)
      for (let column = this.firstColumn; column <= this.lastColumn; column = (column | (columns - 1)) + 1) {
        const end = starts[cells + (Math.min(this.lastColumn, column | (columns - 1)) & (columns - 1)) + 1]
        for (let entry = starts[cells + (column & (columns - 1))]; entry < end; entry++) {
          const slot = entries[entry]
          const at = slot * STRIDE
          const edgeX = (capsules[at + 2] - capsules[at]) / 2
          const edgeY = (capsules[at + 3] - capsules[at + 1]) / 2
          const apartX = capsules[at] + edgeX - middleX
          const apartY = capsules[at + 1] + edgeY - middleY
          const reach = berth + capsules[at + 4] + (Math.abs(edgeX) + Math.abs(edgeY)) * 1e-14
          const slant = Math.abs(runX * edgeY - runY * edgeX)
          // The two are apart along either axis, or across either of them. The processor could predict no branch here.
          const meets =
            +(Math.abs(apartX) <= reach + Math.abs(runX) + Math.abs(edgeX)) &
            +(Math.abs(apartY) <= reach + Math.abs(runY) + Math.abs(edgeY)) &
            +(Math.abs(runX * apartY - runY * apartX) <= slant + reach * (Math.abs(runX) + Math.abs(runY))) &
            +(Math.abs(edgeX * apartY - edgeY * apartX) <= slant + reach * (Math.abs(edgeX) + Math.abs(edgeY))) &
            +(stamps[slot] !== stamp)
          stamps[slot] = stamp
          if (count < found.length) found[count] = slot
          count += meets
        }
      }
    }
    if (isSorted && count > 1) this.sortFound(count)
    return count
  }

  private comesAfter(slot: number, other: number): boolean {
    const { capsules } = this
    let value = 0
    while (value < STRIDE - 1 && capsules[slot * STRIDE + value] === capsules[other * STRIDE + value]) value++
    return capsules[slot * STRIDE + value] > capsules[other * STRIDE + value]
  }

  /** Shell's sort, which is a plain insertion sort for the few that most probes find. */
  private sortFound(count: number): void {
    const { found } = this
    for (let gap = count > FEW ? count >> 2 : 1; gap > 0; gap = gap === 1 ? 0 : (gap / 3) | 0 | 1) {
      for (let index = gap; index < count; index++) {
        const slot = found[index]
        let place = index
        for (; place >= gap && this.comesAfter(found[place - gap], slot); place -= gap)
          found[place] = found[place - gap]
        found[place] = slot
      }
    }
  }

  /** Finds the rows and columns under a probe's box. If it `isSlanted`, `spanRow` narrows the columns row by row. */
  private spanRows({ x, y, toX, toY, radius }: Probe): void {
    const { tiling } = this
    const firstRow = (this.firstRow = tiling.rowAt(Math.min(y, toY) - radius))
    const firstColumn = (this.firstColumn = tiling.columnAt(Math.min(x, toX) - radius))
    const rows = tiling.rowAt(Math.max(y, toY) + radius) - firstRow
    const columns = tiling.columnAt(Math.max(x, toX) + radius) - firstColumn
    this.lastRow = firstRow + Math.min(rows, tiling.rows - 1)
    this.lastColumn = firstColumn + Math.min(columns, tiling.columns - 1)
    this.isSlanted = rows > 2 && columns > 2 && rows < tiling.rows && y !== toY
  }

  private spanRow(probe: Probe, row: number): void {
    const { tiling } = this
    const rise = probe.toY - probe.y
    const above = tiling.top + row * tiling.cellSize - probe.radius - probe.y
    const enter = Math.min(Math.max(above / rise, 0), 1)
    const leave = Math.min(Math.max((above + tiling.cellSize + 2 * probe.radius) / rise, 0), 1)
    const enterX = probe.x + (probe.toX - probe.x) * enter
    const leaveX = probe.x + (probe.toX - probe.x) * leave
    this.firstColumn = tiling.columnAt(Math.min(enterX, leaveX) - probe.radius)
    this.lastColumn = Math.min(
      tiling.columnAt(Math.max(enterX, leaveX) + probe.radius),
      this.firstColumn + tiling.columns - 1,
    )
  }

  /** Calls a function with each row of the table that a capsule is listed in, while the span has its columns there. */
  private forRowsOf(slot: number, visit: (row: number) => void): void {
    const { capsules, shape, tiling } = this
    const at = slot * STRIDE
    shape.x = capsules[at]
    shape.y = capsules[at + 1]
    shape.toX = capsules[at + 2]
    shape.toY = capsules[at + 3]
    // The margin covers all rounding.
    shape.radius =
      capsules[at + 4] +
      tiling.cellSize * 1e-6 +
      (Math.abs(shape.x) + Math.abs(shape.y) + Math.abs(shape.toX) + Math.abs(shape.toY)) * 1e-12
    this.spanRows(shape)
    for (let row = this.firstRow; row <= this.lastRow; row++) {
      if (this.isSlanted) this.spanRow(shape, row)
      visit(row & (tiling.rows - 1))
    }
  }

  /** A counting sort, which leaves no room to spare. A row that outgrows its room moves to the end. */
  private layOut(): void {
    const slots: number[] = []
    for (let slot = 0; slot < this.extent; slot++) if (this.capsules[slot * STRIDE + 4] >= 0) slots.push(slot)
    this.tiling.fit(this.capsules, slots)
    const { columns, rows } = this.tiling
    const starts = (this.starts = new Int32Array(rows * (columns + 1)))
    let slot = 0
    const tally = (row: number): void => {
      for (let column = this.firstColumn; column <= this.lastColumn; column++)
        starts[row * (columns + 1) + (column & (columns - 1))]++
    }
    for (slot of slots) this.forRowsOf(slot, tally)
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1]
    const entries = (this.entries = new Int32Array((this.used = starts[starts.length - 1])))
    const enter = (row: number): void => {
      for (let column = this.firstColumn; column <= this.lastColumn; column++)
        entries[--starts[row * (columns + 1) + (column & (columns - 1))]] = slot
    }
    for (slot of slots) this.forRowsOf(slot, enter)
    this.limits = Int32Array.from({ length: rows }, (_, row) => starts[row * (columns + 1) + columns])
    this.rowRevisions = new Int32Array(rows).fill(++this.revision)
    this.fitted = this.count
  }

  private editRows(slot: number, isAdded: boolean): void {
    this.revision++
    if (this.fitted >= 0) this.forRowsOf(slot, (row) => this.editRow(row, slot, isAdded))
  }

  /** Writes a row again, with a slot in each cell of the span, or in none. */
  private editRow(row: number, slot: number, isAdded: boolean): void {
    const { starts, firstColumn } = this
    const { columns } = this.tiling
    const cells = row * (columns + 1)
    const first = starts[cells]
    const size = starts[cells + columns] - first
    const span = isAdded ? this.lastColumn - firstColumn + 1 : 0
    if (this.row.length < size) this.row = new Int32Array(2 * size)
    const old = this.row
    for (let index = 0; index < size; index++) old[index] = this.entries[first + index]
    let end = first
    if (first + size + span > this.limits[row]) {
      end = this.used
      this.limits[row] = this.used += 2 * (size + span)
      if (this.used > this.entries.length) this.entries = grownTo(this.entries, Math.ceil(1.25 * this.used))
    }
    const { entries } = this
    for (let column = 0, index = 0; column < columns; column++) {
      starts[cells + column] = end
      for (const next = starts[cells + column + 1] - first; index < next; index++)
        if (old[index] !== slot) entries[end++] = old[index]
      if (((column - firstColumn) & (columns - 1)) < span) entries[end++] = slot
    }
    starts[cells + columns] = end
    this.rowRevisions[row] = this.revision
  }
}
