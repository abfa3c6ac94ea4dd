export { accelerate, listOutside, moveInTheOpen, turnHeadings } from './movement'
