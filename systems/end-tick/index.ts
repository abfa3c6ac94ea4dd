export * from './carrying.js'
export * from './end-tick.js'
export * from './finisher.js'
