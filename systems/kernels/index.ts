export * from './kernels.js'
export * from './layout.js'
export * from './workspace.js'
export * from './use.js'

export * from './simd.js'
