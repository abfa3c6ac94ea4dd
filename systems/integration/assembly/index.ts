export { accelerate, listOutside, moveInTheOpen } from './movement'

export { listFast, listPairs, listUnswept } from './contacts'
