export { distanceLeft, goTo, type GoToOptions } from './go-to.js'
export {
  createNavigator,
  findPath,
  type Navigator,
  navigatorOf,
  nearestReachable,
  type Path,
  type PathOptions,
  prepare,
  type RandomPointOptions,
  randomReachable,
  wouldBlock,
  type WouldBlockOptions,
} from './navigator.js'
export { findRoomRoute, roomAt } from './room-queries.js'
export type { RoomRoute } from './rooms.js'
export { navigation, type NavigationOptions } from './travel/navigation.js'
export { triggerId, triggers } from './triggers.js'
export { goToTogether, type TogetherOptions } from './together.js'

export type { Planning } from './planning.js'
