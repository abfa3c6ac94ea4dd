import type { Place } from '../../index.js'
import { Heap } from '../search/heap.js'
import { Discs, distanceBetween, SPACING } from './discs.js'

const ROW_HEIGHT = Math.sqrt(3) / 2
/** The six neighbours on a lattice of triangles, in half steps across and rows down. */
const STEPS = [
  [2, 0],
  [1, 1],
  [-1, 1],
  [-2, 0],
  [-1, -1],
  [1, -1],
] as const

/** The end and the length of a way that was asked for. It ends as near to its goal as it can. */
export type Walk = Place & { readonly length: number }

/** What the level tests of an agent. */
export interface Walker {
  readonly radius: number
  readonly moves: number
  readonly keys: number
}

/** A request for the way between two points. Without a floor, `to` is on the one that a straight walk leads to. With `endOnly` its length is not needed. */
export interface Question {
  readonly walker: Walker
  readonly from: Place
  readonly to: Place
  readonly endOnly: boolean
}

/** Work that can be spread over ticks. It yields a question, and is given the answer, or it yields a number of the budget's steps. */
export type Work<Result> = Generator<Question | number, Result, Walk | undefined>

interface Candidate extends Place {
  readonly across: number
  readonly down: number
}

/** Places to stand round a centre, by how far they are from it on foot. They are found as they are asked for. */
export class Places {
  private readonly radius: number
  private readonly found: Place[] = []
  private readonly foundDiscs: Discs
  private readonly candidates: Candidate[] = []
  private readonly waiting = new Heap()
  private readonly tried = new Set<number>()

  constructor(
    private readonly walker: Walker,
    private readonly centre: Place,
  ) {
    this.radius = walker.radius
    this.foundDiscs = new Discs(SPACING * walker.radius)
  }

  /** The nearest so many that are clear of some discs, or all that there are. */
  *nearest(count: number, taken: Discs): Work<Place[]> {
    const places: Place[] = []
    if (this.tried.size === 0) yield* this.consider(0, 0)
    for (let index = 0; places.length < count && (index < this.found.length || (yield* this.findNext())); index++) {
      if (taken.haveRoomFor(this.found[index], this.radius)) places.push(this.found[index])
      yield 2
    }
    return places
  }

  private *findNext(): Work<boolean> {
    while (this.waiting.size > 0) {
      const { x, y, floor, across, down } = this.candidates[this.waiting.pop()]
      for (const step of STEPS)
        if (!this.tried.has(keyOf(across + step[0], down + step[1])))
          yield* this.consider(across + step[0], down + step[1])
      if (!this.foundDiscs.haveRoomFor({ x, y }, this.radius)) continue
      this.foundDiscs.add({ x, y }, this.radius)
      this.found.push({ x, y, floor })
      return true
    }
    return false
  }

  /** A point of the lattice that is just inside a wall stands for the nearest outside, so narrow places are filled too. */
  private *consider(across: number, down: number): Work<void> {
    const { walker, radius, centre } = this
    const spacing = SPACING * radius
    const wanted = { x: centre.x + (across / 2) * spacing, y: centre.y + down * ROW_HEIGHT * spacing }
    this.tried.add(keyOf(across, down))
    const walk = yield { walker, from: centre, to: wanted, endOnly: false }
    const shift = walk ? distanceBetween(walk, wanted) : Infinity
    if (!walk || shift > spacing) return
    // One that had to be moved comes after its neighbours, so that it does not take the room of two.
    this.waiting.key = walk.length + (shift > 0 ? spacing : 0)
    this.waiting.push(this.candidates.push({ x: walk.x, y: walk.y, floor: walk.floor, across, down }) - 1)
  }
}

function keyOf(across: number, down: number): number {
  return across * 2 ** 20 + down
}
