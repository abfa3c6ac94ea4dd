export { type LevelOptions, loadLevel, readLevel } from '../levels/index.js'
