export { blockedBy, distanceLeft, goTo, pathOf, type GoToOptions } from './go-to.js'
export {
  createNavigator,
  findPath,
  navigatorOf,
  nearestReachable,
  prepare,
  randomReachable,
  wouldBlock,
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
