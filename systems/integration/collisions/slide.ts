import type { Point } from '../../../components/body.js'
import { vectorSchema } from '../../../components/body.js'
import { Flag, Segment } from '../../../components/flags.js'
import { type Store, useStore } from '../../core/index.js'
import { Probe } from '../../math/index.js'
import {
  addSkin,
  clampIntoBounds,
  gatherSolid,
  Geometry,
  isFreeSpot,
  LEAST_WIDTH,
  measureGap,
  moveToFreeSpot,
  probeAs,
  pushOffSegments,
  SegmentIndex,
  type Space,
  SQUEEZED_WIDTH,
  sweep,
} from '../../obstacles/index.js'
import { signalStuck } from '../../steering/index.js'
import type { Mover } from '../mover.js'

/** Integration in a world that has a level. */
export interface LevelMover extends Mover {
  readonly space: Space
  /** Where each agent was last found to be outside every polygon. */
  readonly lastClear: Store<typeof vectorSchema>
  /** Scratch: where a search for a free spot began. */
  readonly searchStart: Probe
  /** Scratch: the velocity of the agent that is sliding. */
  readonly velocity: Point
}

const MAX_BOUNCES = 4
/** Two surfaces pinch an agent if they face each other this squarely. */
const PINCH_COSINE = -0.98
const PINCHED = -1
/** The probe has come to a join, and the rest of its line is on the floor beyond. */
const JOINED = -2
const MOST_JOINS_A_MOVE = 4

function place(mover: LevelMover, entity: number, probe: Probe): void {
  mover.Position.x[entity] = probe.x
  mover.Position.y[entity] = probe.y
  if (mover.floors.areInUse) mover.floors.put(entity, probe.floor)
}

/** A wedged agent looks for a way out once in so many ticks, because a search that fails is dear. */
const TICKS_BETWEEN_SEARCHES = 6

function setWedged(mover: LevelMover, entity: number, isWedged: boolean): void {
  const { flags } = mover.Body
  if (isWedged) mover.Velocity.x[entity] = mover.Velocity.y[entity] = 0
  if (isWedged === ((flags[entity] & Flag.Wedged) !== 0)) return
  if (isWedged && !(flags[entity] & Flag.Stuck)) signalStuck(mover.switches, entity)
  flags[entity] = isWedged ? flags[entity] | Flag.Wedged | Flag.Stuck : flags[entity] & ~(Flag.Wedged | Flag.Stuck)
}

function aimProbe(mover: LevelMover, entity: number): Probe {
  const { probe } = mover
  probeAs(probe, mover.space, entity)
  probe.x = mover.Position.x[entity]
  probe.y = mover.Position.y[entity]
  return probe
}

/** Moves an agent out of any obstacle, and into the bounds. If that would take it through another, it is wedged. */
export function rescue(mover: LevelMover, entity: number): void {
  const probe = aimProbe(mover, entity)
  const flags = mover.Body.flags[entity]
  const mayCross = flags & Flag.Placed ? 'always' : flags & Flag.Wedged ? 'never' : 'ifBuried'

  const free = moveToFreeSpot(mover.space.terrain, probe, mover.searchStart, mayCross)

  place(mover, entity, probe)
  setWedged(mover, entity, !free)
  if (!mover.space.terrain.geometry.hasInsides) return
  const lastClear = useStore(mover.lastClear)
  lastClear.x[entity] = free ? probe.x : Number.NaN
  lastClear.y[entity] = probe.y
}

export function freeWedged(mover: LevelMover): void {
  const { roster, Body, clock, space } = mover
  for (let index = 0; index < roster.active.length; index++) {
    const entity = roster.active.entities[index]
    if ((Body.flags[entity] & (Flag.Wedged | Flag.Asleep)) !== Flag.Wedged) continue
    const isDue = (clock.tick + Body.ref[entity]) % TICKS_BETWEEN_SEARCHES === 0
    if (isDue || isFreeSpot(space.terrain, aimProbe(mover, entity))) rescue(mover, entity)
    else setWedged(mover, entity, true)
  }
  mover.kernels.forgetCopies()
}

