import { grownTo } from '../core/index.js'

/** What is needed of a message to order it. */
export interface Timed {
  /** Its number in the pool, where 0 is none. */
  readonly index: number
  readonly id: number
  readonly due: number
  /** Its place in the heap, or `IN_LINE`; -1 while it is in neither. */
  place: number
  /** Its neighbours in the line. */
  earlier: number
  later: number
}

const IN_LINE = 0x3fffffff

function precedes(first: Timed, second: Timed): boolean {
  return first.due < second.due || (first.due === second.due && first.id < second.id)
}

/**
 * Messages by due tick, and then by sending order. Most arrive in that order already, and join the end of a line at
 * no cost; the rest go into a binary heap. The line is a ring through the pool's first entry, which is no message.
 */
export class DueOrder<Message extends Timed> {
  private heap: Int32Array = new Int32Array(0)
  private heapSize = 0

  constructor(private readonly pool: readonly Message[]) {}

  first(): Message | undefined {
    const { pool } = this
    const inLine = pool[0].later === 0 ? undefined : pool[pool[0].later]
    if (this.heapSize === 0) return inLine
    return inLine && precedes(inLine, pool[this.heap[0]]) ? inLine : pool[this.heap[0]]
  }

  add(message: Message): void {
    const { pool } = this
    const last = pool[pool[0].earlier]
    if (last.index === 0 || precedes(last, message)) {
      message.place = IN_LINE
      message.earlier = last.index
      message.later = 0
      last.later = pool[0].earlier = message.index
      return
    }
    if (this.heapSize === this.heap.length) this.heap = grownTo(this.heap, this.heapSize * 2 + 64)
    this.settle(message, this.heapSize++)
  }

  remove(message: Message): void {
    const { pool } = this
    if (message.place === IN_LINE) {
      pool[message.earlier].later = message.later
      pool[message.later].earlier = message.earlier
    } else {
      const last = pool[this.heap[--this.heapSize]]
      if (last !== message) this.settle(last, message.place)
    }
    message.place = -1
  }

  /** Moves a message from a vacant place in the heap to where it belongs. */
  private settle(message: Message, place: number): void {
    const { heap, pool, heapSize } = this
    while (place > 0 && precedes(message, pool[heap[(place - 1) >> 1]])) {
      this.put(pool[heap[(place - 1) >> 1]], place)
      place = (place - 1) >> 1
    }
    for (let child = place * 2 + 1; child < heapSize; child = place * 2 + 1) {
      if (child + 1 < heapSize && precedes(pool[heap[child + 1]], pool[heap[child]])) child++
      if (!precedes(pool[heap[child]], message)) break
      this.put(pool[heap[child]], place)
      place = child
    }
    this.put(message, place)
  }

  private put(message: Message, place: number): void {
    this.heap[place] = message.index
    message.place = place
  }
}
