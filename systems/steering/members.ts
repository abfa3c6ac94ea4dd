import { LARGEST_COORDINATE } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { clearColumn, entityAt } from '../core/index.js'
import { Result } from '../kernels/index.js'
import type { SteeringPass, SteeringSystem } from './steering.js'

/** The twin of the `clearForces` kernel, which leaves to it any tick in which somebody may be sidelined. */
function clearEachForce(steering: SteeringSystem): number {
  const { active, forceX, forceY } = steering.Steering
  const others = steering.switches.others.kinds
  const { flags } = steering.Body
  const { x, y } = steering.Position
  const lineup = steering.roster.active
  const { entities, length } = lineup
  clearColumn(lineup, forceX)
  clearColumn(lineup, forceY)
  clearColumn(lineup, steering.leading.led)
  let inUse = 0
  let allFlags = 0
  for (let index = 0; index < length; index++) {
    const entity = entities[index]
    const own = flags[entity]
    const isLost = !(Math.abs(x[entity]) + Math.abs(y[entity]) < LARGEST_COORDINATE)
    const sidelined = (own & Flag.Steers) !== 0 && ((own & Flag.Held) !== 0 || isLost)
    if (sidelined !== ((own & Flag.Sidelined) !== 0)) flags[entity] = own ^ Flag.Sidelined
    if ((active[entity] | others[entity]) === 0 || sidelined) continue
    inUse |= active[entity]
    allFlags |= own
  }
  steering.switches.banks[0].inUse = inUse
  return allFlags
}

function noteLaterBanksInUse({ switches: { banks }, roster }: SteeringSystem, mayBeAny: boolean): void {
  for (let index = 1; index < banks.length; index++) {
    const { active } = banks[index].columns
    let inUse = 0
    for (let at = 0; mayBeAny && at < roster.active.length; at++) inUse |= active[roster.active.entities[at]]
    banks[index].inUse = inUse
  }
}

/** Clears every force, sidelines those who cannot steer, and notes which behaviours the rest use. Returns their flags combined. */
export function clearForces(steering: SteeringSystem): number {
  const { pass, kernels } = steering
  const { banks } = steering.switches
  pass.memberCount = -1
  let allFlags: number
  let mayUseLaterBanks = true
  if (kernels.begin()?.clearForces(kernels.groups) === 0) {
    banks[0].inUse = kernels.workspace.integers[Result.BehaviorsInUse]
    allFlags = kernels.workspace.integers[Result.MemberFlags]
    mayUseLaterBanks = kernels.workspace.integers[Result.MemberOthers] !== 0
  } else allFlags = clearEachForce(steering)
  noteLaterBanksInUse(steering, mayUseLaterBanks)
  pass.anyAvoids = false
  for (let index = 0; index < banks.length; index++)
    pass.anyAvoids ||= (banks[index].inUse & banks[index].avoiding) !== 0
  return allFlags
}

/** Writes `Motion`, for this run of the system. `allFlags` are those of the agents that steer, combined. */
export function readMotion(
  { kernels, roster, Body, Velocity, Motion, knockBack, measured }: SteeringSystem,
  allFlags: number,
): void {
  // The kernel that clears forces has done this.
  for (let index = 0, count = kernels.begin() ? 0 : roster.active.length; index < count; index++) {
    const entity = roster.active.entities[index]
    const isAsleep = Body.flags[entity] & Flag.Asleep
    Motion.x[entity] = isAsleep ? 0 : Velocity.x[entity]
    Motion.y[entity] = isAsleep ? 0 : Velocity.y[entity]
  }
  knockBack.takeOutOfMotion()
  // Only behaviours look at those who do not steer.
  if (allFlags === 0) return
  const unsteered = measured.list()
  for (let index = 0; index < unsteered.length; index++) {
    const entity = unsteered[index]
    if (!measured.appliesTo(entity)) continue
    Motion.x[entity] = measured.store.columns.velocityX[entity]
    Motion.y[entity] = measured.store.columns.velocityY[entity]
  }
}

/** Lists the agents that steer, unless that has been done. Kernels do without the list. */
export function listMembers(steering: SteeringSystem): SteeringPass {
  const { pass, roster } = steering
  if (pass.memberCount >= 0) return pass
  if (pass.members.length < roster.active.length) pass.members = new Int32Array(roster.active.entities.length)
  const { members } = pass
  const { active } = steering.Steering
  const others = steering.switches.others.kinds
  const { flags } = steering.Body
  const stale = roster.active.living < roster.active.length
  let count = 0
  for (let index = 0; index < roster.active.length; index++) {
    const entity = stale ? entityAt(roster.active, index) : roster.active.entities[index]
    if ((active[entity] | others[entity]) !== 0 && !(flags[entity] & Flag.Sidelined)) members[count++] = entity
  }
  pass.memberCount = count
  return pass
}

/** For after a user's code, which can move, attach and switch anybody. */
export function forgetMembers({ pass, kernels, speedLimits }: SteeringSystem): void {
  speedLimits.forget()
  kernels.forgetCopies()
  pass.memberCount = -1
}
