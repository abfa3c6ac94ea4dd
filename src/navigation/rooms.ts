import { AreaIndex, checks } from '../extend/index.js'
import type { CheckedLevel, Door, Place } from '../index.js'

/** A way through a level as the rooms and the doors that it passes. */
export interface RoomRoute {
  /** The ids of the rooms, from the first to the last. */
  readonly rooms: string[]
  /** The ids of the doors between those rooms, in order. */
  readonly doors: string[]
}

/** Ids that are both numbers compare as numbers, so that room 2 comes before room 10. */
function compareIds(first: string, second: string): number {
  return Number(first) - Number(second) || (first < second ? -1 : first > second ? 1 : 0)
}

/** A level's rooms, and the doors between them. */
export class FloorPlan {
  private readonly index: AreaIndex
  private readonly exits: Map<string, { room: string; door: Door }[]>

  constructor(private readonly level: CheckedLevel) {
    this.index = new AreaIndex(level.rooms)
    this.exits = new Map(level.rooms.map((room) => [room.id, []]))
    for (const door of level.doors) {
      if (!door.rooms) continue
      const [first, second] = door.rooms
      this.exits.get(first)?.push({ room: second, door })
      this.exits.get(second)?.push({ room: first, door })
    }
    for (const exits of this.exits.values()) exits.sort((first, second) => compareIds(first.room, second.room))
  }

  roomAt(point: Place): string | undefined {
    const { found } = this.index
    let first = this.level.rooms.length
    for (let at = this.index.holding(point) - 1; at >= 0; at--)
      if ((this.level.rooms[found[at]].floor ?? 0) === (point.floor ?? 0)) first = Math.min(first, found[at])
    return this.level.rooms.at(first)?.id
  }

  /** Breadth first, so it has the fewest doors. Of equal routes, the one whose room ids come first.  */
  route(from: string, to: string, canPass: (door: Door) => boolean): { rooms: string[]; doors: Door[] } | undefined {
    for (const id of [from, to]) if (!this.exits.has(id)) checks.fail(`The level has no room "${id}". See its rooms.`)
    const routes = new Map([[from, { rooms: [from], doors: [] as Door[] }]])
    // A Map's iterator also visits what is added on the way, which makes it the queue.
    for (const [room, route] of routes) {
      if (room === to) return route
      for (const exit of this.exits.get(room) ?? []) {
        if (!routes.has(exit.room) && canPass(exit.door))
          routes.set(exit.room, {
            rooms: [...route.rooms, exit.room],
            doors: [...route.doors, exit.door],
          })
      }
    }
    return undefined
  }
}
