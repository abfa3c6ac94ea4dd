import type { Box } from '../mesh/shapes.js'
import { Heap, longer } from '../search/heap.js'
import type { Traffic } from './traffic.js'

/** Where a goal's values are in the table. */
const enum Goal {
  /** One of the agents that have it, or 0 for a free place. */
  Entity,
  Crowd,
  Size,
}

/** One tick's travellers: those who wait, in their turn, and how many have each goal. It is built afresh in each tick. */
export class Queue {
  /** The travellers' entities, in order of creation. */
  entities = new Int32Array(0)
  count = 0
  /** The followers whose turn it is to be shown the way to their leaders. */
  followers = new Int32Array(0)
  followerCount = 0
  /** The members of groups that have yet to be given their places. */
  unplaced = new Int32Array(0)
  unplacedCount = 0
  private readonly turns = new Heap()
  /** A hash table with open addressing. `mask` is 0 until it is first needed in a tick. */
  private goals = new Int32Array(0)
  private mask = 0

  constructor(private readonly traffic: Traffic) {}

  clear(): void {
    this.entities = longer(this.entities, this.traffic.bodies.awakeCount)
    this.followers = longer(this.followers, this.traffic.bodies.awakeCount)
    this.unplaced = longer(this.unplaced, this.traffic.bodies.awakeCount)
    this.count = this.followerCount = this.unplacedCount = this.turns.size = this.mask = 0
  }

  add(entity: number): void {
    const turn = this.traffic.travellers.queued[entity]
    this.entities[this.count++] = entity
    if (turn === 0) return
    this.turns.key = turn
    this.turns.push(entity)
  }

  addUnplaced(entity: number): void {
    this.unplaced[this.unplacedCount++] = entity
  }

  /** The agent that has waited longest, or 0. */
  takeNext(): number {
    return this.turns.size > 0 ? this.turns.pop() : 0
  }

  /** How many travellers have an agent's goal. */
  crowdOf(entity: number): number {
    if (this.mask === 0) this.countCrowds()
    return this.goals[this.placeOf(entity) + Goal.Crowd]
  }

  /** Widens a box to hold all who wait with an agent's goal. */
  addWaiting(first: number, box: Box): void {
    const { travellers, components } = this.traffic
    const { x, y } = components.Position
    for (let place = 0; place < this.count; place++) {
      const entity = this.entities[place]
      if (travellers.queued[entity] === 0 || !this.hasSameGoal(entity, first)) continue
      if (x[entity] < box.left) box.left = x[entity]
      if (x[entity] > box.right) box.right = x[entity]
      if (y[entity] < box.top) box.top = y[entity]
      if (y[entity] > box.bottom) box.bottom = y[entity]
    }
  }

  private hasSameGoal(entity: number, other: number): boolean {
    const { x, y, floor, target } = this.traffic.travellers
    return (
      x[entity] === x[other] &&
      y[entity] === y[other] &&
      floor[entity] === floor[other] &&
      target[entity] === target[other]
    )
  }

  private placeOf(entity: number): number {
    const { goals, mask } = this
    const { x, y } = this.traffic.travellers
    // Sixteenths of a unit keep goals apart in levels that are measured in metres.
    let place = (Math.imul(Math.imul(x[entity] * 16, 0x2c1b3c6d) ^ (y[entity] * 16), 0x297a2d39) >>> 12) & mask
    while (goals[place * Goal.Size] !== 0 && !this.hasSameGoal(entity, goals[place * Goal.Size]))
      place = (place + 1) & mask
    return place * Goal.Size
  }

  private countCrowds(): void {
    for (this.mask = 1; this.mask < 2 * this.count;) this.mask = 2 * this.mask + 1
    const size = (this.mask + 1) * Goal.Size
    const goals = (this.goals = longer(this.goals, size).fill(0, 0, size))
    for (let index = 0, place = 0; index < this.count; index++) {
      const entity = this.entities[index]
      if (index === 0 || !this.hasSameGoal(entity, goals[place + Goal.Entity])) place = this.placeOf(entity)
      goals[place + Goal.Entity] = entity
      goals[place + Goal.Crowd]++
    }
  }
}
