export * from './integration-system.js'
export * from './mover.js'
