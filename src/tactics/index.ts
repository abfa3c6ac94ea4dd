export { searchFor, type SearchOptions } from '../navigation/index.js'
export { findSpot, type SpotOptions } from './find-spot.js'
export { hasClearShot, lookFor, suspects, walkToNearest, walkToSpot } from './nodes.js'
