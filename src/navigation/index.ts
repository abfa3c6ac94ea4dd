/**
 * Finds paths through a level on a navigation mesh, and takes agents along them, alone or in groups.
 *
 * @module
 */

export { blockedBy, distanceLeft, goTo, pathOf, type GoToOptions } from './go-to.js'
export {
  createNavigator,
  findPath,
  navigatorOf,
  nearestReachable,
  prepare,
  randomReachable,
  wouldBlock,
  type FindPathOptions,
  type Navigator,
  type NavigatorOptions,
  type Path,
  type PathOptions,
  type PathPoint,
  type RandomPointOptions,
  type WouldBlockOptions,
} from './navigator.js'
export { findRoomRoute, roomAt } from './room-queries.js'
export type { RoomRoute } from './rooms.js'
export { goToTogether, type TogetherOptions } from './together.js'
export { navigation, type NavigationOptions } from './travel/navigation.js'
export { triggerId, triggers } from './triggers.js'

export type { Planning } from './planning.js'

export type { Walks } from './search/flood.js'
export { searchFor, type SearchOptions } from './searching/search-for.js'
export { measureWalks, navigatorFor, nearestByPath, type NearestOptions } from './walks.js'
