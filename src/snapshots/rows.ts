import type { NumberColumn } from '../../components/columns.js'

type Column = NumberColumn | number[]

/** A stretch of this many rows is copied in one call, which is then quicker than a loop. */
const LONG_RUN = 24

/* There is a loop for each size of value, because one that meets many kinds of array is several times as slow. */

function copyWords(source: Int32Array, target: Int32Array, { from, to }: Pairs, width: number): void {
  if (width === 1) for (let index = 0; index < from.length; index++) target[to[index]] = source[from[index]]
  else
    for (let index = 0; index < from.length; index++)
      for (let at = from[index] * width, place = to[index] * width, end = at + width; at < end;)
        target[place++] = source[at++]
}

function copyBytes(source: Uint8Array, target: Uint8Array, { from, to }: Pairs, width: number): void {
  if (width === 1) for (let index = 0; index < from.length; index++) target[to[index]] = source[from[index]]
  else
    for (let index = 0; index < from.length; index++)
      for (let at = from[index] * width, place = to[index] * width, end = at + width; at < end;)
        target[place++] = source[at++]
}

function copyValues(source: Column, target: Column, { from, to }: Pairs, width: number): void {
  for (let index = 0; index < from.length; index++)
    for (let offset = 0; offset < width; offset++)
      target[to[index] * width + offset] = source[from[index] * width + offset]
}

interface Pairs {
  readonly from: Int32Array
  readonly to: Int32Array
}

function viewOf<View>(
  View: new (buffer: ArrayBufferLike, at: number, length: number) => View,
  column: NumberColumn,
  size: number,
): View {
  return new View(column.buffer, column.byteOffset, column.byteLength / size)
}

/** Rows 0, 1, 2 and so on. */
export function firstRows(count: number): Int32Array {
  const rows = new Int32Array(count)
  for (let row = 0; row < count; row++) rows[row] = row
  return rows
}

/** Copies the same choice of rows between many pairs of columns: each row of `from` to the row at its place in `to`. */
export class RowCopier {
  private readonly all: Pairs
  /** The long stretches, as a source row, a target row and a length each, and then the other rows. */
  private readonly runs: number[] = []
  private readonly rest: Pairs

  constructor(from: Int32Array, to: Int32Array) {
    const rest = { from: new Int32Array(from.length), to: new Int32Array(from.length) }
    let count = 0
    for (let start = 0, end = 1; start < from.length; start = end++) {
      while (end < from.length && from[end] === from[end - 1] + 1 && to[end] === to[end - 1] + 1) end++
      if (end - start >= LONG_RUN) this.runs.push(from[start], to[start], end - start)
      else
        for (let at = start; at < end; at++) {
          rest.from[count] = from[at]
          rest.to[count++] = to[at]
        }
    }
    this.all = { from, to }
    this.rest = { from: rest.from.subarray(0, count), to: rest.to.subarray(0, count) }
  }

  copy(source: Column, target: Column, width = 1): void {
    const { runs, rest } = this
    if (Array.isArray(source) || Array.isArray(target) || source.constructor !== target.constructor)
      return copyValues(source, target, this.all, width)
    for (let at = 0; at < runs.length; at += 3)
      target.set(source.subarray(runs[at] * width, (runs[at] + runs[at + 2]) * width), runs[at + 1] * width)
    const bytes = width * source.BYTES_PER_ELEMENT
    if (rest.from.length === 0) return
    if (source.BYTES_PER_ELEMENT >= 4)
      copyWords(viewOf(Int32Array, source, 4), viewOf(Int32Array, target, 4), rest, bytes / 4)
    else copyBytes(viewOf(Uint8Array, source, 1), viewOf(Uint8Array, target, 1), rest, bytes)
  }
}
