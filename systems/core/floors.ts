import type { Place } from '../../components/body.js'

/** What every system may ask about floors. The part `obstacles` supplies the answers, and without it there is one floor. */
export interface Floors {
  /** False until the world has had anything on a floor but 0, or any ground of its own. Nothing else need be asked until then. */
  areInUse: boolean
  is3d: boolean
  of(entity: number): number
  /** Whether two agents are on one floor, or on either side of a join. */
  meet(entity: number, other: number): boolean
  /** Whether an agent is met from a place. */
  isMetFrom(place: Readonly<Required<Place>>, other: number): boolean
  /** For an agent that has been put somewhere, and has walked across no join to get there. */
  put(entity: number, floor: number | undefined): void
}

export function createFloors(): Floors {
  return { areInUse: false, is3d: false, of: () => 0, meet: () => true, isMetFrom: () => true, put() {} }
}

export function areApart({ floors }: { readonly floors: Floors }, entity: number, other: number): boolean {
  return floors.areInUse && !floors.meet(entity, other)
}

/** A copy of a point, with its floor where there are floors. Adding 0 turns -0 into 0. */
export function copyPlace(floors: Floors, place: Readonly<Place>): Place {
  const copy: Place = { x: place.x + 0, y: place.y + 0 }
  if (floors.areInUse && place.floor !== undefined) copy.floor = place.floor
  return copy
}
