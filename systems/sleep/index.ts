export * from './sleep.js'
