export { createHistory, type History, type HistoryOptions } from './history.js'

export { diffSnapshots, type Difference } from '../snapshots/diff.js'
export type { SavedValue } from '../snapshots/saved-values.js'
