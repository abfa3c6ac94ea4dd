/**
 * Finds places to hide, shoot or stand, searches for those who are out of sight, and has tree nodes for both.
 *
 * @module
 */

export { searchFor, type SearchOptions } from '../navigation/index.js'
export { findSpot, type SpotOptions } from './find-spot.js'
export { hasClearShot, lookFor, suspects, walkToNearest, walkToSpot } from './nodes.js'
