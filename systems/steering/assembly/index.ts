export { spendChase } from './chase'
export { spendArrive } from './arrive'
export { setBlending } from './blend'
export { writeCrowd } from './crowd'
export { sumNeighbors, writeRecords } from './neighbors'
export {
  clearForces,
  countForcesAsIntent,
  forgetHindrances,
  limitForces,
  listGliders,
  spendGroup,
  spendWander,
} from './steering'
export { listAvoiders } from './avoidance'
export { sidestep } from './sidestep'
