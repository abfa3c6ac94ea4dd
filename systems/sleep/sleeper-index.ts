import { vectorSchema } from '../../components/body.js'
import type { Columns } from '../../components/columns.js'
import { type Agents, grownTo, type Store, Stores, useStore } from '../core/index.js'
import { A_FRACTION, type Box } from '../math/index.js'

/** An agent is noticed from up to so many of its radii beyond another's reach. */
const EXTENT_RADII = 2
const FIRST_CELL_RADII = 16
/** The cells are halved or doubled when queries meet this many times as many sleepers as cells, or the other way round. */
const IMBALANCE = 8
const FARTHEST_CELL = 1e9
/** The chain of those who are too large or too visible for a cell. */
const EVERYWHERE = 0

const linkSchema = { next: 'i32', previous: 'i32', chain: 'i32', stamp: 'i32', extent: 'f32' } as const

/** Sleepers by where they fell asleep, in chains that hang from a hash table of cells. No result depends on the cells. */
export class SleeperIndex {
  count = 0
  /** What the queries since `begin` have found, each once. */
  found: Int32Array = new Int32Array(0)
  foundCount = 0
  private readonly links: Store<typeof linkSchema>
  private heads = new Int32Array(0)
  private cellSize = A_FRACTION
  /** A box that has held every sleeper. */
  private readonly range = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
  private readonly image = { left: A_FRACTION, top: A_FRACTION, right: A_FRACTION, bottom: A_FRACTION }
  private stamp = 0
  private cellsMet = 0
  private sleepersMet = 0

  constructor(
    stores: Stores,
    private readonly agents: Agents,
    private readonly places: Columns<typeof vectorSchema>,
  ) {
    this.links = stores.add('sleepLinks', linkSchema, { lazy: true, unsaved: true })
  }

  /** For when the columns have been cleared. */
  clear(): void {
    this.count = 0
    this.heads.fill(0)
  }

  add(entity: number, isConspicuous: boolean): void {
    const radius = this.agents.Body.radius[entity]
    useStore(this.links).extent[entity] = isConspicuous ? Infinity : EXTENT_RADII * radius
    if (this.heads.length === 0) this.cellSize = FIRST_CELL_RADII * radius
    if (++this.count >= this.heads.length) this.rehash(4 << (32 - Math.clz32(this.count)))
    this.link(entity)
  }

  remove(entity: number): void {
    const { next, previous, chain } = this.links.columns
    if (previous[entity] === 0) this.heads[chain[entity]] = next[entity]
    else next[previous[entity]] = next[entity]
    if (next[entity] !== 0) previous[next[entity]] = previous[entity]
    this.count--
  }

  /** Starts a run of queries. */
  begin(): void {
    const { cellsMet, sleepersMet } = this
    this.foundCount = 0

    if (++this.stamp === 0x3fffffff) this.links.columns.stamp.fill((this.stamp = 1) - 1)
    if (cellsMet + sleepersMet < 16 * this.heads.length) return
    const factor = cellsMet > IMBALANCE * sleepersMet ? 2 : sleepersMet > IMBALANCE * cellsMet ? 0.5 : 1
    this.cellsMet = this.sleepersMet = 0
    this.cellSize *= factor
    if (factor !== 1) this.rehash(this.heads.length)
  }

  /** Adds any entity to `found`. */
  include(entity: number): void {
    if (this.foundCount === this.found.length) this.found = grownTo(this.found, 2 * this.foundCount + 16)
    this.found[this.foundCount++] = entity
  }

  wasFound(entity: number): boolean {
    return this.links.columns.stamp[entity] === this.stamp
  }

  /** Finds the sleepers that can be noticed from within a box, on either side of a seam. */
  search(box: Box): void {
    const { image, range } = this
    const { halfWidth, halfHeight } = this.agents.seam
    if (halfWidth === Infinity) return this.searchFlat(box)
    for (let shift = 0; shift < 9; shift++) {
      image.left = box.left + 2 * halfWidth * ((shift % 3) - 1)
      image.top = box.top + 2 * halfHeight * (((shift / 3) | 0) - 1)
      image.right = box.right + 2 * halfWidth * ((shift % 3) - 1)
      image.bottom = box.bottom + 2 * halfHeight * (((shift / 3) | 0) - 1)
      if (
        image.left <= range.right &&
        image.right >= range.left &&
        image.top <= range.bottom &&
        image.bottom >= range.top
      )
        this.searchFlat(image)
    }
  }

  private searchFlat(box: Box): void {
    const { cellSize } = this
    // The extent of a sleeper that is in a cell is at most a quarter of that.
    const left = this.cellOf(box.left / cellSize - 0.25)
    const top = this.cellOf(box.top / cellSize - 0.25)
    const right = this.cellOf(box.right / cellSize + 0.25)
    const bottom = this.cellOf(box.bottom / cellSize + 0.25)
    const cells = (right - left + 1) * (bottom - top + 1)
    this.cellsMet += Math.min(cells, this.heads.length) | 0
    this.searchChain(EVERYWHERE, box)
    if (cells >= this.heads.length) for (let chain = 1; chain < this.heads.length; chain++) this.searchChain(chain, box)
    else
      for (let row = top; row <= bottom; row++)
        for (let column = left; column <= right; column++) this.searchChain(this.chainOf(column, row), box)
  }

  private searchChain(chain: number, box: Box): void {
    const { next, stamp, extent } = this.links.columns
    const { x, y } = this.places
    for (let entity = this.heads[chain]; entity !== 0; entity = next[entity]) {
      const reach = extent[entity]
      if (chain !== EVERYWHERE) this.sleepersMet++
      else if (reach < Infinity) this.cellsMet += IMBALANCE
      if (
        !(
          x[entity] + reach >= box.left &&
          x[entity] - reach <= box.right &&
          y[entity] + reach >= box.top &&
          y[entity] - reach <= box.bottom
        ) ||
        stamp[entity] === this.stamp
      )
        continue
      stamp[entity] = this.stamp
      this.include(entity)
    }
  }

  private cellOf(cells: number): number {
    return Math.floor(Math.min(Math.max(cells, -FARTHEST_CELL), FARTHEST_CELL)) | 0
  }

  private chainOf(column: number, row: number): number {
    return (Math.imul(row, 0x9e3779b1) + column) & (this.heads.length - 1) || 1
  }

  private link(entity: number): void {
    const { next, previous, chain, extent } = this.links.columns
    const { heads, range, cellSize } = this
    const x = this.places.x[entity]
    const y = this.places.y[entity]
    const reach = extent[entity]
    chain[entity] =
      4 * reach > cellSize ? EVERYWHERE : this.chainOf(this.cellOf(x / cellSize), this.cellOf(y / cellSize))
    previous[entity] = 0
    next[entity] = heads[chain[entity]]
    if (next[entity] !== 0) previous[next[entity]] = entity
    heads[chain[entity]] = entity
    if (x - reach < range.left) range.left = x - reach
    if (y - reach < range.top) range.top = y - reach
    if (x + reach > range.right) range.right = x + reach
    if (y + reach > range.bottom) range.bottom = y + reach
  }

  private rehash(size: number): void {
    const old = this.heads
    const { next } = this.links.columns
    this.heads = new Int32Array(size)
    for (const first of old) {
      for (let entity = first, after; entity !== 0; entity = after) {
        after = next[entity]
        this.link(entity)
      }
    }
  }
}
