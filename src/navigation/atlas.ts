import { extensionColumns, levelCache, type LevelCache, type LevelView, levelViewOf } from '../extend/index.js'
import type { Ai, Bounds, CheckedLevel, Door, LevelEdit } from '../index.js'
import { CommonMeshes } from './mesh/common.js'
import { LevelShapes } from './mesh/level-shapes.js'
import type { Build } from './mesh/mesh.js'
import { Mesh } from './mesh/mesh.js'
import { describeShape, type LevelShape, shapesOfEdit } from './mesh/shapes.js'
import { FloorPlan } from './rooms.js'
import type { DoorStates } from './search/doors.js'
import { Flood } from './search/flood.js'
import { Planner } from './search/planner.js'
import { Blocker, type Board, boardSchema, NAVIGATION } from './travel/data.js'
import { IDLE_SECONDS, Ledger } from './travel/ledger.js'

/** A mesh that only questions use goes when it has long been idle, or when there are too many. */
const MOST_MESHES = 16
/** So dear that a path takes a detour of some hundreds of radii to keep off a blocker. */
const BLOCKER_COST = 200

/** A world goes back to a compiled level's meshes once its level has been the same again for so long. */
const REJOINING_SECONDS = 10

interface Entry {
  mesh: Mesh
  usedAt: number
  prepared: boolean
}

/** All that navigation works out from one level. None of it is saved, and none of it changes a result. */
export class Atlas<Doors extends DoorStates = DoorStates> implements LevelCache {
  /** For questions, which are answered at once. `goTo` has a planner of its own. */
  readonly planner: Planner
  shapes: LevelShapes
  /** It is there for a compiled level. Its shapes and meshes are used for as long as nothing differs from that. */
  readonly common: CommonMeshes | undefined
  private changedAt = 0
  /** Seconds of the world's time. */
  now = 0
  /** It is there in a world with `navigation()`. */
  ledger: Ledger | undefined = undefined
  /** Those that are not in use. A question may be asked from inside another. */
  readonly floods: Flood[] = []
  private entries: Entry[] = []
  private plan: FloorPlan | undefined = undefined
  private blockerList: readonly number[] | undefined = undefined
  private blockers = new Map<string, LevelShape>()

  constructor(
    private readonly home: { readonly level: CheckedLevel },
    readonly doors: Doors,
  ) {
    this.planner = new Planner(doors)
    this.common = CommonMeshes.of(home.level)
    this.shapes = this.common?.shapes ?? new LevelShapes(home.level)
  }

  get floorPlan(): FloorPlan {
    return (this.plan ??= new FloorPlan(this.home.level))
  }

  /** The mesh of just that build. */
  meshFor(build: Readonly<Build>): Mesh {
    let entry: Entry | undefined
    for (let index = 0; index < this.entries.length && !entry; index++) {
      const { radius, moves, breaks } = this.entries[index].mesh
      if (radius === build.radius && moves === build.moves && breaks === build.breaks) entry = this.entries[index]
    }
    entry ??= this.addMesh(build)
    entry.usedAt = this.now
    return entry.mesh
  }

  /** Changes a build to one that the world plans for, if the level cannot tell the two apart. It goes by saved state alone. */
  share(build: Build): Build {
    build.breaks &&= this.shapes.breakableCount > 0
    this.ledger?.findAlike(build, this.shapes)
    return build
  }

  /** For a question, whose answer is the same on any mesh that is alike. It changes `build`. */
  meshAlike(build: Build): Mesh {
    const { radius, moves, breaks } = this.share(build)
    const isAlike = ({ mesh }: Entry): boolean =>
      mesh.radius === radius && mesh.breaks === breaks && this.shapes.areAlike(mesh.moves, moves)
    return this.meshFor(this.ledger?.holds(build) ? build : (this.entries.find(isAlike)?.mesh ?? build))
  }

  prepare(build: Build): void {
    const mesh = this.meshFor(this.share(build))
    const squares = mesh.prepare()
    this.ledger?.prepay(mesh, squares)
    for (const entry of this.entries) entry.prepared ||= entry.mesh === mesh
  }

  dropIdleMeshes(): void {
    const { common } = this
    if (common && this.shapes !== common.shapes && Math.abs(this.now - this.changedAt) > REJOINING_SECONDS) {
      this.changedAt = this.now
      if (this.blockers.size === 0 && this.home.level === common.level) this.useShapes(common.shapes)
    }
    for (let index = this.entries.length - 1; index >= 0; index--) {
      const entry = this.entries[index]
      if (Math.abs(this.now - entry.usedAt) > IDLE_SECONDS && this.isSpare(entry)) this.entries.splice(index, 1)
    }
  }

