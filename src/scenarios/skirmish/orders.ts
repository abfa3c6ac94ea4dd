import { agent, type Agent, type Ai, listAgents, type Point } from '../../index.js'
import { goToTogether } from '../../navigation/index.js'
import { boundsOf, clampInto } from '../support.js'
import { battle, BLUE } from './rules.js'

/** The room that one soldier takes up in a squad that stands round a point, as a radius. */
const ROOM_EACH = 22

function squadOf(ai: Ai): Agent[] {
  return listAgents(ai, BLUE).map((ref) => agent(ai, ref))
}

export function isOrderInForce(ai: Ai): boolean {
  return ai.tick < battle.world(ai).holdsUntil
}

/** How far round the place of its order the squad stands. */
export function squadRadius(ai: Ai): number {
  return ROOM_EACH * Math.sqrt(listAgents(ai, BLUE).length)
}

export function giveOrder(ai: Ai, click: Point, seconds: number): void {
  const squad = squadOf(ai)
  const { x, y } = clampInto(boundsOf(ai), click)
  const holdsUntil = ai.tick + Math.round(seconds * ai.tickRate)
  Object.assign(battle.world(ai), { orderX: x, orderY: y, orderedAt: ai.tick, holdsUntil })
  for (const a of squad) battle.set(a, { hasOrders: true, postX: x, postY: y })
  goToTogether(squad, { x, y })
}

export function liftOrder(ai: Ai): void {
  battle.world(ai).holdsUntil = 0
  for (const a of squadOf(ai)) battle.set(a, { hasOrders: false })
}

export function postOf(a: Agent): Point {
  const { postX, postY } = battle.agents(a.ai)
  return { x: postX[a.entity], y: postY[a.entity] }
}

/** A soldier holds the place where its march ends. One that was held up far from the squad still has to get there. */
export function takePost(a: Agent): void {
  if (a.arrived || a.distanceTo(postOf(a)) <= squadRadius(a.ai)) battle.set(a, { postX: a.x, postY: a.y })
}
