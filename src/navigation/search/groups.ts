import { longer } from './heap.js'

/** Sets of ids that only ever merge (union-find). Each id starts in a set of its own. */
export class Groups {
  /** For each id: `stamp` if it has been merged into another set, and then an id that is nearer that set's root. */
  private links = new Int32Array(0)
  private stamp = 1

  clear(): void {
    if (++this.stamp === 0x3fffffff) this.links.fill((this.stamp = 1) - 1)
  }

  rootOf(id: number): number {
    const { links, stamp } = this
    let root = id
    while (2 * root < links.length && links[2 * root] === stamp) root = links[2 * root + 1]
    for (let next = id; next !== root; id = next) {
      next = links[2 * id + 1]
      links[2 * id + 1] = root
    }
    return root
  }

  merge(id: number, into: number): void {
    const own = this.rootOf(id)
    const other = this.rootOf(into)
    if (own === other) return
    this.links = longer(this.links, 2 * own + 2)
    this.links[2 * own] = this.stamp
    this.links[2 * own + 1] = other
  }
}
