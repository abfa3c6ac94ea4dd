export { goTo, type GoToOptions, navigation } from './go-to.js'
export {
  createNavigator,
  findPath,
  type Navigator,
  navigatorOf,
  nearestReachable,
  type PathOptions,
  type RandomPointOptions,
  randomReachable,
} from './navigator.js'
export { findRoomRoute, roomAt } from './room-queries.js'
export type { RoomRoute } from './rooms.js'
export type { Path } from './search.js'
export { triggers } from './triggers.js'
