import { Flag } from '../../components/flags.js'
import { type Runtime, useStore } from '../runtime.js'
import { addSkin, clampIntoBounds, moveToFreeSpot, pushOffPieces } from '../spatial/free-space.js'
import type { Probe } from '../spatial/segment-index.js'
import { gatherSolid, measureGap, sweep } from '../spatial/sweep.js'
import { Piece } from '../spatial/terrain.js'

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

function slideAlongPieces(runtime: Runtime, entity: number, probe: Probe): void {
  const { terrain, Velocity, Position } = runtime
  const { geometry } = terrain
  let lastNormalX = 0
  let lastNormalY = 0
  for (let bounce = 0; bounce < MAX_BOUNCES; bounce++) {
    addSkin(probe)
    if (!sweep(geometry.pieces.capsules, geometry.pieces.found, gatherSolid(geometry, probe, Piece.Solid), probe)) {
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
    const speedInwards = Math.min(0, Velocity.x[entity] * normalX + Velocity.y[entity] * normalY)
    Velocity.x[entity] -= normalX * speedInwards
    Velocity.y[entity] -= normalY * speedInwards
    // Sliding off one surface back into the last means a corner, where there is nowhere to go.
    if (time < 1e-3 && (probe.toX - probe.x) * lastNormalX + (probe.toY - probe.y) * lastNormalY < 0) {
      Velocity.x[entity] = Velocity.y[entity] = 0
      break
    }
    lastNormalX = normalX
    lastNormalY = normalY
  }
  // Rounding wears the skin away over a long slide. If that cannot be mended, the agent stays where it was.
  probe.x = Math.fround(probe.x)
  probe.y = Math.fround(probe.y)
  if (!pushOffPieces(terrain, probe)) {
    probe.x = Position.x[entity]
    probe.y = Position.y[entity]
  }
}

/** Moves an agent by the probe's `toX, toY`, sliding along whatever is solid. It cannot tunnel at any speed. */
export function slide(runtime: Runtime, entity: number, probe: Probe): void {
  const { terrain, Position } = runtime
  const { geometry } = terrain
  const moveX = probe.toX
  const moveY = probe.toY
  probe.x = Position.x[entity]
  probe.y = Position.y[entity]
  probe.toX += probe.x
  probe.toY += probe.y
  probe.size = runtime.Body.radius[entity]
  addSkin(probe)
  const near = gatherSolid(geometry, probe, Piece.Solid)
  if (near > 0) measureGap(geometry.pieces.capsules, geometry.pieces.found, near, probe)
  if (near === 0 || probe.gap > probe.radius + Math.abs(moveX) + Math.abs(moveY)) {
    probe.x = probe.toX
    probe.y = probe.toY
  } else {
    if (probe.gap < probe.size) {
      rescue(runtime, entity)
      probe.toX = probe.x + moveX
      probe.toY = probe.y + moveY
    }
    slideAlongPieces(runtime, entity, probe)
    if (probe.gap < probe.size) clampIntoBounds(terrain, probe)
  }
  place(runtime, entity, probe)
  if (runtime.settled.rows === 0 || Number.isNaN(runtime.settled.columns.x[entity])) return
  runtime.settled.columns.x[entity] = probe.x
  runtime.settled.columns.y[entity] = probe.y
}
