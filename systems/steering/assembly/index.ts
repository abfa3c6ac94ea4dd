export { spendChase } from './chase'
export { sumNeighbors, writeRecords } from './neighbors'
export { clearForces, forgetHindrances, spendGroup, spendWander } from './steering'
export { listAvoiders } from './avoidance'
