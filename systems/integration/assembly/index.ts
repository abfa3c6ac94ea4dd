export { accelerate, listOutside, moveInTheOpen } from './movement'
