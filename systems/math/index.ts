export * from './fractions.js'
export * from './geometry.js'
export * from './random.js'
export * from './trigonometry.js'

export * from './probe.js'
