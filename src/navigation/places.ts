import type { Point } from '../index.js'
import { length } from './mesh/cells.js'
import { findPath, type Navigator, type PathOptions } from './navigator.js'
import { Heap } from './search/heap.js'

/** Places are this many radii apart, and never nearer than so many, which leaves avoidance nothing to do. */
export const SPACING = 2.6
const LEAST_SPACING = 2.3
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

export function distanceBetween(first: Point, second: Point): number {
  return length(first.x - second.x, first.y - second.y)
}

/** Discs that others have to keep clear of. None is so large that two which touch are more than a cell apart. */
export class Discs {
  private readonly cells = new Map<string, (Point & { radius: number })[]>()

  constructor(private readonly cellSize: number) {}

  add({ x, y }: Point, radius: number): void {
    const key = `${Math.floor(x / this.cellSize)} ${Math.floor(y / this.cellSize)}`
    this.cells.set(key, [...(this.cells.get(key) ?? []), { x, y, radius }])
  }

  haveRoomFor(point: Point, radius: number): boolean {
    const [column, row] = [Math.floor(point.x / this.cellSize), Math.floor(point.y / this.cellSize)]
    for (let cell = 0; cell < 9; cell++)
      for (const disc of this.cells.get(`${column + (cell % 3) - 1} ${row + Math.floor(cell / 3) - 1}`) ?? [])
        if (distanceBetween(point, disc) < (LEAST_SPACING / 2) * (radius + disc.radius)) return false
    return true
  }
}

interface Candidate extends Point {
  readonly across: number
  readonly down: number
}

/** Places to stand round a centre, by how far they are from it on foot. They are found as they are asked for. */
export class Places {
  private readonly found: Point[] = []
  private readonly foundDiscs: Discs
  private readonly candidates: Candidate[] = []
  private readonly waiting = new Heap()
  private readonly tried = new Set<string>()

  constructor(
    private readonly navigator: Navigator,
    private readonly centre: Point,
    private readonly options: PathOptions,
  ) {
    this.foundDiscs = new Discs(SPACING * navigator.radius)
    this.consider(0, 0)
  }

  /** The nearest so many that are clear of some discs, or all that there are. */
  nearest(count: number, taken: Discs): Point[] {
    const places: Point[] = []
    for (let index = 0; places.length < count && (index < this.found.length || this.findNext()); index++)
      if (taken.haveRoomFor(this.found[index], this.navigator.radius)) places.push(this.found[index])
    return places
  }

  private findNext(): boolean {
    const { radius } = this.navigator
    while (this.waiting.size > 0) {
      const { x, y, across, down } = this.candidates[this.waiting.pop()]
      for (const step of STEPS) this.consider(across + step[0], down + step[1])
      if (!this.foundDiscs.haveRoomFor({ x, y }, radius)) continue
      this.foundDiscs.add({ x, y }, radius)
      this.found.push({ x, y })
      return true
    }
    return false
  }

  /** A point of the lattice that is just inside a wall stands for the nearest outside, so narrow places are filled too. */
  private consider(across: number, down: number): void {
    const key = `${across} ${down}`
    if (this.tried.has(key)) return
    this.tried.add(key)
    const { navigator, centre } = this
    const spacing = SPACING * navigator.radius
    const wanted = { x: centre.x + (across / 2) * spacing, y: centre.y + down * ROW_HEIGHT * spacing }
    const path = findPath(navigator, centre, wanted, this.options)
    const end = path.points[path.points.length - 1]
    const shift = distanceBetween(end, wanted)
    if (shift > spacing) return
    // One that had to be moved comes after its neighbours, so that it does not take the room of two.
    this.waiting.key = path.length + (shift > 0 ? spacing : 0)
    this.waiting.push(this.candidates.push({ ...end, across, down }) - 1)
  }
}
