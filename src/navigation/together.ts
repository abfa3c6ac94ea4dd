import { checks } from '../extend/index.js'
import type { Place } from '../index.js'
import { type GoToOptions, order, type Traveller } from './go-to.js'
import { Asked } from './travel/data.js'
import { trafficOf } from './travel/traffic.js'

/** How the members of a group treat doors in `goToTogether`. */
export type TogetherOptions = Pick<GoToOptions, 'openDoors' | 'fewestDoors'>

/**
 * Sends agents to places of their own round a point, in about the arrangement that they have. Each is then on a `goTo`,
 * and signals ARRIVED. Those for whom there is no room go as near as they can.
 */
export function goToTogether(agents: readonly Traveller[], point: Place, options: TogetherOptions = {}): void {
  checks.checkPoint('The point', point)
  checks.checkKeys('The options of goToTogether', options, ['openDoors', 'fewestDoors'])
  checks.checkOptional('openDoors', options.openDoors, 'boolean')
  checks.checkOptional('fewestDoors', options.fewestDoors, 'boolean')
  const members = new Map<number, Traveller>()
  checks.checkList('The agents', agents).forEach((handle, index) => {
    if (handle?.ai === undefined || handle.ai !== agents[0].ai)
      checks.refuse(`agents[${index}]`, 'a handle from agent(ai, ref), of the same world as the others', handle)
    if (!handle.alive) return
    if (trafficOf(handle.ai).components.Steering.mass[handle.entity] === 0)
      checks.fail(`Agent ${handle.self} cannot go anywhere: attach it with steering, such as steering: {}.`)
    members.set(handle.self, handle)
  })
  if (members.size === 0) return
  // In Ref order, so that the order of the list changes no result.
  const all = [...members.values()].sort((first, second) => first.self - second.self)
  const traffic = trafficOf(all[0].ai)
  checks.checkPlace('The point', point, traffic.bodies.is3d)
  const settings = { ...options, orNearest: true }
  const inForce = all.filter((member) => order(traffic, member.entity, point, settings))
  const groupOf = ({ entity }: Traveller): number => traffic.routes.columns.request[entity]?.[Asked.Group] ?? 0
  // An order that the same group only repeats goes on as it is.
  if (inForce.every((member) => groupOf(member) !== 0 && groupOf(member) === groupOf(inForce[0]))) return
  const group = ++traffic.board.lastTicket[0]
  for (const { entity } of inForce) {
    const asked = traffic.routes.columns.request[entity] as number[]
    asked.length = Asked.Group
    asked.push(group, point.x, point.y, 1)
    traffic.routes.columns.arrived[entity] = 0
    traffic.enqueue(entity)
  }
}
