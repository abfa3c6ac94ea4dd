import { LARGEST_COORDINATE } from '../../../components/body.js'
import { Flag } from '../../../components/flags.js'
import type { Agents } from '../../core/index.js'
import { entityAt, useStore } from '../../core/index.js'
import { Probe } from '../../math/index.js'
import { floorOf, probeAs } from '../access.js'
import type { Space } from '../space.js'
import { useFloors } from '../space.js'

/** Gives a world's `floors` their answers. */
export function supplyFloors(space: Space, { Position, Body }: Agents): void {
  const { floors } = space
  const line = new Probe()
  const leadsTo = (other: number): boolean => {
    line.toX = Position.x[other]
    line.toY = Position.y[other]
    line.size = Body.radius[other]
    return space.terrain.storeys.floorAtEnd(line) === floorOf(space, other)
  }
  floors.of = (entity) => floorOf(space, entity)
  floors.meet = (entity, other) => {
    if (floorOf(space, entity) === floorOf(space, other)) return true
    // It is worked out from the same end both ways, so that the two agree.
    const first = Body.ref[entity] < Body.ref[other] ? entity : other
    line.x = Position.x[first]
    line.y = Position.y[first]
    line.floor = floorOf(space, first)
    return leadsTo(entity + other - first)
  }
  floors.isMetFrom = (place, other) => {
    line.x = place.x
    line.y = place.y
    line.floor = place.floor
    return place.floor === floorOf(space, other) || leadsTo(other)
  }
  floors.put = (entity, floor) => {
    if (floor) useFloors(space)
    if (!floors.areInUse) return
    const columns = useStore(space.access)
    if (floor !== undefined) columns.floor[entity] = floor
    if (space.terrain.storeys.thresholds.length === 0) return
    columns.lastX[entity] = Position.x[entity]
    columns.lastY[entity] = Position.y[entity]
  }
}

/** Takes the agents that a host has moved across the joins on their way. Integration sees to those that it moves. */
export function followAcrossJoins(space: Space, { roster, Position, Body }: Agents, line: Probe): void {
  const { storeys } = space.terrain
  if (storeys.thresholds.length === 0) return
  const { floor, lastX, lastY } = useStore(space.access)
  for (let index = 0; index < roster.active.length; index++) {
    const entity = entityAt(roster.active, index)
    if (entity === 0 || !(Math.abs(Position.x[entity]) + Math.abs(Position.y[entity]) < LARGEST_COORDINATE)) continue
    probeAs(line, space, entity)
    line.x = lastX[entity]
    line.y = lastY[entity]
    lastX[entity] = Position.x[entity]
    lastY[entity] = Position.y[entity]
    line.toX = lastX[entity]
    line.toY = lastY[entity]
    if (!(Body.flags[entity] & Flag.Held) && (line.x !== line.toX || line.y !== line.toY))
      floor[entity] = storeys.floorAtEnd(line)
  }
}
