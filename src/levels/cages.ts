import type { CheckedLevel } from '../../components/level.js'
import { fail } from '../../systems/checks.js'
import { length } from '../../systems/math/index.js'
import { createNavigator, nearestReachable } from '../navigation/index.js'
import { numberProperty } from './properties.js'
import { centreOf } from './shapes.js'

/** A keeper can use what is within this many of its radii. */
const KEEPER_REACH = 2.5

/** The map's property `keeperRadius`, or else a size that fits its narrowest door. */
export function keeperRadiusOf(level: CheckedLevel): number {
  const widths = level.doors.map(({ points: [from, to] }) => length(to[0] - from[0], to[1] - from[1]))
  return (
    numberProperty(level.properties, 'keeperRadius') ||
    widths.reduce((radius, width) => Math.min(radius, 0.375 * width), 12)
  )
}

/** Where the keeper starts: at its marker, or else in the first room. */
function keeperStartOf(level: CheckedLevel): { x: number; y: number } | undefined {
  const [room] = level.rooms
  return (
    level.markers.find((marker) => marker.type?.toLowerCase() === 'keeper') ??
    (room && centreOf({ shape: 'polygon', points: room.points }))
  )
}

/** A cage that the keeper could not get to even with every door open is a mistake in the map. */
export function checkCages(level: CheckedLevel): void {
  const cages = level.markers.filter((marker) => marker.type?.toLowerCase() === 'cage')
  const start = keeperStartOf(level)
  if (cages.length === 0 || !start) return
  const radius = keeperRadiusOf(level)
  const navigator = createNavigator(level, { radius })
  for (const cage of cages) {
    const nearest = nearestReachable(navigator, start, cage, { openDoors: true })
    if (length(nearest.x - cage.x, nearest.y - cage.y) <= KEEPER_REACH * radius) continue
    fail(
      `cage${cage.name ? ` "${cage.name}"` : ''} at (${cage.x}, ${cage.y}): it is unreachable for a keeper of radius ${radius}, even with every door open. Move it, or make a way to it.`,
    )
  }
}
