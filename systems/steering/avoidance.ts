import { Flag, Piece } from '../../components/flags.js'
import { bitOf } from '../../components/steering.js'
import type { Desire, InstalledBehavior } from '../agent/behavior.js'
import { clamp, length } from '../math/geometry.js'
import type { Runtime } from '../runtime.js'
import { Sidestepper } from './behaviors/avoid-agents.js'
import { Feelers } from './behaviors/avoid-obstacles.js'
import { type areaSchema, confineWish, readArea } from './behaviors/keep-in-bounds.js'
import { AVOIDING, overrideForce } from './blend.js'
import { idleSeconds } from './progress.js'
import { listMembers } from './members.js'

const AGENTS = bitOf('avoidAgents')
const WALLS = bitOf('avoidWalls')
const BOUNDS = bitOf('keepInBounds')
const OBSTACLES = bitOf('avoidObstacles')
const PATH = bitOf('followPath')
const HIDE = bitOf('hide')
/** After so long without progress, a detour is only pacing up and down, so an agent that is not in a queue stops making it. */
const GIVE_UP_SECONDS = 4
/** An agent held up by others waits this long, and then over as long again comes to push through. */
const PATIENCE_SECONDS = 0.6

/**
 * Avoidance has the last word. It takes the velocity that the other behaviours intend, and if that
 * leads into something, replaces their force with one towards the nearest velocity that does not.
 * Adding a force instead would leave the two pulling against each other, which is where jitter comes from.
 */
export class Avoidance {
  private readonly feelers = new Feelers()
  private readonly sidestepper = new Sidestepper()
  private readonly area = { x: 0.5, y: 0.5, width: 0.5, height: 0.5 }

  run(runtime: Runtime): void {
    const { Steering } = runtime
    const scratch = listMembers(runtime)
    if (scratch.inUse & AGENTS) this.indexAgents(runtime)
    for (let index = 0; index < scratch.memberCount; index++) {
      const entity = scratch.members[index]
      if (!(Steering.active[entity] & AVOIDING)) continue
      this.readWish(runtime, entity, scratch.desire)
      const reason = this.correct(runtime, entity, scratch.desire)
      if (reason) overrideForce(runtime, entity, scratch.desire, reason)
    }
  }

  private indexAgents(runtime: Runtime): void {
    const { grid, scratch } = runtime
    grid.select(runtime, -1)
    let total = 0
    scratch.largestRadius = 0
    for (let member = 0; member < grid.count; member++) {
      total += runtime.Body.radius[grid.members[member]]
      scratch.largestRadius = Math.max(scratch.largestRadius, runtime.Body.radius[grid.members[member]])
    }
    grid.cellSize = (6 * total) / grid.count || 1
    grid.sort(runtime)
    grid.list()
  }

  private readWish(runtime: Runtime, entity: number, wish: Desire): void {
    const intent = runtime.intent.columns
    const active = runtime.Steering.active[entity]
    const led = runtime.leading.led[entity] !== 0
    // One that only makes way for others stands its ground, or every nudge would send it drifting.
    const coasts = !led && (!(active & AGENTS) || (active & ~AVOIDING) !== 0)
    wish.x = intent.x[entity] + (coasts ? runtime.Velocity.x[entity] : 0)
    wish.y = intent.y[entity] + (coasts ? runtime.Velocity.y[entity] : 0)
    wish.distance = led ? intent.distance[entity] : Infinity
    wish.effort = 1
    const excess = length(wish.x, wish.y) / runtime.Steering.maxSpeed[entity]
    if (excess > 1) {
      wish.x /= excess
      wish.y /= excess
    }
  }

  /** Returns the name of the behaviour that changed the wish, if one did. */
  private correct(runtime: Runtime, entity: number, wish: Desire): string | undefined {
    const { Steering, Body } = runtime
    const { feelers, sidestepper, area } = this
    const active = Steering.active[entity]
    const idle = idleSeconds(runtime, entity)
    const stopSeconds = (Steering.maxSpeed[entity] * Steering.mass[entity]) / (Steering.maxForce[entity] + 1e-30)
    let reason = active & AGENTS && !(active & ~AVOIDING) ? 'avoidAgents' : undefined

    const bounds = runtime.level.bounds
    const levelArea =
      bounds && (active & BOUNDS || (bounds.edge === 'solid' && active & (OBSTACLES | WALLS | HIDE)))
        ? bounds
        : undefined
    const keeping = active & BOUNDS ? (runtime.builtIn.keepInBounds as InstalledBehavior<typeof areaSchema>) : undefined
    const ownArea = keeping !== undefined && keeping.store.columns.width[entity] > 0
    if (ownArea) readArea(keeping.store.columns, entity, area)
    if (ownArea ? confineWish(runtime, entity, area, wish) : levelArea && confineWish(runtime, entity, levelArea, wish))
      reason = 'keepInBounds'

    const name =
      active & OBSTACLES
        ? 'avoidObstacles'
        : active & WALLS
          ? 'avoidWalls'
          : active & HIDE
            ? 'hide'
            : active & BOUNDS
              ? 'keepInBounds'
              : undefined
    const weight = name ? runtime.builtIn[name].store.columns.strength[entity] : 0
    const speed = length(wish.x, wish.y)
    const braking = (0.75 * speed * speed * Steering.mass[entity]) / (Steering.maxForce[entity] + 1e-30)
    feelers.reach = weight * (Math.min(braking, 4 * speed) + 0.2 * speed + 3 * Body.radius[entity])
    // A planned path already clears the level, through gaps that are too tight for the feelers.
    const planned = active & PATH && runtime.builtIn.followPath.store.columns.errand[entity] !== 0
    feelers.begin(
      runtime,
      entity,
      planned ? 0 : active & (OBSTACLES | HIDE) ? Piece.Solid : active & WALLS ? Piece.Solid | Piece.Straight : 0,
    )
    if (levelArea) feelers.addEdges(levelArea)
    if (ownArea) feelers.addEdges(area)
    if (active & AGENTS) {
      sidestepper.horizon =
        runtime.builtIn.avoidAgents.store.columns.strength[entity] * clamp(0.25 + stopSeconds, 2 / runtime.tickRate, 3)
      sidestepper.gather(runtime, entity)
      if (feelers.count > 0) sidestepper.lendStillAgents(runtime, feelers)
    }
    const queueing = (active & AGENTS) !== 0 && sidestepper.count > 0
    if ((idle < GIVE_UP_SECONDS || queueing) && feelers.deflect(runtime, entity, wish)) {
      reason = name
      Body.flags[entity] |= Flag.Hindered
    }
    if (!(active & AGENTS) || !(sidestepper.horizon > 0)) return reason

    // Nobody need be avoided beyond the place where the agent will stop.
    if (speed > 0) sidestepper.horizon = clamp(wish.distance / speed, sidestepper.horizon / 4, sidestepper.horizon)
    const { x, y } = wish
    if (!sidestepper.sidestep(runtime, entity, wish)) return reason
    Body.flags[entity] |= Flag.Hindered
    const pushiness = clamp(idle / PATIENCE_SECONDS - 1, 0, 0.7)
    wish.x += (x - wish.x) * pushiness
    wish.y += (y - wish.y) * pushiness
    return 'avoidAgents'
  }
}
