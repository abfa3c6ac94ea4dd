export { setLevel } from './level'
