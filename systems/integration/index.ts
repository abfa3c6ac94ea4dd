export * from './integration-system.js'
export * from './mover.js'

export * from './collisions/collisions.js'
export * from './contacts/contacts.js'
