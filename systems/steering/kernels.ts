import type { SortKernels } from '../grid/index.js'
import { Sidestep } from './kernel-constants.js'

/** See `assembly/` for what each does. `groups` is `Kernels.groups`. */
export interface SteeringKernels extends SortKernels {
  clearForces(groups: number): number
  forgetHindrances(groups: number): void
  limitForces(groups: number, seconds: number): void
  listGliders(groups: number, roaming: number): number
  countForcesAsIntent(groups: number, seconds: number): void
  setCrowd(fieldWords: number, columns: number, giants: number): void
  sidestep(place: number, firstCell: number, width: number, rows: number, kinds: number, ignored: number): Sidestep
  writeRecords(members: number): number
  sumNeighbors(
    members: number,
    columns: number,
    rows: number,
    rowScale: number,
    slices: number,
    mixedKinds: number,
  ): number
  spendGroup(groups: number): void
  spendWander(groups: number, kept: number, joltScale: number): void
  listAvoiders(
    rosterLength: number,
    avoiding: number,
    roaming: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    isBoxSolid: number,
  ): number
  spendChase(
    rosterLength: number,
    bit: number,
    tickRate: number,
    stuckTicks: number,
    avoiding: number,
    inspected: number,
  ): number
}
