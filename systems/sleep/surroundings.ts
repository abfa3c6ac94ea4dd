import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import type { Agents, Feature } from '../core/index.js'
import { A_FRACTION } from '../math/index.js'
import { SleeperIndex } from './sleeper-index.js'

/** Agents share a box with those in their square, whose side is about this many times their mean reach. */
const SQUARE_REACHES = 4

/** Where the values of a box are. */
const enum Value {
  Column,
  Row,
  Left,
  Top,
  Right,
  Bottom,
  Size,
}

/** Covers all that the agents who are awake could notice with a few boxes. They follow from those agents alone. */
export class Surroundings {
  private reaches = new Float32Array(0)
  private boxes = new Float64Array(0)
  /** Open addressing: one more than the place of a square's box. */
  private table = new Int32Array(0)
  private readonly box = { left: A_FRACTION, top: A_FRACTION, right: A_FRACTION, bottom: A_FRACTION }
  private scale = A_FRACTION

  constructor(private readonly agents: Agents) {}

  /** Has the index find the sleepers in them. */
  search(features: readonly Feature<object>[], index: SleeperIndex): void {
    const { length, entities } = this.agents.roster.active
    if (this.reaches.length < length) {
      this.reaches = new Float32Array(entities.length)
      this.boxes = new Float64Array(entities.length * Value.Size)
      this.table = new Int32Array(2 << (32 - Math.clz32(entities.length)))
    }
    this.reaches.fill(0, 0, length)
    for (let place = 0; place < features.length; place++) features[place].extendReach?.(this.reaches)
    this.chooseScale()
    const { box, boxes } = this
    index.begin()
    for (let at = 0, end = this.cover(); at < end; at += Value.Size) {
      box.left = boxes[at + Value.Left]
      box.top = boxes[at + Value.Top]
      box.right = boxes[at + Value.Right]
      box.bottom = boxes[at + Value.Bottom]
      index.search(box)
    }
  }

  private chooseScale(): void {
    const { reaches } = this
    const { entities, length } = this.agents.roster.active
    const { flags } = this.agents.Body
    let count = 0
    this.scale = 0
    for (let place = 0; place < length; place++) {
      if (flags[entities[place]] & Flag.Asleep) reaches[place] = 0
      if (!(reaches[place] > 0 && reaches[place] < Infinity)) continue
      // The mean of the inverses is not thrown by one that sees very far.
      this.scale += 1 / reaches[place]
      count++
    }
    this.scale /= SQUARE_REACHES * count || 1
  }

  /** Returns how many values the boxes take. */
  private cover(): number {
    const { reaches, boxes, table, scale } = this
    const { entities, length } = this.agents.roster.active
    const { x: positionX, y: positionY } = this.agents.Position
    const mask = (2 << (32 - Math.clz32(length))) - 1
    let end = 0
    table.fill(0, 0, mask + 1)
    for (let place = 0; place < length; place++) {
      const reach = reaches[place]
      const x = positionX[entities[place]]
      const y = positionY[entities[place]]
      if (!(reach > 0 && Math.abs(x) + Math.abs(y) < LARGEST_COORDINATE)) continue
      const column = Math.floor(x * scale) | 0
      const row = Math.floor(y * scale) | 0
      let slot = (Math.imul(row, 0x9e3779b1) + column) & mask
      while (table[slot] !== 0 && (boxes[table[slot] - 1] !== column || boxes[table[slot] - 1 + Value.Row] !== row))
        slot = (slot + 1) & mask
      if (table[slot] === 0) {
        table[slot] = end + 1
        boxes[end] = column
        boxes[end + Value.Row] = row
        boxes[end + Value.Left] = boxes[end + Value.Right] = x
        boxes[end + Value.Top] = boxes[end + Value.Bottom] = y
        end += Value.Size
      }
      const at = table[slot] - 1
      if (x - reach < boxes[at + Value.Left]) boxes[at + Value.Left] = x - reach
      if (y - reach < boxes[at + Value.Top]) boxes[at + Value.Top] = y - reach
      if (x + reach > boxes[at + Value.Right]) boxes[at + Value.Right] = x + reach
      if (y + reach > boxes[at + Value.Bottom]) boxes[at + Value.Bottom] = y + reach
    }
    return end
  }
}
