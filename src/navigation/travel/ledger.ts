import { Spot } from '../mesh/cells.js'
import { CommonMeshes } from '../mesh/common.js'
import type { LevelShapes } from '../mesh/level-shapes.js'
import type { Build } from '../mesh/mesh.js'
import { Mesh, type Payer } from '../mesh/mesh.js'
import type { Box, LevelShape } from '../mesh/shapes.js'
import { Square } from '../mesh/squares.js'
import { type Board, Edit, Effect, styleOf } from './data.js'

/** Where a mesh's values are in the board's `meshes`. One that was prepared is never let go. */
const enum Account {
  Radius,
  Style,
  UsedAt,
  IsPrepared,
  Size,
}

/** Where a tile's values are in the board's `paid`: its mesh, its middle, its width and its floor. */
const enum Paid {
  Radius,
  Style,
  X,
  Y,
  Tiles,
  Floor,
  Size,
}

/** What a tile costs in the budget's steps: any tile, one with outlines in it, and each corner of those. */
const STEPS_PER_TILE = 100
const STEPS_PER_CUT_TILE = 800
const STEPS_PER_CORNER = 36
/** Of a shape with more corners than this, most lie in other tiles. */
const MOST_CORNERS = 48
const CIRCLE_CORNERS = 12
/** Beginning a mesh costs a step for so many shapes of the level. */
const SHAPES_PER_STEP = 4
/** A mesh that was not prepared is let go when it has not been used for so many seconds. */
export const IDLE_SECONDS = 60

/** Thrown to end a tick's planning when a tile is needed and the budget is spent. What has been paid for is kept. */
export class BudgetSpent extends Error {}
const BUDGET_SPENT = /* @__PURE__ */ new BudgetSpent()

/** Whether an account, or a tile that is paid for, is of a mesh. Both begin with the same two values. */
function isOf(list: readonly number[], at: number, build: Readonly<Build>): boolean {
  return list[at] === build.radius && list[at + 1] === styleOf(build)
}

function priceOf({ crossings, shapes }: Square): number {
  const cornersOf = ({ shape }: LevelShape): number =>
    shape.shape === 'circle' ? CIRCLE_CORNERS : Math.min(shape.points.length, MOST_CORNERS)
  return crossings === 0
    ? STEPS_PER_TILE
    : shapes.reduce((sum, shape) => sum + STEPS_PER_CORNER * cornersOf(shape), STEPS_PER_CUT_TILE)
}

/**
 * The tiles that a world has paid for out of its budget. That is saved state, and it alone decides how long an agent waits
 * for a path. Whether a tile happens to have been built, by a question or before a restore, makes no difference.
 */
export class Ledger implements Payer {
  /** What is left of this tick's budget. */
  stepsLeft = 0
  /** While it is set, tiles are paid for even beyond the budget, because the work under way cannot be left half done. */
  isCommitted = false
  stamp = 0
  private mesh: Mesh | undefined = undefined
  /** The list that the squares were marked from, and for each mesh the stamp of its marks and the revision that they are true of. */
  private marked: readonly number[] | undefined = undefined
  private marks = new WeakMap<Mesh, { stamp: number; revision: number }>()
  private readonly stamps: { lastStamp: number }
  private readonly place = new Spot()

  constructor(
    private readonly board: Board,
    private readonly meshes: { readonly now: number; readonly common?: CommonMeshes; meshFor(build: Build): Mesh },
  ) {
    this.stamps = meshes.common ?? { lastStamp: 0 }
  }

  /** Whether the world plans for a build. */
  holds(build: Readonly<Build>): boolean {
    return this.accountOf(build) >= 0
  }

  /** Gives a build the `moves` of the first mesh that the world plans for and that is alike, if there is one. */
  findAlike(build: Build, shapes: LevelShapes): void {
    const accounts = this.board.meshes[0]
    for (let at = 0; accounts && at < accounts.length; at += Account.Size) {
      const moves = Math.floor(accounts[at + Account.Style] / 2)
      const isOfSize = accounts[at] === build.radius && accounts[at + Account.Style] === 2 * moves + +build.breaks
      if (!isOfSize || !shapes.areAlike(moves, build.moves)) continue
      build.moves = moves
      return
    }
  }

  private accountOf(build: Readonly<Build>): number {
    const accounts = this.board.meshes[0]
    for (let at = 0; accounts && at < accounts.length; at += Account.Size) if (isOf(accounts, at, build)) return at
    return -1
  }

  /** Puts work on a mesh under the budget, until the next call or `leave`. */
  enter(mesh: Mesh): Mesh {
    const accounts = (this.board.meshes[0] ??= []) as number[]
    let at = this.accountOf(mesh)
    if (at < 0) {
      at = accounts.push(mesh.radius, styleOf(mesh), 0, 0) - Account.Size
      this.stepsLeft -= Math.floor(mesh.shapes.all().length / SHAPES_PER_STEP)
    }
    accounts[at + Account.UsedAt] = this.meshes.now
    if (this.marked !== (this.board.paid[0] ??= [])) this.marks = new WeakMap()
    this.marked = this.board.paid[0]
    const marks = this.marks.get(mesh)
    this.stamp = marks?.revision === mesh.revision ? marks.stamp : ++this.stamps.lastStamp
    if (mesh.markedWith !== this.stamp) this.mark(mesh)
    this.leave()
    mesh.payer = this
    return (this.mesh = mesh)
  }

