/**
 * Keeps the latest ticks so that a networked game can go back and run them again, and finds where two states differ.
 *
 * @module
 */

export { createHistory, type History, type HistoryOptions } from './history.js'

export { diffSnapshots, type Difference } from '../snapshots/diff.js'
export type { SavedValue } from '../snapshots/saved-values.js'
