export * from './grid.js'
export * from './kernel-sorting.js'
export * from './nearby.js'

export * from './body-index.js'

export * from './cell-index.js'
export * from './strip-index.js'
