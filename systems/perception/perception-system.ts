import { Flag } from '../../components/flags.js'
import { checkNotNegative } from '../checks.js'
import { clearRow, type Feature, setFlag } from '../core/index.js'
import { Hindrance, Pass, Result } from '../kernels/index.js'
import { updateAttention } from './attention.js'
import { hearSounds } from './hearing.js'
import type { Memory } from './memory.js'
import {
  applyPerception,
  applyVisibility,
  checkPerception,
  checkThresholds,
  type PerceptionOptions,
} from './options.js'
import type { Senses } from './senses.js'
import { lookForKind } from './sight.js'
import { catchUpAfterSleep, extendReach, isConspicuous } from './sleeping.js'
import { isSightPlain } from './stealth.js'
import { followUpAll, listObservers } from './tracking.js'

export interface SensesInspection {
  readonly memories: Memory[]
}

function lookAround(senses: Senses): void {
  const { kernels, space } = senses
  senses.extension.isPlain = isSightPlain(senses)
  let simd = kernels.begin()
  if (simd && !(senses.extension.isPlain && space.levelCopy.write(space.terrain.geometry))) simd = undefined
  const observers = simd
    ? simd.listObservers(senses.roster.active.length, senses.clock.tick, senses.memory.width)
    : listObservers(senses)
  kernels.note(Pass.Sight, simd, observers, 0, senses.extension.isPlain ? Hindrance.LargeLevel : Hindrance.Stealth)
  for (
    let kinds = simd ? kernels.workspace.integers[Result.SoughtKinds] : senses.soughtKinds;
    kinds !== 0;
    kinds &= kinds - 1
  )
    lookForKind(senses, simd, kinds & -kinds, observers)
  if (simd) {
    kernels.shareRefTable()
    simd.followUpAll(observers)
  } else followUpAll(senses, observers)
}

function stopSensing(senses: Senses, entity: number): void {
  setFlag(senses, entity, Flag.Senses | Flag.Alert | Flag.SeesEdges, false)
  for (const column of Object.values(senses.Perception)) column[entity] = 0
  clearRow(senses.memory, entity)
  clearRow(senses.attention, entity)
  clearRow(senses.deafness, entity)
}

export function perceptionFeature(senses: Senses): Feature<{ perception?: PerceptionOptions; visibility?: number }> {
  return {
    name: 'perception',
    run() {
      // The memory is allocated with the first agent that senses.
      if (senses.memory.rows === 0) {
        senses.saved.sounds[0] = undefined
        return
      }
      lookAround(senses)
      updateAttention(senses)
      hearSounds(senses)
    },
    onWake: (entity, ticks) => catchUpAfterSleep(senses, entity, ticks),
    extendReach: (reaches) => extendReach(senses, reaches),
    isConspicuous: (entity) => isConspicuous(senses, entity),
    options: { perception: checkPerception, visibility: checkNotNegative },
    check: (entity, { perception }) => checkThresholds(senses, entity, perception?.attention),
    configure(entity, { perception, visibility }) {
      if (perception) applyPerception(senses, entity, perception)
      if (visibility !== undefined) applyVisibility(senses, entity, visibility)
    },
    membership: { component: senses.Perception, flag: Flag.Senses, letGo: (entity) => stopSensing(senses, entity) },
  }
}
