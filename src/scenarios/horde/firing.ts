import { bodiesOf, levelCache } from '../../extend/index.js'
import { agent, type Agent, type Ai, type Point, type Ref } from '../../index.js'
import { distanceLeft } from '../../navigation/index.js'
import { game, rules, Tower, WALKER } from './rules.js'
import { towersOf } from './towers.js'
import { sendBack } from './walker.js'

/** Calls a function for each walker within a distance of a point. Unlike `near`, it needs no sorting of them all. */
export function forWalkersNear(ai: Ai, { x, y }: Point, range: number, visit: (walker: Agent) => void): void {
  const bodies = levelCache(ai, bodiesOf)
  const { Position, Body } = ai.components
  for (let place = 0; place < bodies.count; place++) {
    const entity = bodies.entityAt(place)
    const awayX = Position.x[entity] - x
    const awayY = Position.y[entity] - y
    if (awayX * awayX + awayY * awayY <= range * range && Body.kind[entity] & WALKER)
      visit(agent(ai, Body.ref[entity] as Ref))
  }
}

/** Of the walkers in range, the one that has least far to go. */
function chooseTarget(ai: Ai, tower: Point): Agent | undefined {
  let first: Agent | undefined
  forWalkersNear(ai, tower, rules(ai).towerRange, (walker) => {
    if (!first || distanceLeft(walker) < distanceLeft(first)) first = walker
  })
  return first
}

export function fireTowers(ai: Ai): void {
  const towers = towersOf(ai)
  const reloadTicks = Math.ceil(rules(ai).reload * ai.tickRate)
  for (let at = 0; at < towers.length; at += Tower.Size) {
    if ((ai.tick + 7 * towers[at + Tower.Id]) % reloadTicks !== 0) continue
    const target = chooseTarget(ai, { x: towers[at + Tower.X], y: towers[at + Tower.Y] })
    if (!target) continue
    const state = game.world(ai)
    const fired = [...towersOf(ai)]
    fired.splice(at + Tower.FiredAt, 3, ai.tick, target.x, target.y)
    state.towers = fired
    state.kills++
    sendBack(target)
  }
}
