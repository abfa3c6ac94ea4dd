export * from './carrying.js'
export * from './end-tick.js'
export * from './integration-system.js'
export * from './mover.js'