  edited(edit: LevelEdit): void {
    if (edit.type === 'door') return
    if (edit.type === 'doorway') this.plan = undefined
    this.beginChange()
    // A link's tiles are found by its shapes, so those are forgotten last.
    if (edit.before) this.tellMeshes(this.shapes.of(edit.before), false)
    if (edit.before) this.shapes.remove(edit.before)
    if (edit.after) this.tellMeshes(this.shapes.add(edit.after, shapesOfEdit(edit, 'after')), true)
  }

  /** Makes the ground dear round each agent that is known to block a way. */
  setBlockers(list: readonly number[] | undefined): void {
    if (list !== this.blockerList) this.replaceBlockers(list)
  }

  *outlines(view: Bounds, radius: number, moves: number, shown = 0): Iterable<readonly number[]> {
    this.ledger?.buildPaid()
    const misfit = ({ mesh }: Entry): number =>
      Math.abs(mesh.radius - radius) + (this.shapes.areAlike(mesh.moves, moves) ? 0 : radius)
    const nearest = (best: Entry, entry: Entry): Entry => (misfit(entry) < misfit(best) ? entry : best)
    for (const { left, top, right, bottom, floor, polygons } of this.entries.length > 0
      ? this.entries.reduce(nearest).mesh.built
      : []) {
      if (
        floor !== shown ||
        left > view.x + view.width ||
        right < view.x ||
        top > view.y + view.height ||
        bottom < view.y
      )
        continue
      for (const { points } of polygons) yield points
    }
  }

  private replaceBlockers(list: readonly number[] | undefined): void {
    const old = this.blockers
    this.blockerList = list
    this.blockers = new Map()
    for (let at = 0; list && at < list.length; at += Blocker.Size) {
      const [, x, y, radius, floor] = list.slice(at, at + Blocker.Size)
      const key = `${x} ${y} ${radius} ${floor}`
      this.blockers.set(
        key,
        old.get(key) ??
          describeShape({ shape: { shape: 'circle', x, y, radius }, role: 'ground', value: BLOCKER_COST, floor }),
      )
    }
    if (old.size + this.blockers.size > 0) this.beginChange()
    for (const [key, blocker] of old) if (!this.blockers.has(key)) this.tellMeshes(this.shapes.remove(blocker), false)
    for (const [key, blocker] of this.blockers)
      if (!old.has(key)) this.tellMeshes(this.shapes.add(blocker, [blocker]), true)
  }

  private beginChange(): void {
    const { common } = this
    this.changedAt = this.now
    if (this.shapes === common?.shapes) this.useShapes(new LevelShapes(common.level, common.shapes))
  }

  private useShapes(shapes: LevelShapes): void {
    this.shapes = shapes
    for (const entry of this.entries) entry.mesh = this.createMesh(entry.mesh)
  }

  private createMesh(build: Readonly<Build>): Mesh {
    const model = this.common?.meshFor(build)
    return model?.shapes === this.shapes ? model : new Mesh(this.shapes, build, model)
  }

  private tellMeshes(shapes: readonly LevelShape[], present: boolean): void {
    for (const { mesh } of this.entries) for (const shape of shapes) mesh.change(shape, present)
  }

  private isSpare({ prepared, mesh }: Entry): boolean {
    return !prepared && !this.ledger?.holds(mesh)
  }

  private addMesh(build: Readonly<Build>): Entry {
    const spare = this.entries
      .filter((entry) => this.isSpare(entry))
      .sort((first, second) => first.usedAt - second.usedAt)
    if (spare.length >= MOST_MESHES) this.entries = this.entries.filter((entry) => entry !== spare[0])
    const entry = { mesh: this.createMesh(build), usedAt: this.now, prepared: false }
    this.entries.push(entry)
    return entry
  }
}

/** The atlas of a running world. */
export class LiveAtlas extends Atlas<LevelView> {
  private readonly board: Board | undefined
  private numbers: readonly number[] | undefined = undefined
  private numbered: readonly Door[] | undefined = undefined

  constructor(private readonly ai: Ai) {
    super(ai, levelViewOf(ai))
    this.board = extensionColumns(ai, NAVIGATION, {}, boardSchema)?.world
    this.ledger = this.board && new Ledger(this.board, this)
  }

  /** The doors whose places are in the board's `onlyDoors`. It gives the same list for as long as that is the same. */
  doorsNumbered(numbers: readonly number[] | undefined): readonly Door[] | undefined {
    if (numbers !== this.numbers) this.numbered = numbers?.slice(1).map((number) => this.ai.level.doors[number])
    this.numbers = numbers
    return this.numbered
  }

  catchUp(): this {
    this.now = Math.floor(this.ai.tick / this.ai.tickRate)
    this.setBlockers(this.board?.plugs[0])
    return this
  }
}

function createAtlas(ai: Ai): LiveAtlas {
  return new LiveAtlas(ai)
}

export function atlasOf(ai: Ai): LiveAtlas {
  return levelCache(ai, createAtlas).catchUp()
}
