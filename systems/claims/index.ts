export * from './claims.js'
