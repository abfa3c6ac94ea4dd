import type { Ref } from '../../../components/columns.js'
import { Flag, Segment } from '../../../components/flags.js'
import { areApart, offsetBetween } from '../../../systems/core/index.js'
import { Grid } from '../../../systems/grid/index.js'
import { Probe, ScratchPoint } from '../../../systems/math/index.js'
import { gatherSolid, insidePolygon, measureGap, probeAs } from '../../../systems/obstacles/index.js'
import { type AuditCheck, type Inquiry, rounded, Spell } from './inquiry.js'

/** An agent is inside something once it is in by this share of its radius, or of the smaller of two. */
const DEEP = 0.5
const WALL_SECONDS = 1
const OVERLAP_SECONDS = 3
/** Two solid agents are up against each other within this many times their two radii. */
const TOUCHING = 1.6

interface Watch {
  readonly x: number
  readonly y: number
  hasMoved: boolean
  readonly inWall: Spell
  readonly overlap: Spell
  partner: number
}

/** Finds agents inside walls and inside each other, and tells the other checks who is in a crowd. */
export class BodyCheck implements AuditCheck {
  private readonly watches = new Map<Ref, Watch>()
  private readonly grid: Grid
  private readonly probe = new Probe()
  /** By entity id, for this round: the solid agent that each is deepest inside, and whether it is up against any. */
  private readonly partners = new Map<number, { other: number; depth: number }>()
  private readonly crowded = new Set<number>()

  constructor(private readonly inquiry: Inquiry) {
    this.grid = new Grid(inquiry.simulation.agents)
  }

  isCrowded(entity: number): boolean {
    return this.crowded.has(entity)
  }

  /** Each agent looks for those that are no larger, so that one giant does not widen everybody's search. */
  prepare(): void {
    const { grid } = this
    const { Position, Body } = this.inquiry.simulation.agents
    this.partners.clear()
    this.crowded.clear()
    grid.select(-1, Flag.Solid)
    if (grid.count < 2) return
    grid.fitCells(2)
    grid.sort()
    grid.list()
    for (const entity of grid.sorted.subarray(0, grid.count)) {
      grid.queryX = Position.x[entity]
      grid.queryY = Position.y[entity]
      grid.queryRadius = 2 * TOUCHING * Body.radius[entity]
      for (let index = 0, count = grid.gather(); index < count; index++) this.compare(entity, grid.found[index])
    }
  }

  look(entity: number): void {
    const { inquiry } = this
    const { Position, Body } = inquiry.simulation.agents
    const [x, y, ref] = [Position.x[entity], Position.y[entity], Body.ref[entity] as Ref]
    const watch = this.watches.get(ref) ?? {
      x,
      y,
      hasMoved: false,
      inWall: new Spell(),
      overlap: new Spell(),
      partner: 0,
    }
    this.watches.set(ref, watch)
    watch.hasMoved ||= watch.x !== x || watch.y !== y
    // A marker that has no body and never moves, such as a mine or a camera, may well have been put in a wall.
    const hasBody = watch.hasMoved || (Body.flags[entity] & (Flag.Steers | Flag.Solid)) !== 0
    if (watch.inWall.lasts(hasBody && this.isInWall(entity), inquiry.interval, WALL_SECONDS))
      inquiry.report('inWall', entity, `has been inside a wall at ${rounded(x)}, ${rounded(y)} for ${WALL_SECONDS} s`)

    const partner = this.partners.get(entity)
    const other = partner ? Body.ref[partner.other] : 0
    const isLasting = watch.overlap.lasts(
      other > 0 && (other === watch.partner || watch.partner === 0),
      inquiry.interval,
      OVERLAP_SECONDS,
    )
    watch.partner = other
    if (partner && isLasting)
      inquiry.report(
        'overlap',
        entity,
        `has been inside agent ${other} for ${OVERLAP_SECONDS} s, by ${rounded(partner.depth)}, though both are solid`,
      )
  }

  forget(ref: Ref): void {
    this.watches.delete(ref)
  }

  private compare(entity: number, other: number): void {
    const { Body } = this.inquiry.simulation.agents
    const isSmaller = Body.radius[other] - Body.radius[entity] || Body.ref[entity] - Body.ref[other]
    if (
      isSmaller >= 0 ||
      areApart(this.inquiry.simulation.agents, entity, other) ||
      (Body.flags[entity] | Body.flags[other]) & Flag.Carried
    )
      return
    const reach = Body.radius[entity] + Body.radius[other]
    const offset = offsetBetween(new ScratchPoint(), this.inquiry.simulation.agents, entity, other)
    const distance = Math.hypot(offset.x, offset.y)
    if (distance < TOUCHING * reach) this.crowded.add(entity).add(other)
    const depth = reach - distance
    if (depth > Math.max(DEEP * Body.radius[other], this.partners.get(entity)?.depth ?? 0))
      this.partners.set(entity, { other, depth })
  }

  private isInWall(entity: number): boolean {
    const { probe } = this
    const {
      agents,
      present: { space },
    } = this.inquiry.simulation
    if (!space) return false
    const { geometry, bounds } = space.terrain
    probe.x = probe.toX = agents.Position.x[entity]
    probe.y = probe.toY = agents.Position.y[entity]
    probeAs(probe, space, entity)
    probe.radius = probe.size
    if (agents.Body.flags[entity] & Flag.Carried || !Number.isFinite(probe.x + probe.y)) return false
    const isOutside = (place: number, start: number, size: number): boolean => place < start || place > start + size
    if (
      bounds?.edge === 'solid' &&
      (isOutside(probe.x, bounds.x, bounds.width) || isOutside(probe.y, bounds.y, bounds.height))
    )
      return true
    measureGap(geometry.segments.capsules, geometry.segments.found, gatherSolid(geometry, probe, Segment.Solid), probe)
    return probe.gap < (1 - DEEP) * probe.size || insidePolygon(geometry, probe)
  }
}
