import type { SortKernels } from '../grid/index.js'
import { Sidestep } from './kernel-constants.js'

/** See `assembly/` for what each does. `groups` is `Kernels.groups`. */
export interface SteeringKernels extends SortKernels {
  clearForces(groups: number): number
  forgetHindrances(groups: number): void
  limitForces(groups: number, seconds: number): void
  listGliders(groups: number, roaming: number): number
  countForcesAsIntent(groups: number, seconds: number): void
  writeCrowd(members: number, fieldWords: number, cellSize: number): number
  sidestep(
    place: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    kinds: number,
    ignored: number,
  ): Sidestep
  writeRecords(members: number): number
  sumNeighbors(members: number, rowScale: number, slices: number, mixedKinds: number): number
  spendGroup(groups: number): void
  spendWander(groups: number, kept: number, joltScale: number): void
  listAvoiders(
    rosterLength: number,
    roaming: number,
    sparing: number,
    settled: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    isBoxSolid: number,
  ): number
  setBlending(tick: number, tickRate: number, avoiding: number, inspected: number): void
  spendChase(rosterLength: number, bit: number): number
  spendArrive(rosterLength: number): number
}
