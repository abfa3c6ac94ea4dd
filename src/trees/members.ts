/** The agents that may be running one tree, in Ref order, so that a tree costs nothing for the rest. */
export class Members {
  /** The place that a loop over them has reached. It moves along when somebody joins before it. */
  cursor = 0
  count = 0
  /** Each one's Ref, and then its entity id. */
  private pairs = new Int32Array(0)

  refAt(place: number): number {
    return this.pairs[2 * place]
  }

  entityAt(place: number): number {
    return this.pairs[2 * place + 1]
  }

  /** One that is there already has its entity id brought up to date. */
  add(ref: number, entity: number): void {
    let place = 0
    for (let end = this.count; place < end;) {
      const middle = (place + end) >> 1
      if (this.refAt(middle) < ref) place = middle + 1
      else end = middle
    }
    if (place === this.count || this.refAt(place) !== ref) this.makeRoom(place)
    this.pairs[2 * place] = ref
    this.pairs[2 * place + 1] = entity
  }

  keep(isKept: (place: number) => boolean): void {
    const { pairs } = this
    let kept = 0
    for (let place = 0; place < this.count; place++) {
      if (!isKept(place)) continue
      pairs[2 * kept] = pairs[2 * place]
      pairs[2 * kept++ + 1] = pairs[2 * place + 1]
    }
    this.count = kept
  }

  private makeRoom(place: number): void {
    if (2 * this.count === this.pairs.length) {
      const grown = new Int32Array(4 * this.count + 16)
      grown.set(this.pairs)
      this.pairs = grown
    }
    this.pairs.copyWithin(2 * place + 2, 2 * place, 2 * this.count++)
    if (place <= this.cursor) this.cursor++
  }
}