/** Deep inside a polygon no edge is near, so that is checked apart: whenever something else has moved the agent. */
export function wasDisplaced(mover: LevelMover, entity: number): boolean {
  const lastClear = useStore(mover.lastClear)
  const x = Math.fround(mover.Position.x[entity])
  // An unset row is zero, so the origin is never taken on trust.
  return (
    (mover.Body.flags[entity] & Flag.Placed) !== 0 ||
    lastClear.x[entity] !== x ||
    lastClear.y[entity] !== Math.fround(mover.Position.y[entity]) ||
    x === 0
  )
}

/**
 * Slides the probe along its line, and the velocity in `out` with it. `near` segments have been gathered round the start, as far
 * out as the whole move, so they serve every bounce. Returns how many it met, or `PINCHED` or `JOINED`.
 */
function bounceAlong(
  { segments: { capsules, found }, storeys }: Geometry,
  near: number,
  probe: Probe,
  out: Point,
): number {
  let lastNormalX = 0
  let lastNormalY = 0
  for (let bounce = 0; bounce < MAX_BOUNCES; bounce++) {
    const isHit = sweep(capsules, found, near, probe)
    if (storeys.findJoin(probe) && storeys.share <= probe.time) {
      storeys.crossJoin(probe)
      return JOINED
    }
    if (!isHit) {
      probe.x = probe.toX
      probe.y = probe.toY
      return bounce
    }
    const { normalX, normalY, time } = probe
    probe.x += (probe.toX - probe.x) * time
    probe.y += (probe.toY - probe.y) * time
    const inwards = (probe.toX - probe.x) * normalX + (probe.toY - probe.y) * normalY
    probe.toX -= normalX * inwards
    probe.toY -= normalY * inwards
    const speedInwards = Math.min(0, out.x * normalX + out.y * normalY)
    out.x -= normalX * speedInwards
    out.y -= normalY * speedInwards
    // Sliding off one surface back into the last means a corner, where there is nowhere to go, or a pinch.
    const isPinched = normalX * lastNormalX + normalY * lastNormalY < PINCH_COSINE
    if (time < 1e-3 && (probe.toX - probe.x) * lastNormalX + (probe.toY - probe.y) * lastNormalY < 0) {
      out.x = out.y = 0
      return isPinched ? PINCHED : bounce + 1
    }
    if (isPinched && bounce === MAX_BOUNCES - 1) return PINCHED
    lastNormalX = normalX
    lastNormalY = normalY
  }
  return MAX_BOUNCES
}

/** Moves the probe off the nearest segment, which has just been measured, unless that leaves it no better off. */
function restoreSkin({ capsules, found }: SegmentIndex, near: number, probe: Probe): void {
  const { x, y, gap } = probe
  probe.x += probe.normalX * (probe.radius - gap)
  probe.y += probe.normalY * (probe.radius - gap)
  measureGap(capsules, found, near, probe)
  if (probe.gap > gap) return
  probe.x = x
  probe.y = y
  probe.gap = gap
}

/** Returns true if it has stopped at a join. */
function slideAlongSegments(mover: LevelMover, entity: number, probe: Probe, near: number): boolean {
  const { terrain } = mover.space
  // Not through a local called Velocity: V8 can confuse its `.x` with the probe's, and then boxes both.
  const { x: velocityX, y: velocityY } = mover.Velocity
  const { velocity } = mover
  const { segments } = terrain.geometry
  const { capsules, found } = segments
  const { x, y, toX, toY } = probe
  let isSqueezed = false
  let met: number
  for (;;) {
    velocity.x = velocityX[entity]
    velocity.y = velocityY[entity]
    met = bounceAlong(terrain.geometry, near, probe, velocity)
    if (met !== 0 && met !== JOINED) mover.Body.flags[entity] |= Flag.Hindered
    if (met !== PINCHED || isSqueezed) break
    // Its skin is all that keeps it out of a gap of its own width, so it tries again without.
    isSqueezed = true
    probe.x = x
    probe.y = y
    probe.toX = toX
    probe.toY = toY
    probe.radius = SQUEEZED_WIDTH * probe.size
  }
  velocityX[entity] = velocity.x
  velocityY[entity] = velocity.y
  if (met === JOINED) return true
  // Rounding wears the skin away over a long slide. If that cannot be mended, the agent stays where it was.
  probe.x = Math.fround(probe.x)
  probe.y = Math.fround(probe.y)
  measureGap(capsules, found, near, probe)
  if (probe.gap < probe.size && probe.gap >= LEAST_WIDTH * probe.size && !isSqueezed) restoreSkin(segments, near, probe)
  if (probe.gap < LEAST_WIDTH * probe.size && !pushOffSegments(terrain, probe)) {
    probe.x = mover.Position.x[entity]
    probe.y = mover.Position.y[entity]
    probe.floor = mover.floors.of(entity)
  }
  return false
}

