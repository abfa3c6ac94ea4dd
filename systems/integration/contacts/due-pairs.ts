import type { Pairs } from './pairs.js'

/**
 * The pairs that have to be looked at, pass by pass and in their order: all of them at first, and then only those of
 * agents that have been pushed. Most of a crowd is clear after a pass or two, and costs nothing in the rest.
 */
export class DuePairs {
  /** A bit for each pair, for this pass and the next. */
  private now = new Int32Array(0)
  private later = new Int32Array(0)
  private words = 0
  private word = 0
  private current = 0
  /** Each agent's places in the list of pairs form a chain, from `heads` by entity id. A link is one more than a place. */
  private heads = new Int32Array(0)
  private links = new Int32Array(0)

  begin({ list, length }: Pairs, entityIds: number): void {
    const count = length >> 1
    this.words = (count + 31) >> 5
    if (this.heads.length < entityIds) this.heads = new Int32Array(entityIds)
    if (this.links.length < length) {
      this.links = new Int32Array(list.length)
      this.now = new Int32Array((list.length >> 6) + 1)
      this.later = new Int32Array(this.now.length)
    }
    const { heads, links } = this
    for (let at = 0; at < length; at++) heads[list[at]] = 0
    for (let at = 0; at < length; at++) {
      links[at] = heads[list[at]]
      heads[list[at]] = at + 1
    }
    this.later.fill(-1, 0, this.words)
    if (count & 31) this.later[this.words - 1] = -1 >>> (32 - (count & 31))
  }

  beginPass(): void {
    const { now, later } = this
    this.now = later
    this.later = now.fill(0, 0, this.words)
    this.word = 0
  }

  /** The number of the next pair in this pass, or -1. */
  next(): number {
    const { now, words } = this
    let { word } = this
    while (word < words && now[word] === 0) word++
    this.word = word
    if (word === words) return -1
    const lowest = now[word] & -now[word]
    now[word] ^= lowest
    return (this.current = 32 * word + 31 - Math.clz32(lowest))
  }

  /** Makes an agent's pairs due in the next pass, and in this one too if they are still ahead. */
  wake(entity: number): void {
    const { now, later, links, current } = this
    for (let link = this.heads[entity]; link !== 0; link = links[link - 1]) {
      const pair = (link - 1) >> 1
      later[pair >> 5] |= 1 << (pair & 31)
      now[pair >> 5] |= +(pair > current) << (pair & 31)
    }
  }
}
