import { bodiesOf, checks, levelCache } from '../extend/index.js'
import { NONE, type Agent, type Place, type Ref } from '../index.js'
import type { Traveller } from './go-to.js'
import { buildOf, navigatorOf, plannerFor, workingsOf, type Navigator, type PathOptions } from './navigator.js'
import { Flood, type Walks } from './search/flood.js'

/** Who counts, and how far to look, in a search for the nearest agent on foot. */
export interface NearestOptions extends PathOptions {
  /** It is enough to come this near, in world units, as for `goTo`. Default: near enough to touch. */
  within?: number
  /** The longest walk that will do, in world units, priced as a path's `cost` is. Default: any. */
  limit?: number
  /** Rules an agent out by returning false. It is asked only about those who may be the nearest. */
  filter?: (other: Ref) => boolean
}

/** The first bound of a walk's cost is at least so many radii, and each is so many times the last. */
const FIRST_BOUND_RADII = 8
const GROWTH = 1.3

/** Calls a function with the walks from a place, which are good until that returns, and returns what it does. */
export function measureWalks<Result>(
  navigator: Navigator,
  from: Place,
  options: PathOptions,
  use: (walks: Walks) => Result,
): Result {
  const workings = workingsOf(navigator)
  const { atlas } = workings
  const { opens, keys, speed } = plannerFor(navigator, options).doors
  const { x, y, floor = 0 } = checks.checkPlace('from', from, atlas.shapes.storeys.relief !== undefined)
  const flood = atlas.floods.pop() ?? new Flood(atlas.doors)
  try {
    Object.assign(flood.planner.doors, { opens, keys, speed })
    Object.assign(flood.planner.start, { x, y, floor })
    flood.begin(atlas.meshAlike(buildOf(workings, options)))
    return use(flood)
  } finally {
    atlas.floods.push(flood)
  }
}

/** A navigator for just what an agent is. */
export function navigatorFor({ ai, entity, radius }: Traveller): Navigator {
  const bodies = levelCache(ai, bodiesOf)
  return navigatorOf(ai, radius, {
    moves: bodies.movesOf(entity),
    keys: bodies.keysOf(entity),
    speed: bodies.maxSpeedOf(entity) || undefined,
  })
}

interface Candidate extends Readonly<Place> {
  readonly ref: Ref
  readonly within: number
  readonly least: number
  isWanted: boolean | undefined
}

function listCandidates(
  a: Traveller,
  kinds: number,
  walks: Walks,
  { within, limit = Infinity }: NearestOptions,
): Candidate[] {
  const bodies = levelCache(a.ai, bodiesOf)
  const { Position, Body } = a.ai.components
  const { entity: own, radius } = a
  const candidates: Candidate[] = []
  const place = { x: NaN, y: NaN }
  for (let index = 0; index < bodies.count; index++) {
    const entity = bodies.entityAt(index)
    if (entity === 0 || entity === own || (kinds !== -1 && !(Body.kind[entity] & kinds))) continue
    place.x = Position.x[entity]
    place.y = Position.y[entity]
    const reach = Math.max(within ?? 0, radius + Body.radius[entity])
    const least = walks.leastTo(place, reach)
    if (least <= limit)
      candidates.push({
        x: place.x,
        y: place.y,
        floor: bodies.floorOf(entity),
        ref: Body.ref[entity] as Ref,
        within: reach,
        least,
        isWanted: undefined,
      })
  }
  return candidates
}

/** Of the other agents of some kinds, the one that is nearest on foot, or `NONE`. It takes one search, however many they are. */
export function nearestByPath(
  a: Traveller & Pick<Agent, 'floor'>,
  kinds: number,
  options: NearestOptions = checks.NO_OPTIONS,
): Ref {
  if (!a?.ai) checks.refuse('The agent', 'a handle', a)
  checks.checkKeys('The options of nearestByPath', options, ['within', 'limit', 'filter', 'openDoors', 'breaks'])
  const { within = 0, limit = Infinity, filter, openDoors, breaks } = options
  checks.checkKinds('kinds', kinds)
  checks.checkNumber('within', within, 0)
  checks.checkNumber('limit', limit, 0, Infinity)
  checks.checkOptional('filter', filter, 'function')
  return measureWalks(navigatorFor(a), a, { openDoors, breaks }, (walks) => {
    const candidates = listCandidates(a, kinds, walks, options)
    // Without `within`, a walk goes right up to whoever can be reached. Touching will do for the rest.
    const costOf = (candidate: Candidate, bound: number): number =>
      walks.costTo(candidate, bound, within > 0 || walks.groundAt(candidate) === Infinity ? candidate.within : 0)
    let bound = candidates.reduce((least, each) => Math.min(least, each.least), Infinity)
    // The search spreads in rounds, so that one who is near as the crow flies, and far on foot, does not take it across the map.
    for (let isLast = candidates.length === 0; !isLast;) {
      const hasEnded = (walks as Flood).isExhausted
      bound = Math.min(hasEnded ? limit : Math.max(GROWTH * bound, FIRST_BOUND_RADII * a.radius), limit)
      isLast = bound === limit
      let [nearest, least] = [NONE, bound]
      for (const candidate of candidates) {
        const cost = candidate.least > least || candidate.isWanted === false ? Infinity : costOf(candidate, least)
        if (cost === Infinity || (cost === least && nearest !== NONE)) continue
        if ((candidate.isWanted ??= filter ? Boolean(filter(candidate.ref)) : true))
          [nearest, least] = [candidate.ref, cost]
      }
      if (nearest !== NONE) return nearest
    }
    return NONE
  })
}
