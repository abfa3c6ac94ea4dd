import { length } from '../mesh/length.js'
import { Asked, Edit } from './data.js'
import { Traffic } from './traffic.js'

/** An edit bears on a place if it is within this many radii of the ground between that and its group's goal. */
const REACH_RADII = 3

/** Notes an agent's group if an edit is as near to the group's goal as the agent's place is. */
export function noteUnsettled({ routes, board, components }: Traffic, entity: number, edits: readonly number[]): void {
  const asked = routes.columns.request[entity] as readonly number[]
  if (asked.length <= Asked.IsUnplaced || asked[Asked.Group] === 0 || board.unsettled[0]?.includes(asked[Asked.Group]))
    return
  const x = asked[Asked.X]
  const y = asked[Asked.Y]
  const reach = length(asked[Asked.PlaceX] - x, asked[Asked.PlaceY] - y) + REACH_RADII * components.Body.radius[entity]
  for (let at = 0; at < edits.length; at += Edit.Size) {
    const away = length(
      Math.max(edits[at + Edit.Left] - x, 0, x - edits[at + Edit.Right]),
      Math.max(edits[at + Edit.Top] - y, 0, y - edits[at + Edit.Bottom]),
    )
    if (away <= reach) return void (board.unsettled[0] = [...(board.unsettled[0] ?? []), asked[Asked.Group]])
  }
}

/** Has the places of those groups chosen again. One that has begun to arrive keeps its own, and its members make do. */
export function regroup(traffic: Traffic): void {
  const { routes, board } = traffic
  for (const group of board.unsettled[0] ?? []) {
    const members = traffic.membersOf(group)
    if (members.some((entity) => routes.columns.arrived[entity])) continue
    for (const entity of members) {
      ;(routes.columns.request[entity] as number[])[Asked.IsUnplaced] = 1
      traffic.enqueue(entity)
    }
  }
  board.unsettled[0] = undefined
}
