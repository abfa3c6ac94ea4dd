/** The first size of a search's arrays. It is soon outgrown, which is as well: V8 drops its compiled code the first time that happens. */
export const USUAL_ROOM = 32

/** A binary heap of whole numbers, lowest key first. It allocates only to grow. */
export class Heap {
  size = 0
  /** Set this before `push`. It is a field because V8 would box a fraction that was passed as an argument. */
  key = NaN
  private items = new Int32Array(USUAL_ROOM)
  /** The first is the lowest. */
  keys = new Float64Array(USUAL_ROOM)

  /** What `pop` would return. */
  get first(): number {
    return this.items[0]
  }

  push(item: number): void {
    if (this.size === this.items.length) this.grow()
    const { items, keys, key } = this
    let place = this.size++
    for (let parent = (place - 1) >> 1; place > 0 && keys[parent] > key; place = parent, parent = (place - 1) >> 1) {
      items[place] = items[parent]
      keys[place] = keys[parent]
    }
    items[place] = item
    keys[place] = key
  }

  pop(): number {
    const { items, keys } = this
    const top = items[0]
    const size = --this.size
    const key = keys[size]
    let place = 0
    for (let child = 1; child < size; place = child, child = 2 * place + 1) {
      // The entry that is being moved down is still at `size`, so there is always a second child to compare with.
      child += +(keys[child + 1] < keys[child])
      if (keys[child] >= key) break
      items[place] = items[child]
      keys[place] = keys[child]
    }
    items[place] = items[size]
    keys[place] = key
    return top
  }

  private grow(): void {
    this.items = longer(this.items, this.size + 1)
    this.keys = longer(this.keys, this.size + 1)
  }
}

/** The same array if it has room for so many values, and else a copy that has, with some to spare. */
export function longer<Values extends Int32Array | Float64Array>(values: Values, length: number): Values {
  if (values.length >= length) return values
  const grown = new (values.constructor as new (length: number) => Values)(2 * length)
  grown.set(values)
  return grown
}
