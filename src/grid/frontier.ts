const FIRST_ROOM = 256

/** A binary heap of cells, lowest key first. */
export class Frontier {
  size = 0
  private cells = new Int32Array(FIRST_ROOM)
  private keys = new Float64Array(FIRST_ROOM)

  push(cell: number, key: number): void {
    if (this.size === this.cells.length) this.grow()
    const { cells, keys } = this
    let place = this.size++
    for (; place > 0 && keys[(place - 1) >> 1] > key; place = (place - 1) >> 1) {
      cells[place] = cells[(place - 1) >> 1]
      keys[place] = keys[(place - 1) >> 1]
    }
    cells[place] = cell
    keys[place] = key
  }

  pop(): number {
    const { cells, keys } = this
    const first = cells[0]
    const last = --this.size
    let place = 0
    for (let child = 1; child < last; place = child, child = 2 * child + 1) {
      if (keys[child + 1] < keys[child]) child++
      if (keys[child] >= keys[last]) break
      cells[place] = cells[child]
      keys[place] = keys[child]
    }
    cells[place] = cells[last]
    keys[place] = keys[last]
    return first
  }

  private grow(): void {
    const { cells, keys } = this
    this.cells = new Int32Array(2 * cells.length)
    this.keys = new Float64Array(2 * keys.length)
    this.cells.set(cells)
    this.keys.set(keys)
  }
}
