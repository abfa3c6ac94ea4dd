export * from './messaging.js'
export * from './messaging-system.js'
export * from './queue.js'
export * from './send.js'
