export { sumNeighbors } from './neighbors'
export { listCandidates } from './sight'
