import { Flag, Piece } from '../../components/flags.js'
import { type Runtime, useStore } from '../runtime.js'
import { addSkin, clampIntoBounds, moveToFreeSpot, pushOffPieces } from '../spatial/free-space.js'
import type { Probe } from '../spatial/segment-index.js'
import { gatherSolid, measureGap, sweep } from '../spatial/sweep.js'

const MAX_BOUNCES = 4

function place(runtime: Runtime, entity: number, probe: Probe): void {
  runtime.Position.x[entity] = probe.x
  runtime.Position.y[entity] = probe.y
}

/** Moves an agent out of any obstacle, and into the bounds. */
export function rescue(runtime: Runtime, entity: number): void {
  const { probe } = runtime.terrain
  probe.x = runtime.Position.x[entity]
  probe.y = runtime.Position.y[entity]
  probe.size = runtime.Body.radius[entity]
  const free = moveToFreeSpot(runtime.terrain, probe)
  place(runtime, entity, probe)
  if (runtime.terrain.geometry.polygons.length === 0) return
  const settled = useStore(runtime, runtime.settled)
  settled.x[entity] = free ? probe.x : NaN
  settled.y[entity] = probe.y
}

/** Deep inside a polygon no edge is near, so that is checked apart: whenever something else has moved the agent. */
export function wasDisplaced(runtime: Runtime, entity: number): boolean {
  const settled = useStore(runtime, runtime.settled)
  const x = Math.fround(runtime.Position.x[entity])
  // An unset row is zero, so the origin is never taken on trust.
  return settled.x[entity] !== x || settled.y[entity] !== Math.fround(runtime.Position.y[entity]) || x === 0
}

/** `near` pieces have been gathered round the start, as far out as the whole move, so they serve every bounce. */
function slideAlongPieces(runtime: Runtime, entity: number, probe: Probe, near: number): void {
  const { terrain } = runtime
  const { x: velocityX, y: velocityY } = runtime.Velocity
  const { capsules, found } = terrain.geometry.pieces
  let lastNormalX = 0
  let lastNormalY = 0
  for (let bounce = 0; bounce < MAX_BOUNCES; bounce++) {
    if (!sweep(capsules, found, near, probe)) {
      probe.x = probe.toX
      probe.y = probe.toY
      break
    }
    runtime.Body.flags[entity] |= Flag.Hindered
    const { normalX, normalY, time } = probe
    probe.x += (probe.toX - probe.x) * time
    probe.y += (probe.toY - probe.y) * time
    const inwards = (probe.toX - probe.x) * normalX + (probe.toY - probe.y) * normalY
    probe.toX -= normalX * inwards
    probe.toY -= normalY * inwards
    const speedInwards = Math.min(0, velocityX[entity] * normalX + velocityY[entity] * normalY)
    velocityX[entity] -= normalX * speedInwards
    velocityY[entity] -= normalY * speedInwards
    // Sliding off one surface back into the last means a corner, where there is nowhere to go.
    if (time < 1e-3 && (probe.toX - probe.x) * lastNormalX + (probe.toY - probe.y) * lastNormalY < 0) {
      velocityX[entity] = velocityY[entity] = 0
      break
    }
    lastNormalX = normalX
    lastNormalY = normalY
  }
  // Rounding wears the skin away over a long slide. If that cannot be mended, the agent stays where it was.
  probe.x = Math.fround(probe.x)
  probe.y = Math.fround(probe.y)
  measureGap(capsules, found, near, probe)
  if (probe.gap < probe.size && !pushOffPieces(terrain, probe)) {
    probe.x = runtime.Position.x[entity]
    probe.y = runtime.Position.y[entity]
  }
}

/** Gathers what a move by the probe's `toX, toY` could meet, and aims the probe along it. Returns how many pieces that is. */
function prepareMove(runtime: Runtime, entity: number, probe: Probe): number {
  const { geometry } = runtime.terrain
  const moveX = probe.toX
  const moveY = probe.toY
  probe.x = probe.toX = runtime.Position.x[entity]
  probe.y = probe.toY = runtime.Position.y[entity]
  probe.size = runtime.Body.radius[entity]
  addSkin(probe)
  const skinned = probe.radius
  probe.radius = skinned + Math.sqrt(moveX * moveX + moveY * moveY)
  const near = gatherSolid(geometry, probe, Piece.Solid)
  measureGap(geometry.pieces.capsules, geometry.pieces.found, near, probe)
  const reached = probe.gap <= probe.radius
  probe.radius = skinned
  probe.toX += moveX
  probe.toY += moveY
  return reached ? near : 0
}

/** Moves an agent by the probe's `toX, toY`, sliding along whatever is solid. It cannot tunnel at any speed. */
export function slide(runtime: Runtime, entity: number, probe: Probe): void {
  const moveX = probe.toX
  const moveY = probe.toY
  let near = prepareMove(runtime, entity, probe)
  if (probe.gap < probe.size) {
    rescue(runtime, entity)
    probe.toX = moveX
    probe.toY = moveY
    near = prepareMove(runtime, entity, probe)
  }
  if (near === 0) {
    probe.x = probe.toX
    probe.y = probe.toY
  } else {
    slideAlongPieces(runtime, entity, probe, near)
    if (probe.gap < probe.size) clampIntoBounds(runtime.terrain, probe)
  }
  place(runtime, entity, probe)
  noteSettled(runtime, entity)
}

/** A move that crossed no edge leaves an agent outside every polygon, if it was before. */
export function noteSettled(runtime: Runtime, entity: number): void {
  const { rows, columns } = runtime.settled
  if (rows === 0 || Number.isNaN(columns.x[entity])) return
  columns.x[entity] = runtime.Position.x[entity]
  columns.y[entity] = runtime.Position.y[entity]
}