/** Slides on across joins. A move that would end off the ground, or in something on another floor, is not made. */
function slideOverFloors(mover: LevelMover, entity: number, probe: Probe, near: number): void {
  const { terrain } = mover.space
  const { floor } = probe
  let goesOn = slideAlongSegments(mover, entity, probe, near)
  for (let joins = 0; goesOn && joins < MOST_JOINS_A_MOVE; joins++) {
    probe.toX -= probe.x
    probe.toY -= probe.y
    goesOn = slideAlongSegments(mover, entity, probe, prepareMove(mover, probe))
  }
  probe.x = Math.fround(probe.x)
  probe.y = Math.fround(probe.y)
  if (probe.floor === floor ? terrain.storeys.hasGround(probe) : isFreeSpot(terrain, probe)) return
  aimProbe(mover, entity)
  mover.Body.flags[entity] |= Flag.Hindered
}

/** Gathers what a move from the probe's start by its `toX, toY` could meet, and aims the probe along it. Returns how many segments that is. */
function prepareMove(mover: LevelMover, probe: Probe): number {
  const { geometry } = mover.space.terrain
  const moveX = probe.toX
  const moveY = probe.toY
  probe.toX = probe.x
  probe.toY = probe.y
  addSkin(probe)
  const skinned = probe.radius
  probe.radius = skinned + Math.sqrt(moveX * moveX + moveY * moveY)
  const near = gatherSolid(geometry, probe, Segment.Solid)
  measureGap(geometry.segments.capsules, geometry.segments.found, near, probe)
  const reached = probe.gap <= probe.radius
  probe.radius = skinned
  probe.toX += moveX
  probe.toY += moveY
  return reached ? near : 0
}

/** Moves an agent by the probe's `toX, toY`, sliding along whatever is solid. It cannot tunnel at any speed. */
export function slide(mover: LevelMover, entity: number, probe: Probe): void {
  if (mover.space.terrain.geometry.segments.count === 0) {
    mover.Position.x[entity] += probe.toX
    mover.Position.y[entity] += probe.toY
    return
  }
  aimProbe(mover, entity)
  const moveX = probe.toX
  const moveY = probe.toY
  let near = prepareMove(mover, probe)
  if (probe.gap < LEAST_WIDTH * probe.size) {
    if (!(mover.Body.flags[entity] & Flag.Wedged)) rescue(mover, entity)
    if (mover.Body.flags[entity] & Flag.Wedged) return
    probe.toX = moveX
    probe.toY = moveY
    near = prepareMove(mover, aimProbe(mover, entity))
  }
  if (mover.floors.areInUse) slideOverFloors(mover, entity, probe, near)
  else if (near === 0) {
    probe.x = probe.toX
    probe.y = probe.toY
  } else {
    slideAlongSegments(mover, entity, probe, near)
    if (probe.gap < LEAST_WIDTH * probe.size) clampIntoBounds(mover.space.terrain, probe)
  }
  place(mover, entity, probe)
  noteClear(mover, entity)
}

/** A move that crossed no edge leaves an agent outside every polygon, if it was before. */
export function noteClear(mover: LevelMover, entity: number): void {
  const { rows, columns } = mover.lastClear
  if (rows === 0 || Number.isNaN(columns.x[entity])) return
  columns.x[entity] = mover.Position.x[entity]
  columns.y[entity] = mover.Position.y[entity]
}
