import { checks } from '../../extend/index.js'
import type { Agent, Place, Ref } from '../../index.js'
import { startRequest, type Traveller } from '../go-to.js'
import { length } from '../mesh/length.js'
import { Manner } from '../travel/data.js'
import { trafficOf, type Traffic } from '../travel/traffic.js'
import { Head, NEVER } from './suspects.js'

/** Where `searchFor` looks for somebody who is out of sight. */
export interface SearchOptions {
  /** How far on foot the target may have gone, in world units. Default: what it could run in ten seconds. */
  within?: number
  /** Where to search round. Default: where any searcher last sensed the target, or else where this one stands. */
  from?: Place
  /** Search behind closed doors too, and open them on the way. Default false. */
  openDoors?: boolean
}

export type Searcher = Traveller & Pick<Agent, 'floor' | 'lastKnown' | 'canSee' | 'sees'>

/** Tells all who search for an agent where it was in a tick, unless they know better. Returns true if that is news. */
export function noteLead(
  { travellers, board, components, ai }: Traffic,
  target: number,
  lead: Readonly<Required<Place>>,
  tick: number,
): boolean {
  const list = travellers.suspected[target] as number[] | undefined
  if (list && tick <= list[Head.Tick]) return false
  if (list) list.splice(Head.X, Head.SurveyedAt + 1, lead.x, lead.y, lead.floor, tick, NEVER)
  else {
    travellers.suspected[target] = [lead.x, lead.y, lead.floor, tick, NEVER, ai.tick]
    board.sought[0] = [...(board.sought[0] ?? [0]), components.Body.ref[target]]
  }
  return true
}

export function shareMemory(traffic: Traffic, a: Searcher, target: number): void {
  const memory = a.lastKnown(traffic.components.Body.ref[target] as Ref)
  if (memory) noteLead(traffic, target, { x: memory.x, y: memory.y, floor: memory.floor ?? 0 }, memory.tick)
}

/** An order that is only repeated, or one more searcher with the same `from`, starts nothing afresh. */
function takeLead(traffic: Traffic, a: Searcher, target: number, from: Place | undefined): void {
  const known = traffic.travellers.suspected[target]
  const { x, y, floor = a.floor } = from ?? a
  if (!from) shareMemory(traffic, a, target)
  else if (!known || known[Head.Floor] !== floor || length(known[Head.X] - x, known[Head.Y] - y) > a.radius)
    noteLead(traffic, target, { x, y, floor }, a.ai.tick)
  // With no lead at all, it may have been anywhere for a long time.
  if (!traffic.travellers.suspected[target]) noteLead(traffic, target, { x, y, floor }, -(2 ** 30))
}

/**
 * Has an agent look for another in the places that it could have got to. All who search for one agent share what they have
 * cleared, and go to different places. It is an order: ARRIVED once the agent is in view, and UNREACHABLE once no place is left.
 */
export function searchFor(a: Searcher, target: Ref, options: SearchOptions = checks.NO_OPTIONS): void {
  const traffic = trafficOf(a?.ai)
  const { routes, bodies } = traffic
  const { entity } = a
  checks.checkRef('The target', target)
  checks.checkKeys('The options of searchFor', options, ['within', 'from', 'openDoors'])
  checks.checkOptional('openDoors', options.openDoors, 'boolean')
  const within = options.within === undefined ? 0 : checks.checkPositive('within', options.within)
  if (options.from !== undefined) checks.checkPlace('from', options.from, bodies.is3d)
  if (!(a.ai.components.Perception?.range[entity] > 0))
    checks.fail(
      `Agent ${a.self} cannot search, because it cannot see. Attach it with perception, such as perception: {}.`,
    )
  // No agent ever has the highest Ref, so that stands for nobody.
  const request = [0, 0, +(options.openDoors ?? 0), Manner.Searches, 1, within, target || 0x7fffffff]
  if (!routes.switchOn(entity, request)) return
  traffic.board.sought[0] ??= [0]
  const asked = routes.columns.request[entity]
  const repeats = traffic.isTravelling(entity) && request.every((value, at) => value === asked?.[at])
  if (!repeats) startRequest(traffic, entity, [...request, 0, a.x, a.y, 0, a.floor])
  if (bodies.entityOf(target) !== 0 && (!repeats || options.from))
    takeLead(traffic, a, bodies.entityOf(target), options.from)
}
