export * from './claims.js'

export * from './places.js'
