import type { Place } from '../../index.js'
import { contains, Spot, type Polygon } from '../mesh/cells.js'
import type { Flood } from '../search/flood.js'

/*
 * Where a lost agent may be is a list in its own `suspected`, so all who search for it share that. It has a head, and then
 * the places that are still suspected. A place is struck off once a searcher sees it after the agent could have got there.
 */

export const enum Head {
  /** The latest lead: where the agent was, and in which tick. */
  X,
  Y,
  Floor,
  Tick,
  /** When the places were listed, or `NEVER` if they are not those of the lead. */
  SurveyedAt,
  /** When somebody last searched. */
  UsedAt,
  Size,
}

export const enum Suspect {
  X,
  Y,
  Floor,
  /** The cost of walking there from the lead, and the first tick at which the agent could have done so. */
  Walk,
  ReadyAt,
  Size,
}

export const NEVER = -1
/** The nearest so many places are kept, and they are looked for in so many steps of a search. */
const MOST_PLACES = 1200
const MOST_STEPS = 6000

export function placeAt(list: readonly number[], at: number): Required<Place> {
  return { x: list[at], y: list[at + 1], floor: list[at + 2] }
}

/** The points of a lattice that are in a polygon, within a box round the lead. A nook that has none has its middle. */
function pointsIn(polygon: Polygon, lead: Readonly<Place>, spacing: number, reach: number): Required<Place>[] {
  const {
    points,
    tile: { floor },
  } = polygon
  const spot = new Spot()
  const found: Required<Place>[] = []
  // Beyond a link, the nearest part of the polygon stands for the lead.
  const [x, y] = [
    Math.min(Math.max(lead.x, polygon.left), polygon.right),
    Math.min(Math.max(lead.y, polygon.top), polygon.bottom),
  ]
  for (
    let row = Math.ceil(Math.max(polygon.top, y - reach) / spacing);
    row * spacing < Math.min(polygon.bottom, y + reach);
    row++
  ) {
    for (
      let column = Math.ceil(Math.max(polygon.left, x - reach) / spacing);
      column * spacing < Math.min(polygon.right, x + reach);
      column++
    ) {
      spot.x = column * spacing
      spot.y = row * spacing
      if (contains(polygon, spot)) found.push({ x: spot.x, y: spot.y, floor })
    }
  }
  const meanOf = (axis: number): number =>
    points.reduce((sum, value, at) => (at % 2 === axis ? sum + (2 * value) / points.length : sum), 0)
  const isNook = Math.max(polygon.right - polygon.left, polygon.bottom - polygon.top) > spacing / 3
  return found.length === 0 && isNook ? [{ x: meanOf(0), y: meanOf(1), floor }] : found
}

/** The values of the places that a flood from a lead gets to for a cost. They are the first of two spacings apart, or up to the second if there would be too many. `pace` is what the agent can walk in a tick. */
export function listSuspects(
  flood: Flood,
  list: readonly number[],
  [spacing, widest]: readonly [number, number],
  within: number,
  pace: number,
): number[] {
  const lead = placeAt(list, Head.X)
  const found: number[][] = []
  // In the open, the nearest places are all within this.
  let reach = Math.min(spacing * Math.sqrt(MOST_PLACES / Math.PI), within)
  for (const tried = new Set<string>(); ; reach = Math.min(1.5 * reach, within)) {
    for (const polygon of flood.polygonsWithin(reach, MOST_STEPS)) {
      for (const place of pointsIn(polygon, lead, spacing, reach)) {
        const name = `${place.x} ${place.y} ${place.floor}`
        const walk = tried.has(name) ? Infinity : flood.costTo(place, reach)
        if (walk === Infinity) continue
        tried.add(name)
        found.push([
          Math.fround(place.x),
          Math.fround(place.y),
          place.floor,
          Math.fround(walk),
          list[Head.Tick] + Math.floor(walk / pace),
        ])
      }
    }
    if (reach === within || found.length > MOST_PLACES / 2 || flood.search.steps >= MOST_STEPS) break
  }
  // Places that are further apart cover more ground.
  if ((reach < within || found.length > MOST_PLACES) && found.length > MOST_PLACES / 2 && spacing < widest)
    return listSuspects(flood, list, [Math.min(1.5 * spacing, widest), widest], within, pace)
  return found
    .sort((first, second) => first[Suspect.Walk] - second[Suspect.Walk])
    .slice(0, MOST_PLACES)
    .flat()
}
