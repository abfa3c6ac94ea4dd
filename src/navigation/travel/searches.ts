import { sharedBy } from '../../extend/index.js'
import type { LiveAtlas } from '../atlas.js'
import { type Polygon, Spot } from '../mesh/cells.js'
import type { Mesh } from '../mesh/mesh.js'
import type { Box } from '../mesh/shapes.js'
import { DoorRule } from '../search/doors.js'
import { Locator } from '../search/locator.js'
import { Search } from '../search/search.js'
import { type Board, Saved } from './data.js'

/** The memory of a search, which can be large. Whoever finds that another has used it makes its search again. */
class Workings {
  readonly locator: Locator
  readonly search: Search
  user: object | undefined = undefined

  constructor(readonly doors: DoorRule) {
    this.locator = new Locator(doors)
    this.search = new Search(doors)
  }
}

/**
 * A search that outlasts a tick. The board saves its question and its count of steps, and `resume` makes it again
 * from those, at no charge to the budget, so that a restored world goes on as the original does.
 */
export class KeptSearch {
  readonly origin = new Spot()
  readonly search: Search
  private readonly doors: DoorRule
  private readonly workings: Workings
  private readonly start = new Spot()
  private readonly starts: Box = { left: NaN, top: NaN, right: NaN, bottom: NaN }
  /** What `search` was made from. */
  private readonly question = new Float64Array(Saved.Steps).fill(NaN)
  private only: DoorRule['only'] = undefined
  private mesh: Mesh | undefined = undefined
  private revision = 0
  private doorChanges = 0
  private lowestCost = NaN

  /** `at` is where its values are in the board's `searches`. */
  constructor(
    private readonly board: Board,
    private readonly atlas: LiveAtlas,
    readonly at: number,
  ) {
    const create = (): Workings => new Workings(new DoorRule(atlas.doors))
    // A search for one agent is mostly over within its tick, so the worlds of a compiled level take turns with its memory.
    this.workings = at === 0 && atlas.common ? sharedBy(atlas.common.level, Workings, create) : create()
    ;({ doors: this.doors, search: this.search } = this.workings)
  }

  /** Brings the search to where the board says that it is. False if its origin no longer has a place on the mesh. */
  resume(mesh: Mesh): boolean {
    const saved = this.board.searches[0] as readonly number[]
    const { at, doors, question, search } = this
    const isForOne = saved[at + Saved.IsForOne] === 1
    if (this.workings.user !== this) this.mesh = undefined
    this.workings.user = this
    doors.states = this.atlas.doors
    doors.opens = saved[at + Saved.OpensDoors] === 1
    doors.keys = saved[at + Saved.Keys]
    doors.speed = saved[at + Saved.Speed]
    doors.only = isForOne ? this.atlas.doorsNumbered(this.board.onlyDoors[0]) : undefined
    let isSame = mesh === this.mesh && mesh.revision === this.revision && mesh.shapes.lowestCost === this.lowestCost
    isSame &&=
      doors.only === this.only &&
      doors.states.lastingDoorChanges === this.doorChanges &&
      search.steps === saved[at + Saved.Steps]
    for (let field = 0; field < Saved.Steps; field++) isSame &&= question[field] === saved[at + field]
    if (isSame) return true

    this.mesh = undefined
    // Only beginning is paid for. Steps that were taken before have been.
    const { payer } = mesh
    if (saved[at + Saved.Steps] > 0) mesh.payer = undefined
    const isPlaced = this.replay(mesh, saved)
    mesh.payer = payer
    return isPlaced
  }

  private replay(mesh: Mesh, saved: readonly number[]): boolean {
    const { at, doors, question, origin, start, starts, search } = this
    const isForOne = saved[at + Saved.IsForOne] === 1
    origin.x = saved[at + Saved.X]
    origin.y = saved[at + Saved.Y]
    origin.floor = saved[at + Saved.Floor]
    start.floor = saved[at + Saved.StartFloor]
    starts.left = start.x = saved[at + Saved.Left]
    starts.top = start.y = saved[at + Saved.Top]
    starts.right = saved[at + Saved.Right]
    starts.bottom = saved[at + Saved.Bottom]
    if (!this.workings.locator.snap(mesh, origin)) return false
    if (isForOne && this.workings.locator.snap(mesh, start)) search.beginForOne(mesh, origin, start)
    else search.beginForAll(mesh, origin, starts)
    search.advanceTo(saved[at + Saved.Steps])
    for (let field = 0; field < Saved.Steps; field++) question[field] = saved[at + field]
    this.only = doors.only
    this.mesh = mesh
    this.revision = mesh.revision
    this.doorChanges = doors.states.lastingDoorChanges
    this.lowestCost = mesh.shapes.lowestCost
    return true
  }

  get originPolygon(): Polygon {
    return this.origin.polygon as Polygon
  }
}
