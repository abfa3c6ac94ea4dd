import type { CheckedLevel } from '../../../components/level.js'

export function isOnFloor(part: { readonly floor?: number }, floor: number | undefined): boolean {
  return floor === undefined || (part.floor ?? 0) === floor
}

/** What a picture of one floor shows. Without a floor it is the level itself. */
export function pickFloor(level: CheckedLevel, floor: number | undefined): CheckedLevel {
  if (floor === undefined) return level
  const pick = <Part extends { readonly floor?: number }>(parts: readonly Part[]): Part[] =>
    parts.filter((part) => isOnFloor(part, floor))
  const { obstacles, rooms, doors, triggers, markers, zones, links } = level
  return {
    ...level,
    obstacles: pick(obstacles),
    rooms: pick(rooms),
    doors: pick(doors),
    triggers: pick(triggers),
    markers: pick(markers),
    zones: pick(zones),
    links: links.filter(({ from, to }) => isOnFloor(from, floor) || isOnFloor(to, floor)),
  }
}

/** The floors that a level has anything on, and floor 0, lowest first. */
export function listFloors(level: CheckedLevel): number[] {
  const { obstacles, rooms, doors, triggers, markers, zones, links, grounds = [], joins = [], surface } = level
  const parts: { readonly floor?: number }[] = [
    obstacles,
    rooms,
    doors,
    triggers,
    markers,
    zones,
    grounds,
    links.flatMap(({ from, to }) => [from, to]),
  ].flat()
  const floors = [
    0,
    ...parts.map(({ floor = 0 }) => floor),
    ...joins.flatMap((join) => join.floors),
    ...(surface?.triangles.filter((_, at) => at % 4 === 3) ?? []),
  ]
  return [...new Set(floors)].sort((first, second) => first - second)
}