  leave(): void {
    if (this.mesh) this.mesh.payer = undefined
    this.mesh = undefined
    this.isCommitted = false
  }

  pay(square: Square): void {
    if (this.stepsLeft <= 0 && !this.isCommitted) throw BUDGET_SPENT
    const mesh = this.mesh as Mesh
    this.stepsLeft -= priceOf(square)
    square.paidIn = this.stamp
    ;(this.board.paid[0] as number[]).push(
      mesh.radius,
      styleOf(mesh),
      (square.left + square.right) / 2,
      (square.top + square.bottom) / 2,
      square.size,
      square.floor,
    )
    // It is built now, so that the time goes into the tick that has paid.
    mesh.tileOf(square)
  }

  /** Pays for some squares at once, and keeps their mesh for good. */
  prepay(mesh: Mesh, squares: readonly Square[]): void {
    const { stepsLeft } = this
    this.settle()
    this.enter(mesh)
    this.isCommitted = true
    for (const square of squares) mesh.tileOf(square)
    this.leave()
    this.stepsLeft = stepsLeft
    ;(this.board.meshes[0] as number[])[this.accountOf(mesh) + Account.IsPrepared] = 1
  }

  /** Strikes off the tiles that edits have changed, and returns what it would take to pay for them again. */
  settle(): number {
    const edits = this.board.edits[0] as number[] | undefined
    const boxes: Box[] = []
    for (let at = 0; edits && at < edits.length; at += Edit.Size) {
      if (edits[at + Edit.Effects] & Effect.Reshapes)
        boxes.push({
          left: edits[at + Edit.Left],
          top: edits[at + Edit.Top],
          right: edits[at + Edit.Right],
          bottom: edits[at + Edit.Bottom],
        })
      edits[at + Edit.Effects] &= ~Effect.Reshapes
    }
    if (boxes.length === 0) return 0
    let price = 0

    this.keep((paid, at) => {
      const mesh = this.meshOf(paid, at)
      const leaf = this.leafOf(mesh, paid, at)
      const reach = 2 * mesh.margin
      const isReached = ({ left, top, right, bottom }: Box): boolean =>
        leaf !== undefined &&
        left - reach <= leaf.right &&
        right + reach >= leaf.left &&
        top - reach <= leaf.bottom &&
        bottom + reach >= leaf.top
      if (!leaf || !boxes.some(isReached)) return leaf !== undefined
      price += priceOf(leaf)
      return false
    })
    return price
  }

  /** Builds the tiles that were paid for before a restore, for an overlay to draw. */
  buildPaid(): void {
    const paid = this.board.paid[0] ?? []
    for (let at = 0; at < paid.length; at += Paid.Size) {
      const mesh = this.meshOf(paid, at)
      const leaf = this.leafOf(mesh, paid, at)
      if (leaf) mesh.tileOf(leaf)
    }
  }

  private meshOf(paid: readonly number[], at: number): Mesh {
    const style = paid[at + Paid.Style]
    return this.meshes.meshFor({
      radius: paid[at + Paid.Radius],
      moves: Math.floor(style / 2),
      breaks: style % 2 !== 0,
    })
  }

  /** Lets go of the meshes that have long been idle, and returns true if there were any. */
  expire(): boolean {
    const accounts = this.board.meshes[0] as number[] | undefined
    let hasExpired = false
    for (let at = (accounts?.length ?? 0) - Account.Size; accounts && at >= 0; at -= Account.Size) {
      if (accounts[at + Account.IsPrepared] || this.meshes.now - accounts[at + Account.UsedAt] <= IDLE_SECONDS) continue
      const [radius, style] = accounts.splice(at, Account.Size)
      this.keep((paid, each) => paid[each + Paid.Radius] !== radius || paid[each + Paid.Style] !== style)
      hasExpired = true
    }
    return hasExpired
  }

  /** The list is replaced, which has the squares marked afresh. */
  private keep(isKept: (paid: readonly number[], at: number) => boolean): void {
    const paid = this.board.paid[0] ?? []
    const kept: number[] = []
    for (let at = 0; at < paid.length; at += Paid.Size)
      if (isKept(paid, at)) for (let value = at; value < at + Paid.Size; value++) kept.push(paid[value])
    this.board.paid[0] = kept
  }

  /** Undefined if the square that was paid for is no longer a leaf. */
  private leafOf(mesh: Mesh, paid: readonly number[], at: number): Square | undefined {
    this.place.x = paid[at + Paid.X]
    this.place.y = paid[at + Paid.Y]
    this.place.floor = paid[at + Paid.Floor]
    const leaf = mesh.leafAt(this.place)
    return leaf.size === paid[at + Paid.Tiles] ? leaf : undefined
  }

  private mark(mesh: Mesh): void {
    const paid = this.board.paid[0] as readonly number[]
    const stamp = (mesh.markedWith = this.stamp)
    for (let at = 0; at < paid.length; at += Paid.Size) {
      const leaf = isOf(paid, at, mesh) ? this.leafOf(mesh, paid, at) : undefined
      if (leaf) leaf.paidIn = stamp
    }
    this.marks.set(mesh, { stamp, revision: mesh.revision })
  }
}
