import { goTo } from './go-to.js'
import { navigatorOf, nearestReachable } from './navigator.js'
import { rideOf } from './travel/rides.js'

/** What `navigation()` offers other add-ons, so that a tree's `walkTo` can use it and yet not import it. */
export const PLANNING = { goTo, navigatorOf, nearestReachable, rideOf }

/** The functions that `navigation()` offers other add-ons, so that they can plan without importing it. */
export type Planning = typeof PLANNING
