export { spendChase } from './chase'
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
export { setCrowd, sidestep } from './sidestep'
