import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import type { SteeringScratch } from '../agent/behavior.js'
import { entityAt } from '../agent/roster.js'
import type { Runtime } from '../runtime.js'

/** Clears every force, sidelines those who cannot steer, and notes which behaviours the rest use. Returns their flags combined. */
export function clearForces(runtime: Runtime): number {
  const { scratch, roster, lanes } = runtime
  scratch.memberCount = -1
  if (lanes.begin(runtime)?.clearForces(lanes.extent) === 0) {
    scratch.inUse = runtime.workspace.integers[0]
    return runtime.workspace.integers[1]
  }
  const { active, forceX, forceY } = runtime.Steering
  const { flags } = runtime.Body
  const { x, y } = runtime.Position
  const { entities, length, highestEntity } = roster
  forceX.fill(0, 0, highestEntity + 1)
  forceY.fill(0, 0, highestEntity + 1)
  runtime.leading.led.fill(0, 0, highestEntity + 1)
  let inUse = 0
  let allFlags = 0
  for (let index = 0; index < length; index++) {
    const entity = entities[index]
    const behaviors = active[entity]
    const own = flags[entity]
    const sidelined = (own & Flag.Carried) !== 0 || !(Math.abs(x[entity]) + Math.abs(y[entity]) < LARGEST_COORDINATE)
    if (sidelined !== ((own & Flag.Sidelined) !== 0)) flags[entity] = own ^ Flag.Sidelined
    if (behaviors === 0 || sidelined) continue
    inUse |= behaviors
    allFlags |= own
  }
  scratch.inUse = inUse
  return allFlags
}

/** Lists the agents that steer, unless that has been done. Kernels do without the list. */
export function listMembers(runtime: Runtime): SteeringScratch {
  const { scratch, roster } = runtime
  if (scratch.memberCount >= 0) return scratch
  if (scratch.members.length < roster.length) scratch.members = new Int32Array(roster.entities.length)
  const { members } = scratch
  const { active } = runtime.Steering
  const { flags } = runtime.Body
  const stale = roster.living < roster.length
  let count = 0
  for (let index = 0; index < roster.length; index++) {
    const entity = stale ? entityAt(runtime, index) : roster.entities[index]
    if (active[entity] !== 0 && !(flags[entity] & Flag.Sidelined)) members[count++] = entity
  }
  scratch.memberCount = count
  return scratch
}
